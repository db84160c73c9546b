#include "suites/shader/image/image_tests.h"

#include <assert.h>

/* clang-format off */
#define TEST(name, op, format, shape, filter, address, options)                                    \
    {name, GV_IMAGE_##op, GV_FORMAT_##format, GV_SHAPE_##shape,                                    \
     {GV_FILTER_##filter, GV_ADDRESS_##address, GV_COMPARE_NONE, false}, options}
#define PLAIN(name, op, format, shape, options)                                                    \
    TEST(name, op, format, shape, NEAREST, REPEAT, options)

#define STORAGE(mark, shape)                                                                       \
    PLAIN("load" mark, LOAD, RGBA8, shape, 0),                                                     \
    PLAIN("store" mark, STORE, RGBA8, shape, 0),                                                   \
    PLAIN("storage-size" mark, STORAGE_SIZE, RGBA8, shape, 0)

#define TEXTURE(mark, shape)                                                                       \
    PLAIN("fetch" mark, FETCH, RGBA8, shape, GV_WITH_LEVELS),                                      \
    TEST("nearest" mark, SAMPLE, RGBA8, shape, NEAREST, MIRROR, GV_WITH_LEVELS),                   \
    TEST("linear" mark, SAMPLE, RGBA8, shape, LINEAR, REPEAT, 0),                                  \
    PLAIN("gradient" mark, GRADIENT, RGBA8, shape, GV_WITH_LEVELS),                                \
    PLAIN("size" mark, LEVEL_SIZE, RGBA8, shape, GV_WITH_LEVELS)

#define UNFORMATTED(format)                                                                        \
    PLAIN("load.unformatted", LOAD, format, 2D, GV_UNFORMATTED),                                   \
    PLAIN("store.unformatted", STORE, format, 2D, GV_UNFORMATTED)

#define ATOMICS(format)                                                                            \
    PLAIN("atomic-add", ATOMIC_ADD, format, 2D, 0),                                                \
    PLAIN("atomic-add.contended", CONTENDED_ADD, format, 2D, 0),                                   \
    PLAIN("atomic-min", ATOMIC_MIN, format, 2D, 0),                                                \
    PLAIN("atomic-max", ATOMIC_MAX, format, 2D, 0),                                                \
    PLAIN("atomic-and", ATOMIC_AND, format, 2D, 0),                                                \
    PLAIN("atomic-or", ATOMIC_OR, format, 2D, 0),                                                  \
    PLAIN("atomic-xor", ATOMIC_XOR, format, 2D, 0),                                                \
    PLAIN("atomic-exchange", ATOMIC_EXCHANGE, format, 2D, 0),                                      \
    PLAIN("atomic-compare-exchange", ATOMIC_COMPARE_EXCHANGE, format, 2D, 0)

#define COMPARISON(name, op, format, compare)                                                      \
    {name, GV_IMAGE_##op, GV_FORMAT_##format, GV_SHAPE_2D,                                         \
     {GV_FILTER_NEAREST, GV_ADDRESS_REPEAT, GV_COMPARE_##compare, false}, 0}
#define COMPARISONS(format)                                                                        \
    COMPARISON("compare.less", SAMPLE, format, LESS),                                              \
    COMPARISON("compare.greater", SAMPLE, format, GREATER),                                        \
    COMPARISON("compare.projected", PROJECT, format, LESS),                                        \
    COMPARISON("compare.gather", GATHER, format, GREATER)

/* Each of these is run on a range of the formats. */
static const struct {
    struct gv_image_test test;
    uint32_t first;
    uint32_t end;
} by_format[] = {
    {PLAIN("load", LOAD, RGBA8, 2D, 0), 0, GV_STORAGE_FORMATS},
    {PLAIN("store", STORE, RGBA8, 2D, 0), 0, GV_STORAGE_FORMATS},
    {PLAIN("fetch", FETCH, RGBA8, 2D, 0), 0, GV_TEXEL_FORMATS},
    {TEST("linear", SAMPLE, RGBA8, 2D, LINEAR, REPEAT, 0), GV_INTEGER_FORMATS, GV_COLOR_FORMATS},
};

static const struct gv_image_test others[] = {
    PLAIN("storage-size", STORAGE_SIZE, RGBA8, 2D, 0),
    STORAGE(".1d", 1D),
    STORAGE(".1d-array", 1D_ARRAY),
    STORAGE(".2d-array", 2D_ARRAY),
    STORAGE(".3d", 3D),
    STORAGE(".cube", CUBE),
    STORAGE(".buffer", BUFFER),
    UNFORMATTED(RGBA8),

    PLAIN("fetch.levels", FETCH, RGBA8, 2D, GV_WITH_LEVELS),
    PLAIN("fetch.offset", FETCH_OFFSET, RGBA8, 2D, GV_WITH_LEVELS),
    PLAIN("fetch.buffer", FETCH, RGBA8, BUFFER, 0),
    TEST("nearest", SAMPLE, RGBA8, 2D, NEAREST, REPEAT, 0),
    TEST("nearest.mirror", SAMPLE, RGBA8, 2D, NEAREST, MIRROR, 0),
    TEST("nearest.clamp", SAMPLE, RGBA8, 2D, NEAREST, CLAMP, 0),
    TEST("nearest.border", SAMPLE, RGBA8, 2D, NEAREST, BORDER, 0),
    TEST("nearest.levels", SAMPLE, RGBA8, 2D, NEAREST, REPEAT, GV_WITH_LEVELS),
    TEST("nearest.offset", SAMPLE_OFFSET, RGBA8, 2D, NEAREST, CLAMP, GV_WITH_LEVELS),
    TEST("nearest.projected", PROJECT, RGBA8, 2D, NEAREST, REPEAT, 0),
    TEST("linear.mirror", SAMPLE, RGBA8, 2D, LINEAR, MIRROR, 0),
    TEST("linear.clamp", SAMPLE, RGBA8, 2D, LINEAR, CLAMP, 0),
    TEST("linear.border", SAMPLE, RGBA8, 2D, LINEAR, BORDER, 0),
    TEST("linear.levels", SAMPLE, RGBA8, 2D, TRILINEAR, REPEAT, GV_WITH_LEVELS),
    TEST("linear.offset", SAMPLE_OFFSET, RGBA8, 2D, LINEAR, REPEAT, 0),
    TEST("linear.separate", SAMPLE, RGBA8, 2D, LINEAR, MIRROR, GV_SEPARATE_SAMPLER),
    {"linear.unnormalized", GV_IMAGE_SAMPLE, GV_FORMAT_RGBA8, GV_SHAPE_2D,
     {GV_FILTER_LINEAR, GV_ADDRESS_CLAMP, GV_COMPARE_NONE, true}, 0},
    PLAIN("gradient", GRADIENT, RGBA8, 2D, GV_WITH_LEVELS),

    PLAIN("gather", GATHER, RGBA8, 2D, 0),
    PLAIN("gather.offset", GATHER_OFFSET, RGBA8, 2D, 0),
    PLAIN("gather.any-offset", GATHER_ANY_OFFSET, RGBA8, 2D, 0),
    PLAIN("gather.four-offsets", GATHER_FOUR_OFFSETS, RGBA8, 2D, 0),
    PLAIN("gather.2d-array", GATHER, RGBA8, 2D_ARRAY, 0),

    TEXTURE(".1d", 1D),
    TEXTURE(".1d-array", 1D_ARRAY),
    TEXTURE(".2d-array", 2D_ARRAY),
    TEXTURE(".3d", 3D),
    TEST("nearest.cube", SAMPLE, RGBA8, CUBE, NEAREST, CLAMP, GV_WITH_LEVELS),
    TEST("linear.cube", SAMPLE, RGBA8, CUBE, LINEAR, CLAMP, 0),
    TEST("linear.cube-edges", SAMPLE, RGBA8, CUBE, LINEAR, CLAMP, GV_ACROSS_FACES),

    PLAIN("size", LEVEL_SIZE, RGBA8, 2D, GV_WITH_LEVELS),
    PLAIN("size.per-lane", LEVEL_SIZE, RGBA8, 2D, GV_WITH_LEVELS | GV_LEVEL_PER_LANE),
    PLAIN("size.cube", LEVEL_SIZE, RGBA8, CUBE, GV_WITH_LEVELS),
    PLAIN("size.buffer", LEVEL_SIZE, RGBA8, BUFFER, 0),
    PLAIN("levels", LEVELS, RGBA8, 2D, GV_WITH_LEVELS),
    PLAIN("samples", SAMPLES, RGBA8, 2D, 0),

    PLAIN("nearest", SAMPLE, RGBA8_SINT, 2D, 0),
    PLAIN("gather", GATHER, RGBA8_SINT, 2D, 0),
    PLAIN("nearest", SAMPLE, RGBA16_UINT, 2D, 0),
    PLAIN("gather", GATHER, RGBA16_UINT, 2D, 0),
    ATOMICS(R32_UINT),
    ATOMICS(R32_SINT),
    UNFORMATTED(RGBA16F),
    PLAIN("store.overflow", STORE, RGBA16F, 2D, GV_OVERFLOWS),
    PLAIN("store.overflow", STORE, RG11_B10F, 2D, GV_OVERFLOWS),
    COMPARISONS(D16),
    COMPARISONS(D32F),
};
/* clang-format on */

static_assert(2 * GV_STORAGE_FORMATS + GV_TEXEL_FORMATS + GV_COLOR_FORMATS - GV_INTEGER_FORMATS +
                      GV_COUNT_OF(others) ==
                  GV_IMAGE_TEST_COUNT,
              "the tables' tests");

struct gv_image_test gv_image_test(uint32_t member)
{
    for (uint32_t format = 0; format < GV_TEXEL_FORMATS; format++) {
        for (size_t i = 0; i < GV_COUNT_OF(by_format); i++) {
            if (format >= by_format[i].first && format < by_format[i].end && member-- == 0) {
                struct gv_image_test test = by_format[i].test;
                test.format = gv_texel_formats[format].format;
                return test;
            }
        }
    }
    return others[member];
}

/* No side is a power of two, and the sides of a shape differ. An image that is read without a
 * sampler has a texel for each case. One that is sampled is small, so that many reads are at an
 * edge. */
static const struct {
    uint32_t axes;
    struct gv_extent large;
    struct gv_extent small;
} shapes[GV_SHAPE_COUNT] = {
    [GV_SHAPE_2D] = {2, {{56, 40, 1}}, {{28, 20, 1}}},
    [GV_SHAPE_1D] = {1, {{2240, 1, 1}}, {{28, 1, 1}}},
    [GV_SHAPE_1D_ARRAY] = {1, {{448, 1, 5}}, {{28, 1, 5}}},
    [GV_SHAPE_2D_ARRAY] = {2, {{28, 20, 5}}, {{28, 20, 5}}},
    [GV_SHAPE_3D] = {3, {{20, 12, 10}}, {{20, 12, 10}}},
    [GV_SHAPE_CUBE] = {2, {{20, 20, 6}}, {{12, 12, 6}}},
    [GV_SHAPE_BUFFER] = {1, {{2240, 1, 1}}, {{28, 1, 1}}},
};

uint32_t gv_axes_of(enum gv_image_shape shape)
{
    return shapes[shape].axes;
}

struct gv_image_spec gv_image_spec_of(const struct gv_image_test *test)
{
    struct gv_extent extent =
        gv_uses_sampler(test->op) ? shapes[test->shape].small : shapes[test->shape].large;
    struct gv_image_spec spec = {
        .use = test->op < GV_IMAGE_FETCH ? GV_IMAGE_STORAGE : GV_IMAGE_TEXTURE,
        .format = test->format,
        .width = extent.size[0],
        .height = extent.size[1],
        .depth = extent.size[2],
        .levels = test->options & GV_WITH_LEVELS ? 4 : 1,
        .samples = 1,
        .shape = test->shape,
        .sampler = test->sampler,
    };
    if (test->op == GV_IMAGE_SAMPLES) {
        spec.use = GV_IMAGE_ATTACHMENT;
        spec.samples = 4;
    }
    return spec;
}
