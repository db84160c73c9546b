/* Follows the chapter "Sampling" of the specification. docs/shaders/images.md gives the source of
 * each bound. */
#include "suites/shader/image/texture_reference.h"

/* Of a filter's arithmetic, as a share of the format's range, or of the largest float. */
#define FILTER_ERROR (1.0 / 63)
/* A filter may flush each of its products and sums that is below the normal range of halves. */
#define FLUSH_ERROR (8 * 0x1p-14)
#define LOD_ERROR (1.0 / 8)
#define DIVIDED_COORDINATE_ERROR (1.0 / 16) /* in texels */
#define DEPTH_ERROR 0x1p-10

enum {
    MAX_SUBTEXEL_BITS = 8 /* that are relied on */
};

/* As in shaders/shader/image/texture.comp. */
const int32_t gv_texel_offset[2] = {-8, 7};
static const int32_t four_offsets[4][2] = {{-8, 3}, {7, -8}, {1, 7}, {-2, -5}};

/* The texels of a plain gather, from the first of a linear filter. */
static const int32_t gathered[4][2] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};

/* For each face: the axes of a direction that give s and t, and their signs. */
static const struct {
    uint32_t axis;
    double sign;
} face_axes[6][2] = {{{2, -1}, {1, -1}}, {{2, 1}, {1, -1}}, {{0, 1}, {2, 1}},
                     {{0, 1}, {2, -1}},  {{0, 1}, {1, -1}}, {{0, -1}, {1, -1}}};

static const struct gv_interval nothing = {HUGE_VAL, -HUGE_VAL};

/* One component of one read. */
struct lookup {
    const struct gv_image_subject *subject;
    uint32_t axes;
    double point[3]; /* normalized */
    int32_t offset[3];
    int32_t layer; /* or face */
    double reference;
    uint32_t component;
    bool is_encoded; /* sRGB is decoded after the filter */
    uint32_t level;
    struct gv_extent extent; /* of the level */
    double largest;          /* magnitude among the texels read so far */
};

static struct gv_interval joined(struct gv_interval a, struct gv_interval b)
{
    return (struct gv_interval){GV_MIN(a.least, b.least), GV_MAX(a.most, b.most)};
}

static double clamped(double value, double least, double most)
{
    return GV_MIN(GV_MAX(value, least), most);
}

const uint8_t *gv_texel_at(const struct gv_image_subject *subject, uint32_t level,
                           const int32_t place[3])
{
    struct gv_extent extent = gv_level_extent(&subject->spec, level);
    size_t row = (size_t)place[2] * extent.size[1] + (size_t)place[1];
    return subject->texels + gv_level_offset(&subject->spec, level) +
           (row * extent.size[0] + (size_t)place[0]) * gv_block_size(subject->spec.format).bytes;
}

void gv_cube_direction(uint32_t face, double s, double t, double direction[3])
{
    direction[face / 2] = face % 2 ? -1 : 1;
    direction[face_axes[face][0].axis] = s * face_axes[face][0].sign;
    direction[face_axes[face][1].axis] = t * face_axes[face][1].sign;
}

/* Returns the face, and gives the normalized coordinates on it. */
static int32_t select_face(const double direction[3], double point[2])
{
    uint32_t major = fabs(direction[1]) > fabs(direction[0]);
    major = fabs(direction[2]) > fabs(direction[major]) ? 2 : major;
    uint32_t face = 2 * major + (direction[major] < 0);
    for (size_t i = 0; i < 2; i++) {
        double along = direction[face_axes[face][i].axis] * face_axes[face][i].sign;
        point[i] = along / fabs(direction[major]) / 2 + 0.5;
    }
    return (int32_t)face;
}

/* The centre of a texel just beyond an edge is seen in its neighbour on the next face. */
static void cross_edge(double side, int32_t place[3])
{
    double direction[3];
    double point[2];
    gv_cube_direction((uint32_t)place[2], (2 * place[0] + 1) / side - 1,
                      (2 * place[1] + 1) / side - 1, direction);
    place[2] = select_face(direction, point);
    place[0] = (int32_t)clamped(point[0] * side, 0, side - 1);
    place[1] = (int32_t)clamped(point[1] * side, 0, side - 1);
}

