#include "harness/checksum/reference.h"

enum {
    ENTRIES = GV_MAX_VARIANTS * GV_WORKLOAD_LANES
};

/* Boyer and Moore's vote, which finds the majority if there is one. Returns whether all agree. */
static bool vote(const struct gv_round *round, const struct gv_answer *answers, uint32_t *leaders)
{
    uint32_t leads[ENTRIES] = {0};
    bool all_agree = true;
    for (uint32_t group = 0; group < round->groups; group++) {
        size_t row = gv_reference_row(round, group);
        for (size_t entry = row; entry < row + GV_WORKLOAD_LANES; entry++, answers++) {
            if (leads[entry] == 0) {
                leaders[entry] = answers->result;
            }
            bool agrees = answers->result == leaders[entry];
            leads[entry] += agrees ? 1 : UINT32_MAX;
            all_agree = all_agree && agrees;
        }
    }
    return all_agree;
}

/* A majority is clear if it has two thirds of the groups, and is not one core's word against
 * another's. */
static enum gv_standing standing_of(const struct gv_round *round, const struct gv_answer *answers,
                                    size_t entry, uint32_t leader)
{
    uint32_t groups = 0;
    uint32_t votes = 0;
    struct gv_core_set voters = {0};
    struct gv_core_set all = {0};
    for (uint32_t group = 0; group < round->groups; group++) {
        if (gv_variant_of(round, group) != entry / GV_WORKLOAD_LANES) {
            continue;
        }
        const struct gv_answer *answer =
            &answers[(size_t)group * GV_WORKLOAD_LANES + entry % GV_WORKLOAD_LANES];
        groups++;
        gv_core_set_add(&all, answer->core);
        if (answer->result == leader) {
            votes++;
            gv_core_set_add(&voters, answer->core);
        }
    }
    return 3 * votes >= 2 * groups && voters.count >= GV_MIN(all.count, 2) ? GV_CHECKSUM_RIGHT
                                                                           : GV_CHECKSUM_DISPUTED;
}

bool gv_judge_samples(const struct gv_round *round, const struct gv_sample *samples, uint32_t lane,
                      struct gv_case_error *wrong)
{
    for (size_t i = 0; i < round->workload->samples; i++) {
        if (!round->workload->judge(round, &samples[i * GV_WORKLOAD_LANES + lane], wrong)) {
            return false;
        }
    }
    return true;
}

/* Where the majority shares a wrong sample, those who differ from it anywhere may be right. */
static void apply_samples(const struct gv_round *round, struct gv_round_output output,
                          struct gv_reference *reference)
{
    size_t row = gv_reference_row(round, round->sampler);
    const struct gv_answer *answers = &output.answers[(size_t)round->sampler * GV_WORKLOAD_LANES];
    bool is_discredited = false;
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        struct gv_case_error ignored = {.core = GV_NO_CORE};
        if (answers[lane].result == reference->checksums[row + lane] &&
            !gv_judge_samples(round, output.samples, lane, &ignored)) {
            reference->standings[row + lane] = GV_CHECKSUM_WRONG;
            is_discredited = !round->workload->expect;
        }
    }
    for (size_t entry = 0; is_discredited && entry < ENTRIES; entry++) {
        reference->standings[entry] = GV_MAX(reference->standings[entry], GV_CHECKSUM_DISPUTED);
    }
}

void gv_find_reference(const struct gv_round *round, struct gv_round_output output,
                       struct gv_reference *reference)
{
    bool is_certain = true;
    if (round->workload->expect) {
        round->workload->expect(round, reference->checksums);
        if (round->workload->expect_of_set) {
            round->workload->expect_of_set(round, reference->checksums);
        }
    } else {
        is_certain = vote(round, output.answers, reference->checksums);
    }
    for (size_t entry = 0; entry < (size_t)round->variants * GV_WORKLOAD_LANES; entry++) {
        reference->standings[entry] =
            is_certain ? GV_CHECKSUM_RIGHT
                       : standing_of(round, output.answers, entry, reference->checksums[entry]);
    }
    apply_samples(round, output, reference);
}
