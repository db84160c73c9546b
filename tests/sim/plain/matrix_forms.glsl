// Takes the place of shaders/unit/matrix_forms.glsl on a driver without matrix units. A factor is
// just where it begins in the pool, which never changes. Lane l holds elements l, l + 8, ... of a
// sum.

#define Left uint
#define Right uint

// TYPE_SUM is not defined yet.
#define PLAIN_F16 float16_t
#define PLAIN_F32 float
#define PLAIN_I32 int
#define PLAIN_U32 uint
#define PLAIN_PASTE(format) PLAIN_##format
#define PLAIN_TYPE(format) PLAIN_PASTE(format)
#define Sum PLAIN_TYPE(SUM)[32]

// The driver lacks these types too, so their bits travel as integers.
#define bfloat16_t uint16_t
#define floate4m3_t uint8_t
#define floate5m2_t uint8_t
#define uintBitsToBFloat16EXT(bits) (bits)
#define uintBitsToFloate4m3EXT(bits) (bits)
#define uintBitsToFloate5m2EXT(bits) (bits)

// A constant, so that the loops unroll: lavapipe ends a shader's loops after 65,535 turns in all.
// matrices.c checks it.
const int SUBGROUP_SIZE = 8;

#define HELD(sum) (M * N / SUBGROUP_SIZE)
#define ELEMENT(held) (held * SUBGROUP_SIZE + gl_SubgroupInvocationID)
#define EACH_HELD [[unroll]] for (int held = 0; held < HELD(Sum); held++)

#define LOAD_LEFT(left, array, first) left = first
#define LOAD_RIGHT(right, array, first) right = first
#define LOAD_SUM(sum, array) EACH_HELD sum[held] = array[ELEMENT(held)]
#define STORE_SUM(sum, array) EACH_HELD array[ELEMENT(held)] = sum[held]
#define MULTIPLY_ADD multiply_add

Sum multiply_add(Left left, Right right, Sum sum);
