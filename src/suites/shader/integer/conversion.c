#include "suites/shader/integer/conversion.h"

#include "base/macros.h"
#include "base/random.h"
#include "suites/shader/int_reference.h"
#include "suites/shader/integer/operands.h"

/* The magnitude times 2 to the exponent. */
struct number {
    bool is_negative;
    uint64_t magnitude;
    int exponent;
};

/* A number cut towards zero. */
struct cut {
    bool fits;
    bool is_exact;
    uint64_t bits;
};

static int leading_zeros(uint64_t magnitude)
{
    return __builtin_clzll(magnitude | 1);
}

static struct number decode(enum gv_number_type type, uint64_t bits)
{
    bits = gv_widen(type, bits);
    if (!gv_is_float(type)) {
        bool is_negative = gv_is_signed(type) && bits >> 63;
        return (struct number){is_negative, is_negative ? 0 - bits : bits, 0};
    }
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    uint64_t one = gv_least_normal(type);
    int field = (int)((bits & (gv_sign_bit(type) - 1)) >> format->fraction_bits);
    return (struct number){(bits & gv_sign_bit(type)) != 0, (bits & (one - 1)) | (field ? one : 0),
                           GV_MAX(field, 1) - format->max_exponent - format->fraction_bits};
}

/* How many times the magnitude holds 2 to the `unit`. */
static struct cut count_units(struct number number, int unit)
{
    int shift = unit - number.exponent;
    if (number.magnitude == 0 || shift >= 64) {
        return (struct cut){true, number.magnitude == 0, 0};
    }
    if (shift >= 0) {
        uint64_t units = number.magnitude >> shift;
        return (struct cut){true, units << shift == number.magnitude, units};
    }
    bool fits = -shift <= leading_zeros(number.magnitude);
    return (struct cut){fits, true, fits ? number.magnitude << -shift : 0};
}

static struct cut cut_to_float(enum gv_number_type type, struct number number)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    int lowest = 1 - format->max_exponent;
    int top = number.magnitude ? 63 - leading_zeros(number.magnitude) + number.exponent : lowest;
    top = GV_MAX(top, lowest);
    if (top > format->max_exponent) {
        return (struct cut){0};
    }
    struct cut cut = count_units(number, top - format->fraction_bits);
    cut.bits += (uint64_t)(top - lowest) << format->fraction_bits;
    cut.fits = cut.bits + !cut.is_exact <= gv_greatest_finite(type);
    cut.bits |= number.is_negative ? gv_sign_bit(type) : 0;
    return cut;
}

static struct cut cut_to(enum gv_number_type type, struct number number)
{
    if (gv_is_float(type)) {
        return cut_to_float(type, number);
    }
    uint64_t limit = gv_int_mask(gv_bits_of(type) - gv_is_signed(type));
    struct cut cut = count_units(number, 0);
    if (number.is_negative) {
        limit = gv_is_signed(type) ? limit + 1 : 0;
    }
    cut.fits = cut.fits && cut.bits <= limit;
    cut.bits = number.is_negative ? 0 - cut.bits : cut.bits;
    return cut;
}

/* A denormal operand or result may be flushed, unless it goes from an 8-bit float to f16. A zero
 * may have either sign. */
static void allow_float(enum gv_number_type from, enum gv_number_type to, uint64_t operand,
                        struct cut cut, struct gv_allowed *allowed)
{
    uint64_t sign = gv_sign_bit(to);
    uint64_t away = cut.bits + !cut.is_exact;
    if (cut.bits & sign) {
        gv_allow_range(allowed, away, cut.bits);
    } else {
        gv_allow_range(allowed, cut.bits, away);
    }
    bool keeps_denormals = (from == GV_E4M3 || from == GV_E5M2) && to == GV_F16;
    bool has_denormal = gv_is_denormal(from, operand) || gv_is_denormal(to, cut.bits);
    if ((cut.bits & ~sign) == 0 || (has_denormal && !keeps_denormals)) {
        gv_allow_range(allowed, sign, 0);
    }
}

bool gv_allow_conversion(enum gv_number_type from, enum gv_number_type to, uint64_t bits,
                         struct gv_allowed *allowed)
{
    if (!gv_is_finite(from, bits)) {
        return false;
    }
    struct number number = decode(from, bits);
    if (to == GV_BOOL) {
        bool is_true = number.magnitude != 0;
        gv_allow_range(allowed, is_true && !gv_is_denormal(from, bits), is_true);
        return true;
    }
    if (!gv_is_float(from) && !gv_is_float(to)) {
        gv_allow(allowed, gv_widen(to, gv_widen(from, bits)));
        return true;
    }
    struct cut cut = cut_to(to, number);
    if (cut.fits && gv_is_float(to)) {
        allow_float(from, to, bits, cut, allowed);
    } else if (cut.fits) {
        gv_allow(allowed, cut.bits);
    }
    return cut.fits;
}

/* A number of the type, or one that lies between it and the next away from zero. */
static struct number number_near(enum gv_number_type type, uint64_t *random)
{
    struct number number = decode(type, gv_any_number(type, random));
    uint64_t choice = gv_random64(random);
    int room = leading_zeros(number.magnitude);
    uint64_t unit = UINT64_C(1) << room;
    const uint64_t tails[] = {0, unit / 2, unit - 1, gv_random64(random) & (unit - 1)};
    number.is_negative |= number.magnitude == 0 && choice >> 63;
    number.magnitude = number.magnitude << room | tails[choice % GV_COUNT_OF(tails)];
    number.exponent -= room;
    return number;
}

uint64_t gv_conversion_operand(enum gv_number_type from, enum gv_number_type to, uint64_t *random)
{
    static const uint64_t steps[] = {0, 0, 1, UINT64_MAX};
    for (;;) {
        uint32_t choice = gv_random32(random);
        struct cut operand = choice % 3 == 0 || from == GV_BOOL
                                 ? (struct cut){true, true, gv_any_number(from, random)}
                                 : cut_to(from, number_near(to, random));
        uint64_t bits = gv_widen(from, operand.bits + steps[choice >> 30]);
        if (operand.fits && gv_allow_conversion(from, to, bits, &(struct gv_allowed){0})) {
            return bits;
        }
    }
}
