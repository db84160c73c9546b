/* One pass over a SPIR-V module: reads it, and builds its successor. */
#ifndef SIM_REWRITE_MODULE_H
#define SIM_REWRITE_MODULE_H

#include "rewrite.h"

#include <spirv/unified1/spirv.h>

/* A list of operands, and its length, as two arguments. */
#define SIM_OPERANDS(...)                                                                          \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* Appends an instruction with a fresh result id to the function, and gives that id. */
#define SIM_EMIT(module, opcode, type, ...)                                                        \
    sim_emit(module, opcode, type, sim_fresh_id(module), SIM_OPERANDS(__VA_ARGS__))

enum {
    SIM_HEADER_WORDS = 5,
    SIM_GLSL = 0x10000, /* marks an operation as one of GLSL.std.450 */
};

/* The opcodes of SPV_KHR_cooperative_matrix, which older headers lack. */
enum {
    SIM_MATRIX_TYPE = 4456,
    SIM_MATRIX_LOAD = 4457,
    SIM_MATRIX_STORE = 4458,
    SIM_MATRIX_MUL_ADD = 4459,
    SIM_MATRIX_LENGTH = 4460,
};

#define SIM_WORDS(lanes) ((struct sim_type){SpvOpTypeInt, 32, lanes, false})
#define SIM_WORD SIM_WORDS(1)
#define SIM_TRUTHS(lanes) ((struct sim_type){SpvOpTypeBool, 1, lanes, false})

struct sim_instruction {
    uint32_t operation; /* an opcode, or SIM_GLSL + the number of an extended instruction */
    uint32_t type;      /* 0 if it has none */
    uint32_t id;        /* 0 if it has none */
    const uint32_t *operands;
    size_t operand_count;
    size_t length; /* in words */
};

struct sim_type {
    uint32_t kind; /* SpvOpTypeInt, SpvOpTypeFloat or SpvOpTypeBool; else 0 */
    uint32_t bits;
    uint32_t lanes;
    bool is_signed;
};

struct sim_module {
    const struct sim_words *source;
    const uint32_t **definitions; /* by the source's ids */
    size_t first_function;        /* where the source's functions begin */
    uint32_t glsl;                /* the id of GLSL.std.450 */
    uint32_t stage;               /* a SpvExecutionModel */

    uint32_t next_id;
    uint32_t removed_id;        /* a variable to leave out, with its name and decorations */
    uint32_t turns;             /* the variable that the filter `turn` counts in, or 0 */
    struct sim_words interface; /* new variables that the entry point must list */
    struct sim_words capabilities;
    struct sim_words preamble; /* up to the last decoration */
    struct sim_words globals;
    struct sim_words functions; /* starts empty: the pass fills it */
};

struct sim_instruction sim_decode(const uint32_t *words);

void sim_module_open(struct sim_module *module, const struct sim_words *code);
void sim_module_release(struct sim_module *module);

/* Replaces `code` with the module's successor, and releases the module. */
void sim_module_close(struct sim_module *module, struct sim_words *code);

uint32_t sim_fresh_id(struct sim_module *module);

/* Appends an instruction to the function. `type` and `id` are left out if 0. Returns `id`. */
uint32_t sim_emit(struct sim_module *module, uint32_t operation, uint32_t type, uint32_t id,
                  const uint32_t *operands, size_t count);

/* The source's instruction that defines `id`; all zero if there is none. */
struct sim_instruction sim_definition(const struct sim_module *module, uint32_t id);

/* Describes one of the source's types. */
struct sim_type sim_describe(const struct sim_module *module, uint32_t type);

/* These find or add a declaration, and give its id. A vector constant has `value` in each lane. */
uint32_t sim_declare(struct sim_module *module, uint32_t opcode, uint32_t type,
                     const uint32_t *operands, size_t count);
uint32_t sim_type_id(struct sim_module *module, struct sim_type type);
uint32_t sim_constant(struct sim_module *module, struct sim_type type, uint64_t value);

/* Adds a global variable, and gives its id. One that is not an input starts as 0. */
uint32_t sim_add_variable(struct sim_module *module, uint32_t storage, uint32_t type);

/* Loads a built-in input, which is declared if need be. */
uint32_t sim_emit_builtin(struct sim_module *module, uint32_t builtin, struct sim_type type);

/* The variable that is decorated as `builtin`, or 0. */
uint32_t sim_find_builtin(const struct sim_words *words, size_t from, uint32_t builtin);

/* Loads the number of the core that runs the work group, for sim_rewrite_core_ids() to compute. */
uint32_t sim_emit_core(struct sim_module *module);

#endif
