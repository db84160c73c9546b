/* unit.subgroup: the reference for shaders/unit/subgroup.comp. */
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_subgroup);

enum {
    TURNS = 8,
    CHECKED_WORDS = 4 + 4 + 3, /* two ballots, and three values from other lanes */
    OPERATIONS = 6,
};

static void step(const struct gv_round *round, uint32_t first, uint32_t digests[GV_WORKLOAD_LANES])
{
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t stream = gv_keyed(round, first + lane);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            uint32_t own = gv_next_operand(&stream);
            for (uint32_t word = 0; word < CHECKED_WORDS; word++) {
                digests[lane] = gv_fold(digests[lane], own);
            }
        }
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    gv_expect_steps(round, step, checksums);
}

GV_UNIT(subgroup, "unit.subgroup",
        {.needs = {GV_FEATURE_SUBGROUP_BALLOT, GV_FEATURE_SUBGROUP_SHUFFLE},
         .workload = {.shaders = unit_subgroup_shaders,
                      .step_operations = OPERATIONS * TURNS * GV_WORKLOAD_LANES,
                      .expect = expect}});
