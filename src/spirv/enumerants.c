/* The named operands that a Vulkan compute shader can have. */
#include "spirv/grammar.h"

/* clang-format off */
static const struct gv_enumerant image_operands[] = {
    {"None", 0, ""}, {"Lod", 2, "i"}, {"Grad", 4, "ii"}, {"ConstOffset", 8, "i"},
    {"Offset", 0x10, "i"}, {"ConstOffsets", 0x20, "i"}, {"Sample", 0x40, "i"},
    {"MakeTexelAvailable", 0x100, "i"}, {"MakeTexelVisible", 0x200, "i"},
    {"NonPrivateTexel", 0x400, ""}, {"VolatileTexel", 0x800, ""}, {"SignExtend", 0x1000, ""},
    {"ZeroExtend", 0x2000, ""},
};
static const struct gv_enumerant selection_control[] = {
    {"None", 0, ""}, {"Flatten", 1, ""}, {"DontFlatten", 2, ""},
};
static const struct gv_enumerant loop_control[] = {
    {"None", 0, ""}, {"Unroll", 1, ""}, {"DontUnroll", 2, ""}, {"DependencyInfinite", 4, ""},
    {"DependencyLength", 8, "n"}, {"MinIterations", 0x10, "n"}, {"MaxIterations", 0x20, "n"},
    {"IterationMultiple", 0x40, "n"}, {"PeelCount", 0x80, "n"}, {"PartialCount", 0x100, "n"},
};
static const struct gv_enumerant function_control[] = {
    {"None", 0, ""}, {"Inline", 1, ""}, {"DontInline", 2, ""}, {"Pure", 4, ""}, {"Const", 8, ""},
};
static const struct gv_enumerant memory_access[] = {
    {"None", 0, ""}, {"Volatile", 1, ""}, {"Aligned", 2, "n"}, {"Nontemporal", 4, ""},
    {"MakePointerAvailable", 8, "i"}, {"MakePointerVisible", 0x10, "i"},
    {"NonPrivatePointer", 0x20, ""},
};
static const struct gv_enumerant source_language[] = {
    {"Unknown", 0, ""}, {"GLSL", 2, ""},
};
static const struct gv_enumerant execution_model[] = {
    {"GLCompute", 5, ""},
};
static const struct gv_enumerant addressing_model[] = {
    {"Logical", 0, ""}, {"PhysicalStorageBuffer64", 5348, ""},
};
static const struct gv_enumerant memory_model[] = {
    {"GLSL450", 1, ""}, {"Vulkan", 3, ""},
};
static const struct gv_enumerant execution_mode[] = {
    {"LocalSize", 17, "nnn"}, {"LocalSizeId", 38, "iii"}, {"DenormPreserve", 4459, "n"},
    {"DenormFlushToZero", 4460, "n"}, {"SignedZeroInfNanPreserve", 4461, "n"},
    {"RoundingModeRTE", 4462, "n"}, {"RoundingModeRTZ", 4463, "n"},
};
static const struct gv_enumerant storage_class[] = {
    {"UniformConstant", 0, ""}, {"Input", 1, ""}, {"Uniform", 2, ""}, {"Workgroup", 4, ""},
    {"Private", 6, ""}, {"Function", 7, ""}, {"PushConstant", 9, ""}, {"Image", 11, ""},
    {"StorageBuffer", 12, ""}, {"PhysicalStorageBuffer", 5349, ""},
};
static const struct gv_enumerant dim[] = {
    {"1D", 0, ""}, {"2D", 1, ""}, {"3D", 2, ""}, {"Cube", 3, ""}, {"Buffer", 5, ""},
};
static const struct gv_enumerant image_format[] = {
    {"Unknown", 0, ""}, {"Rgba32f", 1, ""}, {"Rgba16f", 2, ""}, {"R32f", 3, ""}, {"Rgba8", 4, ""},
    {"Rgba8Snorm", 5, ""}, {"Rg32f", 6, ""}, {"Rg16f", 7, ""}, {"R11fG11fB10f", 8, ""},
    {"R16f", 9, ""}, {"Rgba16", 10, ""}, {"Rgb10A2", 11, ""}, {"Rg16", 12, ""}, {"Rg8", 13, ""},
    {"R16", 14, ""}, {"R8", 15, ""}, {"Rgba16Snorm", 16, ""}, {"Rg16Snorm", 17, ""},
    {"Rg8Snorm", 18, ""}, {"R16Snorm", 19, ""}, {"R8Snorm", 20, ""}, {"Rgba32i", 21, ""},
    {"Rgba16i", 22, ""}, {"Rgba8i", 23, ""}, {"R32i", 24, ""}, {"Rg32i", 25, ""}, {"Rg16i", 26, ""},
    {"Rg8i", 27, ""}, {"R16i", 28, ""}, {"R8i", 29, ""}, {"Rgba32ui", 30, ""}, {"Rgba16ui", 31, ""},
    {"Rgba8ui", 32, ""}, {"R32ui", 33, ""}, {"Rgb10a2ui", 34, ""}, {"Rg32ui", 35, ""},
    {"Rg16ui", 36, ""}, {"Rg8ui", 37, ""}, {"R16ui", 38, ""}, {"R8ui", 39, ""}, {"R64ui", 40, ""},
    {"R64i", 41, ""},
};
static const struct gv_enumerant fp_rounding_mode[] = {
    {"RTE", 0, ""}, {"RTZ", 1, ""}, {"RTP", 2, ""}, {"RTN", 3, ""},
};
static const struct gv_enumerant decoration[] = {
    {"RelaxedPrecision", 0, ""}, {"SpecId", 1, "n"}, {"Block", 2, ""}, {"BufferBlock", 3, ""},
    {"RowMajor", 4, ""}, {"ColMajor", 5, ""}, {"ArrayStride", 6, "n"}, {"MatrixStride", 7, "n"},
    {"BuiltIn", 11, "B"}, {"Restrict", 19, ""}, {"Aliased", 20, ""}, {"Volatile", 21, ""},
    {"Coherent", 23, ""}, {"NonWritable", 24, ""}, {"NonReadable", 25, ""}, {"Uniform", 26, ""},
    {"Binding", 33, "n"}, {"DescriptorSet", 34, "n"}, {"Offset", 35, "n"},
    {"FPRoundingMode", 39, "R"}, {"NoContraction", 42, ""}, {"Alignment", 44, "n"},
    {"NoSignedWrap", 4469, ""}, {"NoUnsignedWrap", 4470, ""}, {"NonUniform", 5300, ""},
    {"RestrictPointer", 5355, ""}, {"AliasedPointer", 5356, ""},
};
static const struct gv_enumerant built_in[] = {
    {"NumWorkgroups", 24, ""}, {"WorkgroupSize", 25, ""}, {"WorkgroupId", 26, ""},
    {"LocalInvocationId", 27, ""}, {"GlobalInvocationId", 28, ""}, {"LocalInvocationIndex", 29, ""},
    {"SubgroupSize", 36, ""}, {"NumSubgroups", 38, ""}, {"SubgroupId", 40, ""},
    {"SubgroupLocalInvocationId", 41, ""}, {"SubgroupEqMask", 4416, ""},
    {"SubgroupGeMask", 4417, ""}, {"SubgroupGtMask", 4418, ""}, {"SubgroupLeMask", 4419, ""},
    {"SubgroupLtMask", 4420, ""},
};
static const struct gv_enumerant group_operation[] = {
    {"Reduce", 0, ""}, {"InclusiveScan", 1, ""}, {"ExclusiveScan", 2, ""},
    {"ClusteredReduce", 3, ""},
};
static const struct gv_enumerant capability[] = {
    {"Matrix", 0, ""}, {"Shader", 1, ""}, {"Float16", 9, ""}, {"Float64", 10, ""},
    {"Int64", 11, ""}, {"Int64Atomics", 12, ""}, {"Int16", 22, ""}, {"ImageGatherExtended", 25, ""},
    {"StorageImageMultisample", 27, ""}, {"ImageCubeArray", 34, ""}, {"Int8", 39, ""},
    {"Sampled1D", 43, ""}, {"Image1D", 44, ""}, {"SampledCubeArray", 45, ""},
    {"SampledBuffer", 46, ""}, {"ImageBuffer", 47, ""}, {"StorageImageExtendedFormats", 49, ""},
    {"ImageQuery", 50, ""}, {"StorageImageReadWithoutFormat", 55, ""},
    {"StorageImageWriteWithoutFormat", 56, ""}, {"GroupNonUniform", 61, ""},
    {"GroupNonUniformVote", 62, ""}, {"GroupNonUniformArithmetic", 63, ""},
    {"GroupNonUniformBallot", 64, ""}, {"GroupNonUniformShuffle", 65, ""},
    {"GroupNonUniformShuffleRelative", 66, ""}, {"GroupNonUniformClustered", 67, ""},
    {"GroupNonUniformQuad", 68, ""}, {"CoreBuiltinsARM", 4165, ""}, {"Float8EXT", 4212, ""},
    {"Float8CooperativeMatrixEXT", 4213, ""}, {"StorageBuffer16BitAccess", 4433, ""},
    {"UniformAndStorageBuffer16BitAccess", 4434, ""}, {"StoragePushConstant16", 4435, ""},
    {"VariablePointersStorageBuffer", 4441, ""}, {"VariablePointers", 4442, ""},
    {"StorageBuffer8BitAccess", 4448, ""}, {"UniformAndStorageBuffer8BitAccess", 4449, ""},
    {"StoragePushConstant8", 4450, ""}, {"DenormPreserve", 4464, ""},
    {"DenormFlushToZero", 4465, ""}, {"SignedZeroInfNanPreserve", 4466, ""},
    {"RoundingModeRTE", 4467, ""}, {"RoundingModeRTZ", 4468, ""}, {"BFloat16TypeKHR", 5116, ""},
    {"BFloat16CooperativeMatrixKHR", 5118, ""}, {"VulkanMemoryModel", 5345, ""},
    {"VulkanMemoryModelDeviceScope", 5346, ""}, {"PhysicalStorageBufferAddresses", 5347, ""},
    {"CooperativeMatrixNV", 5357, ""}, {"ShaderSMBuiltinsNV", 5373, ""},
    {"AtomicFloat32MinMaxEXT", 5612, ""}, {"AtomicFloat64MinMaxEXT", 5613, ""},
    {"AtomicFloat16MinMaxEXT", 5616, ""}, {"DotProductInputAll", 6016, ""},
    {"DotProductInput4x8Bit", 6017, ""}, {"DotProductInput4x8BitPacked", 6018, ""},
    {"DotProduct", 6019, ""}, {"CooperativeMatrixKHR", 6022, ""},
    {"GroupNonUniformRotateKHR", 6026, ""}, {"AtomicFloat32AddEXT", 6033, ""},
    {"AtomicFloat64AddEXT", 6034, ""}, {"AtomicFloat16AddEXT", 6095, ""},
};
static const struct gv_enumerant packed_vector_format[] = {
    {"PackedVectorFormat4x8Bit", 0, ""},
};
static const struct gv_enumerant cooperative_matrix_operands[] = {
    {"NoneKHR", 0, ""}, {"MatrixASignedComponentsKHR", 1, ""},
    {"MatrixBSignedComponentsKHR", 2, ""}, {"MatrixCSignedComponentsKHR", 4, ""},
    {"MatrixResultSignedComponentsKHR", 8, ""}, {"SaturatingAccumulationKHR", 0x10, ""},
};
static const struct gv_enumerant fp_encoding[] = {
    {"BFloat16KHR", 0, ""}, {"Float8E4M3EXT", 4214, ""}, {"Float8E5M2EXT", 4215, ""},
};
/* clang-format on */

