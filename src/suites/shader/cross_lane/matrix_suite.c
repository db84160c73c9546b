/* shader.cooperative-matrix.<types>.<operation>[.shared]: which tests there are, and the shapes
 * that each runs. */
#include "harness/cases/operation.h"
#include "suites/shader/cross_lane/matrix_cases.h"

/* Each build of the shader has the first few. */
static const struct row {
    const char *name;
    enum gv_matrix_op op;
    bool is_in_shared_memory;
} rows[] = {
    {"multiply-add", GV_MATRIX_PRODUCT, false},
    {"multiply-add.shared", GV_MATRIX_PRODUCT, true},
    {"load-store", GV_MATRIX_COPY, false},
    {"load-store.shared", GV_MATRIX_COPY, true},
    {"elements", GV_MATRIX_ELEMENTS, false},
    {"accumulate", GV_MATRIX_ACCUMULATE, false},
    {"add", GV_MATRIX_ADD, false},
    {"sub", GV_MATRIX_SUB, false},
    {"div", GV_MATRIX_DIV, false},
    {"negate", GV_MATRIX_NEGATE, false},
    {"scale", GV_MATRIX_SCALE, false},
    {"fill", GV_MATRIX_FILL, false},
    {"mul", GV_MATRIX_MUL, false},
};
static const struct row conversion = {"convert", GV_MATRIX_CONVERT, false};

enum {
    PRODUCT_ROWS = 1,
    SHARED_ROWS = 5,
    NV_ROWS = 12,
    ALL_ROWS = 13,
};

