/* One dispatch of one shader, with its data and the one result that is checked. It holds all that
 * is needed to run it, and nothing of the test that it came from but words for people. */
#ifndef GV_REPRODUCER_REPRODUCER_H
#define GV_REPRODUCER_REPRODUCER_H

#include "base/allowed.h"
#include "spirv/builder.h"
#include "vk/image.h"

enum {
    GV_RECEIPT_BINDING = 2,
    GV_SAVED_NONCE = 0x1000,
    GV_MAX_PUSH_WORDS = 32,
    GV_MAX_GIVEN = 64,
};

struct gv_saved_buffer {
    uint32_t count;  /* of words; 0 if nothing is bound */
    uint32_t *words; /* owned; NULL if each is `fill` */
    uint32_t fill;
    bool is_on_device;     /* in the device's own memory while the shader runs */
    uint32_t address_word; /* where the push constants hold its address; 0 if they do not */
};

/* The value at a byte offset of a buffer. If nothing is allowed, it is the given words that are
 * wrong, as a whole. */
struct gv_expectation {
    bool exists; /* if not, the shader need only compile, run, and leave receipts other than 0 */
    uint32_t binding;
    uint32_t offset;
    enum gv_number_type type;
    struct gv_allowed allowed;
    uint64_t ignored_bits;
};

/* Outputs that a driver may choose, as they were when the expectation was worked out. */
struct gv_given_words {
    uint32_t binding;
    uint32_t first;
    struct gv_words words; /* owned */
};

/* It starts as zeros. */
struct gv_reproducer {
    char test[GV_NAME_SIZE];
    char subject[GV_REASON_SIZE]; /* what is computed, on which inputs */

    struct gv_words shader; /* owned */
    struct gv_layout layout;
    struct gv_constants constants;
    bool full_subgroups;
    uint32_t subgroup_size;
    bool needs[GV_FEATURE_COUNT];

    uint32_t groups[3]; /* zeros if the shader is only compiled */
    uint32_t push[GV_MAX_PUSH_WORDS];
    struct gv_saved_buffer buffers[GV_BUFFER_BINDINGS];
    struct gv_image_spec image;    /* at each other binding; its width is 0 if there is none */
    struct gv_saved_buffer texels; /* as gv_batch_upload() takes them */
    uint32_t receipt;              /* what each word of GV_RECEIPT_BINDING must become */
    struct gv_expectation expectation;
    struct gv_given_words given[GV_MAX_GIVEN];
    uint32_t given_count;
};

void gv_reproducer_finish(struct gv_reproducer *reproducer);

/* Takes a copy of the shader, in place of any that it has. False when out of memory. */
bool gv_set_pipeline(struct gv_reproducer *reproducer, const struct gv_pipeline_spec *spec);

/* It points into the reproducer, and to `shader`, which this fills. */
struct gv_pipeline_spec gv_pipeline_of(const struct gv_reproducer *reproducer,
                                       struct gv_shader *shader);

static inline bool gv_is_dispatched(const struct gv_reproducer *reproducer)
{
    return reproducer->groups[0] > 0;
}

static inline uint32_t gv_saved_word(const struct gv_saved_buffer *buffer, size_t index)
{
    return buffer->words ? buffer->words[index] : buffer->fill;
}

static inline uint32_t gv_expected_bytes(const struct gv_expectation *expectation)
{
    return (gv_bits_of(expectation->type) + 7) / 8;
}

static inline bool gv_allows_some_value(const struct gv_expectation *expectation)
{
    return expectation->allowed.count > 0 || expectation->allowed.nan;
}

/* Of the value that is checked, in the contents of its buffer. */
uint64_t gv_checked_bits(const struct gv_expectation *expectation, const void *buffer);

/* Appends what is allowed, in words. */
void gv_append_expected(char *text, size_t size, const struct gv_expectation *expectation);

#endif
