/* shader.pack.<name>: the packing instructions of GLSL.std.450, and bit casts. */
#include "suites/shader/integer/bitcast_lists.h"
#include "suites/shader/integer/operands.h"
#include "suites/shader/integer/packed_floats.h"

/* The codes of what is no OpBitcast, as in shaders/shader/integer/bitcast.comp. */
enum {
    PACK_DOUBLE,
    UNPACK_DOUBLE,
    SWAP_BYTES,
};

/* A row's details. Its variant is its code. */
struct cast {
    const struct gv_shader *shader;
    const char *instruction;
    struct gv_value_type from;
    struct gv_value_type to;
};

/* Lane 0 has the lowest bits. */
static uint64_t lane_of(const struct gv_operation *operation, const uint64_t *operand,
                        uint32_t lane)
{
    if (operation->code == SWAP_BYTES) {
        return (operand[0] >> 8 | operand[0] << 8) & 0xffff;
    }
    uint32_t from_bits = gv_bits_of(operation->instruction.operands[0].number);
    uint32_t to_bits = gv_bits_of(operation->instruction.results[0].number);
    uint64_t result = 0;
    for (uint32_t shift = 0; shift < to_bits; shift += 8) {
        uint32_t at = lane * to_bits + shift;
        result |= (operand[at / from_bits] >> at % from_bits & 0xff) << shift;
    }
    return result;
}

static bool result_survives(const struct gv_operation *operation, const uint64_t *operand)
{
    /* Unlike a bit cast, these two may flush a denormal. */
    if (operation->code == PACK_DOUBLE || operation->code == UNPACK_DOUBLE) {
        uint64_t bits = operation->code == PACK_DOUBLE ? lane_of(operation, operand, 0) : *operand;
        if (gv_is_denormal(GV_F64, bits)) {
            return false;
        }
    }
    struct gv_value_type to = operation->instruction.results[0];
    for (uint32_t lane = 0; lane < to.lanes; lane++) {
        if (!gv_survives_moves(to.number, lane_of(operation, operand, lane))) {
            return false;
        }
    }
    return true;
}

static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    (void)index;
    struct gv_value_type from = operation->instruction.operands[0];
    do {
        for (uint32_t lane = 0; lane < from.lanes; lane++) {
            values->operands[0][lane] = gv_movable_number(from.number, random);
        }
    } while (!result_survives(operation, values->operands[0]));
}

static void expect(const struct gv_operation *operation, const struct gv_values *values,
                   struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    for (uint32_t lane = 0; lane < operation->instruction.results[0].lanes; lane++) {
        gv_allow(&expected[0][lane].allowed, lane_of(operation, values->operands[0], lane));
    }
}

static void define(const struct gv_table_test *test, struct gv_operation *operation)
{
    const struct cast *cast = test->row->details;
    operation->instruction = (struct gv_instruction){
        .name = cast->instruction, .operands = {cast->from}, .results = {cast->to}};
    operation->pipeline.shader = cast->shader;
    operation->code = test->row->variant;
    operation->generate = generate;
    operation->expect = expect;
}

/* clang-format off */
#define TYPE_i8 GV_I8
#define TYPE_u8 GV_U8
#define TYPE_i16 GV_I16
#define TYPE_u16 GV_U16
#define TYPE_i32 GV_I32
#define TYPE_u32 GV_U32
#define TYPE_i64 GV_I64
#define TYPE_u64 GV_U64
#define TYPE_f16 GV_F16
#define TYPE_f32 GV_F32
#define TYPE_f64 GV_F64
#define LANES_1 ""
#define LANES_2 "x2"
#define LANES_3 "x3"
#define LANES_4 "x4"

#define LISTS(X)                                                                                   \
    X(core) X(int8) X(int16) X(float16) X(int64) X(float64) X(int8_int16) X(int8_float16)          \
    X(int16_float16) X(int16_int64) X(int16_float64) X(float16_int64) X(float16_float64)           \
    X(int64_float64)
#define DECLARE(list) extern const struct gv_shader gv_shader_bitcast_##list;
LISTS(DECLARE)

#define ROW(name, list, code, instruction, from, n, to, m)                                         \
    {name, 0, 0, define, code,                                                                     \
     &(const struct cast){&gv_shader_bitcast_##list, instruction, {TYPE_##from, n, 0},             \
                          {TYPE_##to, m, 0}}},
#define CAST(list, from, n, to, m)                                                                 \
    ROW(#from LANES_##n "-as-" #to LANES_##m, list, GV_CODE(GV_PAIR(TYPE_##from, TYPE_##to), n),   \
        "Bitcast", from, n, to, m)
#define BOTH_WAYS(list, one, n, other, m) CAST(list, one, n, other, m) CAST(list, other, m, one, n)
#define CASTS(list) GV_CASTS_##list(BOTH_WAYS, list)
#define FLOATS(name, instruction, field)                                                           \
    {"pack-" name, 0, 0, gv_define_packing, field, "GLSL.Pack" instruction},                       \
    {"unpack-" name, 0, 0, gv_define_unpacking, field, "GLSL.Unpack" instruction},

static const struct gv_table_row rows[] = {
    FLOATS("unorm4x8", "Unorm4x8", GV_UNORM8)
    FLOATS("snorm4x8", "Snorm4x8", GV_SNORM8)
    FLOATS("unorm2x16", "Unorm2x16", GV_UNORM16)
    FLOATS("snorm2x16", "Snorm2x16", GV_SNORM16)
    FLOATS("half2x16", "Half2x16", GV_F16)
    ROW("pack-double2x32", float64, PACK_DOUBLE, "GLSL.PackDouble2x32", u32, 2, f64, 1)
    ROW("unpack-double2x32", float64, UNPACK_DOUBLE, "GLSL.UnpackDouble2x32", f64, 1, u32, 2)
    ROW("swap-bytes", int8_int16, SWAP_BYTES, NULL, u16, 1, u16, 1)
    LISTS(CASTS)
};
/* clang-format on */

GV_TABLE_FAMILY(pack, 107, "packing, unpacking and bit casts");