/* X(name, form, a, b, c, result, saturates, rows, how many), as in sources.cmake. */
#define KHR(X, name, a, b, c, count) X(name, KHR, a, b, c, c, false, rows, count)
#define NV(X, name, a, c) X(nv_##name, NV, a, a, c, c, false, rows, NV_ROWS)
#define INTEGERS(X, name, a, b, i32_rows, u32_rows)                                                \
    KHR(X, name##_i32, a, b, I32, i32_rows)                                                        \
    KHR(X, name##_u32, a, b, U32, u32_rows)                                                        \
    X(name##_i32_sat, KHR, a, b, I32, I32, true, rows, PRODUCT_ROWS)                               \
    X(name##_u32_sat, KHR, a, b, U32, U32, true, rows, PRODUCT_ROWS)
#define FLOAT8(X, name, a, b, f32_rows)                                                            \
    KHR(X, name##_f16, a, b, F16, PRODUCT_ROWS) KHR(X, name##_f32, a, b, F32, f32_rows)
#define CONVERSIONS(X, name, a)                                                                    \
    X(name##_convert, KHR, a, a, F32, F32, false, &conversion, 1)                                  \
    X(nv_##name##_convert, NV, a, a, F32, F32, false, &conversion, 1)
#define COLUMNS(X)                                                                                 \
    KHR(X, f16_f16, F16, F16, F16, ALL_ROWS)                                                       \
    KHR(X, f16_f32, F16, F16, F32, ALL_ROWS)                                                       \
    KHR(X, f32_f32, F32, F32, F32, ALL_ROWS)                                                       \
    X(f16_f16_f32, KHR, F16, F16, F16, F32, false, rows, PRODUCT_ROWS)                             \
    X(f16_f32_f16, KHR, F16, F16, F32, F16, false, rows, PRODUCT_ROWS)                             \
    KHR(X, bf16_bf16, BF16, BF16, BF16, SHARED_ROWS)                                               \
    KHR(X, bf16_f32, BF16, BF16, F32, SHARED_ROWS)                                                 \
    FLOAT8(X, e4m3, E4M3, E4M3, SHARED_ROWS)                                                       \
    FLOAT8(X, e5m2, E5M2, E5M2, SHARED_ROWS)                                                       \
    FLOAT8(X, e4m3xe5m2, E4M3, E5M2, PRODUCT_ROWS)                                                 \
    FLOAT8(X, e5m2xe4m3, E5M2, E4M3, PRODUCT_ROWS)                                                 \
    INTEGERS(X, i8, I8, I8, ALL_ROWS, PRODUCT_ROWS)                                                \
    INTEGERS(X, u8, U8, U8, PRODUCT_ROWS, ALL_ROWS)                                                \
    INTEGERS(X, i8xu8, I8, U8, PRODUCT_ROWS, PRODUCT_ROWS)                                         \
    INTEGERS(X, u8xi8, U8, I8, PRODUCT_ROWS, PRODUCT_ROWS)                                         \
    NV(X, f16_f16, F16, F16)                                                                       \
    NV(X, f16_f32, F16, F32)                                                                       \
    NV(X, i8_i32, I8, I32)                                                                         \
    NV(X, u8_u32, U8, U32)                                                                         \
    CONVERSIONS(X, f16_f32, F16) CONVERSIONS(X, i32_f32, I32) CONVERSIONS(X, u32_f32, U32)

#define DECLARE(name, ...) extern const struct gv_shader gv_shader_cooperative_##name;
COLUMNS(DECLARE)

#define COLUMN(name, form_, a, b, c, result, saturates_, first_row, count)                         \
    {&gv_shader_cooperative_##name,                                                                \
     {.form = GV_FEATURE_##form_##_MATRIX,                                                         \
      .types = {GV_##a, GV_##b, GV_##c, GV_##result},                                              \
      .saturates = (saturates_)},                                                                  \
     (first_row),                                                                                  \
     (count)},

static const struct column {
    const struct gv_shader *shader;
    struct gv_matrix_shape shape; /* but for its size */
    const struct row *rows;
    uint32_t row_count;
} columns[] = {COLUMNS(COLUMN)};

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define PLUS_ROWS(name, form, a, b, c, result, saturates, first_row, count) +(count)

struct member {
    const struct column *column;
    const struct row *row;
};

static struct member member_of(uint32_t number)
{
    const struct column *column = columns;
    while (number >= column->row_count) {
        number -= column++->row_count;
    }
    return (struct member){column, &column->rows[number]};
}

/* Such as f16-f32, i8xu8-i32-sat or nv-f16-f16. */
static void append_types(char *text, size_t size, const struct gv_matrix_shape *shape)
{
    const char *names[GV_MATRIX_ROLE_COUNT];
    for (size_t role = 0; role < GV_MATRIX_ROLE_COUNT; role++) {
        names[role] = gv_number_formats[shape->types[role]].name;
    }
    bool factors_differ = shape->types[GV_MATRIX_A] != shape->types[GV_MATRIX_B];
    bool sums_differ = shape->types[GV_MATRIX_C] != shape->types[GV_MATRIX_RESULT];
    gv_append(text, size, "%s%s%s%s-%s%s%s%s", shape->form == GV_FEATURE_NV_MATRIX ? "nv-" : "",
              names[GV_MATRIX_A], factors_differ ? "x" : "",
              factors_differ ? names[GV_MATRIX_B] : "", names[GV_MATRIX_C], sums_differ ? "-" : "",
              sums_differ ? names[GV_MATRIX_RESULT] : "", shape->saturates ? "-sat" : "");
}

static void member_name(uint32_t number, char name[GV_NAME_SIZE])
{
    struct member member = member_of(number);
    gv_format(name, GV_NAME_SIZE, "shader.cooperative-matrix.");
    append_types(name, GV_NAME_SIZE, &member.column->shape);
    gv_append(name, GV_NAME_SIZE, ".%s", member.row->name);
}

static bool has_accumulator(const struct gv_matrix_shape *listed, enum gv_number_type type,
                            const struct gv_matrix_shape *like)
{
    return listed->form == like->form && listed->m == like->m && listed->n == like->n &&
           (listed->types[GV_MATRIX_C] == type || listed->types[GV_MATRIX_RESULT] == type);
}

/* The first of the device's shapes with such an accumulator, or their count. */
static uint32_t find_accumulator(const struct gv_capabilities *device, enum gv_number_type type,
                                 const struct gv_matrix_shape *like)
{
    uint32_t i = 0;
    while (i < device->matrix_shape_count &&
           !has_accumulator(&device->matrix_shapes[i], type, like)) {
        i++;
    }
    return i;
}

/* False if the device's shape `index` is not for this member. A conversion takes each size once,
 * if there are accumulators of both its types. */
static bool test_for(const struct gv_capabilities *device, struct member member, uint32_t index,
                     struct gv_matrix_test *test)
{
    const struct gv_matrix_shape *listed = &device->matrix_shapes[index];
    struct gv_matrix_shape shape = member.column->shape;
    bool converts = member.row->op == GV_MATRIX_CONVERT;
    shape.m = listed->m;
    shape.n = listed->n;
    shape.k = converts ? listed->n : listed->k;
    *test = (struct gv_matrix_test){member.row->op, member.row->is_in_shared_memory, shape};
    if (converts) {
        return find_accumulator(device, shape.types[GV_MATRIX_A], &shape) == index &&
               find_accumulator(device, shape.types[GV_MATRIX_C], &shape) <
                   device->matrix_shape_count;
    }
    return listed->form == shape.form && listed->saturates == shape.saturates &&
           memcmp(listed->types, shape.types, sizeof shape.types) == 0;
}

/* Goes through a member's shapes, each at every subgroup size. */
struct runs {
    const struct gv_capabilities *device;
    struct member member;
    uint32_t next;
    bool has_shape;
    struct gv_matrix_run run;
};

static bool next_run(struct runs *runs)
{
    struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES];
    uint32_t count = gv_subgroup_sizes(runs->device, sizes);
    while (runs->next < count * runs->device->matrix_shape_count) {
        uint32_t number = runs->next++;
        struct gv_matrix_test test;
        if (test_for(runs->device, runs->member, number / count, &test)) {
            runs->has_shape = true;
            if (gv_plan_matrix_run(runs->device, &test, runs->member.column->shader,
                                   &sizes[number % count], &runs->run)) {
                return true;
            }
        }
    }
    return false;
}

/* The shaders make the unusual floats from integers of their size, and with bf16 glslang declares
 * halves too. */
static bool has_matrices_of(const struct gv_capabilities *device, enum gv_number_type type,
                            char reason[GV_REASON_SIZE])
{
    if (type == GV_BF16) {
        return gv_has_feature(device, GV_FEATURE_BFLOAT16_MATRIX, reason) &&
               gv_has_type(device, GV_U16, reason) && gv_has_type(device, GV_F16, reason);
    }
    if (type == GV_E4M3 || type == GV_E5M2) {
        return gv_has_feature(device, GV_FEATURE_FLOAT8_MATRIX, reason) &&
               gv_has_type(device, GV_U8, reason);
    }
    return gv_has_type(device, type, reason);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t number,
                         char reason[GV_REASON_SIZE])
{
    struct runs runs = {.device = device, .member = member_of(number)};
    const struct column *column = runs.member.column;
    bool is_nv = column->shape.form == GV_FEATURE_NV_MATRIX;
    if (!gv_has_feature(device, column->shape.form, reason)) {
        gv_append(reason, GV_REASON_SIZE, " of VK_%s_cooperative_matrix", is_nv ? "NV" : "KHR");
        return false;
    }
    bool has_all = is_nv || gv_has_feature(device, GV_FEATURE_FULL_SUBGROUPS, reason);
    for (size_t role = 0; has_all && role < GV_MATRIX_ROLE_COUNT; role++) {
        has_all = has_matrices_of(device, column->shape.types[role], reason);
    }
    if (!has_all) {
        return false;
    }
    if (!next_run(&runs)) {
        gv_format(reason, GV_REASON_SIZE, "%s",
                  runs.has_shape ? "the device's matrices of these types are too large for the test"
                                 : "the device lists no matrices of these types");
        return false;
    }
    if (column->shader->bytes == 0) {
        gv_format(reason, GV_REASON_SIZE,
                  "this gpuvet was built with a glslang that is too old for the test");
    }
    return column->shader->bytes > 0;
}

static enum gv_status prepare(struct gv_test_context *context)
{
    struct runs runs = {.device = context->capabilities, .member = member_of(context->member)};
    while (next_run(&runs)) {
        GV_TRY(gv_precompile(context, runs.run.kernel.pipeline));
    }
    return GV_OK;
}

static enum gv_status run_test(struct gv_test_context *context)
{
    struct runs runs = {.device = context->capabilities, .member = member_of(context->member)};
    while (next_run(&runs)) {
        GV_TRY(gv_check_matrices(context, &runs.run));
    }
    return GV_OK;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    uint32_t shapes = GV_MIN(gv_gpu_capabilities(run->gpu)->matrix_shape_count, run->count);
    return gv_estimate_cases(run, 0.2 * shapes, 1.0 * shapes);
}

const struct gv_suite gv_suite_shader_cooperative_matrix = {
    .name = "shader.cooperative-matrix",
    .summary = "products, loads, stores and arithmetic in every listed shape",
    GV_CASE_TEST,
    .member_count = 0 COLUMNS(PLUS_ROWS),
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
