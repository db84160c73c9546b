/* Every pipeline that gpuvet can build for a device, found without compiling or running any. */
#ifndef TESTS_DRIVERS_FIND_PIPELINES_H
#define TESTS_DRIVERS_FIND_PIPELINES_H

#include "model/known_defects.h"
#include "vk/pipeline.h"

struct found_pipeline {
    struct gv_pipeline_spec spec;

    const struct gv_known_defect *crash; /* that is known of a test which uses it, or NULL */
    bool is_needed; /* by a sweep, or by a test that no known crash keeps from running */
};

struct found_pipelines {
    struct found_pipeline entries[4096];
    size_t count;
};

/* The result is static. */
const struct found_pipelines *find_pipelines(struct gv_gpu *gpu, const struct gv_identity *device);

/* Those that gpuvet has really built in this process. */
const struct found_pipelines *built_pipelines(void);

#endif
