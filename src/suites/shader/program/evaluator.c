#include "suites/shader/program/evaluator.h"

#include "base/bits.h"

#include <string.h>

#define SIGN UINT32_C(0x80000000)

/* How a statement ended. */
enum flow {
    FLOW_ON,
    FLOW_BREAK,
    FLOW_CONTINUE,
    FLOW_RETURN,
};

/* No function is active twice at once, so each variable has one place. */
struct machine {
    const struct gv_program *program;
    const struct gv_program_inputs *inputs;
    struct gv_program_outputs *outputs;
    uint32_t memory[GV_PROGRAM_VARIABLES][GV_PROGRAM_ARRAY_LENGTH];
    uint32_t *places[GV_PROGRAM_VARIABLES]; /* a pointer's is that of its argument */
    uint32_t returned;
    uint32_t rounds;
    bool is_undefined;
};

bool gv_is_safe_operand(enum gv_operator op, uint32_t operand)
{
    if (op >= GV_SHIFT_LEFT && op <= GV_SHIFT_SIGNED) {
        return operand < 32;
    }
    return op < GV_UDIV || op > GV_SDIV ||
           (operand != 0 && (op != GV_SDIV || operand != UINT32_MAX));
}

static int64_t with_sign(uint32_t word)
{
    return (int64_t)(word ^ SIGN) - SIGN;
}

static bool compare(enum gv_operator op, uint32_t a, uint32_t b)
{
    if (op >= GV_SLESS) {
        a ^= SIGN;
        b ^= SIGN;
    }
    switch (op) {
    case GV_ULESS:
    case GV_SLESS:
        return a < b;
    case GV_ULESS_EQUAL:
    case GV_SLESS_EQUAL:
        return a <= b;
    case GV_UGREATER:
    case GV_SGREATER:
        return a > b;
    default:
        return a >= b;
    }
}

static uint32_t apply(enum gv_operator op, uint32_t a, uint32_t b, uint32_t c)
{
    switch (op) {
    case GV_ADD:
        return a + b;
    case GV_SUBTRACT:
        return a - b;
    case GV_MULTIPLY:
        return a * b;
    case GV_XOR:
    case GV_ONE_OF:
        return a ^ b;
    case GV_AND:
    case GV_AND_THEN:
    case GV_BOTH:
        return a & b;
    case GV_OR:
    case GV_OR_ELSE:
    case GV_EITHER:
        return a | b;
    case GV_UMIN:
        return GV_MIN(a, b);
    case GV_UMAX:
        return GV_MAX(a, b);
    case GV_SMIN:
        return GV_MIN(a ^ SIGN, b ^ SIGN) ^ SIGN;
    case GV_SMAX:
        return GV_MAX(a ^ SIGN, b ^ SIGN) ^ SIGN;
    case GV_SHIFT_LEFT:
        return a << b;
    case GV_SHIFT_RIGHT:
        return a >> b;
    case GV_SHIFT_SIGNED:
        return (uint32_t)((uint64_t)with_sign(a) >> b);
    case GV_UDIV:
        return a / b;
    case GV_UMOD:
        return a % b;
    case GV_SDIV:
        return (uint32_t)(with_sign(a) / with_sign(b));
    case GV_COMPLEMENT:
        return ~a;
    case GV_NEGATE:
        return 0 - a;
    case GV_COUNT_BITS:
        return gv_count_bits(a);
    case GV_FIND_MSB:
        return a ? gv_lowest_bit(gv_floor_power_of_two(a)) : UINT32_MAX;
    case GV_SELECT:
        return a ? b : c;
    case GV_EQUAL:
        return a == b;
    case GV_UNEQUAL:
        return a != b;
    case GV_NOT:
        return !a;
    default:
        return compare(op, a, b);
    }
}

/* NOLINTBEGIN(misc-no-recursion): as deep as the tree */
static uint32_t value_of(struct machine *machine, uint16_t expression);
static enum flow run_list(struct machine *machine, uint16_t first);

static uint32_t operate(struct machine *machine, const struct gv_node *node)
{
    enum gv_operator op = (enum gv_operator)node->value;
    uint32_t a = value_of(machine, node->children[0]);
    if ((op == GV_AND_THEN && !a) || (op == GV_OR_ELSE && a)) {
        return a;
    }
    uint32_t b = value_of(machine, node->children[1]);
    uint32_t c = value_of(machine, node->children[2]);
    if (!gv_is_safe_operand(op, b)) {
        machine->is_undefined = true;
        return 0;
    }
    return apply(op, a, b, c);
}

/* Of a node that reads or assigns. */
static uint32_t *place_of(struct machine *machine, const struct gv_node *node)
{
    uint32_t index = value_of(machine, node->children[0]);
    if (index >= GV_MAX(machine->program->variables[node->value].length, 1)) {
        machine->is_undefined = true;
        index = 0;
    }
    return &machine->places[node->value][index];
}