/* Negative for the border. */
static int32_t wrapped(enum gv_address_mode mode, int32_t index, int32_t size)
{
    int32_t within_two = (index % (2 * size) + 2 * size) % (2 * size);
    switch (mode) {
    case GV_ADDRESS_REPEAT:
        return within_two % size;
    case GV_ADDRESS_MIRROR:
        return within_two < size ? within_two : 2 * size - 1 - within_two;
    case GV_ADDRESS_CLAMP:
        return GV_MIN(GV_MAX(index, 0), size - 1);
    default:
        return index < size ? index : -1;
    }
}

static struct gv_interval compared(const struct lookup *lookup, double depth)
{
    double margin = depth - lookup->reference;
    margin = lookup->subject->spec.sampler.compare == GV_COMPARE_LESS ? margin : -margin;
    return (struct gv_interval){margin > DEPTH_ERROR, margin > -DEPTH_ERROR};
}

/* `index` has a texel's coordinates on the filtered axes, before they are wrapped. */
static struct gv_interval read_texel(struct lookup *lookup, const int32_t index[3])
{
    const struct gv_image_subject *subject = lookup->subject;
    const struct gv_sampler_spec *sampler = &subject->spec.sampler;
    bool is_seamless = subject->spec.shape == GV_SHAPE_CUBE && sampler->filter != GV_FILTER_NEAREST;
    int32_t place[3] = {0, 0, lookup->layer};
    for (uint32_t i = 0; i < lookup->axes; i++) {
        place[i] = is_seamless
                       ? index[i]
                       : wrapped(sampler->address, index[i], (int32_t)lookup->extent.size[i]);
    }
    if (is_seamless) {
        cross_edge(lookup->extent.size[0], place);
    }
    double value = 1; /* the border's */
    if (place[0] >= 0 && place[1] >= 0 && place[2] >= 0) {
        value = gv_component_value(subject->format, gv_texel_at(subject, lookup->level, place),
                                   lookup->component);
    }
    if (sampler->compare != GV_COMPARE_NONE) {
        return compared(lookup, value);
    }
    lookup->largest = GV_MAX(lookup->largest, fabs(value));
    if (lookup->is_encoded) {
        return (struct gv_interval){value, value};
    }
    return gv_read_range(subject->format, lookup->component,
                         gv_linear_value(subject->format, lookup->component, value));
}

static bool is_filtered(const struct gv_image_subject *subject)
{
    return subject->spec.sampler.filter != GV_FILTER_NEAREST && !gv_is_gather(subject->test.op);
}

/* At coordinates whose whole parts are a texel's, and whose fractions are a filter's weights. */
static struct gv_interval read_at(struct lookup *lookup, const double at[3])
{
    uint32_t corners = is_filtered(lookup->subject) ? 1U << lookup->axes : 1;
    struct gv_interval sum = {0, 0};
    for (uint32_t corner = 0; corner < corners; corner++) {
        int32_t index[3] = {0};
        double weight = 1;
        for (uint32_t i = 0; i < lookup->axes; i++) {
            uint32_t is_next = corner >> i & 1;
            double fraction = at[i] - floor(at[i]);
            index[i] = (int32_t)floor(at[i]) + (int32_t)is_next;
            weight *= is_next ? fraction : 1 - fraction;
        }
        struct gv_interval texel = read_texel(lookup, index);
        if (corners == 1) {
            return texel;
        }
        sum.least += weight * texel.least;
        sum.most += weight * texel.most;
    }
    return sum;
}

static double coordinate_error(const struct gv_image_subject *subject)
{
    double snapped = gv_scaled(2, -(int)GV_MIN(subject->subtexel_bits, MAX_SUBTEXEL_BITS));
    bool divides = subject->test.op == GV_IMAGE_PROJECT || subject->spec.shape == GV_SHAPE_CUBE;
    return snapped + (divides ? DIVIDED_COORDINATE_ERROR : 0);
}

