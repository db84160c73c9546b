target_sources(gpuvet_core PRIVATE
    sensors/amdgpu_card.c
    sensors/board.c
    sensors/d3dkmt.c
    sensors/drm_clients.c
    sensors/hwmon.c
    sensors/kfd.c
    sensors/monitor.c
    sensors/nvml.c
    sensors/nvml_card.c
    sensors/pci_link.c
    sensors/sensors.c
    sensors/soc.c
    sensors/sysfs.c)
