#include "suites/shader/program/statements.h"

#include "suites/shader/program/evaluator.h"

enum {
    MAX_DEPTH = 4,
    MAX_WEIGHT = 100,
    MAX_CALLS = 3, /* that are left to chance; compilers make a copy for each */
    /* A function's own, and those of the calls that are left to chance. */
    FUNCTION_ROUNDS = GV_PROGRAM_ROUNDS / GV_PROGRAM_FUNCTIONS,
};

/* `counter = start; counter TEST bound; counter = counter STEP by`. A start or a bound with a range
 * is a random word below that. Each also ends if its first test is left out. */
static const struct loop_form {
    uint32_t start;
    uint32_t start_range;
    enum gv_operator test;
    uint32_t bound;
    uint32_t bound_range;
    enum gv_operator step;
    uint32_t by;
    uint32_t rounds; /* at most */
} loop_forms[] = {
    {0, 0, GV_ULESS, 3, 0, GV_ADD, 1, 3},
    {0, 0, GV_ULESS, 0, 4, GV_ADD, 1, 3},
    {0, 0, GV_ULESS, 0, 8, GV_ADD, 1, 7},
    {0, 0, GV_ULESS, 1, 0, GV_ADD, 1, 1},
    {0, 0, GV_SLESS, 6, 0, GV_ADD, 1, 6},
    {0, 0, GV_ULESS_EQUAL, 0, 4, GV_ADD, 1, 4},
    {0, 8, GV_ULESS, 9, 0, GV_ADD, 3, 3},
    {0, 8, GV_SGREATER, 0, 0, GV_SUBTRACT, 1, 7},
    {0, 4, GV_SGREATER_EQUAL, 0, 0, GV_SUBTRACT, 1, 4},
    {0, 256, GV_UNEQUAL, 0, 0, GV_SHIFT_RIGHT, 2, 4},
    {1, 0, GV_ULESS, 40, 0, GV_MULTIPLY, 3, 4},
    {1, 0, GV_UNEQUAL, 0, 0, GV_SHIFT_LEFT, 8, 4},
    {0xfffffffe, 0, GV_SLESS_EQUAL, 2, 0, GV_ADD, 2, 3},
    {0xfffffffe, 0, GV_UNEQUAL, 2, 0, GV_ADD, 1, 4},
    {0x7ffffffd, 0, GV_SGREATER, 0, 0, GV_ADD, 1, 3},
    {2, 0, GV_ULESS, 3, 0, GV_SUBTRACT, 1, 3},
};

void gv_append_node(struct gv_writer *writer, struct gv_node_list *list, uint16_t node)
{
    *(list->last ? &writer->generator.program->nodes[list->last].next : &list->first) = node;
    list->last = node;
}

static enum gv_hint random_hint(struct gv_generator *generator)
{
    uint32_t hint = gv_pick(generator, 10);
    return hint <= GV_HINT_KEEP ? (enum gv_hint)hint : GV_HINT_NONE;
}

static uint16_t assignment(struct gv_generator *generator)
{
    uint32_t kind = gv_pick(generator, 10);
    if (kind == 0) {
        uint32_t variable = gv_random_variable(generator, GV_ANY_BOOLEAN);
        uint16_t condition = gv_random_condition(generator);
        if (!gv_one_in(generator, 3)) {
            condition = GV_APPLY(generator, GV_ONE_OF, GV_LEAF(generator, GV_NODE_READ, variable),
                                 condition);
        }
        return GV_NODE(generator, GV_NODE_ASSIGN, variable, 0, condition);
    }
    uint32_t variable = gv_random_variable(generator, kind < 4 ? GV_ANY_ARRAY : GV_ANY_SCALAR);
    uint16_t value = gv_random_word(generator, 2);
    /* The same stream gives the same index twice. */
    uint64_t random = generator->random;
    uint16_t index = gv_random_index(generator, variable);
    if (kind != 1 && (kind != 9 || generator->scope.depth == 0)) {
        generator->random = random;
        uint16_t old = gv_random_index(generator, variable);
        old = GV_NODE(generator, GV_NODE_READ, variable, old);
        if (gv_one_in(generator, 3)) {
            old = gv_with_constant(generator, GV_MULTIPLY, old, 3 + 2 * gv_pick(generator, 16));
        }
        static const enum gv_operator mixers[] = {GV_ADD, GV_ADD, GV_SUBTRACT, GV_XOR};
        value = GV_APPLY(generator, mixers[gv_pick(generator, 4)], old, value);
    }
    return GV_NODE(generator, GV_NODE_ASSIGN, variable, index, value);
}

