target_sources(gpuvet_core PRIVATE
    select/explain.c
    select/missing_gpus.c
    select/select_devices.c
    select/selector.c
    select/set_up_warnings.c
    select/shortfall.c
    select/visible.c
    select/visible_pool.c
    vk/driver_log.c)
