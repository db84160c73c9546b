/* The references of the image tests, against values that were worked out from the specification. */
#include "suites/shader/image/image_inputs.h"
#include "suites/shader/image/image_pipelines.h"
#include "suites/shader/image/image_reference.h"
#include "support/unit.h"

#include <stdlib.h>

static void texels_decode(void **state)
{
    (void)state;
    static const struct {
        enum gv_image_format format;
        uint8_t texel[8];
        double values[4];
    } rows[] = {
        {GV_FORMAT_R8, {51}, {0.2, 0, 0, 1}},
        {GV_FORMAT_BGRA8, {255, 0, 51, 102}, {0.2, 0, 1, 0.4}},
        {GV_FORMAT_RGBA8_SNORM, {0x80, 0x81, 0x7f, 0xff}, {-1, -1, 1, -1.0 / 127}},
        {GV_FORMAT_RG16_SINT, {0x00, 0x80, 0xfe, 0xff}, {-32768, -2, 0, 1}},
        {GV_FORMAT_RG32_UINT, {255, 255, 255, 255, 0, 1}, {4294967295.0, 256, 0, 1}},
        {GV_FORMAT_RG16F, {0xff, 0x7b, 0x01, 0x80}, {65504, -0x1p-24, 0, 1}},
        {GV_FORMAT_RGB565, {0x21, 0xf8}, {1, 1.0 / 63, 1.0 / 31, 1}},
        {GV_FORMAT_RGB10_A2_UINT, {0x01, 0x08, 0xf0, 0xbf}, {1, 2, 1023, 2}},
        {GV_FORMAT_RG11_B10F, {0xe0, 0x0b, 0xc0, 0xf7}, {1.5, 0x1p-20, 64512, 1}},
        {GV_FORMAT_RGB9_E5, {0x00, 0x03, 0xfc, 0x87}, {1, 1.0 / 256, 511.0 / 256, 1}},
        {GV_FORMAT_RGBA8_SRGB, {10, 128, 255, 51}, {0.0030352698, 0.2158605001, 1, 0.2}},
    };
    for (size_t row = 0; row < GV_COUNT_OF(rows); row++) {
        const struct gv_texel_format *format = gv_texel_format(rows[row].format);
        for (uint32_t i = 0; i < 4; i++) {
            double value = gv_component_value(format, rows[row].texel, i);
            assert_true(fabs(gv_linear_value(format, i, value) - rows[row].values[i]) < 1e-10);
        }
    }
}

static void stores_round_either_way(void **state)
{
    (void)state;
    static const struct {
        enum gv_image_format format;
        double value;
        struct gv_interval range;
    } rows[] = {
        {GV_FORMAT_R8, 0.5, {126.5 / 255, 128.5 / 255}},
        {GV_FORMAT_R8, 7, {254.5 / 255, 255.5 / 255}},
        {GV_FORMAT_R8_SNORM, -2, {-127.5 / 127, -126.5 / 127}},
        {GV_FORMAT_R16F, 2049, {2048, 2050}},
        {GV_FORMAT_R16F, -2050, {-2050, -2050}},
        {GV_FORMAT_R16F, 0x3p-25, {0, 0x1p-23}},
        {GV_FORMAT_R16F, -1e9, {-HUGE_VAL, -65504}},
        {GV_FORMAT_RG11_B10F, 65, {65, 65}},
        {GV_FORMAT_RG11_B10F, 129, {128, 130}},
        {GV_FORMAT_RG11_B10F, -3, {0, 0}},
    };
    for (size_t i = 0; i < GV_COUNT_OF(rows); i++) {
        struct gv_interval range =
            gv_stored_range(gv_texel_format(rows[i].format), 0, rows[i].value);
        assert_true(range.least == rows[i].range.least ||
                    fabs(range.least - rows[i].range.least) < 1e-12);
        assert_true(fabs(range.most - rows[i].range.most) < 1e-12);
    }
}

static void only_thirteen_formats_are_basic(void **state)
{
    (void)state;
    char names[256] = "";
    for (size_t i = 0; i < GV_STORAGE_FORMATS; i++) {
        if (!gv_is_extended_format(&gv_texel_formats[i])) {
            GV_APPEND(names, " %s", gv_texel_formats[i].name);
        }
    }
    assert_string_equal(names, " rgba8ui rgba16ui r32ui rgba32ui rgba8i rgba16i r32i rgba32i rgba8"
                               " rgba8-snorm rgba16f r32f rgba32f");
}

