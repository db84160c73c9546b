add_library(sim_shader_file OBJECT shader_file.c)
target_compile_definitions(sim_shader_file PRIVATE "PROBE_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")
target_link_libraries(sim_shader_file PRIVATE gpuvet_internal)
add_executable(sim_probe probe.c)
add_executable(sim_memory_probe memory.c)
target_link_libraries(sim_probe PRIVATE sim_shader_file gpuvet_internal)
target_link_libraries(sim_memory_probe PRIVATE sim_shader_file gpuvet_internal)
foreach(source values.comp structs.comp placement.comp images.comp drawing.comp vertex.vert
               fragment.frag rays.comp mirror.comp channel_probe.comp)
    get_filename_component(name ${source} NAME_WE)
    sim_add_shader(sim_probe "${CMAKE_CURRENT_BINARY_DIR}/${name}.spv"
                   "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
                   --target-env $<IF:$<STREQUAL:${name},rays>,vulkan1.2,vulkan1.1>)
endforeach()
