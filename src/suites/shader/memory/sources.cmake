target_sources(gpuvet_core PRIVATE suites/shader/memory/empty.c)
