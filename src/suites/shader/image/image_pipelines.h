/* The pipeline of each image test, and what a device needs to run it. */
#ifndef GV_SUITES_SHADER_IMAGE_IMAGE_PIPELINES_H
#define GV_SUITES_SHADER_IMAGE_IMAGE_PIPELINES_H

#include "suites/shader/image/image_tests.h"

struct gv_pipeline_spec gv_image_pipeline(const struct gv_image_test *test);

bool gv_supports_image_test(const struct gv_capabilities *device, const struct gv_image_test *test,
                            char reason[GV_REASON_SIZE]);

#endif
