#include "spirv/grammar.h"

#include <stdlib.h>
#include <string.h>

#define OPCODE_ROW(name, number, operands) {#name, number, operands},
static const struct gv_opcode_row opcodes[] = {GV_OPCODES(OPCODE_ROW)}; /* ascending */

#define GLSL_NAME(name) #name,
static const char *const glsl_names[GV_GLSL_COUNT] = {NULL, GV_GLSL_INSTRUCTIONS(GLSL_NAME)};

static int compare_opcode(const void *key, const void *row)
{
    uint32_t wanted = *(const uint32_t *)key;
    uint32_t opcode = ((const struct gv_opcode_row *)row)->opcode;
    return GV_ORDER(wanted, opcode);
}

const struct gv_opcode_row *gv_find_opcode(uint32_t opcode)
{
    return bsearch(&opcode, opcodes, GV_COUNT_OF(opcodes), sizeof opcodes[0], compare_opcode);
}

const struct gv_opcode_row *gv_find_opcode_named(const char *name)
{
    for (size_t i = 0; i < GV_COUNT_OF(opcodes); i++) {
        if (strcmp(opcodes[i].name, name) == 0) {
            return &opcodes[i];
        }
    }
    return NULL;
}

const struct gv_operand_kind *gv_find_operand_kind(char letter)
{
    for (const struct gv_operand_kind *kind = gv_operand_kinds; kind->letter; kind++) {
        if (kind->letter == letter) {
            return kind;
        }
    }
    return NULL;
}

const struct gv_enumerant *gv_find_enumerant(char letter, uint32_t value)
{
    const struct gv_operand_kind *kind = gv_find_operand_kind(letter);
    for (size_t i = 0; kind && i < kind->count; i++) {
        if (kind->enumerants[i].value == value) {
            return &kind->enumerants[i];
        }
    }
    return NULL;
}

const struct gv_enumerant *gv_find_enumerant_named(char letter, const char *name)
{
    const struct gv_operand_kind *kind = gv_find_operand_kind(letter);
    for (size_t i = 0; kind && i < kind->count; i++) {
        if (strcmp(kind->enumerants[i].name, name) == 0) {
            return &kind->enumerants[i];
        }
    }
    return NULL;
}

const char *gv_glsl_name(uint32_t instruction)
{
    return instruction < GV_GLSL_COUNT ? glsl_names[instruction] : NULL;
}

enum gv_glsl_instruction gv_find_glsl_named(const char *name)
{
    for (int i = 1; i < GV_GLSL_COUNT; i++) {
        if (strcmp(glsl_names[i], name) == 0) {
            return (enum gv_glsl_instruction)i;
        }
    }
    return GV_GLSL_NONE;
}
