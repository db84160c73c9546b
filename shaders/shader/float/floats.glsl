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

#if BITS == 64
#define WIDE_WORDS
#endif

#include "operation.glsl"
