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

/* The first dispatch leaves shared memory dirty. Its nonce is wrong, so its receipts do not count.
 */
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
        uint64_t address = range->buffer ? gv_buffer_address(range->buffer) + range->offset : 0;
        *argument++ = (uint32_t)address;
        *argument++ = (uint32_t)(address >> 32);
    }
    struct gv_dispatch addressed = *dispatch;
    addressed.push = push;
    gv_batch_dispatch(batch, &addressed);
}

static struct gv_expected_word expect_partner(const struct gv_storage_group *group, uint32_t plane,
                                              uint32_t lane)
{
    enum gv_number_type type = group->test->type;
    uint64_t value = gv_group_input(group, VALUES + plane, choices_of(group, lane).partner);
    return (struct gv_expected_word){gv_widen(type, value), UINT64_MAX};
}

/* The scratch plane is only a means. */
static struct gv_expected_word expect_through_scratch(const struct gv_storage_group *group,
                                                      uint32_t plane, uint32_t lane)
{
    return plane == 0 ? expect_partner(group, plane, lane) : (struct gv_expected_word){0};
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

static void describe(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                     char *text, size_t size)
{
    (void)group;
    gv_format(text, size, "result %" PRIu32 " of invocation %" PRIu32, plane, lane);
}

static void describe_partner(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                             char *text, size_t size)
{
    describe(group, plane, lane, text, size);
    gv_append(text, size, ", whose partner is %" PRIu32, choices_of(group, lane).partner);
}

static void describe_zeroed(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                            char *text, size_t size)
{
    (void)group;
    gv_format(text, size, "the bits that invocation %" PRIu32 " found in shared memory %s", lane,
              plane == 0 ? "at the start" : "once it was filled");
}

/* A kernel with that many planes of values and of results. */
#define KERNEL(values, results)                                                                    \
    .kernel.group_size = GROUP_SIZE, .kernel.input_planes = VALUES + (values),                     \
    .kernel.output_planes = (results), .kernel.work = (results)
#define SCRATCH_KERNEL                                                                             \
    .kernel.group_size = GROUP_SIZE, .kernel.input_planes = VALUES + 1, .kernel.output_planes = 2, \
    .kernel.work = 1, .kernel.has_scratch = true
#define ADDRESSED .kernel.record = push_addresses, .address_words = {3, 5, 0, 7}

/* clang-format off */
static const struct gv_storage_kind
    vectors = {expect_partner, describe_partner, KERNEL(VECTOR_COMPONENTS, VECTOR_COMPONENTS)},
    wide_vectors = {expect_partner, describe_partner, KERNEL(VECTOR_COMPONENTS, VECTOR_COMPONENTS),
                    .kernel.word_bytes = 8},
    shared_sums = {expect_running_sum, describe, KERNEL(1, 1)},
    buffer_sums = {expect_running_sum, describe, SCRATCH_KERNEL},
    lengths = {expect_length, describe, KERNEL(2, 4), .sees_chunk_size = true},
    zeroed = {expect_zeroed, describe_zeroed, KERNEL(1, 2), .kernel.record = dispatch_twice},
    variables = {expect_variable, describe, KERNEL(1, 2)},
    pointers = {expect_partner, describe_partner, KERNEL(1, 1)},
    comparisons = {expect_comparison, describe_partner, KERNEL(1, 3)},
    addresses = {expect_partner, describe_partner, KERNEL(1, 1), ADDRESSED},
    scratch_addresses = {expect_through_scratch, describe_partner, SCRATCH_KERNEL, ADDRESSED},
    addressed_vectors = {expect_vectors, describe_partner, KERNEL(1, 8), ADDRESSED},
    address_comparisons = {expect_comparison, describe_partner, KERNEL(1, 3), ADDRESSED};

/* clang-format on */

extern const struct gv_shader gv_shader_storage_shared_bool, gv_shader_storage_shared_u8,
    gv_shader_storage_shared_u16, gv_shader_storage_shared_u32, gv_shader_storage_shared_u64,
    gv_shader_storage_shared_f16, gv_shader_storage_shared_f32, gv_shader_storage_shared_f64,
    gv_shader_storage_shared_barriers, gv_shader_storage_barriers, gv_shader_storage_lengths,
    gv_shader_storage_zeroed_array, gv_shader_storage_zeroed_structs, gv_shader_storage_variables,
    gv_shader_storage_in_bounds_buffer, gv_shader_storage_in_bounds_shared,
    gv_shader_storage_pointers_buffer, gv_shader_storage_pointers_shared,
    gv_shader_storage_compare_buffer, gv_shader_storage_compare_shared, gv_shader_storage_addresses,
    gv_shader_storage_addresses_stored, gv_shader_storage_addresses_cast,
    gv_shader_storage_addresses_int64;

#define TEST(name, kind, shader, operation, TYPE, FEATURE, OTHER_FEATURE)                          \
    {                                                                                              \
        name, &(kind), &gv_shader_storage_##shader, operation, GV_##TYPE, .features = {            \
            GV_FEATURE_##FEATURE,                                                                  \
            GV_FEATURE_##OTHER_FEATURE                                                             \
        }                                                                                          \
    }

