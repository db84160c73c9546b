#include "suites/shader/program/expressions.h"

uint32_t gv_telling_word(uint64_t *random)
{
    uint32_t word = gv_random32(random);
    switch (gv_random32(random) % 8) {
    case 0:
    case 1:
        return word % 9;
    case 2:
        return (UINT32_C(1) << word % 32) - (word >> 31);
    case 3:
        return (word & UINT32_C(0x80000000)) + word % 4 - 2;
    default:
        return word;
    }
}

uint16_t gv_add_node(struct gv_generator *generator, struct gv_node node)
{
    struct gv_program *program = generator->program;
    if (program->node_count == GV_PROGRAM_NODES) {
        generator->is_full = true;
        program->node_count--;
    }
    program->nodes[program->node_count] = node;
    return (uint16_t)program->node_count++;
}

uint16_t gv_with_constant(struct gv_generator *generator, enum gv_operator op, uint16_t left,
                          uint32_t right)
{
    uint16_t constant = GV_LEAF(generator, GV_NODE_CONSTANT, right);
    return GV_APPLY(generator, op, left, constant);
}

bool gv_is_of_class(const struct gv_generator *generator, uint32_t variable,
                    enum gv_variable_class wanted)
{
    const struct gv_variable *row = &generator->program->variables[variable];
    enum gv_variable_class its = row->length       ? GV_ANY_ARRAY
                                 : row->is_boolean ? GV_ANY_BOOLEAN
                                                   : GV_ANY_SCALAR;
    return its == wanted && !row->is_counter &&
           (row->storage == GV_IN_PRIVATE || row->function == generator->scope.function);
}

/* Every function has one of each class. */
uint32_t gv_random_variable(struct gv_generator *generator, enum gv_variable_class wanted)
{
    for (;;) {
        uint32_t variable = gv_pick(generator, generator->program->variable_count);
        if (gv_is_of_class(generator, variable, wanted)) {
            return variable;
        }
    }
}

static enum gv_operator operator_between(struct gv_generator *generator, enum gv_operator first,
                                         enum gv_operator last)
{
    return (enum gv_operator)(first + gv_pick(generator, last - first + 1));
}

/* Of a loop around the statement, or now and then of one that has ended. */
static uint16_t read_counter(struct gv_generator *generator)
{
    const struct gv_scope *scope = &generator->scope;
    uint32_t loop = gv_pick(generator, GV_MIN(scope->loops + 1, GV_LOOP_DEPTH));
    return GV_LEAF(generator, GV_NODE_READ, scope->first_counter + loop);
}

/* NOLINTBEGIN(misc-no-recursion): each call has a lower depth, or ends in a scalar */
static uint16_t comparison(struct gv_generator *generator, uint32_t depth);

/* One that is likely to differ from case to case. */
static uint16_t read_scalar(struct gv_generator *generator)
{
    if (generator->scope.is_uniform || gv_one_in(generator, 12)) {
        return GV_LEAF(generator, GV_NODE_PUSHED, gv_pick(generator, GV_PROGRAM_PUSHED));
    }
    return GV_LEAF(generator, GV_NODE_READ, gv_random_variable(generator, GV_ANY_SCALAR));
}

uint16_t gv_random_below(struct gv_generator *generator, uint32_t count)
{
    uint16_t word = read_scalar(generator);
    if (generator->scope.loops > 0 && gv_one_in(generator, 2)) {
        uint16_t counter = read_counter(generator);
        word = GV_APPLY(generator, GV_ADD, word, counter);
    } else if (gv_one_in(generator, 3)) {
        word = gv_with_constant(generator, GV_SHIFT_RIGHT, word, 1 + gv_pick(generator, 24));
    }
    return count & (count - 1) ? gv_with_constant(generator, GV_UMOD, word, count)
                               : gv_with_constant(generator, GV_AND, word, count - 1);
}

uint16_t gv_random_index(struct gv_generator *generator, uint32_t variable)
{
    uint32_t length = generator->program->variables[variable].length;
    if (length == 0) {
        return 0;
    }
    uint32_t loop = gv_pick(generator, GV_LOOP_DEPTH);
    if (generator->scope.indexing >> loop & 1) {
        return GV_LEAF(generator, GV_NODE_READ, generator->scope.first_counter + loop);
    }
    return gv_one_in(generator, 4)
               ? GV_LEAF(generator, GV_NODE_CONSTANT, gv_pick(generator, length))
               : gv_random_below(generator, length);
}

static uint16_t leaf(struct gv_generator *generator)
{
    uint32_t kind = gv_pick(generator, 8);
    if (kind == 0 && generator->scope.loops > 0) {
        return read_counter(generator);
    }
    if (kind == 1 && !generator->scope.is_uniform) {
        uint32_t array = gv_random_variable(generator, GV_ANY_ARRAY);
        uint16_t index = gv_random_index(generator, array);
        return GV_NODE(generator, GV_NODE_READ, array, index);
    }
    return read_scalar(generator);
}

