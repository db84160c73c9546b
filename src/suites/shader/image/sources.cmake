target_sources(gpuvet_core PRIVATE suites/shader/image/empty.c)
target_sources(gpuvet_core PRIVATE harness/cases/case_image.c)
