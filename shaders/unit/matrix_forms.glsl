// Cooperative matrices in the KHR form or, with NV_FORM, in NVIDIA's. Include it first.
//
// Left is M x K and Right K x N, of TYPE_FACTOR. Sum is M x N, of TYPE_SUM, and an invocation holds
// HELD(sum) of its elements, as sum[i]. Left and Sum lie in shared arrays by rows, and Right by
// columns, without gaps.
#pragma use_vulkan_memory_model
#extension GL_KHR_memory_scope_semantics : require

#ifdef NV_FORM
#extension GL_NV_cooperative_matrix : require
#extension GL_NV_integer_cooperative_matrix : require
#define Left NV_FORM<FACTOR_BITS, gl_ScopeSubgroup, M, K>
#define Right NV_FORM<FACTOR_BITS, gl_ScopeSubgroup, K, N>
#define Sum NV_FORM<32, gl_ScopeSubgroup, M, N>
#define LOAD(matrix, array, first, stride, by_columns)                                             \
    coopMatLoadNV(matrix, array, first, stride, by_columns)
#define STORE_SUM(sum, array) coopMatStoreNV(sum, array, 0, N, false)
#define MULTIPLY_ADD(left, right, sum) coopMatMulAddNV(left, right, sum)
#else
#extension GL_KHR_cooperative_matrix : require
#define Left coopmat<TYPE_FACTOR, gl_ScopeSubgroup, M, K, gl_MatrixUseA>
#define Right coopmat<TYPE_FACTOR, gl_ScopeSubgroup, K, N, gl_MatrixUseB>
#define Sum coopmat<TYPE_SUM, gl_ScopeSubgroup, M, N, gl_MatrixUseAccumulator>
#define LOAD(matrix, array, first, stride, by_columns)                                             \
    coopMatLoad(matrix, array, first, stride, int(by_columns))
#define STORE_SUM(sum, array) coopMatStore(sum, array, 0, N, gl_CooperativeMatrixLayoutRowMajor)
#define MULTIPLY_ADD(left, right, sum) coopMatMulAdd(left, right, sum)
#endif

#define LOAD_LEFT(left, array, first) LOAD(left, array, first, K, false)
#define LOAD_RIGHT(right, array, first) LOAD(right, array, first, K, true)
#define LOAD_SUM(sum, array) LOAD(sum, array, 0, N, false)
#define HELD(sum) sum.length()
