# A cross build has no test suite, and takes this file as CMAKE_PROJECT_gpuvet_INCLUDE.
add_executable(pipelines "${CMAKE_CURRENT_LIST_DIR}/pipelines.c"
               "${CMAKE_CURRENT_LIST_DIR}/find_pipelines.c" "${CMAKE_CURRENT_LIST_DIR}/inspect.c")
target_link_libraries(pipelines PRIVATE gpuvet_internal)
target_link_options(pipelines PRIVATE
    LINKER:--wrap=gv_pipeline_create,--wrap=gv_find_known_defect)
set_target_properties(pipelines PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/drivers")
