#include "suites/shader/program/emitter.h"

#include "spirv/case_shader.h"
#include "suites/shader/program/joins.h"

struct emitter {
    const struct gv_program *program;
    struct gv_builder *builder;
    struct gv_case_shader shader;
    struct gv_flow flow;
    uint64_t used; /* a bit for each variable */
    uint32_t word_type;
    uint32_t boolean_type;
    uint32_t pointers[GV_PROGRAM_VARIABLES]; /* 0 for a variable that is in ids */
    uint32_t functions[GV_PROGRAM_FUNCTIONS];
    struct gv_join *breaks;
    struct gv_join *continues;
};

static uint32_t storage_class_of(const struct gv_variable *variable)
{
    return variable->storage == GV_IN_PRIVATE ? GV_STORAGE_CLASS_PRIVATE
                                              : GV_STORAGE_CLASS_FUNCTION;
}

/* Of a variable in memory, or with an index of its element. */
static uint32_t pointer_to(struct emitter *emitter, uint32_t variable, uint32_t index)
{
    if (!index) {
        return emitter->pointers[variable];
    }
    uint32_t storage_class = storage_class_of(&emitter->program->variables[variable]);
    uint32_t type = gv_spirv_pointer(emitter->builder, storage_class, emitter->word_type);
    return GV_VALUE(emitter->builder, GV_OP_AccessChain, type, emitter->pointers[variable], index);
}

static uint32_t load(struct emitter *emitter, uint32_t variable, uint32_t index)
{
    uint32_t type = index ? emitter->word_type : emitter->flow.types[variable];
    if (emitter->pointers[variable]) {
        uint32_t pointer = pointer_to(emitter, variable, index);
        return GV_VALUE(emitter->builder, GV_OP_Load, type, pointer);
    }
    uint32_t whole = emitter->flow.here.values[variable];
    return index ? GV_VALUE(emitter->builder, GV_OP_VectorExtractDynamic, type, whole, index)
                 : whole;
}

static void store(struct emitter *emitter, uint32_t variable, uint32_t index, uint32_t value)
{
    if (emitter->pointers[variable]) {
        uint32_t pointer = pointer_to(emitter, variable, index);
        GV_CODE(emitter->builder, GV_OP_Store, pointer, value);
        return;
    }
    uint32_t *whole = &emitter->flow.here.values[variable];
    *whole = index ? GV_VALUE(emitter->builder, GV_OP_VectorInsertDynamic,
                              emitter->flow.types[variable], *whole, value, index)
                   : value;
}

