/* unit.texture: the host's side of shaders/unit/texture.comp and image.comp. */
#include "base/floats.h"
#include "harness/resources.h"
#include "suites/unit/texels.h"
#include "suites/unit/unit.h"

#include <inttypes.h>

GV_CORE_SHADERS(unit_texture);
GV_CORE_SHADERS(unit_image);

/* As in the shaders. */
enum {
    READS = 2 * 12,
    STORES = 4,
    FETCH = 0, /* the operations of a sample */
    FILTER = 1,
    IMAGE_WIDTH = 1024,
};

static const struct gv_layout texture_layout = GV_WORKLOAD_LAYOUT(GV_DESCRIPTOR_TEXTURE);
static const struct gv_layout image_layout = GV_WORKLOAD_LAYOUT(GV_DESCRIPTOR_IMAGE);

struct reading {
    struct gv_image *image;
    struct gv_buffer *uploads; /* one for each round in flight */
    uint32_t upload_bytes;
    uint32_t subtexel_bits;
};

static enum gv_image_format format_of(const struct gv_workload *workload)
{
    return *(const enum gv_image_format *)workload->data;
}

static struct gv_texture texture_of(const struct gv_round *round)
{
    const struct reading *reading = round->workload->context;
    return (struct gv_texture){format_of(round->workload), round->key, reading->subtexel_bits};
}

static enum gv_status set_up_texture(struct gv_test_context *test, struct gv_workload *workload)
{
    struct reading *reading = gv_allocate(test, sizeof *reading);
    if (!reading) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    workload->context = reading;
    struct gv_image_spec spec = gv_texture_spec(format_of(workload));
    reading->upload_bytes = gv_level_offset(&spec, spec.levels);
    reading->subtexel_bits = test->capabilities->subtexel_bits;
    uint64_t bytes = (uint64_t)GV_ROUND_DEPTH * reading->upload_bytes;
    GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, bytes, &reading->uploads));
    return gv_allocate_image(test, spec.height, &spec, &reading->image);
}

static void upload(const struct gv_round *round, struct gv_batch *batch,
                   struct gv_dispatch *dispatch)
{
    const struct reading *reading = round->workload->context;
    struct gv_range slot = {reading->uploads,
                            round->number % GV_ROUND_DEPTH * reading->upload_bytes,
                            reading->upload_bytes};
    struct gv_texture texture = texture_of(round);
    gv_make_texels(&texture, (char *)gv_buffer_data(slot.buffer) + slot.offset);
    gv_batch_upload(batch, slot, reading->image);
    dispatch->images[GV_FIRST_OWN_BINDING] = reading->image;
}

/* False for operands that the shader cannot have chosen. */
static bool find_range(const struct gv_texture *texture, const struct gv_sample *sample,
                       struct gv_color_range *range)
{
    const uint32_t *at = sample->operands;
    if (sample->operation == FETCH && at[2] < GV_TEXTURE_LEVELS) {
        *range = gv_fetch_range(texture, at[2], at[0], at[1]);
        return true;
    }
    double lod = gv_float_from(at[2]);
    if (sample->operation == FILTER && fabs(gv_float_from(at[0])) <= 2 &&
        fabs(gv_float_from(at[1])) <= 2 && lod >= 0 && lod <= GV_TEXTURE_LEVELS - 1) {
        *range = gv_filter_range(texture, gv_float_from(at[0]), gv_float_from(at[1]), lod);
        return true;
    }
    return false;
}

static void describe_read(const struct gv_texture *texture, const struct gv_sample *sample,
                          struct gv_case_error *wrong)
{
    const uint32_t *at = sample->operands;
    GV_APPEND(wrong->inputs, "%s texture, ", gv_texture_format_name(texture->format));
    if (sample->operation == FETCH) {
        GV_APPEND(wrong->inputs, "texel (%" PRIu32 ", %" PRIu32 ") of level %" PRIu32, at[0], at[1],
                  at[2]);
    } else {
        GV_APPEND(wrong->inputs, "filtered at (%.9g, %.9g), level %.9g", gv_float_from(at[0]),
                  gv_float_from(at[1]), gv_float_from(at[2]));
    }
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    static const char *const channels[] = {"red", "green", "blue", "alpha"};
    struct gv_texture texture = texture_of(round);
    struct gv_color_range range;
    if (!find_range(&texture, sample, &range)) {
        describe_read(&texture, sample, wrong);
        GV_FORMAT(wrong->expected, "a place in the texture");
        GV_FORMAT(wrong->actual, "one outside it");
        return false;
    }
    for (size_t i = 0; i < GV_COUNT_OF(channels); i++) {
        double value = gv_float_from(sample->results[i]);
        if (!(value >= range.least[i] && value <= range.most[i])) {
            describe_read(&texture, sample, wrong);
            GV_FORMAT(wrong->expected, "%s from %.9g to %.9g", channels[i], range.least[i],
                      range.most[i]);
            GV_FORMAT(wrong->actual, "%.9g", value);
            return false;
        }
    }
    return true;
}

