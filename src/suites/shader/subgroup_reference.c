#include "suites/shader/subgroup_reference.h"

#include "base/format.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#define SIGN_BIT UINT32_C(0x80000000)

enum combination {
    ADD,
    MUL,
    MIN,
    MAX,
    AND,
    OR,
    XOR,
    COMBINATION_COUNT,
};

/* Before SPIR-V 1.5, the lane of a broadcast must be a constant. */
static const uint32_t broadcast_lanes[GV_LANE_RESULTS] = {0, 3, 13, 37};

const char *gv_subgroup_op_name(enum gv_subgroup_op op)
{
    /* clang-format off */
    static const char *const names[] = {
        "ids", "count", "elect",
        "all", "any", "all-equal",
        "ballot", "inverse-ballot", "ballot-bit-extract", "ballot-bit-count",
        "ballot-inclusive-bit-count", "ballot-exclusive-bit-count",
        "ballot-find-lsb", "ballot-find-msb",
        "mask-eq", "mask-ge", "mask-gt", "mask-le", "mask-lt",
        "broadcast", "broadcast-first",
        "reduce-add", "reduce-mul", "reduce-min", "reduce-max",
        "reduce-and", "reduce-or", "reduce-xor",
        "inclusive-add", "inclusive-mul", "inclusive-min", "inclusive-max",
        "inclusive-and", "inclusive-or", "inclusive-xor",
        "exclusive-add", "exclusive-mul", "exclusive-min", "exclusive-max",
        "exclusive-and", "exclusive-or", "exclusive-xor",
        "shuffle", "shuffle-xor", "shuffle-up", "shuffle-down",
    };
    /* clang-format on */
    static_assert(GV_COUNT_OF(names) == GV_SUBGROUP_OP_COUNT, "a name for each operation");
    return names[op];
}

static void define(struct gv_lane_result *result, uint32_t word, uint32_t value)
{
    result->words[word] = value;
    result->defined[word] = UINT32_MAX;
}

static bool has_bit(const uint32_t mask[4], uint32_t bit)
{
    return mask[bit / 32] >> bit % 32 & 1;
}

static uint32_t count_bits(const uint32_t mask[4], uint32_t end)
{
    uint32_t count = 0;
    for (uint32_t bit = 0; bit < end; bit++) {
        count += has_bit(mask, bit);
    }
    return count;
}

static uint32_t first_active(const struct gv_subgroup *subgroup)
{
    uint32_t lane = 0;
    while (!subgroup->lanes[lane]) {
        lane++;
    }
    return lane;
}

/* The value of a lane that is missing or not active is undefined. */
static void read_lane(const struct gv_subgroup *subgroup, uint32_t source, uint32_t word,
                      struct gv_lane_result *result)
{
    if (source < subgroup->size && subgroup->lanes[source]) {
        define(result, word, subgroup->lanes[source]->value);
    }
}

static void vote(enum gv_subgroup_op op, const struct gv_subgroup *subgroup,
                 const struct gv_lane_inputs *own, struct gv_lane_result *result)
{
    bool seen[2] = {false, false};
    bool same_values = true;
    for (uint32_t i = 0; i < subgroup->size; i++) {
        if (subgroup->lanes[i]) {
            seen[subgroup->lanes[i]->flag] = true;
            same_values = same_values && subgroup->lanes[i]->value == own->value;
        }
    }
    if (op == GV_SUBGROUP_OP_ALL_EQUAL) {
        define(result, 0, same_values);
        define(result, 1, seen[0] != seen[1]);
    } else {
        define(result, 0, op == GV_SUBGROUP_OP_ALL ? !seen[0] : seen[1]);
    }
}

static void ballot(const struct gv_subgroup *subgroup, struct gv_lane_result *result)
{
    memset(result->defined, 0xff, sizeof result->defined);
    for (uint32_t i = 0; i < subgroup->size; i++) {
        if (subgroup->lanes[i]) {
            result->words[i / 32] |= subgroup->lanes[i]->flag << i % 32;
        }
    }
}

/* Undefined if the subgroup's part of the mask is empty. */
static void find_bit(bool lowest, const uint32_t mask[4], uint32_t size,
                     struct gv_lane_result *result)
{
    for (uint32_t i = 0; i < size; i++) {
        uint32_t bit = lowest ? i : size - 1 - i;
        if (has_bit(mask, bit)) {
            define(result, 0, bit);
            return;
        }
    }
}

static void lane_mask(enum gv_subgroup_op op, uint32_t size, uint32_t lane,
                      struct gv_lane_result *result)
{
    for (uint32_t i = 0; i < size; i++) {
        const bool holds[] = {i == lane, i >= lane, (i > lane), i <= lane, i < lane};
        result->words[i / 32] |= (uint32_t)holds[op - GV_SUBGROUP_OP_MASK_EQ] << i % 32;
        result->defined[i / 32] |= UINT32_C(1) << i % 32;
    }
}

/* `sign` is SIGN_BIT to compare as signed numbers, else 0. */
static uint32_t combine(enum combination combination, uint32_t a, uint32_t b, uint32_t sign)
{
    switch (combination) {
    case ADD:
        return a + b;
    case MUL:
        return a * b;
    case MIN:
        return (a ^ sign) < (b ^ sign) ? a : b;
    case MAX:
        return (a ^ sign) < (b ^ sign) ? b : a;
    case AND:
        return a & b;
    case OR:
        return a | b;
    default:
        return a ^ b;
    }
}