#define KIND(letter, name, is_mask, table)                                                         \
    {                                                                                              \
        letter, name, is_mask, table, GV_COUNT_OF(table)                                           \
    }

const struct gv_operand_kind gv_operand_kinds[] = {
    KIND('I', "ImageOperands", true, image_operands),
    KIND('H', "SelectionControl", true, selection_control),
    KIND('L', "LoopControl", true, loop_control),
    KIND('U', "FunctionControl", true, function_control),
    KIND('Y', "MemoryAccess", true, memory_access),
    KIND('O', "SourceLanguage", false, source_language),
    KIND('E', "ExecutionModel", false, execution_model),
    KIND('A', "AddressingModel", false, addressing_model),
    KIND('M', "MemoryModel", false, memory_model),
    KIND('X', "ExecutionMode", false, execution_mode),
    KIND('S', "StorageClass", false, storage_class),
    KIND('W', "Dim", false, dim),
    KIND('F', "ImageFormat", false, image_format),
    KIND('R', "FPRoundingMode", false, fp_rounding_mode),
    KIND('D', "Decoration", false, decoration),
    KIND('B', "BuiltIn", false, built_in),
    KIND('G', "GroupOperation", false, group_operation),
    KIND('C', "Capability", false, capability),
    KIND('P', "PackedVectorFormat", false, packed_vector_format),
    KIND('K', "CooperativeMatrixOperands", true, cooperative_matrix_operands),
    KIND('N', "FPEncoding", false, fp_encoding),
    {0},
};
