#include "suites/shader/program/tree.h"

#include "base/format.h"

#include <inttypes.h>

const struct gv_operator_row gv_operators[GV_OPERATOR_COUNT] = {
    [GV_ADD] = {"(# + #)", .opcode = GV_OP_IAdd},
    [GV_SUBTRACT] = {"(# - #)", .opcode = GV_OP_ISub},
    [GV_MULTIPLY] = {"(# * #)", .opcode = GV_OP_IMul},
    [GV_XOR] = {"(# ^ #)", .opcode = GV_OP_BitwiseXor},
    [GV_AND] = {"(# & #)", .opcode = GV_OP_BitwiseAnd},
    [GV_OR] = {"(# | #)", .opcode = GV_OP_BitwiseOr},
    [GV_UMIN] = {"min(#, #)", GV_OP_ExtInst, GV_GLSL_UMin},
    [GV_UMAX] = {"max(#, #)", GV_OP_ExtInst, GV_GLSL_UMax},
    [GV_SMIN] = {"uint(min(int(#), int(#)))", GV_OP_ExtInst, GV_GLSL_SMin},
    [GV_SMAX] = {"uint(max(int(#), int(#)))", GV_OP_ExtInst, GV_GLSL_SMax},
    [GV_SHIFT_LEFT] = {"(# << #)", .opcode = GV_OP_ShiftLeftLogical},
    [GV_SHIFT_RIGHT] = {"(# >> #)", .opcode = GV_OP_ShiftRightLogical},
    [GV_SHIFT_SIGNED] = {"uint(int(#) >> #)", .opcode = GV_OP_ShiftRightArithmetic},
    [GV_UDIV] = {"(# / #)", .opcode = GV_OP_UDiv},
    [GV_UMOD] = {"(# % #)", .opcode = GV_OP_UMod},
    [GV_SDIV] = {"uint(int(#) / int(#))", .opcode = GV_OP_SDiv},
    [GV_COMPLEMENT] = {"(~#)", .opcode = GV_OP_Not},
    [GV_NEGATE] = {"(-#)", .opcode = GV_OP_SNegate},
    [GV_COUNT_BITS] = {"uint(bitCount(#))", .opcode = GV_OP_BitCount},
    [GV_FIND_MSB] = {"uint(findMSB(#))", GV_OP_ExtInst, GV_GLSL_FindUMsb},
    [GV_SELECT] = {"(# ? # : #)", .opcode = GV_OP_Select},
    [GV_EQUAL] = {"(# == #)", .opcode = GV_OP_IEqual},
    [GV_UNEQUAL] = {"(# != #)", .opcode = GV_OP_INotEqual},
    [GV_ULESS] = {"(# < #)", .opcode = GV_OP_ULessThan},
    [GV_ULESS_EQUAL] = {"(# <= #)", .opcode = GV_OP_ULessThanEqual},
    [GV_UGREATER] = {"(# > #)", .opcode = GV_OP_UGreaterThan},
    [GV_UGREATER_EQUAL] = {"(# >= #)", .opcode = GV_OP_UGreaterThanEqual},
    [GV_SLESS] = {"(int(#) < int(#))", .opcode = GV_OP_SLessThan},
    [GV_SLESS_EQUAL] = {"(int(#) <= int(#))", .opcode = GV_OP_SLessThanEqual},
    [GV_SGREATER] = {"(int(#) > int(#))", .opcode = GV_OP_SGreaterThan},
    [GV_SGREATER_EQUAL] = {"(int(#) >= int(#))", .opcode = GV_OP_SGreaterThanEqual},
    [GV_AND_THEN] = {"(# && #)", .opcode = GV_OP_Phi},
    [GV_OR_ELSE] = {"(# || #)", .opcode = GV_OP_Phi},
    [GV_BOTH] = {"all(bvec2(#, #))", .opcode = GV_OP_LogicalAnd},
    [GV_EITHER] = {"any(bvec2(#, #))", .opcode = GV_OP_LogicalOr},
    [GV_ONE_OF] = {"(# != #)", .opcode = GV_OP_LogicalNotEqual},
    [GV_NOT] = {"(!#)", .opcode = GV_OP_LogicalNot},
};

/* NOLINTNEXTLINE(misc-no-recursion): as deep as the tree */
static void add_contents(const struct gv_program *program, uint16_t number,
                         struct gv_contents *contents)
{
    const struct gv_node *node = &program->nodes[number];
    if (node->kind == GV_NODE_ASSIGN || node->kind == GV_NODE_INCREMENT) {
        contents->assigned |= UINT64_C(1) << node->value;
        contents->variables |= UINT64_C(1) << node->value;
    } else if (node->kind == GV_NODE_READ || node->kind == GV_NODE_POINTER) {
        contents->variables |= UINT64_C(1) << node->value;
    } else if (node->kind == GV_NODE_CALL) {
        contents->functions |= 1U << node->value;
    }
    contents->statements += node->kind >= GV_NODE_ASSIGN && node->kind != GV_NODE_CASE;
    for (size_t i = 0; i < GV_COUNT_OF(node->children); i++) {
        for (uint16_t child = node->children[i]; child; child = program->nodes[child].next) {
            add_contents(program, child, contents);
        }
    }
}

struct gv_contents gv_contents_of(const struct gv_program *program, uint16_t node)
{
    struct gv_contents contents = {0};
    add_contents(program, node, &contents);
    return contents;
}

struct gv_contents gv_whole_contents(const struct gv_program *program)
{
    struct gv_contents contents = {.functions = 1};
    for (uint32_t function = 0; function < GV_PROGRAM_FUNCTIONS; function++) {
        uint16_t node = contents.functions >> function & 1 ? program->bodies[function] : 0;
        for (; node; node = program->nodes[node].next) {
            add_contents(program, node, &contents);
        }
    }
    return contents;
}

bool gv_gives_boolean(const struct gv_program *program, uint16_t expression)
{
    const struct gv_node *node = &program->nodes[expression];
    return node->kind == GV_NODE_BOOLEAN ||
           (node->kind == GV_NODE_OPERATOR && node->value >= GV_EQUAL) ||
           (node->kind == GV_NODE_READ && program->variables[node->value].is_boolean);
}

uint32_t gv_parameters_of(const struct gv_program *program, uint32_t function,
                          uint32_t variables[GV_PROGRAM_PARAMETERS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < program->variable_count; i++) {
        if (program->variables[i].is_parameter && program->variables[i].function == function) {
            variables[count++] = i;
        }
    }
    return count;
}

struct gv_program_name gv_variable_name(const struct gv_program *program, uint32_t variable)
{
    const struct gv_variable *row = &program->variables[variable];
    const char *letter = row->is_counter ? "i" : row->is_boolean ? "b" : row->length ? "a" : "v";
    struct gv_program_name name;
    GV_FORMAT(name.text, "%s%" PRIu32, letter, variable);
    return name;
}

struct gv_program_name gv_function_name(uint32_t function)
{
    struct gv_program_name name = {"main"};
    if (function > 0) {
        GV_FORMAT(name.text, "f%" PRIu32, function);
    }
    return name;
}
