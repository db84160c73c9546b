/* The instructions that a Vulkan compute shader can hold: name, opcode, and operands in the letters
 * of grammar.h. */
#ifndef GV_SPIRV_OPCODES_H
#define GV_SPIRV_OPCODES_H

/* clang-format off */
#define GV_OPCODES(X)                                                                              \
    X(Nop, 0, "") X(Undef, 1, "tr") X(Source, 3, "Onis") X(SourceExtension, 4, "s")                \
    X(Name, 5, "is") X(MemberName, 6, "ins") X(String, 7, "rs") X(Line, 8, "inn")                  \
    X(Extension, 10, "s") X(ExtInstImport, 11, "rs") X(ExtInst, 12, "trix*i")                      \
    X(MemoryModel, 14, "AM") X(EntryPoint, 15, "Eis*i") X(ExecutionMode, 16, "iX")                 \
    X(Capability, 17, "C") X(TypeVoid, 19, "r") X(TypeBool, 20, "r") X(TypeInt, 21, "rnn")         \
    X(TypeFloat, 22, "rnN") X(TypeVector, 23, "rin") X(TypeMatrix, 24, "rin")                      \
    X(TypeImage, 25, "riWnnnnF") X(TypeSampler, 26, "r") X(TypeSampledImage, 27, "ri")             \
    X(TypeArray, 28, "rii") X(TypeRuntimeArray, 29, "ri") X(TypeStruct, 30, "r*i")                 \
    X(TypePointer, 32, "rSi") X(TypeFunction, 33, "ri*i") X(TypeForwardPointer, 39, "iS")          \
    X(ConstantTrue, 41, "tr") X(ConstantFalse, 42, "tr") X(Constant, 43, "trc")                    \
    X(ConstantComposite, 44, "tr*i") X(ConstantNull, 46, "tr") X(SpecConstantTrue, 48, "tr")       \
    X(SpecConstantFalse, 49, "tr") X(SpecConstant, 50, "trc") X(SpecConstantComposite, 51, "tr*i") \
    X(SpecConstantOp, 52, "tro") X(Function, 54, "trUi") X(FunctionParameter, 55, "tr")            \
    X(FunctionEnd, 56, "") X(FunctionCall, 57, "tri*i") X(Variable, 59, "trSi")                    \
    X(ImageTexelPointer, 60, "triii") X(Load, 61, "triY") X(Store, 62, "iiY")                      \
    X(CopyMemory, 63, "iiYY") X(AccessChain, 65, "tri*i") X(InBoundsAccessChain, 66, "tri*i")      \
    X(PtrAccessChain, 67, "trii*i") X(ArrayLength, 68, "trin") X(Decorate, 71, "iD")               \
    X(MemberDecorate, 72, "inD") X(VectorExtractDynamic, 77, "trii")                               \
    X(VectorInsertDynamic, 78, "triii") X(VectorShuffle, 79, "trii*n")                             \
    X(CompositeConstruct, 80, "tr*i") X(CompositeExtract, 81, "tri*n")                             \
    X(CompositeInsert, 82, "trii*n") X(CopyObject, 83, "tri") X(Transpose, 84, "tri")              \
    X(SampledImage, 86, "trii") X(ImageSampleExplicitLod, 88, "triiI")                             \
    X(ImageSampleDrefExplicitLod, 90, "triiiI") X(ImageSampleProjExplicitLod, 92, "triiI")         \
    X(ImageSampleProjDrefExplicitLod, 94, "triiiI") X(ImageFetch, 95, "triiI")                     \
    X(ImageGather, 96, "triiiI") X(ImageDrefGather, 97, "triiiI") X(ImageRead, 98, "triiI")        \
    X(ImageWrite, 99, "iiiI") X(Image, 100, "tri") X(ImageQuerySizeLod, 103, "trii")               \
    X(ImageQuerySize, 104, "tri") X(ImageQueryLevels, 106, "tri") X(ImageQuerySamples, 107, "tri") \
    X(ConvertFToU, 109, "tri") X(ConvertFToS, 110, "tri") X(ConvertSToF, 111, "tri")               \
    X(ConvertUToF, 112, "tri") X(UConvert, 113, "tri") X(SConvert, 114, "tri")                     \
    X(FConvert, 115, "tri") X(QuantizeToF16, 116, "tri") X(ConvertPtrToU, 117, "tri")              \
    X(ConvertUToPtr, 120, "tri") X(Bitcast, 124, "tri") X(SNegate, 126, "tri")                     \
    X(FNegate, 127, "tri") X(IAdd, 128, "trii") X(FAdd, 129, "trii") X(ISub, 130, "trii")          \
    X(FSub, 131, "trii") X(IMul, 132, "trii") X(FMul, 133, "trii") X(UDiv, 134, "trii")            \
    X(SDiv, 135, "trii") X(FDiv, 136, "trii") X(UMod, 137, "trii") X(SRem, 138, "trii")            \
    X(SMod, 139, "trii") X(FRem, 140, "trii") X(FMod, 141, "trii")                                 \
    X(VectorTimesScalar, 142, "trii") X(MatrixTimesScalar, 143, "trii")                            \
    X(VectorTimesMatrix, 144, "trii") X(MatrixTimesVector, 145, "trii")                            \
    X(MatrixTimesMatrix, 146, "trii") X(OuterProduct, 147, "trii") X(Dot, 148, "trii")             \
    X(IAddCarry, 149, "trii") X(ISubBorrow, 150, "trii") X(UMulExtended, 151, "trii")              \
    X(SMulExtended, 152, "trii") X(Any, 154, "tri") X(All, 155, "tri") X(IsNan, 156, "tri")        \
    X(IsInf, 157, "tri") X(LogicalEqual, 164, "trii") X(LogicalNotEqual, 165, "trii")              \
    X(LogicalOr, 166, "trii") X(LogicalAnd, 167, "trii") X(LogicalNot, 168, "tri")                 \
    X(Select, 169, "triii") X(IEqual, 170, "trii") X(INotEqual, 171, "trii")                       \
    X(UGreaterThan, 172, "trii") X(SGreaterThan, 173, "trii") X(UGreaterThanEqual, 174, "trii")    \
    X(SGreaterThanEqual, 175, "trii") X(ULessThan, 176, "trii") X(SLessThan, 177, "trii")          \
    X(ULessThanEqual, 178, "trii") X(SLessThanEqual, 179, "trii") X(FOrdEqual, 180, "trii")        \
    X(FUnordEqual, 181, "trii") X(FOrdNotEqual, 182, "trii") X(FUnordNotEqual, 183, "trii")        \
    X(FOrdLessThan, 184, "trii") X(FUnordLessThan, 185, "trii") X(FOrdGreaterThan, 186, "trii")    \
    X(FUnordGreaterThan, 187, "trii") X(FOrdLessThanEqual, 188, "trii")                            \
    X(FUnordLessThanEqual, 189, "trii") X(FOrdGreaterThanEqual, 190, "trii")                       \
    X(FUnordGreaterThanEqual, 191, "trii") X(ShiftRightLogical, 194, "trii")                       \
    X(ShiftRightArithmetic, 195, "trii") X(ShiftLeftLogical, 196, "trii")                          \
    X(BitwiseOr, 197, "trii") X(BitwiseXor, 198, "trii") X(BitwiseAnd, 199, "trii")                \
    X(Not, 200, "tri") X(BitFieldInsert, 201, "triiii") X(BitFieldSExtract, 202, "triii")          \
    X(BitFieldUExtract, 203, "triii") X(BitReverse, 204, "tri") X(BitCount, 205, "tri")            \
    X(ControlBarrier, 224, "iii") X(MemoryBarrier, 225, "ii") X(AtomicLoad, 227, "triii")          \
    X(AtomicStore, 228, "iiii") X(AtomicExchange, 229, "triiii")                                   \
    X(AtomicCompareExchange, 230, "triiiiii") X(AtomicIIncrement, 232, "triii")                    \
    X(AtomicIDecrement, 233, "triii") X(AtomicIAdd, 234, "triiii") X(AtomicISub, 235, "triiii")    \
    X(AtomicSMin, 236, "triiii") X(AtomicUMin, 237, "triiii") X(AtomicSMax, 238, "triiii")         \
    X(AtomicUMax, 239, "triiii") X(AtomicAnd, 240, "triiii") X(AtomicOr, 241, "triiii")            \
    X(AtomicXor, 242, "triiii") X(Phi, 245, "tr*i") X(LoopMerge, 246, "iiL")                       \
    X(SelectionMerge, 247, "iH") X(Label, 248, "r") X(Branch, 249, "i")                            \
    X(BranchConditional, 250, "iii*n") X(Switch, 251, "ii*ci") X(Return, 253, "")                  \
    X(ReturnValue, 254, "i") X(Unreachable, 255, "") X(NoLine, 317, "")                            \
    X(ModuleProcessed, 330, "s") X(ExecutionModeId, 331, "iX") X(DecorateId, 332, "iD")            \
    X(GroupNonUniformElect, 333, "tri") X(GroupNonUniformAll, 334, "trii")                         \
    X(GroupNonUniformAny, 335, "trii") X(GroupNonUniformAllEqual, 336, "trii")                     \
    X(GroupNonUniformBroadcast, 337, "triii") X(GroupNonUniformBroadcastFirst, 338, "trii")        \
    X(GroupNonUniformBallot, 339, "trii") X(GroupNonUniformInverseBallot, 340, "trii")             \
    X(GroupNonUniformBallotBitExtract, 341, "triii")                                               \
    X(GroupNonUniformBallotBitCount, 342, "triGi") X(GroupNonUniformBallotFindLSB, 343, "trii")    \
    X(GroupNonUniformBallotFindMSB, 344, "trii") X(GroupNonUniformShuffle, 345, "triii")           \
    X(GroupNonUniformShuffleXor, 346, "triii") X(GroupNonUniformShuffleUp, 347, "triii")           \
    X(GroupNonUniformShuffleDown, 348, "triii") X(GroupNonUniformIAdd, 349, "triGii")              \
    X(GroupNonUniformFAdd, 350, "triGii") X(GroupNonUniformIMul, 351, "triGii")                    \
    X(GroupNonUniformFMul, 352, "triGii") X(GroupNonUniformSMin, 353, "triGii")                    \
    X(GroupNonUniformUMin, 354, "triGii") X(GroupNonUniformFMin, 355, "triGii")                    \
    X(GroupNonUniformSMax, 356, "triGii") X(GroupNonUniformUMax, 357, "triGii")                    \
    X(GroupNonUniformFMax, 358, "triGii") X(GroupNonUniformBitwiseAnd, 359, "triGii")              \
    X(GroupNonUniformBitwiseOr, 360, "triGii") X(GroupNonUniformBitwiseXor, 361, "triGii")         \
    X(GroupNonUniformLogicalAnd, 362, "triGii") X(GroupNonUniformLogicalOr, 363, "triGii")         \
    X(GroupNonUniformLogicalXor, 364, "triGii") X(GroupNonUniformQuadBroadcast, 365, "triii")      \
    X(GroupNonUniformQuadSwap, 366, "triii") X(CopyLogical, 400, "tri") X(PtrEqual, 401, "trii")   \
    X(PtrNotEqual, 402, "trii") X(PtrDiff, 403, "trii")                                            \
    X(GroupNonUniformRotateKHR, 4431, "triiii") X(SDot, 4450, "triiP") X(UDot, 4451, "triiP")      \
    X(SUDot, 4452, "triiP") X(SDotAccSat, 4453, "triiiP") X(UDotAccSat, 4454, "triiiP")            \
    X(SUDotAccSat, 4455, "triiiP") X(TypeCooperativeMatrixKHR, 4456, "riiiii")                     \
    X(CooperativeMatrixLoadKHR, 4457, "triiiY") X(CooperativeMatrixStoreKHR, 4458, "iiiiY")        \
    X(CooperativeMatrixMulAddKHR, 4459, "triiiK") X(CooperativeMatrixLengthKHR, 4460, "tri")       \
    X(TypeCooperativeMatrixNV, 5358, "riiii") X(CooperativeMatrixLoadNV, 5359, "triiiY")           \
    X(CooperativeMatrixStoreNV, 5360, "iiiiY") X(CooperativeMatrixMulAddNV, 5361, "triii")         \
    X(CooperativeMatrixLengthNV, 5362, "tri") X(AtomicFMinEXT, 5614, "triiii")                     \
    X(AtomicFMaxEXT, 5615, "triiii") X(AtomicFAddEXT, 6035, "triiii")

