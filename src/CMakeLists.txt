add_subdirectory(os)

add_library(gpuvet_core OBJECT)
target_compile_definitions(gpuvet_core PRIVATE GPUVET_VERSION="${PROJECT_VERSION}")
target_link_libraries(gpuvet_core PRIVATE gpuvet_flags PUBLIC gpuvet_os gpuvet_volk gpuvet_jansson m)

# Included, not added as subdirectories: a generated source must belong to its target's folder.
foreach(part base spirv model vk reproducer sensors harness suites suites/bandwidth suites/chip
             suites/exhaustive suites/link suites/logic suites/memory suites/shader suites/stress
             suites/unit select run diagnosis report report/compare report/fleet)
    include(${part}/sources.cmake)
endforeach()
