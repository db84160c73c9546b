target_sources(gpuvet_core PRIVATE
    report/compare/comparison.c
    report/compare/conclusion.c
    report/compare/create.c
    report/compare/grid.c
    report/compare/html.c
    report/compare/json.c
    report/compare/pairing.c
    report/compare/readings.c
    report/compare/results.c
    report/compare/set_up.c
    report/compare/speeds.c
    report/compare/strict.c
    report/compare/tests.c
    report/compare/text.c
    report/compare/wording.c
    report/compare/write.c)

gpuvet_embed(report/compare/compare.css report/compare/html.c)
