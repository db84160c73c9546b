#include "suites/shader/subgroup_inputs.h"

#include "base/format.h"
#include "base/random.h"

#include <inttypes.h>
#include <string.h>

/* How often a bit is set. With even odds alone, a wide subgroup's vote, AND and OR would always
 * come out the same. */
enum odds {
    EVEN,
    RARELY,
    MOSTLY,
    NEVER,
    ALWAYS,
    ODDS_COUNT,
};

static uint32_t random_bits(uint64_t *state, uint32_t odds)
{
    uint32_t bits = odds < NEVER ? gv_random32(state) : 0;
    for (uint32_t i = 0; i < 4 && odds != EVEN; i++) {
        bits &= gv_random32(state);
    }
    return odds == MOSTLY || odds == ALWAYS ? ~bits : bits;
}

/* A group's number chooses its kind of data, by moduli that have no common factor. */
void gv_subgroup_inputs(uint64_t seed, uint32_t group, bool masks_differ,
                        struct gv_lane_inputs *invocations, uint32_t count)
{
    /* The odds that a product of 128 of these leaves a float's range are below 2^-200. */
    static const float reals[] = {1, -1, 1, -1, 2, -2, 0.5F, -0.5F};
    uint64_t state = seed + group;
    uint32_t odds = group % ODDS_COUNT;
    uint32_t active_odds = group % 2 ? group % NEVER : ALWAYS;
    uint32_t style = group % 7;
    uint32_t common = group % 3 ? 0 : gv_random32(&state);

    struct gv_lane_inputs lane = {.delta = gv_random32(&state) >> (25 + style)};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t word = 0; (i == 0 || masks_differ) && word < GV_COUNT_OF(lane.mask); word++) {
            lane.mask[word] = random_bits(&state, group % 11 % ODDS_COUNT);
        }
        lane.active = random_bits(&state, active_odds) & 1;
        lane.flag = random_bits(&state, odds) & 1;
        /* Most values differ, to show whose was read. A product of even ones would soon be 0. */
        lane.value =
            style < 4 ? gv_random32(&state) | (style < 2) : random_bits(&state, odds) ^ common;
        memcpy(&lane.real, &reals[gv_random32(&state) % GV_COUNT_OF(reals)], sizeof lane.real);
        lane.source = gv_random32(&state) % GV_MAX_LANES;
        invocations[i] = lane;
    }
}

static void describe_lanes(const struct gv_subgroup *subgroup, char *text, size_t size)
{
    enum {
        LONGEST_ENTRY = sizeof " 127=0x00000000/-0.5/0 ..."
    };
    gv_append(text, size, "; integer/float/bool of each active lane:");
    for (uint32_t i = 0; i < subgroup->size; i++) {
        const struct gv_lane_inputs *lane = subgroup->lanes[i];
        if (!lane) {
            continue;
        }
        if (strlen(text) + LONGEST_ENTRY > size) {
            gv_append(text, size, " ...");
            return;
        }
        float real = 0;
        memcpy(&real, &lane->real, sizeof real);
        gv_append(text, size, " %" PRIu32 "=0x%08" PRIx32 "/%g/%" PRIu32, i, lane->value,
                  (double)real, lane->flag);
    }
}

void gv_subgroup_describe_inputs(enum gv_subgroup_op op, const struct gv_subgroup *subgroup,
                                 uint32_t lane, char *text, size_t size)
{
    const struct gv_lane_inputs *own = subgroup->lanes[lane];
    if (op == GV_SUBGROUP_OP_BIT_EXTRACT || op == GV_SUBGROUP_OP_SHUFFLE) {
        gv_append(text, size, "; index=%" PRIu32, own->source % subgroup->size);
    } else if (op > GV_SUBGROUP_OP_SHUFFLE) {
        gv_append(text, size, "; delta=%" PRIu32, own->delta % subgroup->size);
    }
    if (op >= GV_SUBGROUP_OP_INVERSE_BALLOT && op <= GV_SUBGROUP_OP_FIND_MSB) {
        gv_append(text, size, "; mask=0x%08" PRIx32 "%08" PRIx32 "%08" PRIx32 "%08" PRIx32,
                  own->mask[3], own->mask[2], own->mask[1], own->mask[0]);
    } else if (op < GV_SUBGROUP_OP_MASK_EQ || op > GV_SUBGROUP_OP_MASK_LT) {
        describe_lanes(subgroup, text, size);
    }
}
