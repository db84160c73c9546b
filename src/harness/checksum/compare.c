#include "harness/checksum/compare.h"

#include <inttypes.h>

enum {
    DAMAGED_BITS = 2
};

struct comparison {
    const struct gv_round *round;
    struct gv_round_output output;
    const struct gv_reference *reference;
};

static bool has_miscounted(const struct gv_round *round, const struct gv_answer *answer)
{
    return answer->receipt.work != gv_round_work(round);
}

static bool is_wrong(const struct comparison *of, size_t entry, const struct gv_answer *answer)
{
    return has_miscounted(of->round, answer) ||
           (answer->result == of->reference->checksums[entry]) ==
               (of->reference->standings[entry] == GV_CHECKSUM_WRONG);
}

static bool is_like_damage(const struct comparison *of, size_t entry,
                           const struct gv_answer *answer)
{
    return gv_count_bits(answer->result ^ of->reference->checksums[entry]) +
               gv_count_bits(answer->receipt.work ^ gv_round_work(of->round)) <=
           DAMAGED_BITS;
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
    const struct gv_answer *answer = &of->output.answers[(size_t)group * GV_WORKLOAD_LANES + lane];
    if (has_miscounted(round, answer)) {
        GV_APPEND(wrong->inputs, "the count of its own steps");
        GV_FORMAT(wrong->expected, "0x%08" PRIx32, gv_round_work(round));
        GV_FORMAT(wrong->actual, "0x%08" PRIx32, answer->receipt.work);
        return;
    }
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
    GV_FORMAT(wrong->actual, "0x%08" PRIx32, answer->result);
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
                is_wrong(of, variant * GV_WORKLOAD_LANES + lane, &firsts[variant][lane])) {
                count += groups[variant];
            }
        }
    }
    return count;
}

/* Counts the wrong answers that equal the last wrong one for their data, and offers each. */
static uint64_t match_wrong_answers(const struct comparison *of, struct gv_suspects *suspects)
{
    uint32_t last[GV_MAX_VARIANTS * GV_WORKLOAD_LANES] = {0};
    bool has_last[GV_MAX_VARIANTS * GV_WORKLOAD_LANES] = {0};
    uint64_t matches = 0;
    const struct gv_answer *answer = of->output.answers;
    for (uint32_t group = 0; group < of->round->groups; group++) {
        size_t row = gv_reference_row(of->round, group);
        for (size_t entry = row; entry < row + GV_WORKLOAD_LANES; entry++, answer++) {
            if (is_wrong(of, entry, answer)) {
                matches += has_last[entry] && last[entry] == answer->result;
                has_last[entry] = true;
                last[entry] = answer->result;
                gv_offer_suspect(suspects, (uint32_t)(answer - of->output.answers));
            }
        }
    }
    return matches;
}

/* Completes the evidence, which has the counts of wrong cases and groups, and their cores. */
static struct gv_suspects weigh_errors(const struct comparison *of,
                                       struct gv_case_evidence *evidence)
{
    struct gv_suspects suspects = {.wrong = (uint32_t)evidence->wrong};
    uint64_t matches = match_wrong_answers(of, &suspects);
    evidence->unanimous = count_unanimous(of);
    if (evidence->unanimous > evidence->wrong / 2 ||
        gv_is_most(evidence->wrong_groups, evidence->groups)) {
        evidence->widespread = evidence->wrong;
    } else {
        evidence->matches = matches;
    }
    if (of->round->load != GV_LOAD_NONE) {
        evidence->wrong_by_load[of->round->load] = evidence->wrong;
    }
    return suspects;
}

struct gv_suspects gv_compare_round(struct gv_test_context *test, const struct gv_round *round,
                                    struct gv_round_output output,
                                    const struct gv_reference *reference,
                                    struct gv_case_findings *findings)
{
    const struct comparison comparison = {round, output, reference};
    struct gv_test_result *found = &findings->found;
    uint32_t errors_by_core[GV_CORE_ID_LIMIT] = {0};
    struct gv_case_evidence evidence = {.origin = round->workload->origin, .groups = round->groups};
    uint64_t errors = 0;
    for (uint32_t group = 0; group < round->groups; group++) {
        size_t row = gv_reference_row(round, group);
        uint64_t earlier_errors = errors;
        for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
            uint32_t invocation = group * GV_WORKLOAD_LANES + lane;
            const struct gv_answer *answer = &output.answers[invocation];
            gv_core_set_add(&test->cores, answer->core);
            if (!is_wrong(&comparison, row + lane, answer)) {
                continue;
            }
            evidence.like_damage += is_like_damage(&comparison, row + lane, answer);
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
        evidence.wrong_groups += errors > earlier_errors;
    }
    for (uint32_t core = 0; core < GV_CORE_ID_LIMIT; core++) {
        if (errors_by_core[core]) {
            gv_test_count_on_core(found, core, errors_by_core[core]);
            gv_core_set_add(&evidence.cores, core);
        }
    }
    found->groups += round->groups;
    found->cases += (uint64_t)round->groups * GV_WORKLOAD_LANES;
    if (errors == 0) {
        return (struct gv_suspects){0};
    }
    evidence.wrong = errors;
    struct gv_suspects suspects = weigh_errors(&comparison, &evidence);
    found->wrong_cases += errors;
    found->wrong_groups += evidence.wrong_groups;
    found->wrong_cases_by_load[round->load] += evidence.wrong_by_load[round->load];
    found->unanimous_wrong_cases += evidence.unanimous;
    gv_test_add_case_evidence(found, &evidence);
    return suspects;
}

struct gv_copies gv_compare_copies(const struct gv_round *round, const struct gv_answer *answers,
                                   const struct gv_reference *reference, uint32_t invocation,
                                   uint32_t result)
{
    const struct comparison comparison = {round, {answers, NULL}, reference};
    size_t row = gv_reference_row(round, invocation / GV_WORKLOAD_LANES);
    size_t lane = invocation % GV_WORKLOAD_LANES;
    struct gv_copies copies = {0};
    for (uint32_t group = 0; group < round->groups; group++) {
        const struct gv_answer *answer = &answers[(size_t)group * GV_WORKLOAD_LANES + lane];
        if (gv_reference_row(round, group) == row) {
            gv_count_copy(&copies, is_wrong(&comparison, row + lane, answer),
                          answer->result == result, answer->result);
        }
    }
    /* The right checksum is not known, so the few that differ from a wrong one do not show it. */
    if (reference->standings[row + lane] == GV_CHECKSUM_WRONG &&
        gv_is_most(copies.alike, copies.count)) {
        copies.wrong = copies.count;
    }
    return copies;
}
