/* The rows of shader.storage.*. Inputs and arguments are random, and each word of a work group's
 * outputs is a function of that group's. */
#ifndef GV_SUITES_SHADER_MEMORY_STORAGE_TEST_H
#define GV_SUITES_SHADER_MEMORY_STORAGE_TEST_H

#include "harness/cases/chunk.h"
#include "suites/shader/memory/layout_rules.h"

enum {
    GV_RECORD_TEST_COUNT = 158,
    GV_GROUP_TEST_COUNT = 37,
    /* Among the push constants, as in shaders/include/cases.glsl. */
    GV_ARGUMENTS_OFFSET = 12,
};

struct gv_storage_test;

/* One work group of a chunk. */
struct gv_storage_group {
    const struct gv_storage_test *test;
    const struct gv_case_kernel *kernel;
    const struct gv_offsets *offsets; /* of the test's record, if it has one */
    const struct gv_chunk *chunk;
    uint32_t first; /* its first case */
};

struct gv_expected_word {
    uint64_t value;
    uint64_t mask; /* of the bits that are defined */
};

/* What the tests of one kind have in common. */
struct gv_storage_kind {
    struct gv_expected_word (*expect)(const struct gv_storage_group *group, uint32_t plane,
                                      uint32_t lane);
    /* Says what that word is. */
    void (*describe)(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                     char *text, size_t size);
    /* The group size, planes and work, and whatever else differs from the usual. */
    struct gv_case_kernel kernel;
    /* Optional, where the kernel's work depends on the test. */
    uint32_t (*count_work)(const struct gv_storage_test *test, const struct gv_offsets *offsets);
    uint32_t record_start;                      /* the offset of the test's record in its block */
    uint32_t address_words[GV_BUFFER_BINDINGS]; /* as in struct gv_cases */
    bool sees_chunk_size;                       /* so a group gives another result alone */
};

struct gv_storage_test {
    const char *name; /* after "shader.storage." */
    const struct gv_storage_kind *kind;
    const struct gv_shader *shader;
    uint32_t operation;
    enum gv_number_type type; /* with a float, every input is a normal number in any size */
    enum gv_feature features[2];
    bool is_uniform; /* its inputs are a uniform buffer too */
    struct gv_record_type record;
};

/* Structs and scalars in buffers and push constants. */
extern const struct gv_storage_test gv_record_tests[];
/* Shared memory, barriers, initializers, pointers and addresses. */
extern const struct gv_storage_test gv_group_tests[];

static inline uint64_t gv_group_input(const struct gv_storage_group *group, uint32_t plane,
                                      uint32_t lane)
{
    return gv_load_word(group->chunk->inputs, group->kernel->word_bytes,
                        (size_t)plane * group->chunk->count + group->first + lane);
}

#endif
