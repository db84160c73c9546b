/* Operands for the families of this folder. `random` is a stream for gv_random64(). */
#ifndef GV_SUITES_SHADER_INTEGER_OPERANDS_H
#define GV_SUITES_SHADER_INTEGER_OPERANDS_H

#include "base/number_type.h"

enum {
    GV_CORNERS = 16
};

/* The integers that every test must see: 0, 1, -1, MIN, MAX and the like. `number` wraps round. */
uint64_t gv_corner(uint32_t bits, uint32_t number);

/* Visits every 16-bit number once in 65,536 steps, and no two neighbours are alike. */
static inline uint32_t gv_scattered(uint32_t step)
{
    return step * UINT32_C(40503) & 0xffff;
}

/* The bits of a number of any size, and often of a special one. A float is finite. */
uint64_t gv_any_number(enum gv_number_type type, uint64_t *random);

/* The bits of a float's sign, and of the least normal and the greatest finite magnitudes. */
static inline uint64_t gv_sign_bit(enum gv_number_type type)
{
    return UINT64_C(1) << (gv_bits_of(type) - 1);
}

static inline uint64_t gv_least_normal(enum gv_number_type type)
{
    return UINT64_C(1) << gv_number_formats[type].layout.fraction_bits;
}

static inline uint64_t gv_greatest_finite(enum gv_number_type type)
{
    return gv_sign_bit(type) - gv_least_normal(type) - 1;
}

/* Both take any type. */
bool gv_is_finite(enum gv_number_type type, uint64_t bits);
bool gv_is_denormal(enum gv_number_type type, uint64_t bits);

/* Whether a shader without float controls must keep these bits when it only moves them. It may
 * ignore infinities, NaN and the sign of zero. */
bool gv_survives_moves(enum gv_number_type type, uint64_t bits);

/* As gv_any_number(), but one that survives moves. */
uint64_t gv_movable_number(enum gv_number_type type, uint64_t *random);

#endif
