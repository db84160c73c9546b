/* The part of SPIR-V's grammar that Vulkan's compute shaders use.
 *
 * Operands are spelt with a letter each, and any at the end may be missing:
 *
 *   t  the result's type    n  a number                  x  an instruction of GLSL.std.450
 *   r  the result           c  a number of a type's size o  an opcode, followed by its operands
 *   i  an id                s  a string                  *  what follows repeats
 *
 * A capital is a kind of named operand, in gv_operand_kinds. */
#ifndef GV_SPIRV_GRAMMAR_H
#define GV_SPIRV_GRAMMAR_H

#include "base/macros.h"
#include "spirv/opcodes.h"

/* The named operands that C code uses. */
enum {
    GV_CAPABILITY_SHADER = 1,
    GV_CAPABILITY_FLOAT16 = 9,
    GV_CAPABILITY_FLOAT64 = 10,
    GV_CAPABILITY_INT64 = 11,
    GV_CAPABILITY_INT16 = 22,
    GV_CAPABILITY_INT8 = 39,

    GV_STORAGE_CLASS_UNIFORM_CONSTANT = 0,
    GV_STORAGE_CLASS_INPUT = 1,
    GV_STORAGE_CLASS_UNIFORM = 2,
    GV_STORAGE_CLASS_WORKGROUP = 4,
    GV_STORAGE_CLASS_PRIVATE = 6,
    GV_STORAGE_CLASS_FUNCTION = 7,
    GV_STORAGE_CLASS_PUSH_CONSTANT = 9,
    GV_STORAGE_CLASS_STORAGE_BUFFER = 12,

    GV_DECORATION_SPEC_ID = 1,
    GV_DECORATION_BLOCK = 2,
    GV_DECORATION_ARRAY_STRIDE = 6,
    GV_DECORATION_BUILT_IN = 11,
    GV_DECORATION_BINDING = 33,
    GV_DECORATION_DESCRIPTOR_SET = 34,
    GV_DECORATION_OFFSET = 35,
    GV_DECORATION_NO_CONTRACTION = 42,

    GV_BUILT_IN_WORKGROUP_SIZE = 25,
    GV_BUILT_IN_GLOBAL_INVOCATION_ID = 28,
    GV_BUILT_IN_LOCAL_INVOCATION_INDEX = 29,

    GV_EXECUTION_MODEL_GL_COMPUTE = 5,
    GV_EXECUTION_MODE_LOCAL_SIZE = 17,
    GV_ADDRESSING_MODEL_LOGICAL = 0,
    GV_MEMORY_MODEL_GLSL450 = 1,
};

enum {
    GV_SPIRV_MAGIC = 0x07230203,
    GV_SPIRV_1_3 = 0x00010300, /* the version of Vulkan 1.1 */
    GV_SPIRV_HEADER_WORDS = 5,
};

struct gv_opcode_row {
    const char *name; /* without "Op" */
    uint32_t opcode;
    const char *operands;
};

struct gv_enumerant {
    const char *name;
    uint32_t value;
    const char *operands; /* those that follow it */
};

struct gv_operand_kind {
    char letter;
    const char *name;
    bool is_mask;
    const struct gv_enumerant *enumerants;
    size_t count;
};

extern const struct gv_operand_kind gv_operand_kinds[]; /* ends with zeros */

/* All of these give NULL, or GV_GLSL_NONE, for what is not in the tables. */
const struct gv_opcode_row *gv_find_opcode(uint32_t opcode);
const struct gv_opcode_row *gv_find_opcode_named(const char *name);
const struct gv_operand_kind *gv_find_operand_kind(char letter);
const struct gv_enumerant *gv_find_enumerant(char letter, uint32_t value);
const struct gv_enumerant *gv_find_enumerant_named(char letter, const char *name);
const char *gv_glsl_name(uint32_t instruction);
enum gv_glsl_instruction gv_find_glsl_named(const char *name);

#endif
