target_sources(gpuvet_core PRIVATE suites/bandwidth/copy.c)
