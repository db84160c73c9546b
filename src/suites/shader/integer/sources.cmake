target_sources(gpuvet_core PRIVATE suites/shader/integer/empty.c)
