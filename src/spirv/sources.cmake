target_sources(gpuvet_core PRIVATE
    spirv/builder.c
    spirv/case_shader.c
    spirv/enumerants.c
    spirv/grammar.c)
