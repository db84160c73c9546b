#include "harness/cases/instruction_shader.h"

#include "reproducer/needs.h"
#include "spirv/case_shader.h"

#include <stdlib.h>

#define GLSL_PREFIX "GLSL."

struct rows {
    uint32_t variable;
    uint32_t used; /* of a row's words */
};

struct shader {
    struct gv_builder builder;
    const struct gv_instruction *instruction;
    uint32_t opcode; /* with GV_OP_ExtInst, `glsl` is the instruction */
    enum gv_glsl_instruction glsl;
    unsigned numbers; /* a bit for each enum gv_number_type that it has */
    bool is_wide;
    uint32_t u32;
    uint32_t word; /* the type */
    uint32_t invocation;
    struct rows inputs;
    struct rows outputs;
};

static void require(struct gv_builder *builder, const char *capability)
{
    gv_spirv_capability(builder, gv_find_enumerant_named('C', capability)->value);
}

static uint32_t type_of(struct gv_builder *builder, struct gv_value_type type)
{
    uint32_t column = gv_spirv_type(builder, type.number, type.lanes);
    return type.columns
               ? gv_spirv_declare(builder, GV_OP_TypeMatrix, GV_WORDS(column, type.columns))
               : column;
}

static uint32_t next_word(struct shader *shader, struct rows *rows)
{
    struct gv_builder *builder = &shader->builder;
    uint32_t pointer = gv_spirv_pointer(builder, GV_STORAGE_CLASS_STORAGE_BUFFER, shader->word);
    uint32_t zero = gv_spirv_u32(builder, 0);
    uint32_t index = gv_spirv_u32(builder, rows->used++);
    return GV_VALUE(builder, GV_OP_AccessChain, pointer, rows->variable, zero, shader->invocation,
                    index);
}

static enum gv_opcode conversion_of(enum gv_number_type number)
{
    if (gv_bits_of(number) >= 32) {
        return GV_OP_Bitcast;
    }
    return gv_is_signed(number) ? GV_OP_SConvert : GV_OP_UConvert;
}

static uint32_t load_component(struct shader *shader, enum gv_number_type number)
{
    struct gv_builder *builder = &shader->builder;
    uint32_t type = gv_spirv_type(builder, number, 1);
    uint32_t word = GV_VALUE(builder, GV_OP_Load, shader->word, next_word(shader, &shader->inputs));
    if (shader->is_wide && gv_bits_of(number) < 64) {
        word = GV_VALUE(builder, GV_OP_CompositeExtract, shader->u32, word, 0);
    }
    if (number == GV_BOOL) {
        return GV_VALUE(builder, GV_OP_INotEqual, type, word, gv_spirv_u32(builder, 0));
    }
    if (number == GV_F16) {
        uint32_t pair = GV_VALUE(builder, GV_OP_Bitcast, gv_spirv_type(builder, GV_F16, 2), word);
        return GV_VALUE(builder, GV_OP_CompositeExtract, type, pair, 0);
    }
    return number == GV_U32 ? word : GV_VALUE(builder, conversion_of(number), type, word);
}

static void store_component(struct shader *shader, enum gv_number_type number, uint32_t value)
{
    struct gv_builder *builder = &shader->builder;
    uint32_t zero = gv_spirv_u32(builder, 0);
    if (number == GV_BOOL) {
        value = GV_VALUE(builder, GV_OP_Select, shader->u32, value, gv_spirv_u32(builder, 1), zero);
    } else if (number == GV_F16) {
        uint32_t type = gv_spirv_type(builder, GV_F16, 2);
        uint32_t pair = GV_VALUE(builder, GV_OP_CompositeConstruct, type, value,
                                 gv_spirv_constant(builder, GV_F16, 0));
        value = GV_VALUE(builder, GV_OP_Bitcast, shader->u32, pair);
    } else if (number != GV_U32) {
        value = GV_VALUE(builder, conversion_of(number),
                         gv_bits_of(number) == 64 ? shader->word : shader->u32, value);
    }
    if (shader->is_wide && gv_bits_of(number) < 64) {
        value = GV_VALUE(builder, GV_OP_CompositeConstruct, shader->word, value, zero);
    }
    GV_CODE(builder, GV_OP_Store, next_word(shader, &shader->outputs), value);
}

/* `parts` begins with a free word. */
static uint32_t compose(struct gv_builder *builder, struct gv_value_type type, bool is_constant,
                        uint32_t *parts, uint32_t count)
{
    if (count == 1) {
        return parts[1];
    }
    parts[0] = type_of(builder, type);
    return is_constant
               ? gv_spirv_declare(builder, GV_OP_ConstantComposite, parts, count + 1)
               : gv_spirv_value(builder, GV_OP_CompositeConstruct, parts[0], parts + 1, count);
}

