// The numbers by which the host names an operation.

// As enum gv_function in src/suites/shader/integer/functions.h.
const uint ADD = 0u, SUB = 1u, MUL = 2u, DIV = 3u, MOD = 4u, REM = 5u, AND = 6u, OR = 7u, XOR = 8u,
           NOT = 9u, SHL = 10u, SHR = 11u, LT = 12u, LE = 13u, GT = 14u, GE = 15u, EQ = 16u,
           NE = 17u, NEGATE = 18u, ABS = 19u, SIGN = 20u, MIN = 21u, MAX = 22u, CLAMP = 23u,
           MUL_EXTENDED = 24u, ADD_CARRY = 25u, SUB_BORROW = 26u, INSERT = 27u, EXTRACT = 28u,
           REVERSE = 29u, COUNT = 30u, FIND_LSB = 31u, FIND_MSB = 32u;

// As enum gv_number_type. b is bool.
const uint f16_id = 0u, f32_id = 1u, f64_id = 2u, bf16_id = 3u, fe4m3_id = 4u, fe5m2_id = 5u,
           i8_id = 6u, u8_id = 7u, i16_id = 8u, u16_id = 9u, i32_id = 10u, u32_id = 11u,
           i64_id = 12u, u64_id = 13u, b_id = 18u;

// As GV_CODE() and GV_PAIR() in src/suites/shader/integer/table.h.
#define CODE(operation, lanes) (4u * (operation) + lanes - 1u)
#define PAIR(from, to) (32u * from##_id + to##_id)

// A shader that is slow to compile takes its operation from a constant, one in each pipeline.
#ifdef ONE_OPERATION
layout(constant_id = 1) const uint OPERATION = 0u;
#else
#define OPERATION push.operation
#endif

// VECTOR(u8, 3) is u8vec3, and VECTOR(u8, 1) is uint8_t. Either argument may be a macro.
#define JOIN(type, lanes) type##vec##lanes
#define VECTOR(type, lanes) JOIN(type, lanes)
#define bvec1 bool
#define i8vec1 int8_t
#define u8vec1 uint8_t
#define i16vec1 int16_t
#define u16vec1 uint16_t
#define i32vec1 int
#define u32vec1 uint
#define i64vec1 int64_t
#define u64vec1 uint64_t
#define f16vec1 float16_t
#define f32vec1 float
#define f64vec1 double
#define bf16vec1 bfloat16_t
#define fe4m3vec1 floate4m3_t
#define fe5m2vec1 floate5m2_t
