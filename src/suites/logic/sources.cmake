target_sources(gpuvet_core PRIVATE
    suites/logic/generator.c
    suites/logic/lcg.c
    suites/logic/signature.c)
gpuvet_add_core_shader(signature logic/signature.comp)
