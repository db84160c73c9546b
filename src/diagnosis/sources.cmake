target_sources(gpuvet_core PRIVATE
    diagnosis/address.c
    diagnosis/areas.c
    diagnosis/baseline.c
    diagnosis/case_summary.c
    diagnosis/cells.c
    diagnosis/compute.c
    diagnosis/diagnosis.c
    diagnosis/driver.c
    diagnosis/error_summary.c
    diagnosis/health.c
    diagnosis/lanes.c
    diagnosis/link.c
    diagnosis/memory.c
    diagnosis/retest.c
    diagnosis/spread.c
    diagnosis/stop.c
    diagnosis/wrong_work.c)
