# The simulated GPU: see docs/simulated-gpu.md.
find_package(Threads REQUIRED)
find_path(GPUVET_SPIRV_HEADERS spirv/unified1/spirv.h REQUIRED)

# The names of SPIR-V's instructions, as initialisers: {"SDiv", 135},
function(list_instructions header prefix output)
    set(pattern "^ *${prefix}([A-Za-z0-9]+) = ([0-9]+),.*")
    file(STRINGS "${GPUVET_SPIRV_HEADERS}/spirv/unified1/${header}" lines REGEX "${pattern}")
    list(TRANSFORM lines REPLACE "${pattern}" "{\"\\1\", \\2},\n")
    list(JOIN lines "" text)
    file(CONFIGURE OUTPUT "${output}" CONTENT "${text}")
endfunction()
list_instructions(spirv.h SpvOp opcodes.inc)
list_instructions(GLSL.std.450.h GLSLstd450 glsl_instructions.inc)

add_library(gpuvet_sim MODULE
    allocations.c calls.c cells.c channels.c checks.c commands.c commands_draw.c descriptors.c
    device.c execute.c gpu.c idle.c images.c instance.c log.c matrices.c models.c objects.c
    physical.c pipeline.c queue.c ranges.c raster.c replay.c shaders.c spec.c texels.c traffic.c
    transfers.c trigger.c vram.c
    rewrite.c rewrite_buffers.c rewrite_cores.c rewrite_corrupt.c rewrite_groups.c rewrite_mends.c
    rewrite_module.c rewrite_rules.c rewrite_site.c rewrite_where.c)
target_compile_definitions(gpuvet_sim PRIVATE
    _GNU_SOURCE VK_NO_PROTOTYPES "SIM_SHADER_DIR=\"${PROJECT_BINARY_DIR}/spirv\""
    "SIM_PLAIN_DIR=\"${CMAKE_CURRENT_BINARY_DIR}/plain\""
    "SIM_PROBE_DIR=\"${CMAKE_CURRENT_BINARY_DIR}/probe\"")
target_include_directories(gpuvet_sim PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
# The same Vulkan headers as gpuvet's, so that it knows every function that gpuvet may call.
target_include_directories(gpuvet_sim SYSTEM PRIVATE
    $<TARGET_PROPERTY:gpuvet_volk,INTERFACE_INCLUDE_DIRECTORIES> "${GPUVET_SPIRV_HEADERS}")
target_link_libraries(gpuvet_sim PRIVATE gpuvet_flags Threads::Threads m)
# Opportunities are counted for the process, so the layer outlives each instance.
target_link_options(gpuvet_sim PRIVATE -Wl,-z,nodelete)
configure_file(layer.json layer.json COPYONLY)

# sim_add_shader(TARGET OUTPUT SOURCE OPTION...): SPIR-V that TARGET reads when it runs.
function(sim_add_shader target output source)
    add_custom_command(
        OUTPUT "${output}"
        COMMAND "${GPUVET_GLSLANG}" --quiet ${ARGN} --depfile "${output}.d" -o "${output}"
                "${source}"
        DEPENDS "${source}"
        DEPFILE "${output}.d"
        VERBATIM)
    target_sources(${target} PRIVATE "${output}")
endfunction()

# sim_add_plain_builds(FOLDER ENDING): a plain build of each shader from FOLDER/matrix.comp, with the
# file plain/ENDING after it. Away from its folder, the source finds its matrix types in plain/.
function(sim_add_plain_builds folder ending)
    set(shaders "${PROJECT_SOURCE_DIR}/shaders")
    set(parts "${shaders}/${folder}/matrix.comp" "${CMAKE_CURRENT_SOURCE_DIR}/plain/${ending}")
    set(plain "${CMAKE_CURRENT_BINARY_DIR}/plain")
    set(source "${plain}/${ending}.comp")
    file(MAKE_DIRECTORY "${plain}")
    add_custom_command(
        OUTPUT "${source}"
        COMMAND "${CMAKE_COMMAND}" -E cat ${parts} > "${source}"
        DEPENDS ${parts}
        VERBATIM)
    get_property(names GLOBAL PROPERTY GPUVET_SHADERS_OF_${folder}/matrix.comp)
    foreach(name IN LISTS names)
        get_property(macros GLOBAL PROPERTY GPUVET_MACROS_OF_${name})
        sim_add_shader(gpuvet_sim "${plain}/${name}.spv" "${source}" --target-env vulkan1.1
                       ${macros} "-I${CMAKE_CURRENT_SOURCE_DIR}/plain" "-I${shaders}/${folder}"
                       "-I${shaders}/include")
    endforeach()
endfunction()
sim_add_plain_builds(unit multiply_add.glsl)
sim_add_plain_builds(shader/cross_lane matrix_product.glsl)

add_subdirectory(probe)
gpuvet_add_script_test(sim_faults test_faults.py)
gpuvet_add_script_test(sim_memory test_memory.py)
gpuvet_add_script_test(sim_mistakes test_mistakes.py)