static uint32_t make_operand(struct shader *shader, uint32_t operand, const uint64_t *bits)
{
    struct gv_builder *builder = &shader->builder;
    struct gv_value_type type = shader->instruction->operands[operand];
    bool is_constant = shader->instruction->constant_operands >> operand & 1;
    uint32_t columns[1 + GV_MAX_COMPONENTS] = {0};
    uint32_t count = GV_MAX(type.columns, 1u);
    for (uint32_t column = 1; column <= count; column++) {
        uint32_t lanes[1 + GV_MAX_COMPONENTS] = {0};
        for (uint32_t lane = 1; lane <= type.lanes; lane++) {
            lanes[lane] = is_constant ? gv_spirv_constant(builder, type.number, *bits++)
                                      : load_component(shader, type.number);
        }
        columns[column] = compose(builder, (struct gv_value_type){type.number, type.lanes, 0},
                                  is_constant, lanes, type.lanes);
    }
    uint32_t id = compose(builder, type, is_constant, columns, count);
    return is_constant ? id : gv_spirv_name(builder, id, (char[]){(char)('a' + operand), 0});
}

static void store_result(struct shader *shader, struct gv_value_type type, uint32_t value)
{
    struct gv_builder *builder = &shader->builder;
    uint32_t scalar = gv_spirv_type(builder, type.number, 1);
    for (uint32_t i = 0; i < gv_component_count(type); i++) {
        uint32_t component = value;
        if (type.columns) {
            component = GV_VALUE(builder, GV_OP_CompositeExtract, scalar, value, i / type.lanes,
                                 i % type.lanes);
        } else if (type.lanes > 1) {
            component = GV_VALUE(builder, GV_OP_CompositeExtract, scalar, value, i);
        }
        store_component(shader, type.number, component);
    }
}

static void add_operation(struct shader *shader, const struct gv_values *values)
{
    struct gv_builder *builder = &shader->builder;
    const struct gv_instruction *instruction = shader->instruction;
    uint32_t operands[GV_MAX_OPERANDS + GV_MAX_LITERALS + 1];
    uint32_t count = 0;
    for (; count < GV_MAX_OPERANDS && instruction->operands[count].lanes; count++) {
        operands[count] = make_operand(shader, count, values->operands[count]);
    }
    for (uint32_t i = 0; i < instruction->literal_count; i++) {
        operands[count++] = instruction->literals[i];
    }
    const struct gv_value_type *results = instruction->results;
    uint32_t types[] = {type_of(builder, results[0]), 0};
    types[1] = results[1].lanes ? type_of(builder, results[1]) : 0;
    uint32_t type = types[0];
    bool has_pointer = shader->glsl == GV_GLSL_Modf || shader->glsl == GV_GLSL_Frexp;
    if (has_pointer) {
        operands[count++] = gv_spirv_variable(builder, GV_STORAGE_CLASS_FUNCTION, types[1]);
    } else if (types[1]) {
        type = gv_spirv_declare(builder, GV_OP_TypeStruct, types, 2);
    }
    uint32_t result = shader->glsl ? gv_spirv_glsl(builder, shader->glsl, type, operands, count)
                                   : gv_spirv_value(builder, shader->opcode, type, operands, count);
    gv_spirv_name(builder, result, "result");
    if (instruction->is_precise) {
        GV_DECORATE(builder, result, GV_DECORATION_NO_CONTRACTION);
    }
    for (uint32_t i = 0; i < GV_MAX_RESULTS && types[i]; i++) {
        uint32_t value = result;
        if (type != types[0]) {
            value = GV_VALUE(builder, GV_OP_CompositeExtract, types[i], result, i);
        } else if (i > 0) {
            value = GV_VALUE(builder, GV_OP_Load, types[i], operands[count - 1]);
        }
        store_result(shader, results[i], value);
    }
}

static void add_float_controls(struct shader *shader, uint32_t function)
{
    for (enum gv_number_type number = GV_F16; number <= GV_F64; number++) {
        for (uint32_t i = 0; i < GV_FLOAT_CONTROL_COUNT; i++) {
            if ((shader->numbers >> number & 1) && (shader->instruction->float_controls >> i & 1)) {
                uint32_t mode = gv_find_enumerant_named('X', gv_float_control_modes[i])->value;
                gv_spirv_extension(&shader->builder, "SPV_KHR_float_controls");
                require(&shader->builder, gv_float_control_modes[i]);
                gv_spirv_add(&shader->builder, GV_SECTION_MODES, GV_OP_ExecutionMode,
                             GV_WORDS(function, mode, gv_bits_of(number)));
            }
        }
    }
}

