/* Tests that load and store a record, a struct whose offsets the host works out itself. A work
 * group's part of a plane is a slot that begins with one, so a lane is also the number of a word in
 * it. shaders/shader/memory/slots.glsl is the other side. */
#include "suites/shader/memory/storage_test.h"

#include <assert.h>
#include <inttypes.h>

/* The shader's operation is one of these, plus for layouts.comp the number of a struct. */
enum access {
    LOAD,    /* from slot 1 */
    GATHER,  /* from slot 0 or 1, as each invocation chooses */
    STORE,   /* each invocation to a slot of its own */
    SCATTER, /* the same, scalar by scalar; in scalars.comp, to neighbouring elements */
    COPY,    /* from the slot of GATHER to that of STORE */
    ACCESS_BITS = 3,
};

enum {
    GROUP_SIZE = 64,
    SOURCE_SLOTS = 2,
    MAX_PARTS = 32,
};

static enum access access_of(const struct gv_storage_test *test)
{
    return (enum access)(test->operation & ((1 << ACCESS_BITS) - 1));
}

/* A part is what travels in one word of a plane: a scalar, or half of a 64-bit one. */
static uint32_t count_parts(const struct gv_storage_test *test, const struct gv_offsets *offsets)
{
    return offsets->count * (gv_bits_of(test->type) == 64 ? 2 : 1);
}

static uint32_t offset_of_part(const struct gv_storage_group *group, uint32_t part)
{
    const uint32_t *offsets = group->offsets->of_scalar;
    return gv_bits_of(group->test->type) == 64 ? offsets[part / 2] + part % 2 * 4 : offsets[part];
}

static uint32_t part_mask(enum gv_number_type type)
{
    return UINT32_MAX >> (32 - GV_MIN(gv_bits_of(type), 32));
}

/* The part at `offset`, out of the word that holds it, as a shader converts it to 32 bits. */
static struct gv_expected_word loaded(enum gv_number_type type, uint64_t word, uint32_t offset)
{
    uint64_t bits = gv_widen(type, word >> offset % 4 * 8);
    if (type == GV_F16) {
        bits = gv_float_encode(&gv_float32, gv_float_decode(&gv_float16, bits));
    }
    return (struct gv_expected_word){bits, UINT32_MAX};
}

static uint32_t source_slot(const struct gv_storage_group *group, uint32_t invocation)
{
    return access_of(group->test) == LOAD
               ? 1
               : (uint32_t)gv_group_input(group, 0, invocation) % SOURCE_SLOTS;
}

/* The invocation's part of the record, as it is to store it. */
static uint64_t stored_part(const struct gv_storage_group *group, uint32_t invocation,
                            uint64_t part)
{
    return (gv_group_input(group, 1, invocation) ^ part * 0x01010101) &
           part_mask(group->test->type);
}

static uint32_t count_work(const struct gv_storage_test *test, const struct gv_offsets *offsets)
{
    return access_of(test) == COPY ? 1 : count_parts(test, offsets);
}

/* An invocation loads all parts, and reports the one that has its number. */
static struct gv_expected_word expect_load(const struct gv_storage_group *group, uint32_t plane,
                                           uint32_t lane)
{
    (void)plane;
    if (lane % MAX_PARTS >= count_parts(group->test, group->offsets)) {
        return (struct gv_expected_word){0};
    }
    uint32_t offset = offset_of_part(group, lane % MAX_PARTS);
    bool is_pushed = group->test->kind->record_start == GV_ARGUMENTS_OFFSET;
    uint64_t word = is_pushed ? group->chunk->arguments[(offset - GV_ARGUMENTS_OFFSET) / 4]
                              : gv_group_input(group, source_slot(group, lane), offset / 4);
    return loaded(group->test->type, word, offset);
}

static void describe_load(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                          char *text, size_t size)
{
    (void)plane;
    gv_format(text, size, "what invocation %" PRIu32 " loaded from byte %" PRIu32 " of the record",
              lane, offset_of_part(group, lane % MAX_PARTS));
}

/* Padding is left open. */
static struct gv_expected_word expect_store(const struct gv_storage_group *group, uint32_t plane,
                                            uint32_t lane)
{
    uint32_t invocation = plane;
    uint64_t mask = part_mask(group->test->type);
    uint32_t parts = count_parts(group->test, group->offsets);
    struct gv_expected_word word = {0};
    for (uint32_t part = 0; part < parts; part++) {
        uint32_t offset = offset_of_part(group, part);
        if (offset / 4 == lane) {
            uint64_t value = access_of(group->test) == COPY
                                 ? gv_group_input(group, source_slot(group, invocation), lane)
                                 : stored_part(group, invocation, part);
            word.value |= (value & mask) << offset % 4 * 8;
            word.mask |= mask << offset % 4 * 8;
        }
    }
    return word;
}

static void describe_store(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                           char *text, size_t size)
{
    (void)group;
    gv_format(text, size,
              "the word at byte %" PRIu32 " of the record that invocation %" PRIu32 " stored",
              4 * lane, plane);
}

