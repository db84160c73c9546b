/* The bit casts of shader.pack.*, for C and for GLSL: pairs of a type and its lanes. A list is one
 * shader, and is named after the features that it needs. */
#ifndef GV_SUITES_SHADER_INTEGER_BITCAST_LISTS_H
#define GV_SUITES_SHADER_INTEGER_BITCAST_LISTS_H

/* clang-format off */
#define GV_EACH_WIDTH(X, s, one, other)                                                            \
    X(s, one, 1, other, 1) X(s, one, 2, other, 2) X(s, one, 3, other, 3) X(s, one, 4, other, 4)
#define GV_TWO_HALVES(X, s, whole, part) X(s, whole, 1, part, 2) X(s, whole, 2, part, 4)

#define GV_CASTS_core(X, s) GV_EACH_WIDTH(X, s, u32, f32) X(s, i32, 1, f32, 1)
#define GV_CASTS_int8(X, s) X(s, u32, 1, u8, 4) X(s, i32, 1, i8, 4) X(s, f32, 1, u8, 4)
#define GV_CASTS_int16(X, s)                                                                       \
    GV_TWO_HALVES(X, s, u32, u16) GV_TWO_HALVES(X, s, f32, u16) X(s, i32, 1, i16, 2)
#define GV_CASTS_float16(X, s) GV_TWO_HALVES(X, s, u32, f16) GV_TWO_HALVES(X, s, f32, f16)
#define GV_CASTS_int64(X, s)                                                                       \
    GV_TWO_HALVES(X, s, u64, u32) GV_TWO_HALVES(X, s, u64, f32) X(s, i64, 1, i32, 2)
#define GV_CASTS_float64(X, s) GV_TWO_HALVES(X, s, f64, u32) GV_TWO_HALVES(X, s, f64, f32)
#define GV_CASTS_int8_int16(X, s) GV_TWO_HALVES(X, s, u16, u8) GV_TWO_HALVES(X, s, i16, i8)
#define GV_CASTS_int8_float16(X, s) GV_TWO_HALVES(X, s, f16, u8)
#define GV_CASTS_int16_float16(X, s) GV_EACH_WIDTH(X, s, u16, f16) X(s, i16, 1, f16, 1)
#define GV_CASTS_int16_int64(X, s) X(s, u64, 1, u16, 4) X(s, i64, 1, i16, 4)
#define GV_CASTS_int16_float64(X, s) X(s, f64, 1, u16, 4)
#define GV_CASTS_float16_int64(X, s) X(s, u64, 1, f16, 4)
#define GV_CASTS_float16_float64(X, s) X(s, f64, 1, f16, 4)
#define GV_CASTS_int64_float64(X, s) GV_EACH_WIDTH(X, s, u64, f64) X(s, i64, 1, f64, 1)
/* clang-format on */

#endif
