#include "harness/checksum/compare.h"

#include <inttypes.h>

struct comparison {
    const struct gv_round *round;
    struct gv_round_output output;
    const struct gv_reference *reference;
};

static bool is_wrong(const struct gv_reference *reference, size_t entry, uint32_t result)
{
    return (result == reference->checksums[entry]) ==
           (reference->standings[entry] == GV_CHECKSUM_WRONG);
}

/* A wrong sample says more than the checksum that holds it. */
static bool describe_sample(const struct comparison *of, uint32_t group, uint32_t lane,
                            struct gv_case_error *wrong)
{
    const struct gv_round *round = of->round;
    const struct gv_answer *lanes = &of->output.answers[lane];
    return gv_variant_of(round, group) == gv_variant_of(round, round->sampler) &&
           lanes[(size_t)group * GV_WORKLOAD_LANES].result ==
               lanes[(size_t)round->sampler * GV_WORKLOAD_LANES].result &&
           !gv_judge_samples(round, of->output.samples, lane, wrong);
}

static void describe(const struct comparison *of, uint32_t group, uint32_t lane, uint32_t core,
                     struct gv_case_error *wrong)
{
    const struct gv_round *round = of->round;
    const struct gv_workload *workload = round->workload;
    wrong->core = core < GV_CORE_ID_LIMIT ? (int32_t)core : GV_NO_CORE;
    wrong->load = round->load;
    if (workload->origin) {
        GV_FORMAT(wrong->inputs, "%s, ", workload->origin);
    }
    GV_APPEND(wrong->inputs, "group %" PRIu32 ", lane %" PRIu32 ", key 0x%08" PRIx32 ": ", group,
              lane, round->key);
    if (describe_sample(of, group, lane, wrong)) {
        return;
    }
    if (workload->describe) {
        workload->describe(round, wrong->inputs, sizeof wrong->inputs);
    } else {
        GV_APPEND(wrong->inputs, "checksum of %s", gv_count_of(round->steps, "step").text);
    }
    GV_FORMAT(wrong->expected, "0x%08" PRIx32 "%s",
              of->reference->checksums[gv_reference_row(round, group) + lane],
              workload->expect ? "" : ", as in other groups");
    GV_FORMAT(wrong->actual, "0x%08" PRIx32,
              of->output.answers[(size_t)group * GV_WORKLOAD_LANES + lane].result);
}

/* The wrong answers that all groups of their variant gave alike, where it has several. */
static uint64_t count_unanimous(const struct comparison *of)
{
    const struct gv_round *round = of->round;
    const struct gv_answer *firsts[GV_MAX_VARIANTS] = {0};
    uint32_t groups[GV_MAX_VARIANTS] = {0};
    bool is_split[GV_MAX_VARIANTS][GV_WORKLOAD_LANES] = {0};
    for (uint32_t group = 0; group < round->groups; group++) {
        uint32_t variant = gv_variant_of(round, group);
        const struct gv_answer *answers = &of->output.answers[(size_t)group * GV_WORKLOAD_LANES];
        if (groups[variant]++ == 0) {
            firsts[variant] = answers;
        }
        for (size_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            is_split[variant][lane] |= answers[lane].result != firsts[variant][lane].result;
        }
    }
    uint64_t count = 0;
    for (size_t variant = 0; variant < round->variants; variant++) {
        for (size_t lane = 0; groups[variant] > 1 && lane < GV_WORKLOAD_LANES; lane++) {
            if (!is_split[variant][lane] &&
                is_wrong(of->reference, variant * GV_WORKLOAD_LANES + lane,
                         firsts[variant][lane].result)) {
                count += groups[variant];
            }
        }
    }
    return count;
}

void gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                      struct gv_round_output output, const struct gv_reference *reference,
                      struct gv_case_findings *findings)
{
    const struct comparison comparison = {round, output, reference};
    struct gv_test_result *found = &findings->found;
    uint32_t errors_by_core[GV_CORE_ID_LIMIT] = {0};
    uint64_t errors = 0;
    for (uint32_t group = 0; group < round->groups; group++) {
        size_t row = gv_reference_row(round, group);
        uint64_t earlier_errors = errors;
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            uint32_t invocation = group * GV_WORKLOAD_LANES + lane;
            const struct gv_answer *answer = &output.answers[invocation];
            gv_core_set_add(&test->cores, answer->core);
            if (!is_wrong(reference, row + lane, answer->result)) {
                continue;
            }
            uint32_t core = reference->standings[row + lane] == GV_CHECKSUM_DISPUTED
                                ? GV_CORE_ID_LIMIT
                                : answer->core;
            if (core < GV_CORE_ID_LIMIT) {
                errors_by_core[core]++;
            }
            /* One sample a group: more groups tell more than more lanes do. */
            struct gv_case_error *wrong =
                errors++ == earlier_errors
                    ? gv_sample_case(test, findings, invocation, GV_CASE_SAMPLES)
                    : NULL;
            if (wrong) {
                describe(&comparison, group, lane, core, wrong);
            }
        }
        found->wrong_groups += errors > earlier_errors;
    }
    for (uint32_t core = 0; core < GV_CORE_ID_LIMIT; core++) {
        if (errors_by_core[core]) {
            gv_test_count_on_core(found, core, errors_by_core[core]);
        }
    }
    found->groups += round->groups;
    found->cases += (uint64_t)round->groups * GV_WORKLOAD_LANES;
    found->wrong_cases += errors;
    found->wrong_cases_by_load[round->load] += round->load == GV_LOAD_NONE ? 0 : errors;
    found->unanimous_wrong_cases += errors ? count_unanimous(&comparison) : 0;
}
