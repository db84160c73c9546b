#include "harness/resources.h"

#include <stdlib.h>

struct gv_resource {
    struct gv_resource *next;
    void *object;
    void (*destroy)(void *object);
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

enum gv_status gv_own(struct gv_test_context *test, void *object, void (*destroy)(void *object))
{
    if (!gv_allocate(test, 0)) {
        destroy(object);
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    test->resources->object = object;
    test->resources->destroy = destroy;
    return GV_OK;
}

static void destroy_buffer(void *buffer)
{
    gv_buffer_destroy(buffer);
}

enum gv_status gv_allocate_exact_buffer(struct gv_test_context *test, enum gv_memory memory,
                                        uint64_t bytes, struct gv_buffer **buffer)
{
    return gv_allocate_buffer(test, memory, bytes, &bytes, buffer);
}

enum gv_status gv_allocate_buffer(struct gv_test_context *test, enum gv_memory memory,
                                  uint64_t min_bytes, uint64_t *bytes, struct gv_buffer **buffer)
{
    for (;;) {
        enum gv_status status = gv_buffer_create(test->gpu, memory, *bytes, buffer);
        if (status != GV_OUT_OF_MEMORY || *bytes / 2 < min_bytes) {
            return status == GV_OK ? gv_own(test, *buffer, destroy_buffer) : status;
        }
        *bytes /= 2;
    }
}

static void destroy_image(void *image)
{
    gv_image_destroy(image);
}

enum gv_status gv_allocate_image(struct gv_test_context *test, uint32_t min_height,
                                 struct gv_image_spec *spec, struct gv_image **image)
{
    for (;; spec->height /= 2) {
        enum gv_status status = gv_image_create(test->gpu, *spec, image);
        if (status != GV_OUT_OF_MEMORY || spec->height / 2 < min_height) {
            return status == GV_OK ? gv_own(test, *image, destroy_image) : status;
        }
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
        if (resource->destroy) {
            resource->destroy(resource->object);
        }
        free(resource);
    }
}
