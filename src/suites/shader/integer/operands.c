#include "suites/shader/integer/operands.h"

#include "base/macros.h"
#include "base/random.h"
#include "suites/shader/int_inputs.h"
#include "suites/shader/int_reference.h"

uint64_t gv_corner(uint32_t bits, uint32_t number)
{
    uint64_t all = gv_int_mask(bits);
    uint64_t max = all / 2;
    uint64_t half = gv_int_mask(bits / 2);
    const uint64_t corners[GV_CORNERS] = {
        0,       1,       2,    3,        all,          all - 1,    max,     max - 1,
        max + 1, max + 2, half, half + 1, half / 2 + 1, all - half, all / 3, all / 3 * 2,
    };
    return corners[number % GV_CORNERS];
}

static uint64_t any_integer(uint32_t bits, uint64_t *random)
{
    uint64_t key = gv_random64(random);
    if (key >> 61 == 0) {
        return gv_corner(bits, (uint32_t)key);
    }
    struct gv_int_pair pair = gv_int_pair(&(struct gv_int_stream){bits, key}, 0);
    return key >> 32 & 1 ? pair.a : pair.b;
}

static uint64_t any_float(enum gv_number_type type, uint64_t *random)
{
    uint64_t choice = gv_random64(random);
    uint64_t one = gv_least_normal(type);
    uint32_t bias = (uint32_t)gv_number_formats[type].layout.max_exponent;
    const uint64_t fields[] = {0, 1, bias - 1, bias, 2 * (uint64_t)bias};
    const uint64_t fractions[] = {0, 1, one / 2, one - 1};
    uint32_t number = (uint32_t)choice;
    uint64_t field =
        choice >> 32 & 3 ? number % (2 * bias + 1) : fields[number % (uint32_t)GV_COUNT_OF(fields)];
    uint64_t fraction =
        choice >> 34 & 1 ? gv_random64(random) & (one - 1) : fractions[choice >> 35 & 3];
    return (choice >> 63) * gv_sign_bit(type) | field * one | fraction;
}

uint64_t gv_any_number(enum gv_number_type type, uint64_t *random)
{
    if (type == GV_BOOL) {
        return gv_random64(random) & 1;
    }
    return gv_is_float(type) ? any_float(type, random) : any_integer(gv_bits_of(type), random);
}

bool gv_is_finite(enum gv_number_type type, uint64_t bits)
{
    return !gv_is_float(type) || (bits & (gv_sign_bit(type) - 1)) <= gv_greatest_finite(type);
}

bool gv_is_denormal(enum gv_number_type type, uint64_t bits)
{
    uint64_t magnitude = bits & (gv_sign_bit(type) - 1);
    return gv_is_float(type) && magnitude > 0 && magnitude < gv_least_normal(type);
}

bool gv_survives_moves(enum gv_number_type type, uint64_t bits)
{
    return !gv_is_float(type) ||
           (gv_is_finite(type, bits) && gv_widen(type, bits) != gv_sign_bit(type));
}

uint64_t gv_movable_number(enum gv_number_type type, uint64_t *random)
{
    uint64_t bits = 0;
    do {
        bits = gv_any_number(type, random);
    } while (!gv_survives_moves(type, bits));
    return bits;
}
