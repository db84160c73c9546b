#include "harness/cases/case_image.h"

#include "harness/resources.h"

#include <string.h>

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
    kernel->record = record;
    kernel->user = image;
    return GV_OK;
}

const struct gv_case_image *gv_image_of(const struct gv_case_kernel *kernel)
{
    return kernel->record == record ? kernel->user : NULL;
}