static void describe_reads(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " reads of a texture in %s", round->steps * READS,
              gv_texture_format_name(format_of(round->workload)));
}

/* The image has a texel for each invocation. */
static enum gv_status set_up_image(struct gv_test_context *test, struct gv_workload *workload)
{
    const uint32_t groups_in_row = IMAGE_WIDTH / GV_WORKLOAD_LANES;
    struct gv_image_spec spec = {GV_IMAGE_STORAGE, GV_FORMAT_RGBA8_UINT, IMAGE_WIDTH,
                                 .height = workload->max_groups / groups_in_row};
    struct gv_image *image = NULL;
    GV_TRY(gv_allocate_image(test, 1, &spec, &image));
    workload->context = image;
    workload->max_groups = spec.height * groups_in_row;
    return GV_OK;
}

static void bind_image(const struct gv_round *round, struct gv_batch *batch,
                       struct gv_dispatch *dispatch)
{
    gv_batch_discard(batch, round->workload->context);
    dispatch->images[GV_FIRST_OWN_BINDING] = round->workload->context;
}

static void store_step(const struct gv_round *round, uint32_t first,
                       uint32_t digests[GV_WORKLOAD_LANES])
{
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t stream = gv_keyed(round, first + (GV_WORKLOAD_LANES - 1 - lane));
        for (uint32_t turn = 0; turn < STORES; turn++) {
            uint32_t texel = gv_next_operand(&stream);
            for (uint32_t shift = 0; shift < 32; shift += 8) {
                digests[lane] = gv_fold(digests[lane], texel >> shift & 255);
            }
        }
    }
}

static void expect_stores(const struct gv_round *round, uint32_t *checksums)
{
    gv_expect_steps(round, store_step, checksums);
}

static void describe_stores(const struct gv_round *round, char *text, size_t size)
{
    gv_append(text, size, "checksum of %" PRIu32 " texels stored to an image and read back",
              round->steps * STORES);
}

#define READING(feature, format)                                                                   \
    {                                                                                              \
        .needs = {feature}, .workload = {                                                          \
            .shaders = unit_texture_shaders,                                                       \
            .set_up = set_up_texture,                                                              \
            .layout = &texture_layout,                                                             \
            .min_steps = 1,                                                                        \
            .step_operations = READS * GV_WORKLOAD_LANES,                                          \
            .record = upload,                                                                      \
            .judge = judge,                                                                        \
            .samples = READS,                                                                      \
            .describe = describe_reads,                                                            \
            .data = &(const enum gv_image_format){format},                                         \
        }                                                                                          \
    }

GV_UNIT(texture, "unit.texture", READING(GV_FEATURE_NONE, GV_FORMAT_RGBA8),
        READING(GV_FEATURE_NONE, GV_FORMAT_RGBA8_SRGB), READING(GV_FEATURE_NONE, GV_FORMAT_RGBA16F),
        READING(GV_FEATURE_BC_TEXTURES, GV_FORMAT_BC1),
        READING(GV_FEATURE_BC_TEXTURES, GV_FORMAT_BC7),
        READING(GV_FEATURE_ETC2_TEXTURES, GV_FORMAT_ETC2),
        READING(GV_FEATURE_ASTC_TEXTURES, GV_FORMAT_ASTC),
        {.workload = {
             .shaders = unit_image_shaders,
             .set_up = set_up_image,
             .layout = &image_layout,
             .step_operations = STORES * GV_WORKLOAD_LANES,
             .record = bind_image,
             .expect = expect_stores,
             .describe = describe_stores,
         }});
