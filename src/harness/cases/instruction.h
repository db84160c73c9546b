/* One SPIR-V instruction as a test sees it: its types, its values, and what its results may be. */
#ifndef GV_HARNESS_CASES_INSTRUCTION_H
#define GV_HARNESS_CASES_INSTRUCTION_H

#include "base/number_type.h"

#include <stddef.h>

enum {
    GV_MAX_OPERANDS = 4,
    GV_MAX_RESULTS = 2,
    GV_MAX_COMPONENTS = 16,
    GV_MAX_LITERALS = 4,
    GV_MAX_ALLOWED_RANGES = 4,
};

/* A scalar, a vector, or a matrix whose components are counted column by column. */
struct gv_value_type {
    enum gv_number_type number;
    uint8_t lanes;   /* 0 where there is no value */
    uint8_t columns; /* 0 unless it is a matrix */
};

static inline uint32_t gv_component_count(struct gv_value_type type)
{
    return (uint32_t)type.lanes * (type.columns ? type.columns : 1u);
}

struct gv_instruction {
    /* An opcode without its "Op", as "FAdd", or one of GLSL.std.450, as "GLSL.Tanh". NULL if the
     * results are not those of one instruction. */
    const char *name;
    struct gv_value_type operands[GV_MAX_OPERANDS];
    struct gv_value_type results[GV_MAX_RESULTS]; /* two are the members of a struct */
    uint32_t constant_operands;                   /* a bit for each that the compiler can see */
    uint32_t literals[GV_MAX_LITERALS];           /* words that follow the operands */
    uint32_t literal_count;
    unsigned float_controls; /* of enum gv_float_control, for each size of float that it has */
    bool is_precise;         /* it is decorated NoContraction */
};

/* The bits of each component, widened by gv_widen(). */
struct gv_values {
    uint64_t operands[GV_MAX_OPERANDS][GV_MAX_COMPONENTS];
    uint64_t results[GV_MAX_RESULTS][GV_MAX_COMPONENTS];
};

/* What one component may be. Ranges hold both their ends, which are bits of the component's type.
 * Floats are in the order of their values, with -0 before +0. All zeros allows nothing. */
struct gv_allowed {
    struct {
        uint64_t low;
        uint64_t high;
    } ranges[GV_MAX_ALLOWED_RANGES];
    uint32_t count;
    bool nan; /* any NaN too */
};

/* Adds a range, of which there must be room for one more. */
static inline void gv_allow_range(struct gv_allowed *allowed, uint64_t low, uint64_t high)
{
    allowed->ranges[allowed->count].low = low;
    allowed->ranges[allowed->count++].high = high;
}

static inline void gv_allow(struct gv_allowed *allowed, uint64_t bits)
{
    gv_allow_range(allowed, bits, bits);
}

bool gv_is_allowed(enum gv_number_type type, const struct gv_allowed *allowed, uint64_t bits);

/* These append to a text: an integer in hex, a float in hex and in decimal. */
void gv_append_number(char *text, size_t size, enum gv_number_type type, uint64_t bits);
void gv_append_allowed(char *text, size_t size, enum gv_number_type type,
                       const struct gv_allowed *allowed);

/* The first wrong word of a case. It starts as zeros. */
struct gv_explanation {
    uint32_t plane; /* of the outputs; the word's low bits are of this type */
    enum gv_number_type type;
    struct gv_allowed allowed;

    /* Where the word is a result of one instruction on these operands: which, and which component.
     */
    struct gv_instruction instruction;
    struct gv_values values;
    uint32_t result;
    uint32_t component;
};

#endif
