// One 16-bit operator on a row of pairs, compared with the same operator in 32 bits. The planes
// are described in src/suites/exhaustive/int.c.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint OPERATION = 0u;
layout(constant_id = 2) const uint ROW_PAIRS = 1u;

const uint MODE_SELF_CHECK = 1u;
const uint IN_START = 0u, IN_WIDE_START = 1u, IN_PROBE = 2u, IN_PLANTED = 3u;
const uint OUT_WRONG_COUNT = 0u, OUT_WRONG_PLACE = 1u, OUT_NARROW = 2u, OUT_WIDE = 3u;
const uint OUT_SAMPLE = 4u;

#define WORD uint
#include "cases.glsl"

#if SIGNED
#define NARROW int16_t
#define NARROW2 i16vec2
#define WIDE int
#define WIDE2 ivec2
#else
#define NARROW uint16_t
#define NARROW2 u16vec2
#define WIDE uint
#define WIDE2 uvec2
#endif

#define BITS 16
#define LANES 2

#define T NARROW
#define V NARROW2
#define OPERATE operate_narrow
#include "../shader/int_operators.glsl"
#undef T
#undef V
#undef OPERATE

#define T WIDE
#define V WIDE2
#define OPERATE operate_wide
#include "../shader/int_operators.glsl"

WIDE2 first_operand(uint pair)
{
    return WIDE2(bitfieldExtract(WIDE(pair), 16, 16), bitfieldExtract(WIDE(pair), 0, 16));
}

// As gv_int_defined_operand().
WIDE2 second_operand(WIDE2 a)
{
    WIDE2 b = a.yx;
    if (OPERATION == DIV || OPERATION == REM) {
#if SIGNED
        b = mix(b, WIDE2(1), equal((a ^ -32768) | ~b, WIDE2(0)));
#endif
        b = mix(b, WIDE2(1), equal(b, WIDE2(0)));
    }
    return b;
}

uint packed_lanes(WIDE2 lanes)
{
    return bitfieldInsert(uint(lanes.x), uint(lanes.y), 16, 16);
}

uint narrow_result(uint pair)
{
    WIDE2 a = first_operand(pair);
    NARROW2 narrow_a = NARROW2(a);
    NARROW2 narrow_b = NARROW2(second_operand(a));
    return packed_lanes(
        WIDE2(operate_narrow(OPERATION, narrow_a, narrow_b, narrow_a.x, narrow_b.x)));
}

uint wide_result(uint pair)
{
    WIDE2 a = first_operand(pair);
    WIDE2 b = second_operand(a);
    return packed_lanes(operate_wide(OPERATION, a, b, a.x, b.x));
}

void main()
{
    uint start = load_input(IN_START);
    uint wide_start = load_input(IN_WIDE_START);
    uint probe = load_input(IN_PROBE);
    uint planted = load_input(IN_PLANTED);
    bool self_check = push.operation == MODE_SELF_CHECK;

    uint wrong_count = 0u;
    uvec3 first_wrong = uvec3(0u);
    uint probed = 0u;
    // Downwards, so that the last wrong pair to be kept is the first of the row.
    for (int step = int(ROW_PAIRS) - 1; step >= 0; step--) {
        uint place = uint(step);
        uint wide = wide_result(wide_start + place);
        uint narrow = narrow_result(start + place);
        narrow = mix(narrow, wide + uint(place - probe < planted), self_check);

        bool wrong = narrow != wide;
        wrong_count += uint(wrong);
        first_wrong = mix(first_wrong, uvec3(place, narrow, wide), bvec3(wrong));
        probed = mix(probed, narrow, place == probe);
        work++;
    }
    store_output(OUT_WRONG_COUNT, wrong_count);
    store_output(OUT_WRONG_PLACE, first_wrong.x);
    store_output(OUT_NARROW, first_wrong.y);
    store_output(OUT_WIDE, first_wrong.z);
    store_output(OUT_SAMPLE, probed);
    leave_receipt();
}
