target_sources(gpuvet_core PRIVATE
    sensors/hwmon.c
    sensors/monitor.c
    sensors/nvml.c
    sensors/sensors.c
    sensors/soc.c
    sensors/sysfs.c)