/* The instructions of GLSL.std.450, which are numbered from 1. */
#define GV_GLSL_INSTRUCTIONS(X)                                                                    \
    X(Round) X(RoundEven) X(Trunc) X(FAbs) X(SAbs) X(FSign) X(SSign) X(Floor) X(Ceil) X(Fract)     \
    X(Radians) X(Degrees) X(Sin) X(Cos) X(Tan) X(Asin) X(Acos) X(Atan) X(Sinh) X(Cosh) X(Tanh)     \
    X(Asinh) X(Acosh) X(Atanh) X(Atan2) X(Pow) X(Exp) X(Log) X(Exp2) X(Log2) X(Sqrt)               \
    X(InverseSqrt) X(Determinant) X(MatrixInverse) X(Modf) X(ModfStruct) X(FMin) X(UMin) X(SMin)   \
    X(FMax) X(UMax) X(SMax) X(FClamp) X(UClamp) X(SClamp) X(FMix) X(IMix) X(Step) X(SmoothStep)    \
    X(Fma) X(Frexp) X(FrexpStruct) X(Ldexp) X(PackSnorm4x8) X(PackUnorm4x8) X(PackSnorm2x16)       \
    X(PackUnorm2x16) X(PackHalf2x16) X(PackDouble2x32) X(UnpackSnorm2x16) X(UnpackUnorm2x16)       \
    X(UnpackHalf2x16) X(UnpackSnorm4x8) X(UnpackUnorm4x8) X(UnpackDouble2x32) X(Length)            \
    X(Distance) X(Cross) X(Normalize) X(FaceForward) X(Reflect) X(Refract) X(FindILsb) X(FindSMsb) \
    X(FindUMsb) X(InterpolateAtCentroid) X(InterpolateAtSample) X(InterpolateAtOffset) X(NMin)     \
    X(NMax) X(NClamp)
/* clang-format on */

#define GV_OPCODE_CONSTANT(name, number, operands) GV_OP_##name = (number),
enum gv_opcode {
    GV_OPCODES(GV_OPCODE_CONSTANT)
};

#define GV_GLSL_CONSTANT(name) GV_GLSL_##name,
enum gv_glsl_instruction {
    GV_GLSL_NONE,
    GV_GLSL_INSTRUCTIONS(GV_GLSL_CONSTANT) GV_GLSL_COUNT
};

#endif
