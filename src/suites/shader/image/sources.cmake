target_sources(gpuvet_core PRIVATE suites/shader/image/empty.c)