/* The second operand of an operator, within what Vulkan defines. */
static uint16_t right_operand(struct gv_generator *generator, enum gv_operator op, uint32_t depth)
{
    bool is_shift = op >= GV_SHIFT_LEFT && op <= GV_SHIFT_SIGNED;
    bool divides = op >= GV_UDIV && op <= GV_SDIV;
    if (!gv_one_in(generator, is_shift || divides ? 4 : 2)) {
        uint32_t word =
            is_shift || divides ? 2 + gv_pick(generator, 30) : gv_telling_word(&generator->random);
        return GV_LEAF(generator, GV_NODE_CONSTANT, word);
    }
    uint16_t word = gv_random_word(generator, depth);
    if (is_shift || divides) {
        word = gv_with_constant(generator, GV_AND, word, 31);
    }
    return divides ? gv_with_constant(generator, GV_ADD, word, 1) : word;
}

uint16_t gv_random_word(struct gv_generator *generator, uint32_t depth)
{
    if (depth == 0 || gv_one_in(generator, 4)) {
        return leaf(generator);
    }
    uint16_t left = gv_random_word(generator, depth - 1);
    if (gv_one_in(generator, 8)) {
        uint16_t condition = comparison(generator, 0);
        uint16_t other = right_operand(generator, GV_SELECT, depth - 1);
        return GV_APPLY(generator, GV_SELECT, condition, left, other);
    }
    /* The first few lose no bits, or few. */
    enum gv_operator op =
        operator_between(generator, GV_ADD, gv_one_in(generator, 3) ? GV_XOR : GV_FIND_MSB);
    uint16_t right = op < GV_COMPLEMENT ? right_operand(generator, op, depth - 1) : 0;
    return GV_APPLY(generator, op, left, right);
}

/* Without side effects. */
static uint16_t comparison(struct gv_generator *generator, uint32_t depth)
{
    uint32_t kind = gv_pick(generator, 8);
    if (kind == 0 && !generator->scope.is_uniform) {
        return GV_LEAF(generator, GV_NODE_READ, gv_random_variable(generator, GV_ANY_BOOLEAN));
    }
    if (kind < 4) {
        enum gv_operator op = operator_between(generator, GV_ULESS, GV_SGREATER_EQUAL);
        uint16_t left = gv_random_word(generator, depth);
        uint16_t right = gv_one_in(generator, 4) && op >= GV_SLESS
                             ? GV_LEAF(generator, GV_NODE_CONSTANT, 0)
                             : leaf(generator);
        return GV_APPLY(generator, op, left, right);
    }
    /* Within a small range the operands are often equal, which tells < from <=. */
    enum gv_operator op = operator_between(generator, GV_EQUAL, GV_SGREATER_EQUAL);
    uint32_t count = 3 + gv_pick(generator, op <= GV_UNEQUAL ? 2 : 6);
    uint16_t left = gv_random_below(generator, count);
    return gv_with_constant(generator, op, left, count / 2);
}

static uint16_t condition_of(struct gv_generator *generator, uint32_t depth)
{
    if (depth == 0 || gv_one_in(generator, 2)) {
        return comparison(generator, 1);
    }
    enum gv_operator op =
        operator_between(generator, GV_AND_THEN, gv_one_in(generator, 2) ? GV_OR_ELSE : GV_NOT);
    if (op > GV_OR_ELSE) {
        uint16_t left = comparison(generator, 1);
        uint16_t right = op == GV_NOT ? 0 : comparison(generator, 0);
        return GV_APPLY(generator, op, left, right);
    }
    uint16_t left = condition_of(generator, depth - 1);
    uint16_t right = 0;
    if (gv_one_in(generator, 2)) {
        /* The side effect shows whether the operand was evaluated. */
        right = GV_LEAF(generator, GV_NODE_INCREMENT, gv_random_variable(generator, GV_ANY_SCALAR));
        right = gv_with_constant(generator, GV_AND, right, 1);
        right = gv_with_constant(generator, GV_EQUAL, right, 0);
    } else {
        right = condition_of(generator, depth - 1);
    }
    return GV_APPLY(generator, op, left, right);
}
/* NOLINTEND(misc-no-recursion) */

/* Some repeat the last one, for a compiler to decide from what it knows. */
uint16_t gv_random_condition(struct gv_generator *generator)
{
    if (!gv_one_in(generator, 8)) {
        generator->last_condition = gv_random64(&generator->random);
    }
    uint64_t random = generator->random;
    bool was_uniform = generator->scope.is_uniform;
    generator->random = generator->last_condition;
    generator->scope.is_uniform = gv_one_in(generator, 5);
    uint16_t condition = condition_of(generator, 2);
    generator->scope.is_uniform = was_uniform;
    generator->random = random;
    return condition;
}
