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
    scalars[] = {VECTOR(1), VECTOR(1), VECTOR(2), ARRAY(1, 2), VECTOR(3), VECTOR(1), VECTOR(4),
                 {0}},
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

#define NARROW_TYPES(access, kind, ACCESS, place, PLACE, is_uniform)                               \
    TYPED(access, kind, ACCESS, i8, place, I8, PLACE##_8, is_uniform),                             \
    TYPED(access, kind, ACCESS, u8, place, U8, PLACE##_8, is_uniform),                             \
    TYPED(access, kind, ACCESS, i16, place, I16, PLACE##_16, is_uniform),                          \
    TYPED(access, kind, ACCESS, u16, place, U16, PLACE##_16, is_uniform),                          \
    TYPED(access, kind, ACCESS, f16, place, F16, PLACE##_16, is_uniform)

#define ALL_TYPES(access, kind, ACCESS, place, PLACE, is_uniform)                                  \
    NARROW_TYPES(access, kind, ACCESS, place, PLACE, is_uniform),                                  \
    TYPED(access, kind, ACCESS, u64, place, U64, INT64, is_uniform),                               \
    TYPED(access, kind, ACCESS, f64, place, F64, FLOAT64, is_uniform)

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

#define LAYOUTS(access, kind, ACCESS, shader, STD430_FEATURE, is_uniform)                          \
    STRUCTS(access ".std140", kind, std140_##shader, ACCESS, NONE, is_uniform, GV_STD140),         \
    STRUCTS(access ".std430", kind, std430_##shader, ACCESS, STD430_FEATURE, is_uniform,           \
            GV_STD430),                                                                            \
    STRUCTS(access ".scalar", kind, scalar_##shader, ACCESS, SCALAR_LAYOUT, is_uniform, GV_SCALAR)
/* clang-format on */

/* In the order of their accesses, each of which then gets one line of output. */
const struct gv_storage_test gv_record_tests[] = {
    ALL_TYPES("buffer-load", loads, LOAD, buffer, BUFFER, false),
    LAYOUTS("buffer-load", loads, LOAD, read, NONE, false),
    ALL_TYPES("buffer-gather", loads, GATHER, buffer, BUFFER, false),
    LAYOUTS("buffer-gather", loads, GATHER, read, NONE, false),
    ALL_TYPES("buffer-store", stores, STORE, buffer, BUFFER, false),
    LAYOUTS("buffer-store", stores, STORE, write, NONE, false),
    TYPED("buffer-scatter", neighbours, SCATTER, u8, neighbours, U8, BUFFER_8, false),
    TYPED("buffer-scatter", neighbours, SCATTER, u16, neighbours, U16, BUFFER_16, false),
    TYPED("buffer-scatter", neighbours, SCATTER, f16, neighbours, F16, BUFFER_16, false),
    LAYOUTS("buffer-scatter", stores, SCATTER, write, NONE, false),
    LAYOUTS("buffer-copy", stores, COPY, copy, NONE, false),
    ALL_TYPES("uniform-load", loads, LOAD, uniform, UNIFORM, true),
    LAYOUTS("uniform-load", loads, LOAD, uniform, UNIFORM_STANDARD_LAYOUT, true),
    ALL_TYPES("uniform-gather", loads, GATHER, uniform, UNIFORM, true),
    LAYOUTS("uniform-gather", loads, GATHER, uniform, UNIFORM_STANDARD_LAYOUT, true),
    NARROW_TYPES("push-load", pushes, LOAD, push, PUSH, false),
    STRUCTS("logical-load.std140", loads, logical, LOAD, SPIRV_1_4, false, GV_STD140),
    STRUCTS("logical-store.std140", stores, logical, STORE, SPIRV_1_4, false, GV_STD140),
};
static_assert(GV_COUNT_OF(gv_record_tests) == GV_RECORD_TEST_COUNT, "as in storage_test.h");