static void require_dot_product(struct shader *shader)
{
    struct gv_value_type factor = shader->instruction->operands[0];
    bool is_4x8 = factor.lanes == 4 && gv_bits_of(factor.number) == 8;
    gv_spirv_extension(&shader->builder, "SPV_KHR_integer_dot_product");
    require(&shader->builder, "DotProduct");
    require(&shader->builder, factor.lanes == 1 ? "DotProductInput4x8BitPacked"
                              : is_4x8          ? "DotProductInput4x8Bit"
                                                : "DotProductInputAll");
}

static struct gv_words build(struct shader *shader, const struct gv_values *values,
                             uint32_t row_words)
{
    struct gv_builder *builder = &shader->builder;
    shader->u32 = gv_spirv_type(builder, GV_U32, 1);
    shader->word = gv_spirv_type(builder, GV_U32, shader->is_wide ? 2 : 1);
    uint32_t stride = shader->is_wide ? 8 : 4;
    uint32_t row = gv_spirv_array(builder, shader->word, row_words);
    GV_DECORATE(builder, row, GV_DECORATION_ARRAY_STRIDE, stride);
    shader->inputs.variable = gv_spirv_buffer(builder, 0, "inputs", row, row_words * stride);
    shader->outputs.variable = gv_spirv_buffer(builder, 1, "outputs", row, row_words * stride);
    uint32_t receipts = gv_spirv_buffer(builder, 2, "ran", shader->u32, 4);
    uint32_t index = gv_spirv_built_in(builder, GV_BUILT_IN_LOCAL_INVOCATION_INDEX, shader->u32);
    uint32_t function = gv_spirv_id(builder);
    uint32_t returned = gv_spirv_void(builder);
    gv_spirv_begin_function(builder, function, &returned, 1, NULL);
    shader->invocation =
        gv_spirv_name(builder, GV_VALUE(builder, GV_OP_Load, shader->u32, index), "invocation");
    add_operation(shader, values);
    uint32_t receipt = gv_spirv_word_at(builder, receipts, shader->invocation);
    GV_CODE(builder, GV_OP_Store, receipt, gv_spirv_u32(builder, GV_INSTRUCTION_RECEIPT));
    GV_BARE_CODE(builder, GV_OP_Return);
    gv_spirv_end_function(builder);
    add_float_controls(shader, function);
    if (shader->opcode >= GV_OP_SDot && shader->opcode <= GV_OP_SUDotAccSat) {
        require_dot_product(shader);
    }
    return gv_spirv_finish(builder, function, GV_INSTRUCTION_INVOCATIONS);
}

static bool find_opcode(struct shader *shader, const char *name)
{
    if (strncmp(name, GLSL_PREFIX, strlen(GLSL_PREFIX)) == 0) {
        shader->opcode = GV_OP_ExtInst;
        shader->glsl = gv_find_glsl_named(name + strlen(GLSL_PREFIX));
        return shader->glsl != GV_GLSL_NONE;
    }
    const struct gv_opcode_row *row = gv_find_opcode_named(name);
    shader->opcode = row ? row->opcode : GV_OP_Nop;
    return row != NULL;
}

/* Returns its components. */
static uint32_t note_type(struct shader *shader, struct gv_value_type type)
{
    if (type.lanes > 0) {
        shader->numbers |= 1u << type.number;
        shader->is_wide |= gv_bits_of(type.number) == 64;
    }
    return gv_component_count(type);
}

struct gv_instruction_shader gv_build_instruction(const struct gv_instruction *instruction,
                                                  const struct gv_values *values)
{
    const unsigned plain =
        1u << GV_BOOL | ((2u << GV_F64) - (1u << GV_F16)) | ((2u << GV_U64) - (1u << GV_I8));
    struct shader shader = {.instruction = instruction};
    uint32_t inputs = 0;
    uint32_t outputs = 0;
    for (uint32_t i = 0; i < GV_MAX_OPERANDS; i++) {
        uint32_t components = note_type(&shader, instruction->operands[i]);
        inputs += instruction->constant_operands >> i & 1 ? 0 : components;
    }
    for (uint32_t i = 0; i < GV_MAX_RESULTS; i++) {
        outputs += note_type(&shader, instruction->results[i]);
    }
    struct gv_instruction_shader made = {.word_bytes = shader.is_wide ? 8 : 4,
                                         .row_words = GV_MAX(inputs, outputs)};
    if (!instruction->name || !find_opcode(&shader, instruction->name) ||
        (shader.numbers & ~plain)) {
        return made;
    }
    struct gv_words built = build(&shader, values, made.row_words);
    struct gv_module module;
    if (!gv_module_read(&module, built.words, built.count) && module.is_known) {
        made.module = gv_module_compact(&module);
    }
    gv_module_finish(&module);
    free(built.words);
    return made;
}