static void leave_function(struct emitter *emitter, uint32_t value)
{
    if (value) {
        GV_CODE(emitter->builder, GV_OP_ReturnValue, value);
    } else {
        gv_case_leave_receipt(&emitter->shader, gv_spirv_u32(emitter->builder, 1));
        GV_BARE_CODE(emitter->builder, GV_OP_Return);
    }
    emitter->flow.here.block = 0;
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tree */
static uint32_t emit_value(struct emitter *emitter, uint16_t expression);
static void emit_list(struct emitter *emitter, uint16_t first);

static uint32_t emit_short_circuit(struct emitter *emitter, const struct gv_node *node)
{
    struct gv_flow *flow = &emitter->flow;
    uint32_t left = emit_value(emitter, node->children[0]);
    uint32_t second = gv_spirv_id(emitter->builder);
    bool is_and = node->value == GV_AND_THEN;
    struct gv_join merge;
    gv_join_init(flow, &merge);
    GV_CODE(emitter->builder, GV_OP_SelectionMerge, merge.label, GV_HINT_NONE);
    GV_CODE(emitter->builder, GV_OP_BranchConditional, left, is_and ? second : merge.label,
            is_and ? merge.label : second);
    gv_join_add(&merge, &flow->here);
    gv_begin_block(flow, second, &merge.paths[0]);
    uint32_t right = emit_value(emitter, node->children[1]);
    gv_jump(flow, &merge);
    gv_begin_merge(flow, &merge);
    return GV_VALUE(emitter->builder, GV_OP_Phi, emitter->boolean_type, left, merge.paths[0].block,
                    right, merge.paths[1].block);
}

static uint32_t emit_operator(struct emitter *emitter, const struct gv_node *node)
{
    const struct gv_operator_row *row = &gv_operators[node->value];
    if (row->opcode == GV_OP_Phi) {
        return emit_short_circuit(emitter, node);
    }
    uint32_t operands[GV_COUNT_OF(node->children)];
    size_t count = 0;
    for (; count < GV_COUNT_OF(operands) && node->children[count]; count++) {
        operands[count] = emit_value(emitter, node->children[count]);
    }
    uint32_t type = node->value >= GV_EQUAL ? emitter->boolean_type : emitter->word_type;
    return row->opcode == GV_OP_ExtInst
               ? gv_spirv_glsl(emitter->builder, row->glsl, type, operands, count)
               : gv_spirv_value(emitter->builder, row->opcode, type, operands, count);
}

static uint32_t emit_call(struct emitter *emitter, const struct gv_node *node)
{
    uint32_t operands[1 + GV_PROGRAM_PARAMETERS] = {emitter->functions[node->value]};
    size_t count = 1;
    for (uint16_t each = node->children[0]; each; each = emitter->program->nodes[each].next) {
        operands[count++] = emit_value(emitter, each);
    }
    return gv_spirv_value(emitter->builder, GV_OP_FunctionCall, emitter->word_type, operands,
                          count);
}

/* 0 for a node that is missing. */
static uint32_t emit_value(struct emitter *emitter, uint16_t expression)
{
    const struct gv_node *node = &emitter->program->nodes[expression];
    struct gv_builder *builder = emitter->builder;
    switch (node->kind) {
    case GV_NODE_BOOLEAN:
        return gv_spirv_constant(builder, GV_BOOL, node->value);
    case GV_NODE_INPUT:
        return gv_case_load_input(&emitter->shader, node->value);
    case GV_NODE_PUSHED:
        return gv_case_load_push(&emitter->shader, GV_PUSH_ARGUMENTS + node->value);
    case GV_NODE_READ:
        return load(emitter, node->value, emit_value(emitter, node->children[0]));
    case GV_NODE_INCREMENT: {
        uint32_t old = load(emitter, node->value, 0);
        store(emitter, node->value, 0,
              GV_VALUE(builder, GV_OP_IAdd, emitter->word_type, old, gv_spirv_u32(builder, 1)));
        return old;
    }
    case GV_NODE_OPERATOR:
        return emit_operator(emitter, node);
    case GV_NODE_CALL:
        return emit_call(emitter, node);
    case GV_NODE_POINTER:
        return emitter->pointers[node->value];
    default:
        return expression ? gv_spirv_u32(builder, node->value) : 0;
    }
}

static void emit_if(struct emitter *emitter, const struct gv_node *node)
{
    struct gv_flow *flow = &emitter->flow;
    uint32_t condition = emit_value(emitter, node->children[0]);
    struct gv_path before = flow->here;
    struct gv_join merge;
    gv_join_init(flow, &merge);
    uint32_t labels[2] = {gv_spirv_id(emitter->builder)};
    labels[1] = node->children[2] ? gv_spirv_id(emitter->builder) : merge.label;
    GV_CODE(emitter->builder, GV_OP_SelectionMerge, merge.label, node->value);
    GV_CODE(emitter->builder, GV_OP_BranchConditional, condition, labels[0], labels[1]);
    for (size_t i = 0; i < 2; i++) {
        if (labels[i] == merge.label) {
            gv_join_add(&merge, &before);
        } else {
            gv_begin_block(flow, labels[i], &before);
            emit_list(emitter, node->children[1 + i]);
            gv_jump(flow, &merge);
        }
    }
    gv_begin_merge(flow, &merge);
}

/* Ends the open block with a branch to `label`, or out of the loop if there is a condition and it
 * is false. */
static void go_on_if(struct emitter *emitter, uint32_t condition, uint32_t label)
{
    if (condition) {
        GV_CODE(emitter->builder, GV_OP_BranchConditional, condition, label,
                emitter->breaks->label);
        gv_join_add(emitter->breaks, &emitter->flow.here);
    } else {
        GV_CODE(emitter->builder, GV_OP_Branch, label);
    }
}

static void emit_loop(struct emitter *emitter, uint16_t number)
{
    const struct gv_node *node = &emitter->program->nodes[number];
    struct gv_flow *flow = &emitter->flow;
    struct gv_join merge;
    struct gv_join next;
    struct gv_loop_header header;
    gv_join_init(flow, &merge);
    gv_join_init(flow, &next);
    emitter->breaks = &merge;
    emitter->continues = &next;
    gv_begin_loop(flow, gv_contents_of(emitter->program, number).assigned, &header);
    uint32_t first = gv_spirv_id(emitter->builder);
    GV_CODE(emitter->builder, GV_OP_LoopMerge, merge.label, next.label, node->value);
    go_on_if(emitter, 0, first);
    gv_begin_block(flow, first, &header.path);
    if (node->kind == GV_NODE_LOOP && node->children[0]) {
        uint32_t body = gv_spirv_id(emitter->builder);
        go_on_if(emitter, emit_value(emitter, node->children[0]), body);
        struct gv_path tested = flow->here;
        gv_begin_block(flow, body, &tested);
    }
    emit_list(emitter, node->children[1]);
    gv_jump(flow, &next);

    gv_begin_join(flow, &next);
    emit_list(emitter, node->children[2]);
    bool is_tested = node->kind == GV_NODE_DO && flow->here.block;
    uint32_t condition = is_tested ? emit_value(emitter, node->children[0]) : 0;
    gv_begin_back_edge(flow, &header);
    go_on_if(emitter, condition, header.path.block);
    gv_begin_merge(flow, &merge);
}

static void emit_switch(struct emitter *emitter, const struct gv_node *node)
{
    const struct gv_node *nodes = emitter->program->nodes;
    struct gv_flow *flow = &emitter->flow;
    struct gv_join merge;
    gv_join_init(flow, &merge);
    uint32_t operands[2 + 4 * GV_PROGRAM_CASES] = {emit_value(emitter, node->children[0]),
                                                   merge.label};
    size_t count = 2;
    uint32_t labels[GV_PROGRAM_CASES];
    uint32_t *label = labels;
    for (uint16_t each = node->children[1]; each; each = nodes[each].next, label++) {
        *label = gv_spirv_id(emitter->builder);
        operands[1] = nodes[each].labels ? operands[1] : *label;
        for (uint32_t i = 0; i < nodes[each].labels; i++) {
            operands[count++] = nodes[each].value + i;
            operands[count++] = *label;
        }
    }
    GV_CODE(emitter->builder, GV_OP_SelectionMerge, merge.label, GV_HINT_NONE);
    gv_spirv_add(emitter->builder, GV_SECTION_CODE, GV_OP_Switch, operands, count);
    struct gv_path before = flow->here;
    if (operands[1] == merge.label) {
        gv_join_add(&merge, &before);
    }
    flow->here.block = 0;
    emitter->breaks = &merge;
    label = labels;
    for (uint16_t each = node->children[1]; each; each = nodes[each].next, label++) {
        struct gv_join entry = {.label = *label};
        gv_join_add(&entry, &before);
        gv_jump(flow, &entry); /* falls through */
        gv_begin_join(flow, &entry);
        emit_list(emitter, nodes[each].children[0]);
    }
    gv_jump(flow, &merge);
    gv_begin_merge(flow, &merge);
}

static void emit_statement(struct emitter *emitter, uint16_t number)
{
    const struct gv_node *node = &emitter->program->nodes[number];
    struct gv_join *breaks = emitter->breaks;
    struct gv_join *continues = emitter->continues;
    switch (node->kind) {
    case GV_NODE_ASSIGN: {
        uint32_t value = emit_value(emitter, node->children[1]);
        store(emitter, node->value, emit_value(emitter, node->children[0]), value);
        break;
    }
    case GV_NODE_OUTPUT:
        gv_case_store_output(&emitter->shader, node->value, emit_value(emitter, node->children[0]));
        break;
    case GV_NODE_IF:
        emit_if(emitter, node);
        break;
    case GV_NODE_SWITCH:
        emit_switch(emitter, node);
        break;
    case GV_NODE_BREAK:
    case GV_NODE_CONTINUE:
        gv_jump(&emitter->flow, node->kind == GV_NODE_BREAK ? breaks : continues);
        break;
    case GV_NODE_RETURN:
        leave_function(emitter, emit_value(emitter, node->children[0]));
        break;
    default:
        emit_loop(emitter, number);
    }
    emitter->breaks = breaks;
    emitter->continues = continues;
}

/* What follows a jump is left out. */
static void emit_list(struct emitter *emitter, uint16_t first)
{
    for (; first && emitter->flow.here.block; first = emitter->program->nodes[first].next) {
        emit_statement(emitter, first);
    }
}
/* NOLINTEND(misc-no-recursion) */

static uint32_t type_of(struct emitter *emitter, uint32_t number)
{
    const struct gv_variable *variable = &emitter->program->variables[number];
    uint32_t *type = &emitter->flow.types[number];
    if (variable->length == GV_VECTOR_LENGTH) {
        *type = gv_spirv_type(emitter->builder, GV_U32, GV_VECTOR_LENGTH);
    } else if (variable->length) {
        *type = gv_spirv_array(emitter->builder, emitter->word_type, variable->length);
    } else {
        *type = variable->is_boolean ? emitter->boolean_type : emitter->word_type;
    }
    return *type;
}

static void declare(struct emitter *emitter, uint32_t number)
{
    const struct gv_variable *variable = &emitter->program->variables[number];
    uint32_t type = type_of(emitter, number);
    if (variable->storage != GV_IN_VALUES) {
        uint32_t pointer = gv_spirv_variable(emitter->builder, storage_class_of(variable), type);
        emitter->pointers[number] = gv_spirv_name(emitter->builder, pointer,
                                                  gv_variable_name(emitter->program, number).text);
    }
}

static void begin_function(struct emitter *emitter, uint32_t function)
{
    struct gv_builder *builder = emitter->builder;
    const struct gv_variable *variables = emitter->program->variables;
    uint32_t parameters[GV_PROGRAM_PARAMETERS];
    uint32_t count = gv_parameters_of(emitter->program, function, parameters);
    uint32_t types[1 + GV_PROGRAM_PARAMETERS] = {function ? emitter->word_type
                                                          : gv_spirv_void(builder)};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t type = type_of(emitter, parameters[i]);
        types[1 + i] = variables[parameters[i]].storage == GV_IN_VALUES
                           ? type
                           : gv_spirv_pointer(builder, GV_STORAGE_CLASS_FUNCTION, type);
    }
    uint32_t ids[GV_PROGRAM_PARAMETERS];
    uint32_t id = gv_spirv_name(builder, gv_spirv_id(builder), gv_function_name(function).text);
    emitter->functions[function] = id;
    emitter->flow.here =
        (struct gv_path){.block = gv_spirv_begin_function(builder, id, types, 1 + count, ids)};
    for (uint32_t i = 0; i < count; i++) {
        bool is_value = variables[parameters[i]].storage == GV_IN_VALUES;
        (is_value ? emitter->flow.here.values : emitter->pointers)[parameters[i]] = ids[i];
    }
}

