#include "suites/shader/image/image_inputs.h"

#include "base/random.h"

enum {
    SAMPLED_CASES = 1024,
    GATHER_OFFSETS = 16, /* every device with extended gathers has -8 to 7 */
};

static uint32_t below(uint64_t *random, uint32_t end)
{
    return gv_random32(random) % end;
}

static double between(uint64_t *random, double least, double most)
{
    return least + (most - least) * (gv_random32(random) * 0x1p-32);
}

static double either_sign(uint64_t *random, double value)
{
    return below(random, 2) ? value : -value;
}

static uint32_t word_of(double value)
{
    float narrow = (float)value;
    uint32_t word = 0;
    memcpy(&word, &narrow, sizeof word);
    return word;
}

/* A quarter are next to 0, to all ones or to the top bit alone: the ends of an integer's range. */
static uint32_t integer_field(uint64_t *random, uint32_t bits)
{
    uint32_t word = gv_random32(random);
    if (below(random, 4) == 0) {
        word = ((word >> 31) << (bits - 1)) + word % 4 - 2;
    }
    return word & (uint32_t)((UINT64_C(1) << bits) - 1);
}

/* Finite, with zeros, denormals and the largest among them. With `is_moderate`, from 1/4 to 4, so
 * that no one texel decides a filter's result. */
static uint32_t float_field(uint64_t *random, uint32_t bits, bool is_moderate)
{
    struct gv_float_format layout = gv_float_layout(bits);
    uint32_t bias = (uint32_t)layout.max_exponent;
    uint32_t exponent = is_moderate ? bias - 2 + below(random, 4) : below(random, 2 * bias + 1);
    if (!is_moderate && below(random, 8) == 0) {
        exponent = below(random, 2) * 2 * bias;
    }
    uint32_t sign = bits >= 16 ? below(random, 2) << (bits - 1) : 0;
    return sign | exponent << layout.fraction_bits |
           integer_field(random, (uint32_t)layout.fraction_bits);
}

static uint32_t make_field(const struct gv_image_subject *subject, uint32_t index,
                           uint32_t component, uint64_t *random)
{
    const struct gv_texel_format *format = subject->format;
    uint32_t bits = format->bits[component];
    bool is_sampled = gv_uses_sampler(subject->test.op);
    if (bits == 0) { /* a shared exponent, or unused */
        return is_sampled ? 14 + below(random, 4) : gv_random32(random);
    }
    if (format->format == GV_FORMAT_D32F) {
        return word_of(between(random, 0, 1));
    }
    if (format->kind == GV_TEXEL_FLOAT) {
        return float_field(random, bits, is_sampled);
    }
    if (is_sampled) {
        return gv_random32(random);
    }
    /* The first texels hold every value of a narrow component. */
    return bits <= 10 && index >> bits == 0 ? index * (2 * component + 1) + (uint32_t)subject->seed
                                            : integer_field(random, bits);
}

static uint32_t texel_count(const struct gv_image_spec *spec)
{
    return gv_level_offset(spec, spec->levels) / gv_block_size(spec->format).bytes;
}

void gv_make_image_texels(const struct gv_image_subject *subject, uint8_t *texels)
{
    uint64_t random = ~subject->seed;
    uint32_t count = texel_count(&subject->spec);
    for (uint32_t index = 0; index < count; index++) {
        uint32_t fields[4];
        for (uint32_t i = 0; i < 4; i++) {
            fields[i] = make_field(subject, index, i, &random);
        }
        gv_pack_texel(subject->format, fields, texels);
        texels += gv_block_size(subject->spec.format).bytes;
    }
}

uint32_t gv_image_case_count(const struct gv_image_subject *subject)
{
    if (gv_is_image_query(subject->test.op)) {
        return subject->spec.levels * GV_IMAGE_GROUP_SIZE;
    }
    uint32_t count = texel_count(&subject->spec);
    return gv_uses_sampler(subject->test.op) ? SAMPLED_CASES : count - count % GV_IMAGE_GROUP_SIZE;
}

/* Each case has another texel. The stride is a prime, so a group's lanes are spread over the image
 * and over its levels. */
