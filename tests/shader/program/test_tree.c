/* The evaluator, the generator and the shrinker, without a device. */
#include "suites/shader/program/expressions.h"
#include "suites/shader/program/generator.h"
#include "suites/shader/program/printer.h"
#include "suites/shader/program/shrinker.h"
#include "support/unit.h"

#include <string.h>

enum {
    CASES = GV_PROGRAM_DISPATCHES * GV_PROGRAM_DISPATCH_CASES,
    CASE_STRIDE = 9,
};

static struct gv_program program;

/* Of `out0 = a OP b`. */
static bool evaluate_operator(enum gv_operator op, uint32_t a, uint32_t b, uint32_t *result)
{
    program = (struct gv_program){.node_count = 1};
    struct gv_generator generator = {.program = &program};
    uint16_t value = gv_with_constant(&generator, op, GV_LEAF(&generator, GV_NODE_INPUT, 0), b);
    program.bodies[0] = GV_NODE(&generator, GV_NODE_OUTPUT, 0, value);
    struct gv_program_outputs outputs;
    bool is_defined = gv_evaluate(&program, &(struct gv_program_inputs){.loaded = {a}}, &outputs);
    *result = outputs.words[0];
    return is_defined;
}

static void operators_give_known_answers(void **state)
{
    (void)state;
    static const uint32_t rows[][4] = {
        {GV_SDIV, 0xfffffff9, 2, 0xfffffffd},
        {GV_UDIV, 0xfffffff9, 2, 0x7ffffffc},
        {GV_SHIFT_SIGNED, 0x80000000, 31, 0xffffffff},
        {GV_SMIN, 0x80000000, 1, 0x80000000},
        {GV_UMIN, 0x80000000, 1, 1},
        {GV_FIND_MSB, 0, 0, 0xffffffff},
        {GV_FIND_MSB, 0x80000001, 0, 31},
        {GV_SLESS, 0xffffffff, 0, 1},
        {GV_ULESS, 0xffffffff, 0, 0},
    };
    for (size_t i = 0; i < GV_COUNT_OF(rows); i++) {
        uint32_t result = 0;
        assert_true(
            evaluate_operator((enum gv_operator)rows[i][0], rows[i][1], rows[i][2], &result));
        assert_int_equal(result, rows[i][3]);
    }
}

static void undefined_programs_are_told_apart(void **state)
{
    (void)state;
    uint32_t result = 0;
    assert_false(evaluate_operator(GV_UMOD, 1, 0, &result));
    assert_false(evaluate_operator(GV_SDIV, 0x80000000, 0xffffffff, &result));
    assert_false(evaluate_operator(GV_SHIFT_LEFT, 1, 32, &result));

    struct gv_generator generator = {.program = &program};
    struct gv_program_outputs outputs;
    program.variables[0].length = 5;
    uint16_t index = GV_LEAF(&generator, GV_NODE_INPUT, 0);
    program.bodies[0] = GV_NODE(&generator, GV_NODE_ASSIGN, 0, index, index);
    assert_true(gv_evaluate(&program, &(struct gv_program_inputs){.loaded = {4}}, &outputs));
    assert_false(gv_evaluate(&program, &(struct gv_program_inputs){.loaded = {5}}, &outputs));
    program.bodies[0] = GV_LEAF(&generator, GV_NODE_LOOP, 0);
    assert_false(gv_evaluate(&program, &(struct gv_program_inputs){0}, &outputs));
}

static void every_program_is_defined_and_new(void **state)
{
    (void)state;
    static struct gv_program last;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        gv_generate_program(seed, &program);
        assert_true(memcmp(program.nodes, last.nodes, sizeof last.nodes) != 0);
        last = program;
        for (uint32_t i = 0; i < CASES; i += 8 * CASE_STRIDE) {
            struct gv_program_inputs inputs = gv_generate_inputs(seed, i);
            assert_true(gv_evaluate(&program, &inputs, &(struct gv_program_outputs){0}));
        }
    }
}

/* Whether any of the test's cases tells the program from one in which the node is another. */
static bool is_noticed(uint64_t seed, uint16_t number, struct gv_node other)
{
    static struct gv_program mutant;
    mutant = program;
    other.next = program.nodes[number].next;
    mutant.nodes[number] = other;
    for (uint32_t i = 0; i < CASES; i += CASE_STRIDE) {
        struct gv_program_inputs inputs = gv_generate_inputs(seed, i);
        struct gv_program_outputs outputs[2];
        gv_evaluate(&program, &inputs, &outputs[0]);
        if (!gv_evaluate(&mutant, &inputs, &outputs[1]) ||
            memcmp(&outputs[0], &outputs[1], sizeof outputs[0]) != 0) {
            return true;
        }
    }
    return false;
}

/* Each statement is left out in turn, and each branch is made to go always one way. */
static void most_of_a_program_reaches_its_outputs(void **state)
{
    (void)state;
    uint32_t counts[2] = {0};
    uint32_t noticed[2] = {0};
    for (uint64_t seed = 0; seed < 20; seed++) {
        gv_generate_program(seed, &program);
        uint16_t nothing = (uint16_t)program.node_count;
        program.nodes[nothing + 1] = (struct gv_node){GV_NODE_BOOLEAN, .value = 1};
        for (uint16_t i = 1; i < nothing; i++) {
            struct gv_node node = program.nodes[i];
            if (node.kind >= GV_NODE_ASSIGN && node.kind != GV_NODE_CASE) {
                counts[0]++;
                noticed[0] +=
                    is_noticed(seed, i, (struct gv_node){GV_NODE_IF, .children = {nothing}});
            }
            for (uint16_t way = 0; way < 2 && node.kind == GV_NODE_IF; way++) {
                node.children[0] = (uint16_t)(nothing + way);
                counts[1]++;
                noticed[1] += is_noticed(seed, i, node);
            }
        }
    }
    print_message("noticed: %u of %u statements, %u of %u branches\n", noticed[0], counts[0],
                  noticed[1], counts[1]);
    assert_true(noticed[0] > 0.8 * counts[0]);
    assert_true(noticed[1] > 0.75 * counts[1]);
}

static enum gv_trial keep_a_continue(void *user, const struct gv_program *candidate)
{
    struct gv_text text = {0};
    gv_print_program(candidate, true, &text);
    bool has_it = strstr(gv_text_string(&text), "continue;") != NULL;
    gv_text_finish(&text);
    uint32_t *trials_left = user;
    assert_true(*trials_left > 0);
    return --*trials_left == 0 ? GV_TRIAL_STOP : has_it ? GV_TRIAL_KEEP : GV_TRIAL_UNDO;
}

/* What stays is a loop around it, and at most two calls that lead there. */
static void the_shrinker_keeps_only_what_is_needed(void **state)
{
    (void)state;
    uint32_t shrunk = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        gv_generate_program(seed, &program);
        uint32_t trials_left = 200;
        if (keep_a_continue(&trials_left, &program) == GV_TRIAL_KEEP) {
            gv_shrink(&program, keep_a_continue, &(uint32_t){3});
            gv_shrink(&program, keep_a_continue, &trials_left);
            assert_int_equal(keep_a_continue(&trials_left, &program), GV_TRIAL_KEEP);
            assert_in_range(gv_whole_contents(&program).statements, 2, 4);
            shrunk++;
        }
    }
    assert_true(shrunk >= 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_give_known_answers),
        cmocka_unit_test(undefined_programs_are_told_apart),
        cmocka_unit_test(every_program_is_defined_and_new),
        cmocka_unit_test(most_of_a_program_reaches_its_outputs),
        cmocka_unit_test(the_shrinker_keeps_only_what_is_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