/* main() also clears the private variables. */
static void emit_function(struct emitter *emitter, uint32_t function)
{
    const struct gv_program *program = emitter->program;
    begin_function(emitter, function);
    for (uint32_t i = 0; i < program->variable_count; i++) {
        const struct gv_variable *variable = &program->variables[i];
        if (emitter->used >> i & 1 && variable->function == function && !variable->is_parameter) {
            if (variable->storage != GV_IN_PRIVATE) {
                declare(emitter, i);
            }
            store(
                emitter, i, 0,
                gv_spirv_declare(emitter->builder, GV_OP_ConstantNull, &emitter->flow.types[i], 1));
        }
    }
    emit_list(emitter, program->bodies[function]);
    if (emitter->flow.here.block) {
        leave_function(emitter, function ? gv_spirv_u32(emitter->builder, 0) : 0);
    }
    gv_spirv_end_function(emitter->builder);
}

struct gv_words gv_emit_program(const struct gv_program *program)
{
    struct gv_builder builder = {0};
    struct gv_contents contents = gv_whole_contents(program);
    struct emitter emitter = {.program = program,
                              .builder = &builder,
                              .shader = gv_case_shader_declare(&builder),
                              .flow.builder = &builder,
                              .used = contents.variables};
    emitter.word_type = gv_spirv_type(&builder, GV_U32, 1);
    emitter.boolean_type = gv_spirv_type(&builder, GV_BOOL, 1);
    for (uint32_t i = 0; i < program->variable_count; i++) {
        if (emitter.used >> i & 1 && program->variables[i].storage == GV_IN_PRIVATE) {
            declare(&emitter, i);
        }
    }
    for (uint32_t function = GV_PROGRAM_FUNCTIONS; function-- > 0;) {
        if (contents.functions >> function & 1) {
            emit_function(&emitter, function);
        }
    }
    return gv_spirv_finish(&builder, emitter.functions[0], GV_PROGRAM_GROUP_SIZE);
}
