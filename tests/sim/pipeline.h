/* Pipelines, built from SPIR-V that faults may have rewritten. */
#ifndef SIM_PIPELINE_H
#define SIM_PIPELINE_H

#include "shaders.h"

#include <vulkan/vulkan.h>

enum {
    SIM_MAX_REWRITES = 16
};

/* The program's handle is the pipeline with every rewriting fault that always strikes. */
struct sim_pipeline {
    struct sim_program program; /* first, for sim_release_program() */
    struct {
        struct sim_item *item;
        VkPipeline variant; /* with this fault too, if it strikes only at times */
    } rewrites[SIM_MAX_REWRITES];
    size_t rewrite_count;
    struct sim_buffer_use buffer_use;
    uint64_t dispatches; /* so far; only the queue's thread uses it */
    bool draws;
    bool group_by_group; /* its work groups have to be dispatched one at a time */
};

#endif