uint16_t gv_random_call(struct gv_writer *writer, uint32_t callee)
{
    struct gv_generator *generator = &writer->generator;
    uint32_t target = writer->pointed_to + 2;
    uint32_t parameters[GV_PROGRAM_PARAMETERS];
    uint32_t count = gv_parameters_of(generator->program, callee, parameters);
    struct gv_node_list arguments = {0};
    for (uint32_t i = 0; i < count; i++) {
        const struct gv_variable *parameter = &generator->program->variables[parameters[i]];
        uint32_t pointer = writer->pointed_to + (parameter->length > 0);
        gv_append_node(writer, &arguments,
                       parameter->storage != GV_IN_VALUES
                           ? GV_LEAF(generator, GV_NODE_POINTER, pointer)
                       : i + 1 == count ? gv_random_word(generator, 1)
                                        : GV_LEAF(generator, GV_NODE_READ, target));
    }
    writer->called |= 1U << callee;
    writer->rounds[generator->scope.function] += generator->scope.weight * writer->rounds[callee];
    uint16_t result = GV_NODE(generator, GV_NODE_CALL, callee, arguments.first);
    return GV_NODE(generator, GV_NODE_ASSIGN, target, 0, result);
}

static void add_jump(struct gv_writer *writer, struct gv_node_list *list)
{
    struct gv_generator *generator = &writer->generator;
    const struct gv_scope *scope = &generator->scope;
    if (scope->can_break && writer->jumps < GV_PROGRAM_JUMPS && !gv_one_in(generator, 6)) {
        bool continues = scope->loops > 0 && gv_one_in(generator, 2);
        writer->jumps++;
        gv_append_node(writer, list,
                       GV_LEAF(generator, continues ? GV_NODE_CONTINUE : GV_NODE_BREAK, 0));
        return;
    }
    uint16_t value = gv_random_word(generator, 1);
    if (scope->function == 0) {
        gv_append_node(writer, list, GV_NODE(generator, GV_NODE_OUTPUT, 0, value));
        value = 0;
    }
    gv_append_node(writer, list, GV_NODE(generator, GV_NODE_RETURN, 0, value));
}

/* NOLINTBEGIN(misc-no-recursion): to MAX_DEPTH */
static void add_block(struct gv_writer *writer, struct gv_node_list *list, uint32_t most)
{
    writer->generator.scope.depth++;
    uint32_t count = 1 + gv_pick(&writer->generator, most);
    do {
        gv_add_statement(writer, list);
    } while (--count > 0 && writer->statements_left > 0);
    writer->generator.scope.depth--;
}

/* A jump is taken by few, so that what follows it is still reached. */
static uint16_t branch(struct gv_writer *writer, bool jumps)
{
    struct gv_generator *generator = &writer->generator;
    struct gv_node_list taken = {0};
    struct gv_node_list other = {0};
    uint16_t condition = 0;
    if (jumps) {
        generator->scope.is_uniform = gv_one_in(generator, 5);
        condition = gv_random_below(generator, generator->scope.can_break ? 4 : 8);
        generator->scope.is_uniform = false;
        condition = gv_with_constant(generator, GV_EQUAL, condition, 1);
    } else {
        condition = gv_random_condition(generator);
    }
    if (!jumps || (generator->scope.can_break && gv_one_in(generator, 2))) {
        add_block(writer, &taken, 2);
    }
    if (jumps) {
        add_jump(writer, &taken);
    }
    if (gv_one_in(generator, jumps ? 4 : 2)) {
        add_block(writer, &other, 2);
    }
    return GV_NODE(generator, GV_NODE_IF, random_hint(generator), condition, taken.first,
                   other.first);
}

