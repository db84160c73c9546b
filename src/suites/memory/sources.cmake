target_sources(gpuvet_core PRIVATE
    suites/memory/addressing.c
    suites/memory/block_move.c
    suites/memory/classic.c
    suites/memory/pauses.c)
