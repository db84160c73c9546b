#include "suites/shader/float/inputs.h"

#include "base/random.h"

enum {
    EDGES = 48,
    SPECIAL_EDGES = 12,
    ALL_HALVES = 65536,
};

enum kind {
    ANY,
    MODERATE,
    SHORT,     /* with so few bits that results are exact, or ties */
    FRACTION,  /* evenly from -1 to 1 */
    ANGLE,     /* from -4 to 4 */
    EXPONENT,  /* as far as the format's exponents reach */
    NEAR_HALF, /* a whole number or a half, or its neighbour */
    NEAR_ONE,
    TINY, /* denormal, or nearly */
    HUGE_NUMBER,
    TINY_ROOT, /* a product of two is tiny */
    HUGE_ROOT,
};

static const enum kind usual_kinds[16] = {
    ANY,   ANY,      MODERATE,  MODERATE, MODERATE, SHORT,       FRACTION,  FRACTION,
    ANGLE, EXPONENT, NEAR_HALF, NEAR_ONE, TINY,     HUGE_NUMBER, TINY_ROOT, HUGE_ROOT};
static const enum kind denormal_kinds[8] = {TINY,      TINY,     TINY,     TINY_ROOT,
                                            TINY_ROOT, FRACTION, MODERATE, EXPONENT};

double gv_cut_to(const struct gv_float_format *format, double value)
{
    if (!isfinite(value)) {
        return value;
    }
    return copysign(gv_float_below(format, (struct gv_double_pair){fabs(value), 0}), value);
}

uint64_t gv_float_bits(const struct gv_float_format *format, double value)
{
    uint64_t sign = gv_double_bits(value) >> 63 << (format->bits - 1);
    if (isinf(value)) {
        return sign | (uint64_t)(2 * format->max_exponent + 1) << format->fraction_bits;
    }
    if (fabs(value) < gv_least_normal(format) && format->bits < 64) {
        return sign | (uint64_t)(fabs(value) / gv_ulp_at(format, 0));
    }
    return gv_float_encode(format, value);
}

static uint32_t below(struct gv_float_inputs *inputs, int limit)
{
    return gv_random32(inputs->random) % (uint32_t)limit;
}

/* From -1 to 1. */
static double random_fraction(struct gv_float_inputs *inputs)
{
    return (double)(gv_random64(inputs->random) >> 11) * 0x1p-52 - 1;
}

double gv_random_float(struct gv_float_inputs *inputs, int lowest, int highest)
{
    double fraction = random_fraction(inputs);
    int exponent = lowest + (int)below(inputs, highest - lowest + 1);
    return gv_cut_to(inputs->format, gv_scaled(fraction + copysign(1, fraction), exponent));
}

static double nudged(struct gv_float_inputs *inputs, double value, int units)
{
    double moved =
        value + gv_ulp_at(inputs->format, value) * ((int)below(inputs, 2 * units + 1) - units);
    return isfinite(moved) && value != 0 ? moved : value;
}

static double random_value(struct gv_float_inputs *inputs, enum kind kind)
{
    int top = inputs->format->max_exponent;
    int bits = inputs->format->fraction_bits;
    switch (kind) {
    case ANY:
        return gv_random_float(inputs, -top, top);
    case MODERATE:
        return gv_random_float(inputs, -3, 3);
    case SHORT:
        return gv_cut_to(&(struct gv_float_format){64, bits / 2 + 1, top},
                         gv_random_float(inputs, -3, 3));
    case FRACTION:
        return random_fraction(inputs);
    case ANGLE:
        return 4 * random_fraction(inputs);
    case EXPONENT:
        return (top + bits + 2) * random_fraction(inputs);
    case NEAR_HALF:
        return nudged(inputs, trunc(gv_random_float(inputs, 0, bits + 1)) / 2, 1);
    case NEAR_ONE: {
        double offset = gv_random_float(inputs, -bits, -2);
        return below(inputs, 2) ? offset + 1 : offset - 1;
    }
    case TINY:
        return gv_random_float(inputs, 1 - top - bits, 3 - top);
    case HUGE_NUMBER:
        return gv_random_float(inputs, top - 3, top);
    case TINY_ROOT:
        return gv_random_float(inputs, -(top + bits) / 2, 1 - top / 2);
    default:
        return gv_random_float(inputs, top / 2 - 2, top / 2);
    }
}

static double usual_edge(const struct gv_float_format *format, uint32_t index)
{
    double unit = gv_ulp_at(format, 1);
    double normal = gv_least_normal(format);
    const double edges[EDGES / 2] = {
        /* Around the denormals, and the ends of the range and of a divisor's. */
        0, normal * unit, normal * (1 - unit), normal, 1 / normal, gv_largest_float(format),
        /* Where rounding and the functions' domains change. */
        0.5 - unit / 4, 0.5, 1 - unit / 2, 1, 1 + unit, 1.5, 2 - unit, 2, 2.5, 3,
        /* The last halves and the first odd whole number without any; beyond the integers. */
        1 / unit - 0.5, 1 / unit + 1, 0x1p31, 0x1p32,
        /* Half of pi, pi, and where the square of exp(x), and exp(x) itself, overflow. */
        1.5707963267948966, 3.141592653589793, (format->max_exponent + 1) * 0.375,
        (format->max_exponent + 1) * 0.75};
    return edges[index];
}

