target_sources(gpuvet_core PRIVATE
    suites/shader/program/emitter.c
    suites/shader/program/evaluator.c
    suites/shader/program/expressions.c
    suites/shader/program/generator.c
    suites/shader/program/joins.c
    suites/shader/program/printer.c
    suites/shader/program/program.c
    suites/shader/program/shrinker.c
    suites/shader/program/statements.c
    suites/shader/program/tree.c)