/* A filter is linear on each axis between whole coordinates. So within the box that the coordinates
 * may stray in, its extremes are at the box's ends or at the whole coordinate between them. */
static struct gv_interval read_level(struct lookup *lookup, uint32_t level)
{
    const struct gv_image_subject *subject = lookup->subject;
    lookup->level = level;
    lookup->extent = gv_level_extent(&subject->spec, level);
    double shift = is_filtered(subject) || gv_is_gather(subject->test.op) ? 0.5 : 0;
    double error = coordinate_error(subject);
    double choices[3][3] = {{0}};
    uint32_t counts[3] = {1, 1, 1};
    for (uint32_t i = 0; i < lookup->axes; i++) {
        double at = lookup->point[i] * lookup->extent.size[i] + lookup->offset[i] - shift;
        choices[i][0] = at - error;
        choices[i][1] = at + error;
        choices[i][2] = floor(at + error);
        counts[i] = choices[i][2] > choices[i][0] ? 3 : 1 + is_filtered(subject);
    }
    struct gv_interval range = nothing;
    for (uint32_t n = 0; n < counts[0] * counts[1] * counts[2]; n++) {
        const double at[] = {choices[0][n % counts[0]], choices[1][n / counts[0] % counts[1]],
                             choices[2][n / counts[0] / counts[1]]};
        range = joined(range, read_at(lookup, at));
    }
    return range;
}

/* The limits in "Scale Factor Operation". */
static struct gv_interval lod_of_gradients(const struct lookup *lookup, const uint32_t *inputs)
{
    struct gv_extent extent = gv_level_extent(&lookup->subject->spec, 0);
    struct gv_interval scale = {0, 0};
    for (uint32_t first = GV_IN_DX; first <= GV_IN_DY; first += GV_IN_DY - GV_IN_DX) {
        double sum = 0;
        for (uint32_t i = 0; i < lookup->axes; i++) {
            double texels = fabs(gv_float_from(inputs[first + i])) * extent.size[i];
            scale.least = GV_MAX(scale.least, texels);
            sum += texels;
        }
        scale.most = GV_MAX(scale.most, sqrt(2) * sum);
    }
    return (struct gv_interval){log2(scale.least), log2(scale.most)};
}

static struct gv_interval lod_of(const struct lookup *lookup, const uint32_t *inputs)
{
    double lod = gv_float_from(inputs[GV_IN_LEVEL]);
    struct gv_interval range = lookup->subject->test.op == GV_IMAGE_GRADIENT
                                   ? lod_of_gradients(lookup, inputs)
                                   : (struct gv_interval){lod, lod};
    double last = lookup->subject->spec.levels - 1;
    return (struct gv_interval){clamped(range.least - LOD_ERROR, 0, last),
                                clamped(range.most + LOD_ERROR, 0, last)};
}

static struct gv_interval blend_levels(struct lookup *lookup, double lod)
{
    double weight = lod - floor(lod);
    struct gv_interval first = read_level(lookup, (uint32_t)lod);
    struct gv_interval next = weight > 0 ? read_level(lookup, (uint32_t)lod + 1) : first;
    return (struct gv_interval){first.least + weight * (next.least - first.least),
                                first.most + weight * (next.most - first.most)};
}

static struct gv_interval read_levels(struct lookup *lookup, struct gv_interval lod)
{
    struct gv_interval range = nothing;
    if (lookup->subject->spec.sampler.filter == GV_FILTER_TRILINEAR) {
        range = joined(blend_levels(lookup, lod.least), blend_levels(lookup, lod.most));
        return floor(lod.most) > lod.least ? joined(range, read_level(lookup, (uint32_t)lod.most))
                                           : range;
    }
    for (uint32_t level = (uint32_t)lround(lod.least); level <= (uint32_t)lround(lod.most);
         level++) {
        range = joined(range, read_level(lookup, level));
    }
    return range;
}

