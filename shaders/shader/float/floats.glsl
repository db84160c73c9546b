// What the float shaders share. BITS is the size of their floats. MODE, if it is defined, is an
// execution mode of SPV_KHR_float_controls for that size.

#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

#ifdef MODE
// clang-format off
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [CAPABILITY], MODE,
                     BITS);
// clang-format on
#endif

#if BITS == 64 || defined(WIDE_WORDS)
#define WIDE_WORDS
// PackDouble2x32 need not keep an infinity, a NaN or a denormal. OpBitcast must.
spirv_instruction(id = 124) double double_from_bits(uvec2 bits);
spirv_instruction(id = 124) uvec2 bits_of_double(double value);
#define packDouble2x32 double_from_bits
#define unpackDouble2x32 bits_of_double
#endif

#include "operation.glsl"
