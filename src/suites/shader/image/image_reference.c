#include "suites/shader/image/image_reference.h"

enum gv_number_type gv_image_result_type(const struct gv_image_subject *subject)
{
    return gv_is_image_query(subject->test.op) ? GV_U32 : gv_texel_type(subject->format);
}

static double value_of(enum gv_number_type type, uint32_t word)
{
    return gv_number_value(type, word).high;
}

/* The float at or above a value. Either zero stands for both. */
static uint32_t float_above(double value)
{
    float above = (float)value;
    above = (double)above < value ? nextafterf(above, HUGE_VALF) : above;
    uint32_t bits = 0;
    memcpy(&bits, &above, sizeof bits);
    return above == 0 ? 0 : bits;
}

static struct gv_allowed allowed_of(enum gv_number_type type, struct gv_interval range)
{
    struct gv_allowed allowed = {0};
    if (type == GV_F32) {
        gv_allow_range(&allowed, float_above(-range.least) ^ UINT32_C(0x80000000),
                       float_above(range.most));
    } else {
        gv_allow_range(&allowed, (uint64_t)(int64_t)range.least, (uint64_t)(int64_t)range.most);
    }
    return allowed;
}

static void load(const struct gv_image_subject *subject, const uint32_t *inputs,
                 struct gv_interval ranges[4])
{
    int32_t place[3];
    for (size_t i = 0; i < 3; i++) {
        bool has_offset = subject->test.op == GV_IMAGE_FETCH_OFFSET && i < 2;
        place[i] = (int32_t)inputs[GV_IN_POINT + i] + (has_offset ? gv_texel_offset[i] : 0);
    }
    if (subject->spec.shape == GV_SHAPE_1D_ARRAY) {
        place[2] = place[1];
        place[1] = 0;
    }
    const struct gv_texel_format *format = subject->format;
    const uint8_t *texel = gv_texel_at(subject, inputs[GV_IN_LEVEL], place);
    for (uint32_t i = 0; i < 4; i++) {
        double value = gv_linear_value(format, i, gv_component_value(format, texel, i));
        ranges[i] = gv_read_range(format, i, value);
    }
}

static uint32_t after_atomic(const struct gv_image_subject *subject, const uint32_t *inputs)
{
    uint32_t old = inputs[GV_IN_POINT];
    uint32_t operand = inputs[GV_IN_POINT + 1];
    enum gv_number_type type = gv_texel_type(subject->format);
    bool is_less = value_of(type, operand) < value_of(type, old);
    switch (subject->test.op) {
    case GV_IMAGE_ATOMIC_MIN:
        return is_less ? operand : old;
    case GV_IMAGE_ATOMIC_MAX:
        return is_less ? old : operand;
    case GV_IMAGE_ATOMIC_AND:
        return old & operand;
    case GV_IMAGE_ATOMIC_OR:
        return old | operand;
    case GV_IMAGE_ATOMIC_XOR:
        return old ^ operand;
    case GV_IMAGE_ATOMIC_EXCHANGE:
        return operand;
    case GV_IMAGE_ATOMIC_COMPARE_EXCHANGE:
        return old == inputs[GV_IN_POINT + 2] ? operand : old;
    default:
        return old + operand;
    }
}

static void query(const struct gv_image_subject *subject, uint32_t level, uint32_t words[4])
{
    const struct gv_image_spec *spec = &subject->spec;
    if (subject->test.op == GV_IMAGE_LEVELS || subject->test.op == GV_IMAGE_SAMPLES) {
        words[0] = subject->test.op == GV_IMAGE_LEVELS ? spec->levels : spec->samples;
        return;
    }
    uint32_t axes = gv_axes_of(spec->shape);
    struct gv_extent extent = gv_level_extent(spec, level);
    memcpy(words, extent.size, axes * sizeof *words);
    words[axes] = gv_is_array(spec->shape) ? spec->depth : 0;
}

static void exact_results(const struct gv_image_subject *subject, const uint32_t *inputs,
                          struct gv_interval ranges[4])
{
    uint32_t words[4] = {0};
    if (gv_is_image_query(subject->test.op)) {
        query(subject, inputs[GV_IN_LEVEL], words);
    } else {
        words[0] = subject->test.op == GV_IMAGE_CONTENDED_ADD ? 0 : inputs[GV_IN_POINT];
        words[1] = after_atomic(subject, inputs);
    }
    for (size_t i = 0; i < 4; i++) {
        ranges[i].least = ranges[i].most = value_of(gv_image_result_type(subject), words[i]);
    }
}

void gv_expect_image(const struct gv_image_subject *subject, const uint32_t inputs[GV_IMAGE_INPUTS],
                     struct gv_allowed allowed[4])
{
    enum gv_image_op op = subject->test.op;
    enum gv_number_type type = gv_image_result_type(subject);
    struct gv_interval ranges[4];
    if (gv_uses_sampler(op)) {
        gv_sample_ranges(subject, inputs, ranges);
    } else if (gv_is_image_query(op) || gv_is_image_atomic(op)) {
        exact_results(subject, inputs, ranges);
    } else if (op == GV_IMAGE_STORE) {
        for (uint32_t i = 0; i < 4; i++) {
            ranges[i] =
                gv_stored_range(subject->format, i, value_of(type, inputs[GV_IN_POINT + i]));
        }
    } else {
        load(subject, inputs, ranges);
    }
    for (size_t i = 0; i < 4; i++) {
        allowed[i] = allowed_of(type, ranges[i]);
    }
    /* Without VK_KHR_maintenance5, drivers differ in what they put beside a depth. */
    for (size_t i = 1; i < 4 && op == GV_IMAGE_FETCH && gv_is_depth_format(subject->format); i++) {
        allowed[i] = allowed_of(type, (struct gv_interval){-HUGE_VAL, HUGE_VAL});
        allowed[i].nan = true;
    }
}
