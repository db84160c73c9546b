# GLSL -> SPIR-V -> a C array, at build time.
find_program(GPUVET_GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(GPUVET_SPIRV_VAL spirv-val REQUIRED)
set(GPUVET_SHADERS_FROM "" CACHE PATH
    "Another build of these sources, with the same glslang, that compiles the shaders for this one")

# The GLSL extensions that older versions of glslang lack, less those that this one has.
set(GPUVET_MISSING_GLSL "")
foreach(extension GL_KHR_cooperative_matrix GL_EXT_bfloat16 GL_EXT_float_e4m3 GL_EXT_float_e5m2)
    set(probe "${PROJECT_BINARY_DIR}/spirv/probe/extension.comp")
    file(WRITE "${probe}" "#version 460\n#extension ${extension} : require\nvoid main() {}\n")
    execute_process(COMMAND "${GPUVET_GLSLANG}" --target-env vulkan1.1 -o "${probe}.spv" "${probe}"
                    RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
    if(failed)
        list(APPEND GPUVET_MISSING_GLSL ${extension})
    endif()
endforeach()

# gpuvet_add_shader(NAME SOURCE [MACRO[=VALUE]...] [VULKAN 1.2] [NEEDS EXTENSION...]
# [VALIDATE OPTION...]) compiles shaders/SOURCE, by default for Vulkan 1.1, validates it, and adds
# `const struct gv_shader gv_shader_NAME` to the library. The shader is empty if glslang lacks an
# extension that it needs. The options tell spirv-val of features that SPIR-V does not declare.
function(gpuvet_add_shader name source)
    cmake_parse_arguments(PARSE_ARGV 2 shader "" VULKAN "NEEDS;VALIDATE")
    set(stem "${PROJECT_BINARY_DIR}/spirv/${name}")
    foreach(extension IN LISTS shader_NEEDS)
        if(extension IN_LIST GPUVET_MISSING_GLSL)
            file(CONFIGURE OUTPUT "${stem}.empty.c" CONTENT "#include \"vk/pipeline.h\"
const struct gv_shader gv_shader_${name} = {\"${name}\", NULL, 0};\n")
            target_sources(gpuvet_core PRIVATE "${stem}.empty.c")
            return()
        endif()
    endforeach()
    if(NOT shader_VULKAN)
        set(shader_VULKAN 1.1)
    endif()
    set(embed "${PROJECT_SOURCE_DIR}/cmake/EmbedSpirv.cmake")
    list(TRANSFORM shader_UNPARSED_ARGUMENTS PREPEND -D OUTPUT_VARIABLE macros)
    # For the simulated GPU, which builds some shaders again.
    set_property(GLOBAL APPEND PROPERTY "GPUVET_SHADERS_OF_${source}" ${name})
    set_property(GLOBAL PROPERTY GPUVET_MACROS_OF_${name} ${macros})
    set_property(GLOBAL APPEND PROPERTY GPUVET_SHADER_FILES ${name}.spv ${name}.c ${name}.d)
    target_sources(gpuvet_core PRIVATE "${stem}.c")
    # One by one, the arrays would take far longer to compile: each file reads Vulkan's headers.
    set_source_files_properties("${stem}.c" PROPERTIES UNITY_GROUP shaders)
    if(GPUVET_SHADERS_FROM)
        return()
    endif()
    add_custom_command(
        OUTPUT "${stem}.spv" "${stem}.c"
        COMMAND "${GPUVET_GLSLANG}" --quiet --target-env vulkan${shader_VULKAN} ${macros}
                "-I${PROJECT_SOURCE_DIR}/shaders/include" --depfile "${stem}.d"
                -o "${stem}.spv" "${PROJECT_SOURCE_DIR}/shaders/${source}"
        COMMAND "${GPUVET_SPIRV_VAL}" --target-env vulkan${shader_VULKAN} ${shader_VALIDATE}
                "${stem}.spv"
        COMMAND "${CMAKE_COMMAND}" "-DNAME=${name}" "-DSTEM=${stem}" -P "${embed}"
        DEPENDS "${PROJECT_SOURCE_DIR}/shaders/${source}" "${embed}"
        DEPFILE "${stem}.d"
        COMMENT "Compiling shader ${name}"
        VERBATIM)
endfunction()

# The same for a shader that includes core_id.glsl: NAME, NAME_nv and NAME_arm.
function(gpuvet_add_core_shader name source)
    gpuvet_add_shader(${name} ${source} ${ARGN})
    gpuvet_add_shader(${name}_nv ${source} CORE_IDS_NV ${ARGN})
    gpuvet_add_shader(${name}_arm ${source} CORE_IDS_ARM ${ARGN})
endfunction()

# Brings the build in GPUVET_SHADERS_FROM up to date, and copies its shaders.
function(gpuvet_copy_shaders)
    get_property(files GLOBAL PROPERTY GPUVET_SHADER_FILES)
    list(TRANSFORM files PREPEND "${PROJECT_BINARY_DIR}/spirv/" OUTPUT_VARIABLE copies)
    add_custom_target(gpuvet_shaders
        COMMAND "${CMAKE_COMMAND}" --build .. --target gpuvet_core
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${files} "${PROJECT_BINARY_DIR}/spirv"
        WORKING_DIRECTORY "${GPUVET_SHADERS_FROM}/spirv"
        BYPRODUCTS ${copies}
        VERBATIM)
    add_dependencies(gpuvet_core gpuvet_shaders)
endfunction()
