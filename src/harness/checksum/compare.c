#include "harness/checksum/compare.h"

#include <inttypes.h>

static void describe(const struct gv_round *round, uint32_t invocation, uint32_t expected,
                     const struct gv_answer *answer, struct gv_case_error *wrong)
{
    wrong->core = answer->core < GV_CORE_ID_LIMIT ? (int32_t)answer->core : GV_NO_CORE;
    GV_FORMAT(wrong->inputs, "group %" PRIu32 ", lane %" PRIu32 ", key 0x%08" PRIx32 ": ",
              invocation / GV_WORKLOAD_LANES, invocation % GV_WORKLOAD_LANES, round->key);
    if (round->workload->describe) {
        round->workload->describe(round, wrong->inputs, sizeof wrong->inputs);
    } else {
        GV_APPEND(wrong->inputs, "checksum of %s", gv_count_of(round->steps, "step").text);
    }
    GV_FORMAT(wrong->expected, "0x%08" PRIx32, expected);
    GV_FORMAT(wrong->actual, "0x%08" PRIx32, answer->result);
}

void gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                      const uint32_t *expected, const struct gv_answer *answers,
                      struct gv_case_findings *findings)
{
    uint32_t errors_by_core[GV_CORE_ID_LIMIT] = {0};
    for (uint32_t group = 0; group < round->groups; group++) {
        const uint32_t *lanes = &expected[(size_t)(group % round->variants) * GV_WORKLOAD_LANES];
        /* One sample a group: more groups tell more than more lanes do. */
        bool wants_sample = true;
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            uint32_t invocation = group * GV_WORKLOAD_LANES + lane;
            const struct gv_answer *answer = &answers[invocation];
            gv_core_set_add(&test->cores, answer->core);
            if (answer->result == lanes[lane]) {
                continue;
            }
            findings->found.wrong_cases++;
            if (answer->core < GV_CORE_ID_LIMIT) {
                errors_by_core[answer->core]++;
            }
            struct gv_case_error *wrong =
                wants_sample ? gv_sample_case(test, findings, invocation, GV_CASE_SAMPLES) : NULL;
            if (wrong) {
                describe(round, invocation, lanes[lane], answer, wrong);
            }
            wants_sample = false;
        }
    }
    for (uint32_t core = 0; core < GV_CORE_ID_LIMIT; core++) {
        if (errors_by_core[core]) {
            gv_test_count_on_core(&findings->found, core, errors_by_core[core]);
        }
    }
    findings->found.cases += (uint64_t)round->groups * GV_WORKLOAD_LANES;
}
