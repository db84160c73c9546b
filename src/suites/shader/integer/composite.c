/* shader.composite.<type>.<operation>[.w<lanes>]: instructions that move components, and those on
 * booleans. */
#include "base/random.h"
#include "suites/shader/integer/operands.h"
#include "suites/shader/integer/table.h"

extern const struct gv_shader gv_shader_composite_u8, gv_shader_composite_u16,
    gv_shader_composite_u32, gv_shader_composite_u64, gv_shader_composite_f16,
    gv_shader_composite_f32, gv_shader_composite_f64, gv_shader_composite_bool,
    gv_shader_composite_whole_selection, gv_shader_composite_logical_copy;

static const struct gv_shader *const shaders[GV_NUMBER_TYPE_COUNT] = {
    [GV_U8] = &gv_shader_composite_u8,   [GV_U16] = &gv_shader_composite_u16,
    [GV_U32] = &gv_shader_composite_u32, [GV_U64] = &gv_shader_composite_u64,
    [GV_F16] = &gv_shader_composite_f16, [GV_F32] = &gv_shader_composite_f32,
    [GV_F64] = &gv_shader_composite_f64, [GV_BOOL] = &gv_shader_composite_bool,
};

/* A row's variant, as in shaders/shader/integer/composite.comp. */
enum kind {
    SHUFFLE,
    EXTRACT_DYNAMIC,
    INSERT_DYNAMIC,
    EXTRACT_ONE,
    INSERT_ONE,
    CONSTRUCT,
    COPY,
    SELECT,
    FILL_UNDEFINED,
    ARRAY,
    STRUCT,
    ARRAY_LOAD,
    ARRAY_STORE,
    NULL_ARRAY,
    TABLE,
    SELECT_VECTOR,
    SELECT_STRUCT,
    COPY_LOGICAL,
    LOGICAL_AND,
    LOGICAL_OR,
    LOGICAL_NOT,
    LOGICAL_EQ,
    LOGICAL_NE,
    ANY,
    ALL,
};

/* A row's details. A value's type is a character: a digit for so many lanes of the test's type, v
 * for the test's width of them, c for as many conditions, and i for an index. */
struct form {
    const char *instruction;
    const char *operands;
    const char *results;
    uint32_t indices; /* how many values an index has, if not the test's width */
    /* For a fixed move: where each component of the result is among those of all operands. */
    uint8_t sources[4];
    uint32_t literal; /* if the instruction has one, and it is no shuffle */
};

/* A case's components, one operand after another. An index is the last. */
struct components {
    uint64_t x[GV_MAX_COMPONENTS];
    uint32_t count;
};

static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    const struct form *form = gv_row_of(operation)->details;
    const struct gv_value_type *types = operation->instruction.operands;
    uint32_t indices = GV_OR_DEFAULT(form->indices, types[0].lanes);
    uint32_t truths = index;
    for (size_t i = 0; form->operands[i]; i++) {
        for (uint32_t lane = 0; lane < types[i].lanes; lane++) {
            uint64_t *value = &values->operands[i][lane];
            if (form->operands[i] == 'i') {
                *value = (uint64_t)gv_random32(random) * indices >> 32;
            } else if (types[i].number == GV_BOOL) {
                *value = truths & 1;
                truths >>= 1;
            } else {
                *value = gv_movable_number(types[i].number, random);
            }
        }
    }
}

static uint32_t count_true(const struct components *all)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        count += all->x[i] != 0;
    }
    return count;
}

/* Component `i` of the results, where the first operand has `lanes`. */
static uint64_t component(const struct gv_table_row *row, const struct components *all,
                          uint32_t lanes, uint32_t i)
{
    const uint64_t *x = all->x;
    uint64_t index = x[all->count - 1];
    switch (row->variant) {
    case EXTRACT_DYNAMIC:
    case ARRAY_LOAD:
        return x[index];
    case INSERT_DYNAMIC:
    case ARRAY_STORE:
        return x[i == index ? all->count - 2 : i];
    case NULL_ARRAY:
        return i == index ? x[0] : 0;
    case TABLE:
        return UINT64_C(0x9e3779b97f4a7c15) * (index + 1);
    case SELECT:
        return x[(x[i] ? lanes : 2 * lanes) + i];
    case SELECT_VECTOR:
    case SELECT_STRUCT:
        return x[(x[0] ? 1 : 5) + i];
    case LOGICAL_AND:
        return x[i] && x[lanes + i];
    case LOGICAL_OR:
        return x[i] || x[lanes + i];
    case LOGICAL_NOT:
        return !x[i];
    case LOGICAL_EQ:
        return x[i] == x[lanes + i];
    case LOGICAL_NE:
        return x[i] != x[lanes + i];
    case ANY:
        return count_true(all) > 0;
    case ALL:
        return count_true(all) == lanes;
    default:
        return x[((const struct form *)row->details)->sources[i]];
    }
}

static void expect(const struct gv_operation *operation, const struct gv_values *values,
                   struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    const struct gv_instruction *instruction = &operation->instruction;
    struct components all = {.x = {values->operands[0][0]}, .count = 1};
    for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
        for (uint32_t lane = i == 0; lane < instruction->operands[i].lanes; lane++) {
            all.x[all.count++] = values->operands[i][lane];
        }
    }
    uint32_t done = 0;
    for (size_t i = 0; i < GV_MAX_RESULTS; i++) {
        struct gv_value_type type = instruction->results[i];
        for (uint32_t lane = 0; lane < type.lanes; lane++) {
            uint64_t bits =
                component(gv_row_of(operation), &all, instruction->operands[0].lanes, done++);
            gv_allow(&expected[i][lane].allowed, gv_widen(type.number, bits));
        }
    }
}

