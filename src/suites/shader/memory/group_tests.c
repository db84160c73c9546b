/* Tests in which the invocations of a work group reach values by some path: most often that of a
 * partner. shaders/shader/memory/partners.glsl is the other side. */
#include "suites/shader/memory/storage_test.h"

#include <assert.h>
#include <inttypes.h>

enum {
    GROUP_SIZE = 128,
    CHOICES = 0, /* the planes of the inputs */
    VALUES = 1,
    VECTOR_COMPONENTS = 1 + 2 + 3 + 4,
    PUSH_WORDS = GV_ARGUMENTS_OFFSET / 4 + GV_CHUNK_ARGUMENTS,
};

/* The operations of the shaders with these names. */
enum barriers {
    SHARED_BARRIER,
    BUFFER_BARRIER,
    GROUP_BARRIER,
    ACQUIRE_RELEASE,
};

enum variables {
    IN_FUNCTION = 1,
    HAS_VALUES = 2,
};

enum pointers {
    POINTER_SELECT,
    POINTER_BRANCH,
    POINTER_OFFSET,
};

enum addresses {
    ADDRESS_LOAD,
    ADDRESS_SELECT,
    ADDRESS_STORED,
    ADDRESS_ATOMIC,
    ADDRESS_VECTORS,
    ADDRESS_ARITHMETIC,
    ADDRESS_COMPARE,
};

struct choices {
    uint32_t partner;
    uint32_t first; /* these two are below 4, and so often equal */
    uint32_t second;
};

static struct choices choices_of(const struct gv_storage_group *group, uint32_t lane)
{
    uint32_t word = (uint32_t)gv_group_input(group, CHOICES, lane);
    return (struct choices){word % GROUP_SIZE, word % 4, word / 4 % 4};
}

static struct gv_expected_word word(uint64_t value)
{
    return (struct gv_expected_word){value, UINT32_MAX};
}

/* The first dispatch leaves shared memory dirty. Its nonce is wrong, so its receipts do not count. */
static void dispatch_twice(const void *user, struct gv_batch *batch, struct gv_dispatch *dispatch)
{
    (void)user;
    uint32_t push[PUSH_WORDS];
    memcpy(push, dispatch->push, sizeof push);
    push[0]++;
    struct gv_dispatch earlier = *dispatch;
    earlier.push = push;
    gv_batch_dispatch(batch, &earlier);
    gv_batch_barrier(batch);
    gv_batch_dispatch(batch, dispatch);
}

/* The arguments become the addresses of the inputs, the outputs and the scratch plane. */
static void push_addresses(const void *user, struct gv_batch *batch, struct gv_dispatch *dispatch)
{
    (void)user;
    static const uint32_t bindings[] = {0, 1, 3};
    uint32_t push[PUSH_WORDS];
    memcpy(push, dispatch->push, sizeof push);
    uint32_t *argument = &push[GV_ARGUMENTS_OFFSET / 4];
    for (size_t i = 0; i < GV_COUNT_OF(bindings); i++) {
        const struct gv_range *range = &dispatch->bindings[bindings[i]];
        uint64_t address = gv_buffer_address(range->buffer) + range->offset;
        *argument++ = (uint32_t)address;
        *argument++ = (uint32_t)(address >> 32);
    }
    struct gv_dispatch addressed = *dispatch;
    addressed.push = push;
    gv_batch_dispatch(batch, &addressed);
}

static void shape(const struct gv_storage_test *test, const struct gv_offsets *offsets,
                  struct gv_case_kernel *kernel);

static struct gv_expected_word expect_partner(const struct gv_storage_group *group, uint32_t plane,
                                              uint32_t lane)
{
    enum gv_number_type type = group->test->type;
    uint64_t value = gv_group_input(group, VALUES + plane, choices_of(group, lane).partner);
    return (struct gv_expected_word){gv_widen(type, value), UINT64_MAX};
}

static struct gv_expected_word expect_running_sum(const struct gv_storage_group *group,
                                                  uint32_t plane, uint32_t lane)
{
    (void)plane;
    uint64_t sum = 0;
    for (uint32_t i = 0; i <= lane; i++) {
        sum += gv_group_input(group, VALUES, i);
    }
    return word(sum);
}

static struct gv_expected_word expect_length(const struct gv_storage_group *group, uint32_t plane,
                                             uint32_t lane)
{
    (void)lane;
    static const struct {
        uint32_t offset;
        uint32_t stride;
    } arrays[] = {{0, 4}, {8, 12}, {16, 16}, {260, 100}};
    uint32_t bytes = group->chunk->count * group->kernel->input_planes * group->kernel->word_bytes;
    return word((bytes - arrays[plane].offset) / arrays[plane].stride);
}

static struct gv_expected_word expect_zeroed(const struct gv_storage_group *group, uint32_t plane,
                                             uint32_t lane)
{
    return word(plane == 0 ? 0 : expect_partner(group, 0, lane).value | 1);
}

static struct gv_expected_word expect_variable(const struct gv_storage_group *group, uint32_t plane,
                                               uint32_t lane)
{
    uint32_t operation = group->test->operation;
    struct choices choices = choices_of(group, lane);
    uint64_t returned = plane == 0 ? choices.second : choices.first;
    uint64_t initial = operation & HAS_VALUES ? (returned + 1) * 0x9e3779b9 : 0;
    uint64_t additions =
        (uint64_t)(choices.first == choices.second) + (plane == 1 && !(operation & IN_FUNCTION));
    return word(initial + additions * gv_group_input(group, VALUES, lane));
}

static struct gv_expected_word expect_comparison(const struct gv_storage_group *group,
                                                 uint32_t plane, uint32_t lane)
{
    struct choices choices = choices_of(group, lane);
    const uint32_t results[] = {choices.first == choices.second, choices.first != choices.second,
                                choices.partner - lane};
    return word(results[plane]);
}

/* Four values from any word on, and then four from a multiple of 16 bytes. */
static struct gv_expected_word expect_vectors(const struct gv_storage_group *group, uint32_t plane,
                                              uint32_t lane)
{
    uint32_t partner = choices_of(group, lane).partner;
    uint32_t first = plane < 4 ? partner / 2 : partner / 4 * 4;
    return word(gv_group_input(group, VALUES, first + plane % 4));
}