static float combine_reals(enum combination combination, float a, uint32_t b_bits)
{
    float b = 0;
    memcpy(&b, &b_bits, sizeof b);
    switch (combination) {
    case ADD:
        return a + b;
    case MUL:
        return a * b;
    case MIN:
        return GV_MIN(a, b);
    default:
        return GV_MAX(a, b);
    }
}

/* Combines lanes 0 to end - 1: as unsigned and signed values, and as floats or booleans. */
static void accumulate(enum combination combination, const struct gv_subgroup *subgroup,
                       uint32_t end, struct gv_lane_result *result)
{
    static const uint32_t identities[COMBINATION_COUNT] = {
        [MUL] = 1, [MIN] = UINT32_MAX, [AND] = UINT32_MAX};
    static const float real_identities[COMBINATION_COUNT] = {
        [MUL] = 1, [MIN] = INFINITY, [MAX] = -INFINITY};
    uint32_t as_unsigned = identities[combination];
    uint32_t as_signed = as_unsigned ^ (combination == MIN || combination == MAX ? SIGN_BIT : 0);
    uint32_t flag = as_unsigned & 1;
    float real = real_identities[combination];
    for (uint32_t i = 0; i < end; i++) {
        const struct gv_lane_inputs *lane = subgroup->lanes[i];
        if (lane) {
            as_unsigned = combine(combination, as_unsigned, lane->value, 0);
            as_signed = combine(combination, as_signed, lane->value, SIGN_BIT);
            flag = combine(combination, flag, lane->flag, 0);
            real = combine_reals(combination, real, lane->real);
        }
    }
    define(result, 0, as_unsigned);
    define(result, 1, as_signed);
    if (combination >= AND) {
        define(result, 2, flag);
    } else if (!isinf(real)) {
        /* Vulkan need not keep an infinity, nor the sign of a zero. */
        memcpy(&result->words[2], &real, sizeof real);
        result->defined[2] = real == 0 ? ~SIGN_BIT : UINT32_MAX;
    }
}

static void scan(enum gv_subgroup_op op, const struct gv_subgroup *subgroup, uint32_t lane,
                 struct gv_lane_result *result)
{
    uint32_t number = op - GV_SUBGROUP_OP_REDUCE;
    const uint32_t ends[] = {subgroup->size, lane + 1, lane};
    accumulate((enum combination)(number % COMBINATION_COUNT), subgroup,
               ends[number / COMBINATION_COUNT], result);
}

struct gv_lane_result gv_subgroup_reference(enum gv_subgroup_op op,
                                            const struct gv_subgroup *subgroup, uint32_t lane)
{
    const struct gv_lane_inputs *own = subgroup->lanes[lane];
    uint32_t size = subgroup->size;
    uint32_t source = own->source & (size - 1);
    uint32_t delta = own->delta & (size - 1);
    struct gv_lane_result result = {{0}, {0}};
    switch (op) {
    case GV_SUBGROUP_OP_IDS:
    case GV_SUBGROUP_OP_SUBGROUP_COUNT:
        break;
    case GV_SUBGROUP_OP_ELECT:
        define(&result, 0, lane == first_active(subgroup));
        break;
    case GV_SUBGROUP_OP_ALL:
    case GV_SUBGROUP_OP_ANY:
    case GV_SUBGROUP_OP_ALL_EQUAL:
        vote(op, subgroup, own, &result);
        break;
    case GV_SUBGROUP_OP_BALLOT:
        ballot(subgroup, &result);
        break;
    case GV_SUBGROUP_OP_INVERSE_BALLOT:
        define(&result, 0, has_bit(own->mask, lane));
        break;
    case GV_SUBGROUP_OP_BIT_EXTRACT:
        define(&result, 0, has_bit(own->mask, source));
        break;
    case GV_SUBGROUP_OP_BIT_COUNT:
        define(&result, 0, count_bits(own->mask, size));
        break;
    case GV_SUBGROUP_OP_INCLUSIVE_BIT_COUNT:
        define(&result, 0, count_bits(own->mask, lane + 1));
        break;
    case GV_SUBGROUP_OP_EXCLUSIVE_BIT_COUNT:
        define(&result, 0, count_bits(own->mask, lane));
        break;
    case GV_SUBGROUP_OP_FIND_LSB:
    case GV_SUBGROUP_OP_FIND_MSB:
        find_bit(op == GV_SUBGROUP_OP_FIND_LSB, own->mask, size, &result);
        break;
    case GV_SUBGROUP_OP_MASK_EQ:
    case GV_SUBGROUP_OP_MASK_GE:
    case GV_SUBGROUP_OP_MASK_GT:
    case GV_SUBGROUP_OP_MASK_LE:
    case GV_SUBGROUP_OP_MASK_LT:
        lane_mask(op, size, lane, &result);
        break;
    case GV_SUBGROUP_OP_BROADCAST:
        for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
            read_lane(subgroup, broadcast_lanes[word], word, &result);
        }
        break;
    case GV_SUBGROUP_OP_BROADCAST_FIRST:
        read_lane(subgroup, first_active(subgroup), 0, &result);
        break;
    case GV_SUBGROUP_OP_SHUFFLE:
        read_lane(subgroup, source, 0, &result);
        break;
    case GV_SUBGROUP_OP_SHUFFLE_XOR:
        read_lane(subgroup, lane ^ delta, 0, &result);
        break;
    case GV_SUBGROUP_OP_SHUFFLE_UP:
        read_lane(subgroup, lane - delta, 0, &result);
        break;
    case GV_SUBGROUP_OP_SHUFFLE_DOWN:
        read_lane(subgroup, lane + delta, 0, &result);
        break;
    default:
        scan(op, subgroup, lane, &result);
    }
    return result;
}
