/* Most assignments mix a value into what a variable held, and every variable ends in an output or
 * in its function's result. So a wrong step anywhere is likely to be seen. */
#include "suites/shader/program/generator.h"

#include "suites/shader/program/statements.h"

#include <string.h>

enum {
    MAIN_STATEMENTS = 20, /* that are chosen freely */
    CALLEE_STATEMENTS = 7,
};

static void add_variable(struct gv_writer *writer, struct gv_variable variable)
{
    struct gv_program *program = writer->generator.program;
    variable.function = writer->generator.scope.function;
    program->variables[program->variable_count++] = variable;
}

static void add_local(struct gv_writer *writer, struct gv_variable variable)
{
    variable.storage =
        gv_pick(&writer->generator, 4) < writer->value_chance ? GV_IN_VALUES : GV_IN_FUNCTION;
    add_variable(writer, variable);
}

static void add_variables(struct gv_writer *writer)
{
    struct gv_generator *generator = &writer->generator;
    bool is_main = generator->scope.function == 0;
    writer->pointed_to = generator->program->variable_count;
    for (uint32_t i = 0; i < 2; i++) {
        bool is_parameter = !is_main && !gv_one_in(generator, 3);
        add_variable(writer,
                     (struct gv_variable){GV_IN_FUNCTION, .length = i * writer->array_length,
                                          .is_parameter = is_parameter});
    }
    for (uint32_t i = 0; i < (is_main ? GV_PROGRAM_INPUTS - 1 : 2); i++) {
        (is_main ? add_local : add_variable)(writer,
                                             (struct gv_variable){.is_parameter = !is_main});
    }
    add_local(writer, (struct gv_variable){.is_boolean = true});
    if (is_main) {
        add_local(writer, (struct gv_variable){.length = GV_VECTOR_LENGTH});
    }
    generator->scope.first_counter = generator->program->variable_count;
    for (uint32_t i = 0; i < GV_LOOP_DEPTH; i++) {
        add_local(writer, (struct gv_variable){.is_counter = true});
    }
}

/* Gives the boolean, and each scalar that is no parameter, a first value. */
static void add_prologue(struct gv_writer *writer, struct gv_node_list *body)
{
    struct gv_generator *generator = &writer->generator;
    uint32_t function = generator->scope.function;
    uint32_t count = 0;
    for (uint32_t i = 0; i < generator->program->variable_count; i++) {
        const struct gv_variable *variable = &generator->program->variables[i];
        if (gv_is_of_class(generator, i, GV_ANY_SCALAR) && variable->function == function &&
            !variable->is_parameter) {
            uint16_t input = GV_LEAF(generator, GV_NODE_INPUT, count++ % GV_PROGRAM_INPUTS);
            if (variable->storage == GV_IN_PRIVATE || function > 0) {
                input = gv_with_constant(generator, GV_MULTIPLY, input,
                                         gv_random32(&generator->random) | 1);
            }
            gv_append_node(writer, body, GV_NODE(generator, GV_NODE_ASSIGN, i, 0, input));
        }
    }
    uint32_t flag = gv_random_variable(generator, GV_ANY_BOOLEAN);
    uint16_t condition = gv_with_constant(generator, GV_EQUAL, gv_random_below(generator, 2), 0);
    gv_append_node(writer, body, GV_NODE(generator, GV_NODE_ASSIGN, flag, 0, condition));
}

/* Mixes every `stride`th of the variables that the scope can see, from the `first`. */
static uint16_t digest(struct gv_generator *generator, uint32_t first, uint32_t stride)
{
    const struct gv_program *program = generator->program;
    uint16_t sum = 0;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < program->variable_count; i++) {
        const struct gv_variable *variable = &program->variables[i];
        bool outlasts = variable->storage == GV_IN_PRIVATE ||
                        (variable->is_parameter && variable->storage == GV_IN_FUNCTION);
        if (variable->function != generator->scope.function || variable->is_counter ||
            (outlasts && variable->function > 0) || seen++ % stride != first) {
            continue;
        }
        uint16_t index = variable->length ? gv_random_below(generator, variable->length) : 0;
        uint16_t word = GV_NODE(generator, GV_NODE_READ, i, index);
        if (variable->is_boolean) {
            uint16_t one = GV_LEAF(generator, GV_NODE_CONSTANT, 1);
            uint16_t zero = GV_LEAF(generator, GV_NODE_CONSTANT, 0);
            word = GV_APPLY(generator, GV_SELECT, word, one, zero);
        }
        sum = sum ? GV_APPLY(generator, GV_ADD, gv_with_constant(generator, GV_MULTIPLY, sum, 31),
                             word)
                  : word;
    }
    return sum;
}

