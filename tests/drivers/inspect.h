/* What a driver made of a pipeline, through VK_KHR_pipeline_executable_properties. */
#ifndef TESTS_DRIVERS_INSPECT_H
#define TESTS_DRIVERS_INSPECT_H

#include "vk/instance.h"
#include "vk/pipeline.h"

#include <jansson.h>

/* As gv_gpu_create() for the first device, whose pipelines can then be inspected. */
enum gv_status open_for_inspection(struct gv_instance *instance, struct gv_watch *watch,
                                   struct gv_gpu **gpu);

/* An array with an object for each of the pipeline's programs: its statistics and its listings,
 * by the driver's names for them. */
json_t *inspect(const struct gv_pipeline *pipeline);

#endif