static uint16_t limit(struct gv_generator *generator, uint32_t word, uint32_t range)
{
    return range ? gv_random_below(generator, range) : GV_LEAF(generator, GV_NODE_CONSTANT, word);
}

static void add_loop(struct gv_writer *writer, struct gv_node_list *list,
                     const struct loop_form *form)
{
    enum {
        FOR,
        WHILE = 3,
        DO,
        ENDLESS,
        SHAPES
    };
    struct gv_generator *generator = &writer->generator;
    struct gv_scope outer = generator->scope;
    uint32_t counter = outer.first_counter + outer.loops;
    uint32_t shape = gv_pick(generator, SHAPES - (writer->jumps == GV_PROGRAM_JUMPS));

    generator->scope.is_uniform = gv_one_in(generator, 3);
    uint16_t start = limit(generator, form->start, form->start_range);
    uint16_t bound = limit(generator, form->bound, form->bound_range);
    generator->scope.is_uniform = false;
    gv_append_node(writer, list, GV_NODE(generator, GV_NODE_ASSIGN, counter, 0, start));
    uint16_t test =
        GV_APPLY(generator, form->test, GV_LEAF(generator, GV_NODE_READ, counter), bound);
    uint16_t step = gv_with_constant(generator, form->step,
                                     GV_LEAF(generator, GV_NODE_READ, counter), form->by);
    step = GV_NODE(generator, GV_NODE_ASSIGN, counter, 0, step);
    if (gv_one_in(generator, 6)) {
        test = GV_APPLY(generator, GV_AND_THEN, test, gv_random_condition(generator));
    }

    /* Outside a `for` the step comes first, where no `continue` can pass it. */
    struct gv_node_list body = {0};
    if (shape == ENDLESS) {
        writer->jumps++;
        test = GV_APPLY(generator, GV_NOT, test);
        uint16_t leave = GV_LEAF(generator, GV_NODE_BREAK, 0);
        gv_append_node(writer, &body, GV_NODE(generator, GV_NODE_IF, GV_HINT_NONE, test, leave));
        test = 0;
    }
    if (shape >= WHILE) {
        gv_append_node(writer, &body, step);
        step = 0;
    }
    bool is_index = step && form->test == GV_ULESS &&
                    GV_MAX(form->bound + 1, form->bound_range) <= GV_SHORTEST_ARRAY + 1;
    generator->scope.indexing |= (uint32_t)is_index << outer.loops;
    generator->scope.loops++;
    generator->scope.weight *= form->rounds + 1;
    generator->scope.can_break = true;
    writer->rounds[outer.function] += generator->scope.weight;
    add_block(writer, &body, 4);
    generator->scope = outer;
    gv_append_node(writer, list,
                   GV_NODE(generator, shape == DO ? GV_NODE_DO : GV_NODE_LOOP,
                           random_hint(generator), test, body.first, step));
}