static void add_epilogue(struct gv_writer *writer, struct gv_node_list *body)
{
    struct gv_generator *generator = &writer->generator;
    if (generator->scope.function > 0) {
        uint16_t result = digest(generator, 0, 1);
        gv_append_node(writer, body, GV_NODE(generator, GV_NODE_RETURN, 0, result));
        return;
    }
    for (uint32_t callee = 1; callee < GV_PROGRAM_FUNCTIONS; callee++) {
        if (!(writer->called >> callee & 1)) {
            gv_append_node(writer, body, gv_random_call(writer, callee));
        }
    }
    for (uint32_t i = 0; i < GV_PROGRAM_OUTPUTS; i++) {
        uint16_t word = digest(generator, i, GV_PROGRAM_OUTPUTS);
        gv_append_node(writer, body, GV_NODE(generator, GV_NODE_OUTPUT, i, word));
    }
}

static void write_program(struct gv_writer *writer)
{
    static const uint32_t lengths[] = {GV_SHORTEST_ARRAY, 5, 8, GV_PROGRAM_ARRAY_LENGTH};
    struct gv_generator *generator = &writer->generator;
    gv_choose_mix(writer);
    writer->value_chance = gv_pick(generator, 5);
    writer->array_length = lengths[gv_pick(generator, GV_COUNT_OF(lengths))];
    add_variable(writer, (struct gv_variable){.storage = GV_IN_PRIVATE});
    add_variable(writer,
                 (struct gv_variable){GV_IN_PRIVATE,
                                      .length = lengths[gv_pick(generator, GV_COUNT_OF(lengths))]});
    for (uint32_t function = GV_PROGRAM_FUNCTIONS; function-- > 0;) {
        generator->scope = (struct gv_scope){.function = function, .weight = 1};
        writer->statements_left = function ? CALLEE_STATEMENTS : MAIN_STATEMENTS;
        struct gv_node_list body = {0};
        add_variables(writer);
        add_prologue(writer, &body);
        while (writer->statements_left > 0) {
            gv_add_statement(writer, &body);
        }
        add_epilogue(writer, &body);
        generator->program->bodies[function] = body.first;
    }
}

void gv_generate_program(uint64_t seed, struct gv_program *program)
{
    struct gv_writer writer;
    do {
        memset(program, 0, sizeof *program);
        program->node_count = 1;
        writer = (struct gv_writer){.generator = {program, .random = gv_random64(&seed)}};
        write_program(&writer);
    } while (writer.generator.is_full);
}

/* In one group of four all lanes are alike, so that a branch which may diverge does not. */
struct gv_program_inputs gv_generate_inputs(uint64_t seed, uint32_t index)
{
    uint32_t group = index / GV_PROGRAM_GROUP_SIZE;
    uint64_t own = ~seed - (group % 4 == 3 ? group * GV_PROGRAM_GROUP_SIZE : index);
    uint64_t shared = seed + ((uint64_t)(1 + index / GV_PROGRAM_DISPATCH_CASES) << 32);
    own = gv_random64(&own);
    shared = gv_random64(&shared);
    struct gv_program_inputs inputs;
    for (size_t i = 0; i < GV_PROGRAM_INPUTS; i++) {
        inputs.loaded[i] = gv_telling_word(&own);
    }
    for (size_t i = 0; i < GV_PROGRAM_PUSHED; i++) {
        inputs.pushed[i] = gv_telling_word(&shared);
    }
    return inputs;
}
