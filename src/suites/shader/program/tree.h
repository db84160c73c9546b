/* A program as a tree of statements and expressions, on booleans and words of 32 bits. It holds no
 * pointers, so it can be copied. Every variable starts as zeros. */
#ifndef GV_SUITES_SHADER_PROGRAM_TREE_H
#define GV_SUITES_SHADER_PROGRAM_TREE_H

#include "spirv/grammar.h"

enum {
    GV_PROGRAM_NODES = 2048,
    GV_PROGRAM_VARIABLES = 40,
    GV_PROGRAM_FUNCTIONS = 3, /* the first is main(); one calls only those after it */
    GV_PROGRAM_PARAMETERS = 4,
    GV_PROGRAM_JUMPS = 20, /* breaks and continues */
    GV_PROGRAM_CASES = 4,  /* of a switch */
    GV_PROGRAM_ARRAY_LENGTH = 16,
    GV_PROGRAM_INPUTS = 4, /* words that each invocation loads */
    GV_PROGRAM_PUSHED = 4, /* words that all share */
    GV_PROGRAM_OUTPUTS = 8,
    GV_PROGRAM_GROUP_SIZE = 64,
};

/* With what `value` holds, and then the children. One in brackets may be missing. */
enum gv_node_kind {
    GV_NODE_CONSTANT,  /* the word */
    GV_NODE_BOOLEAN,   /* 0 or 1 */
    GV_NODE_INPUT,     /* which */
    GV_NODE_PUSHED,    /* which */
    GV_NODE_READ,      /* the variable; [index] */
    GV_NODE_INCREMENT, /* the variable, whose old value is the result */
    GV_NODE_OPERATOR,  /* an enum gv_operator; operands */
    GV_NODE_CALL,      /* the function; a list of arguments */
    GV_NODE_POINTER,   /* the variable, as an argument */

    GV_NODE_ASSIGN, /* the variable; [index], value */
    GV_NODE_OUTPUT, /* which; value */
    GV_NODE_IF,     /* an enum gv_hint; condition, [then], [else] */
    GV_NODE_LOOP,   /* the same; [condition], [body], [one assignment, after each round] */
    GV_NODE_DO,     /* the same; condition, [body] */
    GV_NODE_SWITCH, /* nothing; selector, [a list of cases] */
    GV_NODE_CASE,   /* its first label; [body] */
    GV_NODE_BREAK,
    GV_NODE_CONTINUE,
    GV_NODE_RETURN, /* nothing; [value], which only main() lacks */
};

/* As SPIR-V's loop and selection controls. */
enum gv_hint {
    GV_HINT_NONE,
    GV_HINT_FLATTEN, /* or unroll */
    GV_HINT_KEEP,
};

enum gv_operator {
    GV_ADD,
    GV_SUBTRACT,
    GV_MULTIPLY,
    GV_XOR,
    GV_AND,
    GV_OR,
    GV_UMIN,
    GV_UMAX,
    GV_SMIN,
    GV_SMAX,
    GV_SHIFT_LEFT,
    GV_SHIFT_RIGHT,
    GV_SHIFT_SIGNED,
    GV_UDIV,
    GV_UMOD,
    GV_SDIV,
    GV_COMPLEMENT,
    GV_NEGATE,
    GV_COUNT_BITS,
    GV_FIND_MSB,
    GV_SELECT,
    GV_EQUAL, /* the first that gives a boolean */
    GV_UNEQUAL,
    GV_ULESS,
    GV_ULESS_EQUAL,
    GV_UGREATER,
    GV_UGREATER_EQUAL,
    GV_SLESS,
    GV_SLESS_EQUAL,
    GV_SGREATER,
    GV_SGREATER_EQUAL,
    GV_AND_THEN, /* these two evaluate the second operand only if they must */
    GV_OR_ELSE,
    GV_BOTH,
    GV_EITHER,
    GV_ONE_OF,
    GV_NOT,
    GV_OPERATOR_COUNT,
};

struct gv_operator_row {
    const char *text; /* in GLSL, with a # for each operand */
    enum gv_opcode opcode;
    enum gv_glsl_instruction glsl; /* with GV_OP_ExtInst */
};
extern const struct gv_operator_row gv_operators[GV_OPERATOR_COUNT];

/* Nodes are known by their numbers, and 0 is none. */
struct gv_node {
    enum gv_node_kind kind;
    uint32_t value;
    uint32_t labels; /* of a case: how many words from `value` on it stands for; 0 is the default */
    uint16_t children[3];
    uint16_t next; /* in a list */
};

enum gv_storage {
    GV_IN_VALUES, /* an id, which meets others in OpPhi; not an array */
    GV_IN_FUNCTION,
    GV_IN_PRIVATE,
};

enum {
    GV_VECTOR_LENGTH = 4
};

struct gv_variable {
    enum gv_storage storage; /* a parameter that is GV_IN_FUNCTION is a pointer */
    uint32_t function;       /* unless it is private */
    uint32_t length;         /* 0 for a scalar, GV_VECTOR_LENGTH for a vector, or an array's */
    bool is_boolean;
    bool is_parameter; /* a function has them in the order of their numbers */
    bool is_counter;   /* of a loop */
};

/* A function other than main() gives a word: 0, if it reaches its end. */
struct gv_program {
    struct gv_node nodes[GV_PROGRAM_NODES];
    struct gv_variable variables[GV_PROGRAM_VARIABLES];
    uint16_t bodies[GV_PROGRAM_FUNCTIONS];
    uint32_t node_count;
    uint32_t variable_count;
};

/* What a part of a program holds, as masks of variables and of functions. */
struct gv_contents {
    uint64_t variables;
    uint64_t assigned;
    uint32_t functions;
    uint32_t statements;
};

/* Of one node and all below it, without the functions that it calls. */
struct gv_contents gv_contents_of(const struct gv_program *program, uint16_t node);

/* Of main() and all that it can reach. */
struct gv_contents gv_whole_contents(const struct gv_program *program);

bool gv_gives_boolean(const struct gv_program *program, uint16_t expression);

/* Fills in a function's parameters, and returns their count. */
uint32_t gv_parameters_of(const struct gv_program *program, uint32_t function,
                          uint32_t variables[GV_PROGRAM_PARAMETERS]);

/* Such as "v3": the same in the text and in the module. */
struct gv_program_name {
    char text[16];
};
struct gv_program_name gv_variable_name(const struct gv_program *program, uint32_t variable);
struct gv_program_name gv_function_name(uint32_t function);

#endif
