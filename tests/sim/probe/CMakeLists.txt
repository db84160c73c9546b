add_executable(sim_probe probe.c)
target_compile_definitions(sim_probe PRIVATE "PROBE_DIR=\"${CMAKE_CURRENT_BINARY_DIR}\"")
target_link_libraries(sim_probe PRIVATE gpuvet_internal)
foreach(source values.comp images.comp drawing.comp vertex.vert fragment.frag rays.comp)
    get_filename_component(name ${source} NAME_WE)
    sim_add_shader(sim_probe "${CMAKE_CURRENT_BINARY_DIR}/${name}.spv"
                   "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
                   --target-env $<IF:$<STREQUAL:${name},rays>,vulkan1.2,vulkan1.1>)
endforeach()
