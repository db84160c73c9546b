target_sources(gpuvet_core PRIVATE
    run/budget.c
    run/device.c
    run/discovery.c
    run/jobs.c
    run/listing.c
    run/passes.c
    run/plan.c
    run/profiles.c
    run/progress.c
    run/replay.c
    run/run.c
    run/session.c
    run/settings.c
    run/sizing.c
    run/supervisor.c
    run/verdict.c
    run/worker.c)
