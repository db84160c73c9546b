/* The number formats that shaders compute in. shaders/unit/numbers.glsl has the same list. */
#ifndef GV_BASE_NUMBER_TYPE_H
#define GV_BASE_NUMBER_TYPE_H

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
    GV_NUMBER_TYPE_COUNT,
};

#endif
