target_sources(gpuvet_core PRIVATE
    model/access.c
    model/case_evidence.c
    model/claims.c
    model/clock_steps.c
    model/evidence.c
    model/following.c
    model/known_defects.c
    model/measures.c
    model/names.c
    model/readings.c
    model/report.c
    model/slowdowns.c
    model/test_result.c
    model/traits.c
    model/word_list.c
    model/word_samples.c
    model/wrong_words.c)