static void read_types(const struct gv_table_test *test, const char *text,
                       struct gv_value_type *types)
{
    for (; *text; text++, types++) {
        if (*text == 'i') {
            *types = gv_vector_of(GV_U32, 1);
        } else if (*text == 'c' || *text == 'v') {
            *types = gv_vector_of(*text == 'c' ? GV_BOOL : test->type, test->lanes);
        } else {
            *types = gv_vector_of(test->type, (uint32_t)(*text - '0'));
        }
    }
}

static const struct gv_shader *shader_for(const struct gv_table_test *test)
{
    switch (test->row->variant) {
    case SELECT_VECTOR:
    case SELECT_STRUCT:
        return &gv_shader_composite_whole_selection;
    case COPY_LOGICAL:
        return &gv_shader_composite_logical_copy;
    default:
        return shaders[test->type];
    }
}

static void define(const struct gv_table_test *test, struct gv_operation *operation)
{
    const struct form *form = test->row->details;
    uint32_t kind = test->row->variant;
    struct gv_instruction *instruction = &operation->instruction;
    instruction->name = form->instruction;
    read_types(test, form->operands, instruction->operands);
    read_types(test, form->results, instruction->results);
    if (kind == SHUFFLE) {
        for (uint32_t lane = 0; lane < test->lanes; lane++) {
            instruction->literals[instruction->literal_count++] = form->sources[lane];
        }
    } else if (form->literal) {
        instruction->literals[instruction->literal_count++] = form->literal;
    }
    operation->pipeline.shader = shader_for(test);
    operation->code = GV_CODE(kind, test->lanes);
    /* Twelve booleans have 4,096 combinations. */
    operation->cases = test->type == GV_BOOL ? 4096 : 1024;
    operation->generate = generate;
    operation->expect = expect;
}

#define ROW(name, types, widths, kind, ...)                                                        \
    {                                                                                              \
        name, types, widths, define, kind, &(const struct form)                                    \
        {                                                                                          \
            .instruction = __VA_ARGS__                                                             \
        }                                                                                          \
    }
#define MOVE(name, widths, ...)                                                                    \
    ROW(name, GV_UNSIGNED_TYPES | GV_FLOAT_TYPES | GV_ONLY(GV_BOOL), widths, __VA_ARGS__)
#define LOGIC(name, widths, ...) ROW(name, GV_ONLY(GV_BOOL), widths, __VA_ARGS__)

static const struct gv_table_row rows[] = {
    MOVE("shuffle", GV_VECTOR_WIDTHS, SHUFFLE, "VectorShuffle", "43", "v", .sources = {6, 1, 4, 3}),
    MOVE("extract-dynamic", GV_VECTOR_WIDTHS, EXTRACT_DYNAMIC, "VectorExtractDynamic", "vi", "1"),
    MOVE("insert-dynamic", GV_VECTOR_WIDTHS, INSERT_DYNAMIC, "VectorInsertDynamic", "v1i", "v"),
    MOVE("extract", 0, EXTRACT_ONE, "CompositeExtract", "4", "1", .sources = {2}, .literal = 2),
    MOVE("insert", 0, INSERT_ONE, "CompositeInsert", "14", "4", .sources = {1, 0, 3, 4},
         .literal = 1),
    MOVE("construct", 0, CONSTRUCT, "CompositeConstruct", "121", "4", .sources = {0, 1, 2, 3}),
    MOVE("copy", 0, COPY, "CopyObject", "4", "4", .sources = {0, 1, 2, 3}),
    MOVE("select", GV_USUAL_WIDTHS, SELECT, "Select", "cvv", "v"),
    MOVE("fill-undefined", 0, FILL_UNDEFINED, NULL, "111", "3", .sources = {1, 2, 0}),
    MOVE("array", 0, ARRAY, NULL, "41", "4", .sources = {3, 4, 1, 0}),
    MOVE("struct", 0, STRUCT, NULL, "1221", "4", .sources = {4, 5, 2, 0}),
    MOVE("array-load", 0, ARRAY_LOAD, NULL, "44i", "1", .indices = 8),
    MOVE("array-store", 0, ARRAY_STORE, NULL, "441i", "44", .indices = 8),
    MOVE("null", 0, NULL_ARRAY, NULL, "1i", "4", .indices = 4),
    ROW("table", GV_UNSIGNED_TYPES, 0, TABLE, NULL, "i", "1", .indices = 32),
    ROW("select-vector", GV_ONLY(GV_U32), 0, SELECT_VECTOR, NULL, "c44", "4"),
    ROW("select-struct", GV_ONLY(GV_U32), 0, SELECT_STRUCT, NULL, "c44", "4"),
    ROW("copy-logical", GV_ONLY(GV_U32), 0, COPY_LOGICAL, NULL, "4", "4", .sources = {0, 1, 2, 3}),
    LOGIC("and", GV_USUAL_WIDTHS, LOGICAL_AND, "LogicalAnd", "vv", "v"),
    LOGIC("or", GV_USUAL_WIDTHS, LOGICAL_OR, "LogicalOr", "vv", "v"),
    LOGIC("not", GV_USUAL_WIDTHS, LOGICAL_NOT, "LogicalNot", "v", "v"),
    LOGIC("eq", GV_USUAL_WIDTHS, LOGICAL_EQ, "LogicalEqual", "vv", "v"),
    LOGIC("ne", GV_USUAL_WIDTHS, LOGICAL_NE, "LogicalNotEqual", "vv", "v"),
    LOGIC("any", GV_VECTOR_WIDTHS, ANY, "Any", "v", "1"),
    LOGIC("all", GV_VECTOR_WIDTHS, ALL, "All", "v", "1"),
};

GV_TABLE_FAMILY(composite, 204, "shuffles, arrays, structs, selection and booleans");
