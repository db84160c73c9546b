/* The image of a kernel that has one. Its texels are uploaded afresh before each dispatch, and all
 * that the host judges is in the outputs. */
#ifndef GV_HARNESS_CASES_CASE_IMAGE_H
#define GV_HARNESS_CASES_CASE_IMAGE_H

#include "harness/cases/chunk.h"
#include "vk/image.h"

enum {
    GV_CASE_IMAGE_BINDING = 4,
    GV_CASE_SAMPLER_BINDING = 5, /* where the layout has the sampler apart from the image */
};

struct gv_case_image {
    struct gv_image_spec spec; /* with none of its counts left at 0 */
    const void *texels;        /* as gv_batch_upload() takes them; NULL if they are never read */
    bool is_overwritten;       /* by the shader, before it reads */

    /* Set by gv_attach_image(), and released with the test. */
    struct gv_image *image;
    struct gv_buffer *upload;
    struct gv_buffer *download; /* the first level after a dispatch, if results depend on it */
};

/* Makes the image, and has the kernel bind it. `image` must outlast the kernel. */
enum gv_status gv_attach_image(struct gv_test_context *test, struct gv_case_image *image,
                               struct gv_case_kernel *kernel);

/* Ends the test if the latest dispatch seems not to have had its texels, so that a lost upload is
 * not taken for wrong results. Any kernel may be given. */
enum gv_status gv_require_texels(struct gv_test_context *test, const struct gv_case_kernel *kernel);

/* NULL if it has none. */
const struct gv_case_image *gv_image_of(const struct gv_case_kernel *kernel);

#endif