static uint32_t call(struct machine *machine, const struct gv_node *node)
{
    const struct gv_program *program = machine->program;
    uint16_t argument = node->children[0];
    for (uint32_t i = 0; i < program->variable_count; i++) {
        const struct gv_variable *variable = &program->variables[i];
        if (variable->function != node->value) {
            continue;
        }
        if (!variable->is_parameter) {
            memset(machine->memory[i], 0, sizeof machine->memory[i]);
            continue;
        }
        if (variable->storage == GV_IN_VALUES) {
            machine->memory[i][0] = value_of(machine, argument);
        } else {
            machine->places[i] = machine->places[program->nodes[argument].value];
        }
        argument = program->nodes[argument].next;
    }
    return run_list(machine, program->bodies[node->value]) == FLOW_RETURN ? machine->returned : 0;
}

/* 0 for a node that is missing. */
static uint32_t value_of(struct machine *machine, uint16_t expression)
{
    const struct gv_node *node = &machine->program->nodes[expression];
    switch (node->kind) {
    case GV_NODE_INPUT:
        return machine->inputs->loaded[node->value];
    case GV_NODE_PUSHED:
        return machine->inputs->pushed[node->value];
    case GV_NODE_READ:
        return *place_of(machine, node);
    case GV_NODE_INCREMENT:
        return (*place_of(machine, node))++;
    case GV_NODE_OPERATOR:
        return operate(machine, node);
    case GV_NODE_CALL:
        return call(machine, node);
    default:
        return node->value;
    }
}

static enum flow run_loop(struct machine *machine, const struct gv_node *node)
{
    uint16_t condition = node->children[0];
    bool is_tested = node->kind == GV_NODE_LOOP;
    while (!is_tested || !condition || value_of(machine, condition)) {
        if (++machine->rounds > GV_PROGRAM_ROUNDS) {
            machine->is_undefined = true;
            return FLOW_RETURN;
        }
        enum flow flow = run_list(machine, node->children[1]);
        if (flow == FLOW_BREAK || flow == FLOW_RETURN) {
            return flow == FLOW_BREAK ? FLOW_ON : flow;
        }
        run_list(machine, node->children[2]);
        is_tested = true;
    }
    return FLOW_ON;
}

static enum flow run_switch(struct machine *machine, const struct gv_node *node)
{
    const struct gv_node *nodes = machine->program->nodes;
    uint32_t selector = value_of(machine, node->children[0]);
    uint16_t chosen = 0;
    for (uint16_t each = node->children[1]; each; each = nodes[each].next) {
        if (selector - nodes[each].value < nodes[each].labels || (!nodes[each].labels && !chosen)) {
            chosen = each;
        }
    }
    enum flow flow = run_list(machine, chosen);
    return flow == FLOW_BREAK ? FLOW_ON : flow;
}

static enum flow run_statement(struct machine *machine, const struct gv_node *node)
{
    switch (node->kind) {
    case GV_NODE_ASSIGN: {
        uint32_t value = value_of(machine, node->children[1]);
        *place_of(machine, node) = value;
        return FLOW_ON;
    }
    case GV_NODE_OUTPUT:
        machine->outputs->words[node->value] = value_of(machine, node->children[0]);
        machine->outputs->written |= 1U << node->value;
        return FLOW_ON;
    case GV_NODE_IF:
        return run_list(machine, node->children[value_of(machine, node->children[0]) ? 1 : 2]);
    case GV_NODE_SWITCH:
        return run_switch(machine, node);
    case GV_NODE_CASE:
        return run_list(machine, node->children[0]);
    case GV_NODE_BREAK:
        return FLOW_BREAK;
    case GV_NODE_CONTINUE:
        return FLOW_CONTINUE;
    case GV_NODE_RETURN:
        machine->returned = value_of(machine, node->children[0]);
        return FLOW_RETURN;
    default:
        return run_loop(machine, node);
    }
}

static enum flow run_list(struct machine *machine, uint16_t first)
{
    enum flow flow = FLOW_ON;
    for (; first && flow == FLOW_ON; first = machine->program->nodes[first].next) {
        flow = run_statement(machine, &machine->program->nodes[first]);
    }
    return flow;
}
/* NOLINTEND(misc-no-recursion) */

bool gv_evaluate(const struct gv_program *program, const struct gv_program_inputs *inputs,
                 struct gv_program_outputs *outputs)
{
    *outputs = (struct gv_program_outputs){0};
    struct machine machine = {.program = program, .inputs = inputs, .outputs = outputs};
    for (size_t i = 0; i < GV_PROGRAM_VARIABLES; i++) {
        machine.places[i] = machine.memory[i];
    }
    run_list(&machine, program->bodies[0]);
    return !machine.is_undefined;
}
