target_sources(gpuvet_core PRIVATE
    spirv/assembly.c
    spirv/branches.c
    spirv/builder.c
    spirv/case_shader.c
    spirv/constants.c
    spirv/enumerants.c
    spirv/grammar.c
    spirv/module.c
    spirv/propagate.c
    spirv/reduce.c)
