target_sources(gpuvet_core PRIVATE
    report/fleet/fleet.c
    report/fleet/rank.c
    report/fleet/wording.c
    report/html/fleet.c
    report/json/fleet.c
    report/read_fleet.c
    report/text/fleet.c)
