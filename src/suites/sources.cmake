target_sources(gpuvet_core PRIVATE suites/catalog.c)
