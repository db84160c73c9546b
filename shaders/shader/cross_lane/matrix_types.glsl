// Cooperative matrices in the KHR form or, with NV_FORM, in NVIDIA's. Include it first. The
// simulated GPU has a file of its own in place of this one.
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require

#ifdef NV_FORM
#extension GL_NV_cooperative_matrix : require
#extension GL_NV_integer_cooperative_matrix : require
#define NV_F16(rows, columns) fcoopmatNV<16, gl_ScopeSubgroup, rows, columns>
#define NV_F32(rows, columns) fcoopmatNV<32, gl_ScopeSubgroup, rows, columns>
#define NV_I8(rows, columns) icoopmatNV<8, gl_ScopeSubgroup, rows, columns>
#define NV_I32(rows, columns) icoopmatNV<32, gl_ScopeSubgroup, rows, columns>
#define NV_U8(rows, columns) ucoopmatNV<8, gl_ScopeSubgroup, rows, columns>
#define NV_U32(rows, columns) ucoopmatNV<32, gl_ScopeSubgroup, rows, columns>
#define MATRIX(format, rows, columns, use) OF(NV_, format)(rows, columns)
#define LOAD_ELEMENTS coopMatLoadNV
#define STORE_ELEMENTS coopMatStoreNV
#define BY_ROWS false
#define BY_COLUMNS true
#define MULTIPLY_ADD(result, a, b, c) result = coopMatMulAddNV(a, b, c)
#else
#extension GL_KHR_cooperative_matrix : require
#define MATRIX(format, rows, columns, use)                                                         \
    coopmat<OF(TYPE_, format), gl_ScopeSubgroup, rows, columns, use>
#define LOAD_ELEMENTS coopMatLoad
#define STORE_ELEMENTS coopMatStore
#define BY_ROWS gl_CooperativeMatrixLayoutRowMajor
#define BY_COLUMNS gl_CooperativeMatrixLayoutColumnMajor
#if defined(RESULT)
// GLSL's function can only give the type of its addend. This is OpCooperativeMatrixMulAddKHR.
#extension GL_EXT_spirv_intrinsics : require
#define PROTOTYPES spirv_instruction(id = 4459) Result multiply_add(Left a, Right b, Sum c);
#define MULTIPLY_ADD(result, a, b, c) result = multiply_add(a, b, c)
#elif defined(SATURATES)
#define MULTIPLY_ADD(result, a, b, c)                                                              \
    result = coopMatMulAdd(a, b, c, gl_MatrixOperandsSaturatingAccumulation)
#else
#define MULTIPLY_ADD(result, a, b, c) result = coopMatMulAdd(a, b, c)
#endif
#endif

// The same for an array of words, whatever the matrix holds.
#define LOAD_WORDS LOAD_ELEMENTS
#define STORE_WORDS STORE_ELEMENTS

// A statement on whole matrices: EACH(count) AT(x) = -AT(y);
#define EACH(count)
#define AT(matrix) matrix
// A matrix of that type, from another or from a scalar.
#define MAKE(Type, format, value) Type(value)
// How many elements this invocation holds, as matrix[i].
#define HELD(matrix) matrix.length()