static uint32_t count_elements(const struct gv_storage_test *test, const struct gv_offsets *offsets)
{
    (void)offsets;
    return 32 / gv_bits_of(test->type);
}

/* Plane 0 has a bit for each of an invocation's elements, which says whether it stores it. */
static struct gv_expected_word expect_neighbours(const struct gv_storage_group *group,
                                                 uint32_t plane, uint32_t lane)
{
    (void)plane;
    enum gv_number_type type = group->test->type;
    uint32_t per_word = 32 / gv_bits_of(type);
    struct gv_expected_word word = {0, UINT32_MAX};
    for (uint32_t i = 0; i < per_word; i++) {
        uint32_t turn = (lane * per_word + i) / GROUP_SIZE;
        uint32_t invocation = (lane * per_word + i) % GROUP_SIZE;
        if (gv_group_input(group, 0, invocation) >> turn & 1) {
            word.value |= stored_part(group, invocation, turn) << i * gv_bits_of(type);
        }
    }
    return word;
}

static void describe_neighbours(const struct gv_storage_group *group, uint32_t plane, uint32_t lane,
                                char *text, size_t size)
{
    (void)plane;
    uint32_t per_word = 32 / gv_bits_of(group->test->type);
    uint32_t first = lane * per_word % GROUP_SIZE;
    gv_format(text, size,
              "a word of zeros in which invocations %" PRIu32 " to %" PRIu32
              " each stored an element or left it",
              first, first + per_word - 1);
}

#define KERNEL(outputs)                                                                            \
    .kernel.group_size = GROUP_SIZE, .kernel.input_planes = SOURCE_SLOTS,                          \
    .kernel.output_planes = (outputs)

/* clang-format off */
static const struct gv_storage_kind
    loads = {expect_load, describe_load, KERNEL(1), .count_work = count_work},
    pushes = {expect_load, describe_load, KERNEL(1), .count_work = count_work,
              .record_start = GV_ARGUMENTS_OFFSET},
    stores = {expect_store, describe_store, KERNEL(GROUP_SIZE), .count_work = count_work},
    neighbours = {expect_neighbours, describe_neighbours, KERNEL(1), .kernel.has_scratch = true,
                  .count_work = count_elements};

/* The structs of scalars.comp and layouts.comp. */
#define VECTOR(lanes) {lanes, 0, 0, NULL}
#define ARRAY(lanes, elements) {lanes, 0, elements, NULL}
#define MATRIX(columns, rows, elements) {rows, columns, elements, NULL}
#define STRUCT(members, elements) {0, 0, elements, members}

static const struct gv_member
    scalars[] = {VECTOR(1), VECTOR(1), VECTOR(2), ARRAY(1, 2), VECTOR(3), VECTOR(1), VECTOR(4), {0}},
    vectors[] = {VECTOR(1), VECTOR(3), VECTOR(1), VECTOR(2), VECTOR(3), VECTOR(2), VECTOR(4), {0}},
    arrays[] = {ARRAY(1, 3), ARRAY(2, 2), ARRAY(3, 2), VECTOR(1), ARRAY(1, 2 * 2), {0}},
    one_word[] = {VECTOR(1), {0}},
    inner[] = {VECTOR(1), VECTOR(2), {0}},
    middle[] = {VECTOR(3), STRUCT(one_word, 0), STRUCT(inner, 2), {0}},
    nested[] = {VECTOR(1), STRUCT(one_word, 0), VECTOR(1), STRUCT(middle, 0), VECTOR(1), {0}},
    matrices[] = {VECTOR(1), MATRIX(2, 2, 2), MATRIX(2, 3, 0), MATRIX(3, 2, 0), {0}};

#define DECLARE(name) extern const struct gv_shader gv_shader_storage_##name##_buffer,             \
    gv_shader_storage_##name##_uniform
#define DECLARE_NARROW(name) DECLARE(name), gv_shader_storage_##name##_push
#define DECLARE_LAYOUT(name) extern const struct gv_shader gv_shader_storage_##name##_read,        \
    gv_shader_storage_##name##_write, gv_shader_storage_##name##_copy,                             \
    gv_shader_storage_##name##_uniform

DECLARE_NARROW(i8);
DECLARE_NARROW(u8);
DECLARE_NARROW(i16);
DECLARE_NARROW(u16);
DECLARE_NARROW(f16);
DECLARE(u64);
DECLARE(f64);
DECLARE_LAYOUT(std140);
DECLARE_LAYOUT(std430);
DECLARE_LAYOUT(scalar);
extern const struct gv_shader gv_shader_storage_u8_neighbours, gv_shader_storage_u16_neighbours,
    gv_shader_storage_f16_neighbours, gv_shader_storage_logical;