static void make_place(const struct gv_image_subject *subject, uint32_t index, uint32_t *inputs)
{
    const struct gv_image_spec *spec = &subject->spec;
    uint32_t bytes = gv_block_size(spec->format).bytes;
    uint32_t number = index * 7919 % texel_count(spec);
    uint32_t level = 0;
    while (number * bytes >= gv_level_offset(spec, level + 1)) {
        level++;
    }
    number -= gv_level_offset(spec, level) / bytes;
    struct gv_extent extent = gv_level_extent(spec, level);
    uint32_t rows = spec->shape == GV_SHAPE_1D_ARRAY ? spec->depth : extent.size[1];
    inputs[GV_IN_POINT] = number % extent.size[0];
    inputs[GV_IN_POINT + 1] = number / extent.size[0] % rows;
    inputs[GV_IN_POINT + 2] = number / extent.size[0] / rows;
    inputs[GV_IN_LEVEL] = level;
    for (size_t i = 0; i < 2 && subject->test.op == GV_IMAGE_FETCH_OFFSET; i++) {
        inputs[GV_IN_POINT + i] -= (uint32_t)gv_texel_offset[i];
    }
}

/* Values that the format has, those between them, and those that a normalized one must clamp. */
static double float_to_store(const struct gv_image_subject *subject, uint32_t bits,
                             uint64_t *random)
{
    const struct gv_texel_format *format = subject->format;
    uint32_t kind = below(random, 8);
    if (subject->test.options & GV_OVERFLOWS) {
        double beyond = gv_largest_float(bits) * exp2(between(random, 0, kind < 4 ? 1 : 100));
        return either_sign(random, beyond);
    }
    if (format->kind == GV_TEXEL_FLOAT) {
        struct gv_float_format layout = gv_float_layout(bits);
        double exact = gv_float_decode(&layout, float_field(random, bits, false));
        return kind < 4 ? exact : exact * between(random, -0.25, 1);
    }
    if (kind == 0) {
        return gv_float_from(float_field(random, 32, false));
    }
    if (kind == 1) {
        return (double)below(random, 5) - 2;
    }
    return between(random, format->kind == GV_TEXEL_SNORM ? -1.1 : -0.1, 1.1);
}

/* Vulkan does not define an integer that is too large for its component. */
static uint32_t word_to_store(const struct gv_image_subject *subject, uint32_t component,
                              uint64_t *random)
{
    const struct gv_texel_format *format = subject->format;
    uint32_t bits = GV_OR_DEFAULT(format->bits[component], 32); /* a missing one is dropped */
    if (gv_texel_type(format) == GV_F32) {
        return word_of(float_to_store(subject, bits, random));
    }
    uint32_t sign = format->kind == GV_TEXEL_SINT ? UINT32_C(1) << (bits - 1) : 0;
    return (integer_field(random, bits) ^ sign) - sign;
}

static void make_atomic(uint64_t *random, uint32_t *operands)
{
    operands[0] = integer_field(random, 32);
    operands[1] = integer_field(random, 32);
    operands[2] = operands[0] ^ (below(random, 2) ? UINT32_C(1) << below(random, 32) : 0);
}

/* None is so near an edge that its face is in doubt, or at a corner. */
static void make_direction(bool is_at_edge, uint64_t *random, double point[3])
{
    double across =
        either_sign(random, is_at_edge ? between(random, 0.9, 0.98) : between(random, 0, 0.85));
    double along = between(random, -0.85, 0.85);
    bool is_turned = below(random, 2);
    gv_cube_direction(below(random, 6), is_turned ? along : across, is_turned ? across : along,
                      point);
    double length = between(random, 0.25, 4);
    for (size_t i = 0; i < 3; i++) {
        point[i] *= length;
    }
}

