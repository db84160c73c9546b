/* The generator's state, and its random expressions. Each is defined for all inputs.
 *
 * C leaves the order of a call's arguments open. So that a seed gives the same program from every
 * compiler, no more than one argument of a call may draw a number or add a node. */
#ifndef GV_SUITES_SHADER_PROGRAM_EXPRESSIONS_H
#define GV_SUITES_SHADER_PROGRAM_EXPRESSIONS_H

#include "base/random.h"
#include "suites/shader/program/tree.h"

enum {
    GV_LOOP_DEPTH = 3,
    GV_SHORTEST_ARRAY = 3,
};

/* What is the same for a whole statement. */
struct gv_scope {
    uint32_t function;
    uint32_t first_counter; /* the variable of the outermost loop; inner ones have the next */
    uint32_t loops;         /* around it */
    uint32_t indexing;      /* a bit for each of them whose counter is within every array */
    uint32_t depth;         /* of statements around it */
    uint32_t weight;        /* the most times that it runs in one call of the function */
    bool can_break;
    bool is_uniform; /* expressions leave out what each invocation has for itself */
};

struct gv_generator {
    struct gv_program *program;
    uint64_t random;
    uint64_t last_condition; /* the stream that gave it */
    struct gv_scope scope;
    bool is_full; /* the program lacks nodes, and is of no use */
};

static inline uint32_t gv_pick(struct gv_generator *generator, uint32_t count)
{
    return gv_random32(&generator->random) % count;
}

static inline bool gv_one_in(struct gv_generator *generator, uint32_t count)
{
    return gv_pick(generator, count) == 0;
}

/* Small numbers, the ends of ranges, and any others. */
uint32_t gv_telling_word(uint64_t *random);

uint16_t gv_add_node(struct gv_generator *generator, struct gv_node node);

#define GV_NODE(generator, node_kind, node_value, ...)                                             \
    gv_add_node(generator, (struct gv_node){node_kind, node_value, .children = {__VA_ARGS__}})
#define GV_LEAF(generator, node_kind, node_value) GV_NODE(generator, node_kind, node_value, 0)
#define GV_APPLY(generator, op, ...) GV_NODE(generator, GV_NODE_OPERATOR, op, __VA_ARGS__)

uint16_t gv_with_constant(struct gv_generator *generator, enum gv_operator op, uint16_t left,
                          uint32_t right);

/* Of those that the scope can see. */
enum gv_variable_class {
    GV_ANY_SCALAR, /* but for counters */
    GV_ANY_BOOLEAN,
    GV_ANY_ARRAY, /* or vector */
};
bool gv_is_of_class(const struct gv_generator *generator, uint32_t variable,
                    enum gv_variable_class wanted);
uint32_t gv_random_variable(struct gv_generator *generator, enum gv_variable_class wanted);

/* 0 for a scalar. */
uint16_t gv_random_index(struct gv_generator *generator, uint32_t variable);

uint16_t gv_random_word(struct gv_generator *generator, uint32_t depth);

/* A word from 0 to `count` - 1, of which each is likely. */
uint16_t gv_random_below(struct gv_generator *generator, uint32_t count);

/* Likely to go either way. It may have side effects, so it is only for a statement's condition or
 * an assignment. */
uint16_t gv_random_condition(struct gv_generator *generator);

#endif
