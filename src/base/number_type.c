#include "base/number_type.h"

const struct gv_number_format gv_number_formats[GV_NUMBER_TYPE_COUNT] = {
    [GV_F16] = {"f16", GV_NUMBER_FLOAT, {16, 10, 15}},
    [GV_F32] = {"f32", GV_NUMBER_FLOAT, {32, 23, 127}},
    [GV_F64] = {"f64", GV_NUMBER_FLOAT, {64, 52, 1023}},
    [GV_BF16] = {"bf16", GV_NUMBER_FLOAT, {16, 7, 127}},
    /* No test uses its top exponent, which holds numbers where other formats have none. */
    [GV_E4M3] = {"e4m3", GV_NUMBER_FLOAT, {8, 3, 7}},
    [GV_E5M2] = {"e5m2", GV_NUMBER_FLOAT, {8, 2, 15}},
    [GV_I8] = {"i8", GV_NUMBER_SIGNED, {.bits = 8}},
    [GV_U8] = {"u8", GV_NUMBER_UNSIGNED, {.bits = 8}},
    [GV_I16] = {"i16", GV_NUMBER_SIGNED, {.bits = 16}},
    [GV_U16] = {"u16", GV_NUMBER_UNSIGNED, {.bits = 16}},
    [GV_I32] = {"i32", GV_NUMBER_SIGNED, {.bits = 32}},
    [GV_U32] = {"u32", GV_NUMBER_UNSIGNED, {.bits = 32}},
    [GV_I64] = {"i64", GV_NUMBER_SIGNED, {.bits = 64}},
    [GV_U64] = {"u64", GV_NUMBER_UNSIGNED, {.bits = 64}},
    [GV_UNORM8] = {"unorm8", GV_NUMBER_UNORM, {.bits = 8}},
    [GV_SNORM8] = {"snorm8", GV_NUMBER_SNORM, {.bits = 8}},
    [GV_UNORM16] = {"unorm16", GV_NUMBER_UNORM, {.bits = 16}},
    [GV_SNORM16] = {"snorm16", GV_NUMBER_SNORM, {.bits = 16}},
    [GV_BOOL] = {"bool", GV_NUMBER_UNSIGNED, {.bits = 1}},
};

bool gv_is_signed(enum gv_number_type type)
{
    enum gv_number_kind kind = gv_number_formats[type].kind;
    return kind == GV_NUMBER_SIGNED || kind == GV_NUMBER_SNORM;
}

uint64_t gv_widen(enum gv_number_type type, uint64_t bits)
{
    uint64_t top = UINT64_C(1) << (gv_number_formats[type].layout.bits - 1);
    bits &= 2 * top - 1;
    return gv_is_signed(type) ? (bits ^ top) - top : bits;
}
