target_sources(gpuvet_core PRIVATE
    suites/stress/compute.c
    suites/stress/memory.c
    suites/stress/products.c
    suites/stress/traffic.c)
gpuvet_add_core_shader(stress_compute stress/compute.comp)
