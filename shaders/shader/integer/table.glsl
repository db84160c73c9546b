// The frame of a shader with many small cases. The shader defines operate(), in which each case
// calls load() and store(). Those work on variables, because compilers take far longer over a
// buffer access in each case. Define INPUT_PLANES and OUTPUT_PLANES first: the most of any case.

#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_control_flow_attributes : require

#ifdef WIDE_WORDS
uvec2 input_words[INPUT_PLANES], output_words[OUTPUT_PLANES];
#else
uint input_words[INPUT_PLANES], output_words[OUTPUT_PLANES];
#endif
uint stored_planes = 0u;

#define NEXT_INPUT input_words[loaded_planes++]
#define ADD_OUTPUT(word) output_words[stored_planes++] = word

#include "operation.glsl"

#include "codes.glsl"

// Mesa cannot tell that no case follows another. So each sets the counters, and with that all
// indices are constant.
#define CASE(label, OPERANDS, result)                                                              \
    case label: {                                                                                  \
        loaded_planes = stored_planes = 0u;                                                        \
        OPERANDS store(result);                                                                    \
        break;                                                                                     \
    }
#define TAKE(type, name)                                                                           \
    type name;                                                                                     \
    load(name);

// A case that loads operands of the types A to D, as a to d, and stores `result`.
#define CASE_1(label, A, result) CASE(label, TAKE(A, a), result)
#define CASE_2(label, A, B, result) CASE(label, TAKE(A, a) TAKE(B, b), result)
#define CASE_3(label, A, B, C, result) CASE(label, TAKE(A, a) TAKE(B, b) TAKE(C, c), result)
#define CASE_4(label, A, B, C, D, result)                                                          \
    CASE(label, TAKE(A, a) TAKE(B, b) TAKE(C, c) TAKE(D, d), result)

void operate();

void main()
{
    [[unroll]] for (int plane = 0; plane < INPUT_PLANES; plane++)
    {
        input_words[plane] = load_input(plane);
    }
    operate();
    [[unroll]] for (int plane = 0; plane < OUTPUT_PLANES; plane++)
    {
        if (plane < stored_planes) {
            store_result(plane, output_words[plane]);
        }
    }
    leave_receipt();
}
