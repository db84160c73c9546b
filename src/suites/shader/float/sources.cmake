target_sources(gpuvet_core PRIVATE suites/shader/float/empty.c)
