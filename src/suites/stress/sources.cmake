target_sources(gpuvet_core PRIVATE
    suites/stress/compute.c
    suites/stress/memory.c
    suites/stress/products.c)
gpuvet_add_core_shader(stress_compute stress/compute.comp)
gpuvet_add_core_shader(stress_compute_matrix stress/compute.comp MATRIX_UNITS)
