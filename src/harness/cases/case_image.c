#include "harness/cases/case_image.h"

#include "harness/receipts.h"
#include "harness/resources.h"

#include <string.h>

static uint32_t first_level_words(const struct gv_case_image *image)
{
    return gv_level_offset(&image->spec, 1) / 4;
}

/* Until the copy arrives, every byte differs from the texels'. */
static void record_download(const struct gv_case_image *image, struct gv_batch *batch)
{
    const uint32_t *texels = image->texels;
    uint32_t *words = gv_buffer_data(image->download);
    for (uint32_t i = 0, count = first_level_words(image); i < count; i++) {
        words[i] = ~texels[i];
    }
    gv_batch_download(batch, image->image, gv_buffer_whole(image->download));
}

static void record(const void *user, struct gv_batch *batch, struct gv_dispatch *dispatch)
{
    const struct gv_case_image *image = user;
    if (image->upload) {
        gv_batch_upload(batch, gv_buffer_whole(image->upload), image->image);
    } else {
        gv_batch_discard(batch, image->image);
    }
    dispatch->images[GV_CASE_IMAGE_BINDING] = image->image;
    if (gv_pipeline_spec(dispatch->pipeline)->layout->bindings[GV_CASE_SAMPLER_BINDING]) {
        dispatch->images[GV_CASE_SAMPLER_BINDING] = image->image;
    }
    gv_batch_dispatch(batch, dispatch);
    if (image->download) {
        record_download(image, batch);
    }
}

enum gv_status gv_attach_image(struct gv_test_context *test, struct gv_case_image *image,
                               struct gv_case_kernel *kernel)
{
    GV_TRY(gv_allocate_image(test, image->spec.height, &image->spec, &image->image));
    if (image->texels) {
        uint32_t bytes = gv_level_offset(&image->spec, image->spec.levels);
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, bytes, &image->upload));
        memcpy(gv_buffer_data(image->upload), image->texels, bytes);
    }
    if (image->texels && !image->is_overwritten) {
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, gv_level_offset(&image->spec, 1),
                                        &image->download));
    }
    kernel->record = record;
    kernel->user = image;
    return GV_OK;
}

/* Flipped bits leave most bytes as they were, and a lost copy hardly any. */
enum gv_status gv_require_texels(struct gv_test_context *test, const struct gv_case_kernel *kernel)
{
    const struct gv_case_image *image = gv_image_of(kernel);
    if (!image || !image->download) {
        return GV_OK;
    }
    const uint8_t *sent = image->texels;
    const uint8_t *found = gv_buffer_data(image->download);
    uint32_t words = first_level_words(image);
    uint32_t changed = 0;
    uint32_t marked = 0;
    for (uint32_t i = 0; i < 4 * words; i++) {
        uint8_t difference = sent[i] ^ found[i];
        changed += difference != 0;
        marked += difference == UINT8_MAX;
    }
    return gv_require_copy(test, changed > 2 * words ? words : 0, words,
                           marked == 4 * words ? GV_FROM_DEVICE : GV_TO_DEVICE);
}

const struct gv_case_image *gv_image_of(const struct gv_case_kernel *kernel)
{
    return kernel->record == record ? kernel->user : NULL;
}