const struct gv_storage_test gv_group_tests[] = {
    TEST("shared.bool", vectors, shared_bool, 0, BOOL, NONE, NONE),
    TEST("shared.u8", vectors, shared_u8, 0, U8, INT8, NONE),
    TEST("shared.u16", vectors, shared_u16, 0, U16, INT16, NONE),
    TEST("shared.u32", vectors, shared_u32, 0, U32, NONE, NONE),
    TEST("shared.u64", wide_vectors, shared_u64, 0, U64, INT64, NONE),
    TEST("shared.f16", vectors, shared_f16, 0, F16, FLOAT16, NONE),
    TEST("shared.f32", vectors, shared_f32, 0, F32, NONE, NONE),
    TEST("shared.f64", wide_vectors, shared_f64, 0, F64, FLOAT64, NONE),

    TEST("barrier.shared", shared_sums, shared_barriers, 0, U32, NONE, NONE),
    TEST("barrier.buffer", buffer_sums, barriers, BUFFER_BARRIER, U32, NONE, NONE),
    TEST("barrier.group", buffer_sums, barriers, GROUP_BARRIER, U32, NONE, NONE),
    TEST("barrier.acquire-release", buffer_sums, barriers, ACQUIRE_RELEASE, U32, NONE, NONE),

    TEST("initial.shared-array", zeroed, zeroed_array, 0, U32, ZEROED_SHARED_MEMORY, NONE),
    TEST("initial.shared-structs", zeroed, zeroed_structs, 0, F32, ZEROED_SHARED_MEMORY, NONE),
    TEST("initial.private-zeros", variables, variables, 0, U32, NONE, NONE),
    TEST("initial.private-values", variables, variables, HAS_VALUES, U32, NONE, NONE),
    TEST("initial.function-zeros", variables, variables, IN_FUNCTION, U32, NONE, NONE),
    TEST("initial.function-values", variables, variables, IN_FUNCTION | HAS_VALUES, U32, NONE,
         NONE),

    TEST("pointer.array-length", lengths, lengths, 0, U32, NONE, NONE),
    TEST("pointer.buffer-in-bounds", pointers, in_bounds_buffer, 0, U32, NONE, NONE),
    TEST("pointer.buffer-select", pointers, pointers_buffer, POINTER_SELECT, U32,
         BUFFER_VARIABLE_POINTERS, NONE),
    TEST("pointer.buffer-branch", pointers, pointers_buffer, POINTER_BRANCH, U32,
         BUFFER_VARIABLE_POINTERS, NONE),
    TEST("pointer.buffer-compare", comparisons, compare_buffer, 0, U32, BUFFER_VARIABLE_POINTERS,
         SPIRV_1_4),
    TEST("pointer.shared-in-bounds", pointers, in_bounds_shared, 0, U32, NONE, NONE),
    TEST("pointer.shared-select", pointers, pointers_shared, POINTER_SELECT, U32, VARIABLE_POINTERS,
         NONE),
    TEST("pointer.shared-branch", pointers, pointers_shared, POINTER_BRANCH, U32, VARIABLE_POINTERS,
         NONE),
    TEST("pointer.shared-offset", pointers, pointers_shared, POINTER_OFFSET, U32, VARIABLE_POINTERS,
         NONE),
    TEST("pointer.shared-compare", comparisons, compare_shared, 0, U32, VARIABLE_POINTERS,
         SPIRV_1_4),

    TEST("address.from-words", addresses, addresses, ADDRESS_LOAD, U32, BUFFER_ADDRESSES, NONE),
    TEST("address.select", addresses, addresses, ADDRESS_SELECT, U32, BUFFER_ADDRESSES, NONE),
    TEST("address.stored", scratch_addresses, addresses_stored, 0, U32, BUFFER_ADDRESSES, NONE),
    TEST("address.cast", addresses, addresses_cast, 0, U32, BUFFER_ADDRESSES, NONE),
    TEST("address.atomic", scratch_addresses, addresses, ADDRESS_ATOMIC, U32, BUFFER_ADDRESSES,
         NONE),
    TEST("address.alignment", addressed_vectors, addresses, ADDRESS_VECTORS, U32, BUFFER_ADDRESSES,
         NONE),
    TEST("address.from-u64", addresses, addresses_int64, ADDRESS_LOAD, U32, BUFFER_ADDRESSES,
         INT64),
    TEST("address.arithmetic", addresses, addresses_int64, ADDRESS_ARITHMETIC, U32,
         BUFFER_ADDRESSES, INT64),
    TEST("address.compare", address_comparisons, addresses_int64, ADDRESS_COMPARE, U32,
         BUFFER_ADDRESSES, INT64),
};
static_assert(GV_COUNT_OF(gv_group_tests) == GV_GROUP_TEST_COUNT, "as in storage_test.h");
