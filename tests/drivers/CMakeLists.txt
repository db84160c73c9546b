# What .ci/steps/drivers.sh runs under Mesa's drivers for real GPUs.
include(pipelines.cmake)

find_path(GPUVET_LIBDRM_HEADERS i915_drm.h PATH_SUFFIXES libdrm)
if(GPUVET_LIBDRM_HEADERS)
    foreach(module pretend_i915 roomy_amdgpu)
        add_library(${module} MODULE ${module}.c)
        target_compile_definitions(${module} PRIVATE _GNU_SOURCE)
        target_include_directories(${module} SYSTEM PRIVATE "${GPUVET_LIBDRM_HEADERS}")
        target_link_libraries(${module} PRIVATE gpuvet_flags ${CMAKE_DL_LIBS})
        set_target_properties(${module} PROPERTIES C_VISIBILITY_PRESET default)
    endforeach()
endif()
