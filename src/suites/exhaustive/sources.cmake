target_sources(gpuvet_core PRIVATE
    suites/exhaustive/float.c
    suites/exhaustive/float_runs.c
    suites/exhaustive/int.c)
gpuvet_add_shader(exhaustive_f32 exhaustive/float.comp)
gpuvet_add_shader(exhaustive_i16 exhaustive/int.comp SIGNED=1)
gpuvet_add_shader(exhaustive_u16 exhaustive/int.comp SIGNED=0)
