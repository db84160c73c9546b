target_sources(gpuvet_core PRIVATE
    diagnosis/address.c
    diagnosis/case_summary.c
    diagnosis/compute.c
    diagnosis/diagnosis.c
    diagnosis/driver.c
    diagnosis/error_summary.c
    diagnosis/health.c
    diagnosis/link.c
    diagnosis/memory.c
    diagnosis/stop.c
    diagnosis/wrong_work.c)
