target_sources(gpuvet_core PRIVATE suites/shader/cross_lane/empty.c)
