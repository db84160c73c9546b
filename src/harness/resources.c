#include "harness/resources.h"

#include <stdlib.h>

struct gv_resource {
    struct gv_resource *next;
    struct gv_buffer *buffer;
    max_align_t memory[];
};

void *gv_allocate(struct gv_test_context *test, size_t bytes)
{
    struct gv_resource *resource = calloc(1, sizeof *resource + bytes);
    if (!resource) {
        return NULL;
    }
    resource->next = test->resources;
    test->resources = resource;
    return resource->memory;
}

enum gv_status gv_allocate_buffer(struct gv_test_context *test, enum gv_memory memory,
                                  uint64_t min_bytes, uint64_t *bytes, struct gv_buffer **buffer)
{
    if (!gv_allocate(test, 0)) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    for (;;) {
        enum gv_status status = gv_buffer_create(test->gpu, memory, *bytes, buffer);
        if (status != GV_OUT_OF_MEMORY || *bytes / 2 < min_bytes) {
            test->resources->buffer = *buffer;
            return status;
        }
        *bytes /= 2;
    }
}

uint64_t gv_scale_to_device(const struct gv_test_context *test, uint64_t bytes)
{
    gpuvet_device_type type = test->capabilities->type;
    return type == GPUVET_DEVICE_SOFTWARE || type == GPUVET_DEVICE_INTEGRATED ? bytes / 4 : bytes;
}

void gv_release_resources(struct gv_test_context *test)
{
    while (test->resources) {
        struct gv_resource *resource = test->resources;
        test->resources = resource->next;
        gv_buffer_destroy(resource->buffer);
        free(resource);
    }
}