/* A quarter of the coordinates are within a texel or so of an edge, and a quarter far outside. */
static void make_point(const struct gv_image_spec *spec, uint64_t *random, double point[3])
{
    uint32_t axes = gv_axes_of(spec->shape);
    for (uint32_t i = 0; i < axes; i++) {
        double size = gv_level_extent(spec, 0).size[i];
        uint32_t kind = below(random, 4);
        point[i] = kind == 0 ? between(random, -2, 3) : between(random, 0, 1);
        if (kind == 1) {
            point[i] = below(random, 2) + (3 * point[i] - 1.5) / size;
        }
        point[i] *= spec->sampler.is_unnormalized ? size : 1;
    }
    if (gv_is_array(spec->shape)) {
        point[axes] = (double)below(random, spec->depth + 2) - 1;
        point[axes] += between(random, -0.4, 0.4);
    }
}

/* From below the first level to beyond the last. Drivers bend the weights of two levels for speed,
 * which leaves the ends and the middle as they are. */
static double make_lod(const struct gv_image_spec *spec, uint64_t *random)
{
    if (spec->levels == 1) {
        return 0;
    }
    double whole = (double)below(random, spec->levels + 2) - 1;
    return whole + (spec->sampler.filter == GV_FILTER_TRILINEAR ? 0.5 * below(random, 2)
                                                                : between(random, -0.3, 0.3));
}

/* Each gradient is along one axis. The steeper then leaves half a level open, which is put around a
 * whole one. */
static void make_gradients(const struct gv_image_spec *spec, double lod, uint64_t *random,
                           uint32_t *inputs)
{
    uint32_t steeper = below(random, 2);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t axis = below(random, gv_axes_of(spec->shape));
        double texels = exp2(round(lod) - 0.25) * (i == steeper ? 1 : between(random, 0.1, 0.9));
        inputs[(i ? GV_IN_DY : GV_IN_DX) + axis] =
            word_of(either_sign(random, texels / gv_level_extent(spec, 0).size[axis]));
    }
}

static void make_sample(const struct gv_image_subject *subject, uint64_t *random, uint32_t *inputs)
{
    const struct gv_image_spec *spec = &subject->spec;
    enum gv_image_op op = subject->test.op;
    double point[3] = {0, 0, 1};
    if (spec->shape == GV_SHAPE_CUBE) {
        make_direction(subject->test.options & GV_ACROSS_FACES, random, point);
    } else {
        make_point(spec, random, point);
    }
    double factor = op == GV_IMAGE_PROJECT ? between(random, 0.25, 4) : 1;
    for (size_t i = 0; i < 3; i++) {
        inputs[GV_IN_POINT + i] = word_of(point[i] * factor);
    }
    inputs[GV_IN_CHOICE] = spec->sampler.compare == GV_COMPARE_NONE
                               ? below(random, 4)
                               : word_of(between(random, 0, 1) * factor);
    double lod = make_lod(spec, random);
    inputs[GV_IN_LEVEL] = word_of(lod);
    if (op == GV_IMAGE_GRADIENT) {
        make_gradients(spec, lod, random, inputs);
    }
    for (size_t i = 0; i < 2 && op == GV_IMAGE_GATHER_ANY_OFFSET; i++) {
        inputs[GV_IN_DX + i] = below(random, GATHER_OFFSETS) - GATHER_OFFSETS / 2;
    }
}

void gv_make_image_case(const struct gv_image_subject *subject, uint32_t index,
                        uint32_t inputs[GV_IMAGE_INPUTS])
{
    enum gv_image_op op = subject->test.op;
    uint64_t state = subject->seed + index;
    uint64_t random = gv_random64(&state);
    memset(inputs, 0, GV_IMAGE_INPUTS * sizeof *inputs);
    if (gv_uses_sampler(op)) {
        make_sample(subject, &random, inputs);
    } else if (gv_is_image_query(op)) {
        uint32_t run = subject->test.options & GV_LEVEL_PER_LANE ? 1 : GV_IMAGE_GROUP_SIZE;
        inputs[GV_IN_LEVEL] = index / run % subject->spec.levels;
    } else if (gv_is_image_atomic(op)) {
        make_atomic(&random, &inputs[GV_IN_POINT]);
    } else if (op == GV_IMAGE_STORE) {
        for (uint32_t i = 0; i < 4; i++) {
            inputs[GV_IN_POINT + i] = word_to_store(subject, i, &random);
        }
    } else {
        make_place(subject, index, inputs);
    }
}
