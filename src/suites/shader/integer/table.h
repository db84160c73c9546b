/* A family as a table. A row is an operation, and stands for a test in each of its types and
 * widths. shaders/shader/integer/table.glsl is the frame of most of their shaders. */
#ifndef GV_SUITES_SHADER_INTEGER_TABLE_H
#define GV_SUITES_SHADER_INTEGER_TABLE_H

#include "harness/cases/operation.h"

/* Sets of types and of widths. */
#define GV_ONLY(type_or_lanes) (UINT32_C(1) << (type_or_lanes))
#define GV_SIGNED_TYPES (GV_ONLY(GV_I8) | GV_ONLY(GV_I16) | GV_ONLY(GV_I32) | GV_ONLY(GV_I64))
#define GV_UNSIGNED_TYPES (GV_ONLY(GV_U8) | GV_ONLY(GV_U16) | GV_ONLY(GV_U32) | GV_ONLY(GV_U64))
#define GV_INTEGER_TYPES (GV_SIGNED_TYPES | GV_UNSIGNED_TYPES)
#define GV_WORD_TYPES (GV_ONLY(GV_I32) | GV_ONLY(GV_U32))
#define GV_FLOAT_TYPES (GV_ONLY(GV_F16) | GV_ONLY(GV_F32) | GV_ONLY(GV_F64))
#define GV_VECTOR_WIDTHS (GV_ONLY(2) | GV_ONLY(3) | GV_ONLY(4))
/* Where lanes are computed in pairs, three are a pair and an odd one. */
#define GV_USUAL_WIDTHS (GV_ONLY(1) | GV_ONLY(3) | GV_ONLY(4))

/* The numbers of operations, as in shaders/shader/integer/codes.glsl. */
#define GV_CODE(operation, lanes) (4 * (uint32_t)(operation) + (lanes)-1)
#define GV_PAIR(from, to) (32 * (uint32_t)(from) + (uint32_t)(to))

/* What gpuvet_add_integer_shaders() builds, as name_shaders[type]. */
#define GV_INTEGER_SHADERS(name)                                                                   \
    extern const struct gv_shader gv_shader_##name##_i8, gv_shader_##name##_u8,                    \
        gv_shader_##name##_i16, gv_shader_##name##_u16, gv_shader_##name##_i32,                    \
        gv_shader_##name##_u32, gv_shader_##name##_i64, gv_shader_##name##_u64;                    \
    static const struct gv_shader *const name##_shaders[GV_NUMBER_TYPE_COUNT] = {                  \
        [GV_I8] = &gv_shader_##name##_i8,   [GV_U8] = &gv_shader_##name##_u8,                      \
        [GV_I16] = &gv_shader_##name##_i16, [GV_U16] = &gv_shader_##name##_u16,                    \
        [GV_I32] = &gv_shader_##name##_i32, [GV_U32] = &gv_shader_##name##_u32,                    \
        [GV_I64] = &gv_shader_##name##_i64, [GV_U64] = &gv_shader_##name##_u64}

struct gv_table_test {
    const struct gv_table_row *row;
    enum gv_number_type type;
    uint32_t lanes;
    uint64_t seed; /* of the pass: the same for all tests, so that they can share a pipeline */
};

/* Its tests are named FAMILY.TYPE.NAME.wLANES. */
struct gv_table_row {
    const char *name;
    uint32_t types;  /* 0 for one test, whose name has no type */
    uint32_t widths; /* 0 for one lane, and a name without a width */
    /* Sets the instruction, the shader, the code and the two functions. The rest has defaults. */
    void (*define)(const struct gv_table_test *test, struct gv_operation *operation);
    uint32_t variant; /* for those functions, like the next */
    const void *details;
};

struct gv_table {
    const char *family;
    const struct gv_table_row *rows;
    size_t row_count;
};

/* Past the last member, the test has no row. */
struct gv_table_test gv_table_test(const struct gv_table *table, uint32_t member);

/* Its `row` is the test's. */
struct gv_operation gv_table_operation(const struct gv_table_test *test);

static inline const struct gv_table_row *gv_row_of(const struct gv_operation *operation)
{
    return operation->row;
}

static inline struct gv_value_type gv_vector_of(enum gv_number_type type, uint32_t lanes)
{
    return (struct gv_value_type){.number = type, .lanes = (uint8_t)lanes};
}

/* For GV_TABLE_FAMILY(). A test needs the features that its shader declares. */
void gv_table_name(const struct gv_table *table, uint32_t member, char name[GV_NAME_SIZE]);
bool gv_table_supports(const struct gv_table *table, const struct gv_capabilities *device,
                       uint32_t member, char reason[GV_REASON_SIZE]);
double gv_table_estimate(const struct gv_suite_run *run, double bytes_per_second);
enum gv_status gv_table_prepare(struct gv_test_context *test);
enum gv_status gv_table_run(struct gv_test_context *test);

/* Defines gv_suite_shader_ID from `rows`. A unit test holds `count` to the tests that they make. */
#define GV_TABLE_FAMILY(id, count, text)                                                           \
    static const struct gv_table table = {"shader." #id, rows, GV_COUNT_OF(rows)};                 \
    static void member_name(uint32_t member, char name[GV_NAME_SIZE])                              \
    {                                                                                              \
        gv_table_name(&table, member, name);                                                       \
    }                                                                                              \
    static bool is_supported(const struct gv_capabilities *device, uint32_t member,                \
                             char reason[GV_REASON_SIZE])                                          \
    {                                                                                              \
        return gv_table_supports(&table, device, member, reason);                                  \
    }                                                                                              \
    const struct gv_suite gv_suite_shader_##id = {                                                 \
        .name = "shader." #id,                                                                     \
        .summary = (text),                                                                         \
        GV_CASE_TEST,                                                                              \
        .member_count = (count),                                                                   \
        .member_name = member_name,                                                                \
        .is_supported = is_supported,                                                              \
        .estimate = gv_table_estimate,                                                             \
        .prepare = gv_table_prepare,                                                               \
        .run = gv_table_run,                                                                       \
        .data = &table,                                                                            \
    }

#endif
