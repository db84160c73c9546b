target_sources(gpuvet_core PRIVATE suites/chip/cache.c suites/chip/shared_memory.c)
gpuvet_add_core_shader(cache chip/cache.comp)
gpuvet_add_core_shader(shared_memory chip/shared_memory.comp)
