# Writes ${STEM}.c, which defines gv_shader_${NAME}, from ${STEM}.spv.
file(READ "${STEM}.spv" hex HEX)
if(hex MATCHES "^03022307")
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words "${hex}")
else()
    string(REGEX REPLACE "(........)" "0x\\1,\n" words "${hex}")
endif()
file(WRITE "${STEM}.c" "#include \"vk/pipeline.h\"
static const uint32_t words_of_${NAME}[] = {
${words}};
const struct gv_shader gv_shader_${NAME} = {\"${NAME}\", words_of_${NAME}, sizeof words_of_${NAME}};
")