static double filter_error(const struct lookup *lookup)
{
    const struct gv_texel_format *format = lookup->subject->format;
    if (!gv_has_floats(format)) {
        return format->kind == GV_TEXEL_SNORM ? 2 * FILTER_ERROR : FILTER_ERROR;
    }
    /* The result may be rounded to the texels' precision. */
    uint32_t bits = format->bits[lookup->component];
    double rounding = bits ? gv_scaled(1, -gv_float_layout(bits).fraction_bits) : 0;
    return (FILTER_ERROR + rounding) * lookup->largest + FLUSH_ERROR;
}

static struct gv_interval sample(struct lookup lookup, struct gv_interval lod)
{
    const struct gv_texel_format *format = lookup.subject->format;
    struct gv_interval range = read_levels(&lookup, lod);
    if (!is_filtered(lookup.subject)) {
        return range;
    }
    if (format->kind == GV_TEXEL_SRGB) {
        lookup.is_encoded = true;
        struct gv_interval encoded = read_levels(&lookup, lod);
        double least = gv_linear_value(format, lookup.component, encoded.least);
        double most = gv_linear_value(format, lookup.component, encoded.most);
        range = joined(range, joined(gv_read_range(format, lookup.component, least),
                                     gv_read_range(format, lookup.component, most)));
    }
    double error = filter_error(&lookup);
    return (struct gv_interval){range.least - error, range.most + error};
}

static struct gv_interval gather(struct lookup lookup, const uint32_t *inputs, uint32_t texel)
{
    enum gv_image_op op = lookup.subject->test.op;
    if (op == GV_IMAGE_GATHER && lookup.subject->spec.sampler.compare == GV_COMPARE_NONE) {
        lookup.component = inputs[GV_IN_CHOICE];
    }
    for (uint32_t i = 0; i < 2; i++) {
        lookup.offset[i] +=
            (op == GV_IMAGE_GATHER_FOUR_OFFSETS ? four_offsets : gathered)[texel][i];
        lookup.offset[i] += op == GV_IMAGE_GATHER_ANY_OFFSET ? (int32_t)inputs[GV_IN_DX + i] : 0;
    }
    return read_level(&lookup, 0);
}

static struct lookup lookup_of(const struct gv_image_subject *subject, const uint32_t *inputs)
{
    const struct gv_image_spec *spec = &subject->spec;
    enum gv_image_op op = subject->test.op;
    struct lookup lookup = {.subject = subject, .axes = gv_axes_of(spec->shape)};
    double given[3];
    for (size_t i = 0; i < 3; i++) {
        given[i] = gv_float_from(inputs[GV_IN_POINT + i]);
    }
    double divisor = op == GV_IMAGE_PROJECT ? given[2] : 1;
    struct gv_extent extent = gv_level_extent(spec, 0);
    for (size_t i = 0; i < 3; i++) {
        lookup.point[i] = given[i] / (spec->sampler.is_unnormalized ? extent.size[i] : divisor);
    }
    lookup.reference = gv_float_from(inputs[GV_IN_CHOICE]) / divisor;
    if (spec->shape == GV_SHAPE_CUBE) {
        lookup.layer = select_face(given, lookup.point);
    } else if (gv_is_array(spec->shape)) {
        lookup.layer = (int32_t)lround(clamped(given[lookup.axes], 0, spec->depth - 1));
    }
    if (op == GV_IMAGE_SAMPLE_OFFSET || op == GV_IMAGE_GATHER_OFFSET) {
        memcpy(lookup.offset, gv_texel_offset, sizeof gv_texel_offset);
    }
    return lookup;
}

void gv_sample_ranges(const struct gv_image_subject *subject,
                      const uint32_t inputs[GV_IMAGE_INPUTS], struct gv_interval ranges[4])
{
    struct lookup lookup = lookup_of(subject, inputs);
    struct gv_interval lod = lod_of(&lookup, inputs);
    for (uint32_t i = 0; i < 4; i++) {
        if (gv_is_gather(subject->test.op)) {
            ranges[i] = gather(lookup, inputs, i);
        } else if (i > 0 && subject->spec.sampler.compare != GV_COMPARE_NONE) {
            ranges[i] = (struct gv_interval){0, 0}; /* the shader's padding */
        } else {
            lookup.component = i;
            ranges[i] = sample(lookup, lod);
        }
    }
}
