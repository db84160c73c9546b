target_sources(gpuvet_core PRIVATE
    select/missing_gpus.c
    select/select_devices.c
    select/selector.c
    select/visible.c
    select/visible_pool.c)
