target_sources(gpuvet_core PRIVATE
    base/error.c
    base/figures.c
    base/floats.c
    base/format.c
    base/glob_list.c
    base/number_type.c
    base/sized.c)
