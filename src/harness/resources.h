/* Buffers, memory and other objects that belong to a test, and are released when it ends. */
#ifndef GV_HARNESS_RESOURCES_H
#define GV_HARNESS_RESOURCES_H

#include "harness/test_context.h"
#include "vk/image.h"

/* Zeroed. NULL when out of memory. */
void *gv_allocate(struct gv_test_context *test, size_t bytes);

enum gv_status gv_allocate_exact_buffer(struct gv_test_context *test, enum gv_memory memory,
                                        uint64_t bytes, struct gv_buffer **buffer);

/* A test's buffers must fit into what the region has left, so this halves `*bytes` while the
 * allocation is refused, down to `min_bytes`. */
enum gv_status gv_allocate_buffer(struct gv_test_context *test, enum gv_memory memory,
                                  uint64_t min_bytes, uint64_t *bytes, struct gv_buffer **buffer);

/* The same for an image, whose height it halves. */
enum gv_status gv_allocate_image(struct gv_test_context *test, uint32_t min_height,
                                 struct gv_image_spec *spec, struct gv_image **image);

/* Has `destroy` called with the object when the test ends; at once, if this fails. */
enum gv_status gv_own(struct gv_test_context *test, void *object, void (*destroy)(void *object));

/* `bytes` for a card with memory of its own, and less for a device that shares the host's. */
uint64_t gv_scale_to_device(const struct gv_test_context *test, uint64_t bytes);

void gv_release_resources(struct gv_test_context *test);

#endif