/* Texel n of a 4 x 4 image, or of a cube with such faces, holds n / 100. */
static void samples_have_known_values(void **state)
{
    (void)state;
    static const struct {
        enum gv_image_op op;
        enum gv_image_shape shape;
        struct gv_sampler_spec sampler;
        float point[3];
        double texel;
    } rows[] = {
#define SAMPLER(name, mode) {.filter = GV_FILTER_##name, .address = GV_ADDRESS_##mode}
        {GV_IMAGE_SAMPLE, GV_SHAPE_2D, SAMPLER(NEAREST, REPEAT), {-0.1F, 1.3F}, 7},
        {GV_IMAGE_SAMPLE, GV_SHAPE_2D, SAMPLER(NEAREST, MIRROR), {-0.1F, 1.3F}, 8},
        {GV_IMAGE_SAMPLE, GV_SHAPE_2D, SAMPLER(NEAREST, CLAMP), {-0.1F, 1.3F}, 12},
        {GV_IMAGE_SAMPLE, GV_SHAPE_2D, SAMPLER(NEAREST, BORDER), {-0.1F, 0.3F}, 100},
        {GV_IMAGE_SAMPLE, GV_SHAPE_2D, SAMPLER(LINEAR, REPEAT), {0.5F, 0.4375F}, 6.5},
        {GV_IMAGE_PROJECT, GV_SHAPE_2D, SAMPLER(NEAREST, REPEAT), {1.25F, 0.75F, 2}, 6},
        {GV_IMAGE_GATHER, GV_SHAPE_2D, SAMPLER(NEAREST, REPEAT), {0.5F, 0.5F}, 9},
        {GV_IMAGE_SAMPLE, GV_SHAPE_CUBE, SAMPLER(NEAREST, CLAMP), {-2, 1.5F, 0.5F}, 18},
        {GV_IMAGE_SAMPLE, GV_SHAPE_CUBE, SAMPLER(NEAREST, CLAMP), {0.25F, -1, 0.75F}, 50},
        /* Between texel 4 of +x and texel 7 of +z. */
        {GV_IMAGE_SAMPLE, GV_SHAPE_CUBE, SAMPLER(LINEAR, CLAMP), {1, 0.25F, 0.875F}, 20.75},
    };
    float texels[96];
    for (size_t i = 0; i < GV_COUNT_OF(texels); i++) {
        texels[i] = (float)i / 100;
    }
    for (size_t i = 0; i < GV_COUNT_OF(rows); i++) {
        struct gv_image_subject subject = {
            .test.op = rows[i].op,
            .format = gv_texel_format(GV_FORMAT_R32F),
            .spec = {GV_IMAGE_TEXTURE, GV_FORMAT_R32F, 4, 4, 1, 1, rows[i].shape, 6,
                     rows[i].sampler},
            .texels = (const uint8_t *)texels,
            .subtexel_bits = 8,
        };
        uint32_t inputs[GV_IMAGE_INPUTS] = {0};
        memcpy(inputs, rows[i].point, sizeof rows[i].point);
        struct gv_interval ranges[4];
        gv_sample_ranges(&subject, inputs, ranges);
        assert_true(fabs((ranges[0].least + ranges[0].most) * 50 - rows[i].texel) < 0.01);
        assert_true(ranges[0].most - ranges[0].least < (i + 1 < GV_COUNT_OF(rows) ? 0.01 : 0.13));
    }
}

/* Of the cases of a test that samples RGBA8, how many leave their first result less than a quarter
 * of the range. */
static uint32_t count_narrow_cases(struct gv_image_subject subject, uint32_t cases)
{
    uint8_t *texels = malloc(gv_level_offset(&subject.spec, subject.spec.levels));
    assert_non_null(texels);
    gv_make_image_texels(&subject, texels);
    subject.texels = texels;
    uint32_t narrow = 0;
    for (uint32_t i = 0; i < cases; i++) {
        uint32_t inputs[GV_IMAGE_INPUTS];
        struct gv_interval ranges[4];
        gv_make_image_case(&subject, i, inputs);
        gv_sample_ranges(&subject, inputs, ranges);
        narrow += ranges[0].most - ranges[0].least < 0.25;
    }
    free(texels);
    return narrow;
}

static void bounds_leave_a_test_of_the_coarsest_device(void **state)
{
    (void)state;
    for (uint32_t member = 0; member < GV_IMAGE_TEST_COUNT; member++) {
        struct gv_image_test test = gv_image_test(member);
        if (gv_uses_sampler(test.op) && test.format == GV_FORMAT_RGBA8) {
            struct gv_image_subject subject = {test, gv_texel_format(test.format),
                                               gv_image_spec_of(&test), .subtexel_bits = 4,
                                               .seed = member};
            assert_true(count_narrow_cases(subject, 256) > 48);
            subject.subtexel_bits = 8;
            assert_true(count_narrow_cases(subject, 256) > 192);
        }
    }
}

static void a_missing_format_is_named(void **state)
{
    (void)state;
    static struct gv_capabilities device = {.formats[GV_FORMAT_R32F] = GV_CAN_SAMPLE};
    struct gv_image_test test = {.op = GV_IMAGE_SAMPLE, .format = GV_FORMAT_R32F};
    char reason[GV_REASON_SIZE];
    assert_false(gv_supports_image_test(&device, &test, reason));
    assert_string_equal(reason, "the device lacks linear filtering of VK_FORMAT_R32_SFLOAT");
    test.sampler.filter = GV_FILTER_NEAREST;
    assert_true(gv_supports_image_test(&device, &test, reason));
    test.op = GV_IMAGE_STORE;
    assert_false(gv_supports_image_test(&device, &test, reason));
    assert_string_equal(reason, "the device lacks storage images of VK_FORMAT_R32_SFLOAT");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_decode),
        cmocka_unit_test(stores_round_either_way),
        cmocka_unit_test(only_thirteen_formats_are_basic),
        cmocka_unit_test(samples_have_known_values),
        cmocka_unit_test(bounds_leave_a_test_of_the_coarsest_device),
        cmocka_unit_test(a_missing_format_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
