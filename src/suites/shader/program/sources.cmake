target_sources(gpuvet_core PRIVATE suites/shader/program/empty.c)
