#include "base/random.h"
#include "suites/shader/memory/atomic_cases.h"

enum {
    HARD_VALUES = 16,
    DIVERGENT_CELLS = 8,
};

static uint64_t hard_integer(uint32_t bits, uint32_t which)
{
    uint64_t sign = UINT64_C(1) << (bits - 1);
    uint64_t half = UINT64_C(1) << bits / 2;
    const uint64_t values[HARD_VALUES / 2] = {0,        1,    sign,     sign + 1,
                                              half - 1, half, half / 2, UINT64_MAX / 3};
    return which % 2 ? ~values[which / 2] : values[which / 2];
}

/* No sum of two overflows. */
static uint64_t hard_float(const struct gv_float_format *format, uint32_t which)
{
    uint64_t least_normal = UINT64_C(1) << format->fraction_bits;
    uint64_t one = (uint64_t)format->max_exponent * least_normal;
    uint64_t half_ulp_of_one = one - (uint64_t)(format->fraction_bits + 1) * least_normal;
    const uint64_t magnitudes[HARD_VALUES / 2] = {
        0, 1, least_normal - 1, least_normal, half_ulp_of_one, one, one + 1, 2 * one - 1};
    return magnitudes[which / 2] | (uint64_t)(which % 2) << (format->bits - 1);
}

static uint64_t hard_value(enum gv_number_type type, uint32_t which)
{
    return gv_is_float(type) ? hard_float(&gv_number_formats[type].layout, which)
                             : hard_integer(gv_bits_of(type), which);
}

/* A float is normal, and no sum of two overflows. */
static uint64_t any_value(enum gv_number_type type, uint64_t *random)
{
    uint64_t bits = gv_random64(random);
    if (!gv_is_float(type)) {
        return bits;
    }
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    uint64_t fields = 2 * (uint64_t)format->max_exponent + 1;
    uint64_t field = 1 + gv_random32(random) % (fields - 2);
    return (bits & ~(fields << format->fraction_bits)) | field << format->fraction_bits;
}

static uint64_t any_bit(enum gv_number_type type, uint64_t *random)
{
    return UINT64_C(1) << gv_random32(random) % gv_bits_of(type);
}

/* An integer differs in one bit. A float keeps its exponent, so that sums round or cancel. */
static uint64_t near_value(enum gv_number_type type, uint64_t value, uint64_t *random)
{
    if (!gv_is_float(type)) {
        return value ^ any_bit(type, random);
    }
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    uint64_t fraction = (UINT64_C(1) << format->fraction_bits) - 1;
    return value ^ (gv_random64(random) & (fraction | UINT64_C(1) << (format->bits - 1)));
}

static void generate_alone(enum gv_number_type type, uint32_t index, uint64_t *random,
                           uint64_t inputs[GV_ATOMIC_INPUT_COUNT])
{
    bool is_hard = index < HARD_VALUES * HARD_VALUES;
    uint64_t initial = is_hard ? hard_value(type, index / HARD_VALUES) : any_value(type, random);
    uint64_t other = index % 2 ? near_value(type, initial, random) : any_value(type, random);
    inputs[GV_ATOMIC_INITIAL] = initial;
    inputs[GV_ATOMIC_OPERAND] = is_hard ? hard_value(type, index % HARD_VALUES) : other;
    inputs[GV_ATOMIC_COMPARATOR] =
        gv_random32(random) % 2 ? initial : near_value(type, initial, random);
    inputs[GV_ATOMIC_CONTROL] = GV_ATOMIC_IS_ACTIVE | index % GV_ATOMIC_GROUP_SIZE;
}

/* A whole number, so small that a cluster's sum is exact in any order. */
static uint64_t small_float(enum gv_number_type type, uint64_t *random)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    uint64_t most = (UINT64_C(2) << format->fraction_bits) / GV_ATOMIC_CLUSTER_SIZE;
    double magnitude = (double)(1 + gv_random64(random) % most);
    return gv_float_encode(format, gv_random32(random) % 2 ? magnitude : -magnitude);
}

/* Values with which many operations in a row still change a cell. */
static uint64_t contended_value(const struct gv_atomic_subject *subject, uint64_t *random)
{
    enum gv_number_type type = subject->type;
    switch (subject->op) {
    case GV_ATOMIC_ADD:
        return gv_is_float(type) ? small_float(type, random) : any_value(type, random);
    case GV_ATOMIC_AND:
        return ~any_bit(type, random);
    case GV_ATOMIC_OR:
        return any_bit(type, random);
    case GV_ATOMIC_COMPARE_EXCHANGE: {
        /* One of four, with 0 among them, that have halves in common. */
        uint64_t low_half = (UINT64_C(1) << gv_bits_of(type) / 2) - 1;
        uint32_t halves = gv_random32(random);
        return subject->seed & ((halves & 1 ? low_half : 0) | (halves & 2 ? ~low_half : 0));
    }
    default:
        return any_value(type, random);
    }
}

static void generate_contended(const struct gv_atomic_subject *subject, uint32_t index,
                               uint64_t *random, uint64_t inputs[GV_ATOMIC_INPUT_COUNT])
{
    for (int input = 0; input < GV_ATOMIC_CONTROL; input++) {
        inputs[input] = contended_value(subject, random);
    }
    uint32_t group = index / GV_ATOMIC_GROUP_SIZE;
    if (subject->pattern == GV_ATOMIC_UNIFORM_OPERAND) {
        uint64_t of_group = ~subject->seed + group;
        inputs[GV_ATOMIC_OPERAND] = contended_value(subject, &of_group);
    }
    bool diverges =
        subject->pattern == GV_ATOMIC_DIVERGENT || subject->pattern == GV_ATOMIC_DIVERGENT_UNUSED;
    uint32_t cell = diverges ? gv_random32(random) % DIVERGENT_CELLS : 0;
    uint32_t flags = gv_random32(random) & (GV_ATOMIC_IS_ACTIVE | GV_ATOMIC_WRITES);
    /* In every second group, only some invocations take part. */
    inputs[GV_ATOMIC_CONTROL] = cell | flags | (group % 2 ? 0 : GV_ATOMIC_IS_ACTIVE);
}

void gv_generate_atomics(const void *context, const struct gv_chunk *chunk)
{
    const struct gv_atomic_subject *subject = context;
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint32_t index = chunk->first + i;
        uint64_t random = subject->seed + index;
        random = gv_random64(&random);
        uint64_t inputs[GV_ATOMIC_INPUT_COUNT];
        if (subject->pattern == GV_ATOMIC_ALONE) {
            generate_alone(subject->type, index, &random, inputs);
        } else {
            generate_contended(subject, index, &random, inputs);
        }
        for (size_t plane = 0; plane < GV_ATOMIC_INPUT_COUNT; plane++) {
            gv_store_word(chunk->inputs, subject->word_bytes, plane * chunk->count + i,
                          inputs[plane]);
        }
    }
}
