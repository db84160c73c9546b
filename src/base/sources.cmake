target_sources(gpuvet_core PRIVATE
    base/allowed.c
    base/error.c
    base/figures.c
    base/floats.c
    base/format.c
    base/glob_list.c
    base/number_type.c
    base/sized.c
    base/text_buffer.c)
