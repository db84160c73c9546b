/* The number formats that shaders compute in. shaders/unit/numbers.glsl has the same list. */
#ifndef GV_BASE_NUMBER_TYPE_H
#define GV_BASE_NUMBER_TYPE_H

#include "base/floats.h"

#include <stdbool.h>

enum gv_number_type {
    GV_F16,
    GV_F32,
    GV_F64,
    GV_BF16,
    GV_E4M3,
    GV_E5M2,
    GV_I8,
    GV_U8,
    GV_I16,
    GV_U16,
    GV_I32,
    GV_U32,
    GV_I64,
    GV_U64,
    GV_UNORM8,
    GV_SNORM8,
    GV_UNORM16,
    GV_SNORM16,
    GV_BOOL,
    GV_NUMBER_TYPE_COUNT,
};

enum gv_number_kind {
    GV_NUMBER_FLOAT,
    GV_NUMBER_SIGNED,
    GV_NUMBER_UNSIGNED,
    GV_NUMBER_UNORM,
    GV_NUMBER_SNORM,
};

struct gv_number_format {
    const char *name;
    enum gv_number_kind kind;
    struct gv_float_format layout; /* of an integer, only the bits */
};

extern const struct gv_number_format gv_number_formats[GV_NUMBER_TYPE_COUNT];

static inline uint32_t gv_bits_of(enum gv_number_type type)
{
    return gv_number_formats[type].layout.bits;
}

static inline bool gv_is_float(enum gv_number_type type)
{
    return gv_number_formats[type].kind == GV_NUMBER_FLOAT;
}

/* False for floats. */
bool gv_is_signed(enum gv_number_type type);

/* An integer's bits, with the sign extended or the rest cleared. */
uint64_t gv_widen(enum gv_number_type type, uint64_t bits);

#endif
