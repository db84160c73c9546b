/* unit.int and unit.dot: the references for shaders/unit/int.comp and dot.comp. */
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_int32);
GV_CORE_SHADERS(unit_int64);
GV_CORE_SHADERS(unit_dot);

enum {
    TURNS = 8,
    MAX_RESULTS = 20,
};

/* The results of one turn, in the shader's order. */
struct results {
    uint32_t words[MAX_RESULTS];
    size_t count;
};

#define RESULTS(...)                                                                               \
    ((struct results){{__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})
#define HALVES(value) (uint32_t)(value), (uint32_t)((uint64_t)(value) >> 32)

struct reference {
    struct results (*turn)(uint32_t *stream);
};

static int64_t signed_of(uint32_t word)
{
    return (int64_t)(word ^ UINT32_C(0x80000000)) - INT64_C(0x80000000);
}

static uint64_t shifted_with_sign(uint64_t value, uint32_t shift)
{
    return value >> 63 ? ~(~value >> shift) : value >> shift;
}

static uint32_t reversed(uint32_t word)
{
    word = (word & 0x55555555) << 1 | (word >> 1 & 0x55555555);
    word = (word & 0x33333333) << 2 | (word >> 2 & 0x33333333);
    word = (word & 0x0f0f0f0f) << 4 | (word >> 4 & 0x0f0f0f0f);
    return __builtin_bswap32(word);
}

static struct results narrow_turn(uint32_t *stream)
{
    uint32_t a = gv_next_operand(stream);
    uint32_t b = gv_next_operand(stream);
    uint32_t c = gv_next_operand(stream);
    uint32_t shift = c & 31;
    return RESULTS(
        HALVES((uint64_t)a * b), HALVES(signed_of(b) * signed_of(c)), a * c + b, a - b, a << shift,
        a >> shift, (uint32_t)shifted_with_sign((uint64_t)signed_of(a), shift), reversed(a), a & b,
        a | c, b ^ c, gv_count_bits(b), gv_lowest_bit(gv_floor_power_of_two(b >> shift)),
        gv_lowest_bit(b << shift | UINT32_C(0x80000000)), GV_MIN(a, b),
        signed_of(a) > signed_of(c) ? a : c, a >> (c >> 28) & ((UINT32_C(2) << (b >> 28)) - 1));
}

static uint64_t next_wide(uint32_t *stream)
{
    uint64_t low = gv_next_operand(stream);
    return low | (uint64_t)gv_next_operand(stream) << 32;
}

static struct results wide_turn(uint32_t *stream)
{
    uint64_t a = next_wide(stream);
    uint64_t b = next_wide(stream);
    uint32_t shift = b & 63;
    return RESULTS(HALVES(a * b), HALVES(a + b), HALVES(a - b), HALVES(a << shift),
                   HALVES(a >> shift), HALVES(shifted_with_sign(a, shift)), HALVES(a ^ b),
                   HALVES(GV_MIN(a, b)));
}

/* A bias of 128 makes an operand's bytes signed, and one of 0 leaves them unsigned. */
static int64_t dot(uint32_t a, int64_t a_bias, uint32_t b, int64_t b_bias)
{
    int64_t sum = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        sum += (((a >> shift & 255) ^ a_bias) - a_bias) * (((b >> shift & 255) ^ b_bias) - b_bias);
    }
    return sum;
}

static uint32_t saturated(int64_t value, int64_t least, int64_t most)
{
    return (uint32_t)GV_MIN(GV_MAX(value, least), most);
}

static struct results dot_turn(uint32_t *stream)
{
    uint32_t a = gv_next_operand(stream);
    uint32_t b = gv_next_operand(stream);
    uint32_t c = gv_next_operand(stream);
    return RESULTS((uint32_t)dot(a, 128, b, 128), (uint32_t)dot(b, 0, c, 0),
                   (uint32_t)dot(c, 128, a, 0),
                   saturated(dot(b, 128, c, 128) + signed_of(a), INT32_MIN, INT32_MAX),
                   saturated(dot(c, 0, a, 0) + b, 0, UINT32_MAX),
                   saturated(dot(a, 128, b, 0) + signed_of(c), INT32_MIN, INT32_MAX));
}

static void step(const struct gv_round *round, uint32_t first, uint32_t digests[GV_WORKLOAD_LANES])
{
    const struct reference *reference = round->workload->data;
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t stream = gv_keyed(round, first + lane);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            struct results results = reference->turn(&stream);
            for (size_t i = 0; i < results.count; i++) {
                digests[lane] = gv_fold(digests[lane], results.words[i]);
            }
        }
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    gv_expect_steps(round, step, checksums);
}

#define PART(feature, name, turn, operations)                                                      \
    {                                                                                              \
        .needs = {feature}, .workload = {                                                          \
            .shaders = name##_shaders,                                                             \
            .step_operations = (operations)*TURNS * GV_WORKLOAD_LANES,                             \
            .expect = expect,                                                                      \
            .data = &(const struct reference){turn},                                               \
        }                                                                                          \
    }

GV_UNIT(int, "unit.int", PART(GV_FEATURE_NONE, unit_int32, narrow_turn, 18),
        PART(GV_FEATURE_INT64, unit_int64, wide_turn, 8));

/* A dot product counts as four products and four sums. */
GV_UNIT(dot, "unit.dot", PART(GV_FEATURE_INTEGER_DOT_PRODUCT, unit_dot, dot_turn, 6 * 8));