#define TYPED(access, kind, ACCESS, name, place, TYPE, FEATURE, is_uniform)                        \
    {access "." #name, &(kind), &gv_shader_storage_##name##_##place, ACCESS, GV_##TYPE,            \
     {GV_FEATURE_##FEATURE}, is_uniform, {scalars, (is_uniform) ? GV_STD140 : GV_STD430, false}}

#define TYPE_TESTS(name, TYPE, BUFFER_FEATURE, UNIFORM_FEATURE)                                    \
    TYPED("buffer-load", loads, LOAD, name, buffer, TYPE, BUFFER_FEATURE, false),                  \
    TYPED("buffer-gather", loads, GATHER, name, buffer, TYPE, BUFFER_FEATURE, false),              \
    TYPED("buffer-store", stores, STORE, name, buffer, TYPE, BUFFER_FEATURE, false),               \
    TYPED("uniform-load", loads, LOAD, name, uniform, TYPE, UNIFORM_FEATURE, true),                \
    TYPED("uniform-gather", loads, GATHER, name, uniform, TYPE, UNIFORM_FEATURE, true)

#define NARROW_TESTS(name, TYPE, bits)                                                             \
    TYPE_TESTS(name, TYPE, BUFFER_##bits, UNIFORM_##bits),                                         \
    TYPED("push-load", pushes, LOAD, name, push, TYPE, PUSH_##bits, false)

#define STRUCT_TEST(name, kind, shader, operation, FEATURE, is_uniform, ...)                       \
    {name, &(kind), &gv_shader_storage_##shader, operation, GV_F32, {GV_FEATURE_##FEATURE},        \
     is_uniform, {__VA_ARGS__}}

/* One access to each struct. */
#define STRUCTS(prefix, kind, shader, ACCESS, FEATURE, is_uniform, PACKING)                        \
    STRUCT_TEST(prefix "-vectors", kind, shader, ACCESS, FEATURE, is_uniform,                      \
                vectors, PACKING, false),                                                          \
    STRUCT_TEST(prefix "-arrays", kind, shader, 1 << ACCESS_BITS | (ACCESS), FEATURE, is_uniform,  \
                arrays, PACKING, false),                                                           \
    STRUCT_TEST(prefix "-nested", kind, shader, 2 << ACCESS_BITS | (ACCESS), FEATURE, is_uniform,  \
                nested, PACKING, false),                                                           \
    STRUCT_TEST(prefix "-column-major", kind, shader, 3 << ACCESS_BITS | (ACCESS), FEATURE,        \
                is_uniform, matrices, PACKING, false),                                             \
    STRUCT_TEST(prefix "-row-major", kind, shader, 4 << ACCESS_BITS | (ACCESS), FEATURE,           \
                is_uniform, matrices, PACKING, true)

#define LAYOUT_TESTS(name, PACKING, FEATURE, UNIFORM_FEATURE)                                      \
    STRUCTS("buffer-load." #name, loads, name##_read, LOAD, FEATURE, false, PACKING),              \
    STRUCTS("buffer-gather." #name, loads, name##_read, GATHER, FEATURE, false, PACKING),          \
    STRUCTS("buffer-store." #name, stores, name##_write, STORE, FEATURE, false, PACKING),          \
    STRUCTS("buffer-scatter." #name, stores, name##_write, SCATTER, FEATURE, false, PACKING),      \
    STRUCTS("buffer-copy." #name, stores, name##_copy, COPY, FEATURE, false, PACKING),             \
    STRUCTS("uniform-load." #name, loads, name##_uniform, LOAD, UNIFORM_FEATURE, true, PACKING),   \
    STRUCTS("uniform-gather." #name, loads, name##_uniform, GATHER, UNIFORM_FEATURE, true, PACKING)
/* clang-format on */

const struct gv_storage_test gv_record_tests[] = {
    NARROW_TESTS(i8, I8, 8),
    NARROW_TESTS(u8, U8, 8),
    NARROW_TESTS(i16, I16, 16),
    NARROW_TESTS(u16, U16, 16),
    NARROW_TESTS(f16, F16, 16),
    TYPED("buffer-scatter", neighbours, SCATTER, u8, neighbours, U8, BUFFER_8, false),
    TYPED("buffer-scatter", neighbours, SCATTER, u16, neighbours, U16, BUFFER_16, false),
    TYPED("buffer-scatter", neighbours, SCATTER, f16, neighbours, F16, BUFFER_16, false),
    TYPE_TESTS(u64, U64, INT64, INT64),
    TYPE_TESTS(f64, F64, FLOAT64, FLOAT64),
    LAYOUT_TESTS(std140, GV_STD140, NONE, NONE),
    LAYOUT_TESTS(std430, GV_STD430, NONE, UNIFORM_STANDARD_LAYOUT),
    LAYOUT_TESTS(scalar, GV_SCALAR, SCALAR_LAYOUT, SCALAR_LAYOUT),
    STRUCTS("logical-load.std140", loads, logical, LOAD, SPIRV_1_4, false, GV_STD140),
    STRUCTS("logical-store.std140", stores, logical, STORE, SPIRV_1_4, false, GV_STD140),
};
static_assert(GV_COUNT_OF(gv_record_tests) == GV_RECORD_TEST_COUNT, "as in storage_test.h");