/* Only what is rounded once has a defined overflow, so only that gets the largest number. */
static double special_edge(const struct gv_float_inputs *inputs, uint32_t index)
{
    bool may_overflow = inputs->form->row->modes & GV_ROUND_TO_EVEN;
    const double edges[SPECIAL_EDGES / 2] = {
        0, HUGE_VAL, (double)NAN, 1, 1.5, may_overflow ? gv_largest_float(inputs->format) : 2};
    return edges[index];
}

static uint32_t edge_count(const struct gv_float_form *form)
{
    return form->mode == GV_PRESERVE_SPECIALS ? SPECIAL_EDGES : EDGES;
}

static double edge(const struct gv_float_inputs *inputs, uint32_t index)
{
    index %= edge_count(inputs->form);
    double value = inputs->form->mode == GV_PRESERVE_SPECIALS
                       ? special_edge(inputs, index / 2)
                       : usual_edge(inputs->format, index / 2);
    return index % 2 ? -value : value;
}

static enum kind random_kind(struct gv_float_inputs *inputs)
{
    if (inputs->form->mode == GV_PRESERVE_SPECIALS) {
        return MODERATE;
    }
    return inputs->form->mode & GV_BOTH_DENORMAL_MODES
               ? denormal_kinds[below(inputs, GV_COUNT_OF(denormal_kinds))]
               : usual_kinds[below(inputs, GV_COUNT_OF(usual_kinds))];
}

/* Some components are edges, and some as large as the previous operand's. */
static double random_component(struct gv_float_inputs *inputs, enum kind kind,
                               const double *previous)
{
    uint32_t choice = below(inputs, 32);
    if (choice < (inputs->form->mode == GV_PRESERVE_SPECIALS ? 8 : 1)) {
        return edge(inputs, gv_random32(inputs->random));
    }
    if (choice >= 28 && previous) {
        return nudged(inputs, choice % 2 ? *previous : -*previous, 2);
    }
    return random_value(inputs, kind);
}

static double random_integer(struct gv_float_inputs *inputs, enum gv_number_type type)
{
    uint32_t bits = gv_random32(inputs->random);
    bits >>= below(inputs, 12);
    return type == GV_I32 ? (double)(bits >> 1) * (bits % 2 ? -1 : 1) : bits;
}

static void choose_operands(struct gv_float_inputs *inputs, const struct gv_value_type *types,
                            uint32_t index)
{
    uint32_t edges = edge_count(inputs->form);
    bool is_edge_case = !inputs->form->columns && index < edges * (types[1].lanes ? edges : 1);
    enum kind kind = random_kind(inputs);
    for (uint32_t operand = 0; operand < GV_FLOAT_OPERANDS; operand++) {
        for (uint32_t i = 0; i < gv_component_count(types[operand]); i++) {
            double *value = &inputs->operands[operand][i];
            if (!gv_is_float(types[operand].number)) {
                *value = random_integer(inputs, types[operand].number);
            } else if (is_edge_case && operand < 2) {
                *value = edge(inputs, (operand ? index / edges + 5 * i : index) + 7 * i);
            } else {
                bool has_previous = operand > 0 && i < gv_component_count(types[operand - 1]);
                *value = random_component(inputs, kind,
                                          has_previous ? &inputs->operands[operand - 1][i] : NULL);
            }
        }
        kind = below(inputs, 2) ? kind : random_kind(inputs);
    }
}

/* NMin and its kin need pass over only a quiet NaN. */
static uint64_t random_nan(struct gv_float_inputs *inputs, const struct gv_float_format *format)
{
    uint64_t quiet = UINT64_C(1) << (format->fraction_bits - 1);
    uint64_t payload = gv_random64(inputs->random) % (2 * quiet);
    payload >>= below(inputs, format->fraction_bits);
    payload |= payload == 0 || inputs->form->row->warning || below(inputs, 2) ? quiet : 0;
    return gv_float_bits(format, below(inputs, 2) ? HUGE_VAL : -HUGE_VAL) | payload;
}

static uint64_t bits_of(struct gv_float_inputs *inputs, enum gv_number_type type, double value)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    if (!gv_is_float(type)) {
        return (uint64_t)(int64_t)value;
    }
    return isnan(value) ? random_nan(inputs, format)
                        : gv_float_bits(format, gv_cut_to(format, value));
}

/* The scalar test of a function of one f16 takes them all. */
static bool takes_all_values(const struct gv_float_form *form)
{
    return form->type == GV_F16 && form->lanes == 1 && form->row->signature[1] == '>';
}

uint32_t gv_float_case_count(const struct gv_float_form *form)
{
    if (form->columns) {
        return form->row->traits & GV_ONLY_SQUARE ? 256 : 1024;
    }
    return takes_all_values(form) ? ALL_HALVES : form->lanes == 1 ? 8192 : 4096;
}

void gv_generate_floats(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                        struct gv_values *values)
{
    const struct gv_float_form *form = operation->row;
    if (takes_all_values(form)) {
        values->operands[0][0] = index;
        return;
    }
    const struct gv_value_type *types = operation->instruction.operands;
    struct gv_float_inputs inputs = {.form = form, .format = &gv_number_formats[form->type].layout};
    inputs.random = random;
    choose_operands(&inputs, types, index);
    if (form->row->adjust) {
        form->row->adjust(&inputs);
    }
    for (uint32_t operand = 0; operand < GV_FLOAT_OPERANDS; operand++) {
        for (uint32_t i = 0; i < gv_component_count(types[operand]); i++) {
            values->operands[operand][i] =
                bits_of(&inputs, types[operand].number, inputs.operands[operand][i]);
        }
    }
}
