# What .ci/steps/drivers.sh runs under Mesa's drivers for real GPUs.
include(pipelines.cmake)

find_path(GPUVET_LIBDRM_HEADERS i915_drm.h PATH_SUFFIXES libdrm)
if(GPUVET_LIBDRM_HEADERS)
    add_library(pretend_i915 MODULE pretend_i915.c)
    target_compile_definitions(pretend_i915 PRIVATE _GNU_SOURCE)
    target_include_directories(pretend_i915 SYSTEM PRIVATE "${GPUVET_LIBDRM_HEADERS}")
    target_link_libraries(pretend_i915 PRIVATE gpuvet_flags)
    set_target_properties(pretend_i915 PROPERTIES C_VISIBILITY_PRESET default)
endif()