/* The labels are in no order, and may wrap around zero. A case without a break falls through. */
static uint16_t switch_statement(struct gv_writer *writer)
{
    struct gv_generator *generator = &writer->generator;
    struct gv_scope outer = generator->scope;
    uint32_t count = 2 + gv_pick(generator, GV_PROGRAM_CASES - 1);
    uint32_t default_case = gv_pick(generator, count + 1);
    uint32_t turn = gv_pick(generator, count);
    uint32_t lowest = gv_one_in(generator, 3) ? gv_telling_word(&generator->random) : 0;
    generator->scope.is_uniform = gv_one_in(generator, 4);
    uint16_t selector = gv_random_below(generator, 2 * count);
    selector = lowest ? gv_with_constant(generator, GV_ADD, selector, lowest) : selector;
    generator->scope.is_uniform = false;
    generator->scope.can_break = true;
    struct gv_node_list cases = {0};
    for (uint32_t i = 0; i < count; i++) {
        struct gv_node_list body = {0};
        add_block(writer, &body, 2);
        if (writer->jumps < GV_PROGRAM_JUMPS && !gv_one_in(generator, 3)) {
            bool continues = outer.loops > 0 && gv_one_in(generator, 6);
            writer->jumps++;
            gv_append_node(writer, &body,
                           GV_LEAF(generator, continues ? GV_NODE_CONTINUE : GV_NODE_BREAK, 0));
        }
        struct gv_node node = {GV_NODE_CASE, lowest + 2 * ((i + turn) % count),
                               .children = {body.first}};
        node.labels = i == default_case ? 0 : 1 + gv_pick(generator, 2);
        gv_append_node(writer, &cases, gv_add_node(generator, node));
    }
    generator->scope = outer;
    return GV_NODE(generator, GV_NODE_SWITCH, 0, selector, cases.first);
}

void gv_choose_mix(struct gv_writer *writer)
{
    static const uint32_t usual_chances[GV_CHOICE_COUNT] = {3, 2, 2, 1, 2, 1};
    for (size_t i = 0; i < GV_CHOICE_COUNT; i++) {
        writer->chances[i] = usual_chances[i] * (1 + gv_pick(&writer->generator, 3));
    }
}

static enum gv_choice choose(struct gv_writer *writer)
{
    if (writer->generator.scope.depth == MAX_DEPTH || writer->statements_left == 0) {
        return GV_CHOOSE_ASSIGNMENT;
    }
    writer->statements_left--;
    uint32_t total = 0;
    for (size_t i = 0; i < GV_CHOICE_COUNT; i++) {
        total += writer->chances[i];
    }
    enum gv_choice choice = GV_CHOOSE_ASSIGNMENT;
    for (uint32_t drawn = gv_pick(&writer->generator, total); drawn >= writer->chances[choice];) {
        drawn -= writer->chances[choice++];
    }
    return choice;
}

/* Where the choice would make the program too long, an assignment takes its place. */
void gv_add_statement(struct gv_writer *writer, struct gv_node_list *list)
{
    struct gv_generator *generator = &writer->generator;
    const struct gv_scope *scope = &generator->scope;
    enum gv_choice choice = choose(writer);
    const struct loop_form *form = &loop_forms[gv_pick(generator, GV_COUNT_OF(loop_forms))];
    uint32_t weight = scope->weight * (form->rounds + 1);
    uint32_t callee = 1 + gv_pick(generator, GV_PROGRAM_FUNCTIONS - 1);
    uint32_t spare_rounds = FUNCTION_ROUNDS - writer->rounds[scope->function];
    if (choice == GV_CHOOSE_IF ||
        (choice == GV_CHOOSE_JUMP && (scope->can_break || scope->function))) {
        gv_append_node(writer, list, branch(writer, choice == GV_CHOOSE_JUMP));
    } else if (choice == GV_CHOOSE_LOOP && scope->loops < GV_LOOP_DEPTH &&
               weight <= GV_MIN(MAX_WEIGHT, spare_rounds)) {
        add_loop(writer, list, form);
    } else if (choice == GV_CHOOSE_SWITCH) {
        gv_append_node(writer, list, switch_statement(writer));
    } else if (choice == GV_CHOOSE_CALL && callee > scope->function && writer->calls < MAX_CALLS &&
               scope->weight * writer->rounds[callee] <= spare_rounds) {
        writer->calls++;
        gv_append_node(writer, list, gv_random_call(writer, callee));
    } else {
        gv_append_node(writer, list, assignment(generator));
    }
}
/* NOLINTEND(misc-no-recursion) */
