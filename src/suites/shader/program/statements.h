/* The generator's random statements. Each ends, and is defined for all inputs. */
#ifndef GV_SUITES_SHADER_PROGRAM_STATEMENTS_H
#define GV_SUITES_SHADER_PROGRAM_STATEMENTS_H

#include "suites/shader/program/expressions.h"

enum gv_choice {
    GV_CHOOSE_ASSIGNMENT,
    GV_CHOOSE_IF,
    GV_CHOOSE_LOOP,
    GV_CHOOSE_SWITCH,
    GV_CHOOSE_JUMP,
    GV_CHOOSE_CALL,
    GV_CHOICE_COUNT,
};

struct gv_writer {
    struct gv_generator generator;
    uint32_t chances[GV_CHOICE_COUNT]; /* each program has its own mix */
    uint32_t value_chance;             /* in 4, that a local is GV_IN_VALUES */
    uint32_t array_length;             /* of every function's array, so that one can be passed on */
    uint32_t statements_left;
    uint32_t jumps;
    uint32_t calls;
    uint32_t called;                       /* a bit for each function */
    uint32_t rounds[GV_PROGRAM_FUNCTIONS]; /* at most, in one call */
    uint32_t pointed_to;                   /* the function's scalar in memory; its array is next */
};

struct gv_node_list {
    uint16_t first;
    uint16_t last;
};

void gv_append_node(struct gv_writer *writer, struct gv_node_list *list, uint16_t node);

/* Sets the chances. */
void gv_choose_mix(struct gv_writer *writer);

/* Appends one, or a loop and the start of its counter. */
void gv_add_statement(struct gv_writer *writer, struct gv_node_list *list);

/* Its result goes to the scalar after the array, whose old value is among the arguments. */
uint16_t gv_random_call(struct gv_writer *writer, uint32_t callee);

#endif
