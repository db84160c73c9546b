add_subdirectory(os)

add_library(gpuvet_core OBJECT)
target_compile_definitions(gpuvet_core PRIVATE GPUVET_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpuvet_core PRIVATE gpuvet_flags PUBLIC gpuvet_os gpuvet_volk gpuvet_jansson m)
set_target_properties(gpuvet_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)

# Included, not added as subdirectories: a generated source must belong to its target's folder.
foreach(part base spirv model vk reproducer sensors harness suites suites/bandwidth suites/chip
             suites/exhaustive suites/link suites/logic suites/memory suites/shader suites/stress
             suites/unit select run diagnosis report report/compare report/fleet)
    include(${part}/sources.cmake)
endforeach()

if(GPUVET_SHADERS_FROM)
    gpuvet_copy_shaders()
endif()
