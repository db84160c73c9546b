#include "cli/values.h"

#include "base/macros.h"

#include <ctype.h>
#include <string.h>

#define MAX_SIZE (UINT64_MAX / 2)
#define MAX_SECONDS 1e9

static const char malformed[] = "cannot be read";
static const char too_large[] = "is too large";
static const char zero[] = "is zero";
static const char unknown_unit[] = "has an unknown unit";

struct decimal {
    uint64_t whole;
    const char *fraction; /* its digits */
    size_t fraction_length;
};

struct unit {
    const char *names; /* separated by spaces */
    double scale;
};

static const struct unit size_units[] = {
    {"b", 1},
    {"k kb kib", 0x1p10},
    {"m mb mib", 0x1p20},
    {"g gb gib", 0x1p30},
    {"t tb tib", 0x1p40},
};

/* Largest first, the order in which they may be combined. */
static const struct unit time_units[] = {
    {"d day days", 86400},
    {"h hr hrs hour hours", 3600},
    {"m min mins minute minutes", 60},
    {"s sec secs second seconds", 1},
    {"ms", 0.001},
};

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " ");
}

/* Moves past `word`, in any letter case, if it comes next and no letter follows it. */
static bool take_word(const char **text, const char *word, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (tolower((unsigned char)(*text)[i]) != tolower((unsigned char)word[i])) {
            return false;
        }
    }
    if (isalpha((unsigned char)(*text)[length])) {
        return false;
    }
    *text = skip_spaces(*text + length);
    return true;
}

/* The position of the unit that comes next, or `count`. */
static size_t take_unit(const char **text, const struct unit *units, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (const char *name = units[i].names; *name;) {
            size_t length = strcspn(name, " ");
            if (take_word(text, name, length)) {
                return i;
            }
            name = skip_spaces(name + length);
        }
    }
    return count;
}

static bool take_hex_prefix(const char **text)
{
    bool found = (*text)[0] == '0' && tolower((unsigned char)(*text)[1]) == 'x';
    *text += found ? 2 : 0;
    return found;
}

static const char *take_digits(const char **text, unsigned base, uint64_t *value)
{
    if (**text == '-') {
        return "is negative";
    }
    size_t length = strspn(*text, base == 16 ? "0123456789abcdefABCDEF" : "0123456789");
    *value = 0;
    for (size_t i = 0; i < length; i++) {
        int character = tolower((unsigned char)(*text)[i]);
        unsigned digit = (unsigned)(character <= '9' ? character - '0' : character - 'a' + 10);
        if (*value > (UINT64_MAX - digit) / base) {
            return too_large;
        }
        *value = *value * base + digit;
    }
    *text += length;
    return length == 0 ? malformed : NULL;
}

static const char *take_decimal(const char **text, struct decimal *number)
{
    *number = (struct decimal){.fraction = ""};
    const char *problem = **text == '.' ? NULL : take_digits(text, 10, &number->whole);
    if (problem) {
        return problem;
    }
    if (**text == '.') {
        number->fraction = *text + 1;
        number->fraction_length = strspn(number->fraction, "0123456789");
        if (number->fraction_length == 0) {
            return malformed;
        }
        *text = number->fraction + number->fraction_length;
    }
    /* "1,024" is a thousand to some and one to others. */
    if (**text == ',') {
        return "has a comma (write 1.5 or 1500)";
    }
    *text = skip_spaces(*text);
    return NULL;
}

static double decimal_value(struct decimal number)
{
    double fraction = 0;
    for (size_t i = number.fraction_length; i-- > 0;) {
        fraction = (fraction + (number.fraction[i] - '0')) / 10;
    }
    return (double)number.whole + fraction;
}

/* Exact, and rounded up to a whole byte. */
static const char *scale_to_bytes(struct decimal number, uint64_t unit, uint64_t *bytes)
{
    uint64_t part = 0;
    for (size_t i = number.fraction_length; i-- > 0;) {
        part = (part + (uint64_t)(number.fraction[i] - '0') * unit + 9) / 10;
    }
    if (number.whole > (MAX_SIZE - part) / unit) {
        return too_large;
    }
    *bytes = number.whole * unit + part;
    return NULL;
}

static const char *take_bytes(const char **text, struct decimal number, uint64_t bare_unit,
                              uint64_t *bytes)
{
    size_t unit = take_unit(text, size_units, GV_COUNT_OF(size_units));
    if (unit < GV_COUNT_OF(size_units)) {
        return scale_to_bytes(number, (uint64_t)size_units[unit].scale, bytes);
    }
    return isalpha((unsigned char)**text) ? unknown_unit : scale_to_bytes(number, bare_unit, bytes);
}

const char *gv_parse_size(const char *text, struct gv_size *size)
{
    *size = (struct gv_size){0};
    text = skip_spaces(text);
    if (take_word(&text, "max", 3)) {
        size->max = true;
        return *text ? malformed : NULL;
    }
    struct decimal number;
    const char *problem = take_decimal(&text, &number);
    if (!problem && take_word(&text, "%", 1)) {
        size->percent = decimal_value(number);
        problem = size->percent > 100 ? "is more than 100%" : NULL;
    } else if (!problem) {
        problem = take_bytes(&text, number, UINT64_C(1) << 20, &size->bytes);
    }
    if (problem || *text) {
        return problem ? problem : malformed;
    }
    return size->bytes == 0 && size->percent == 0 ? zero : NULL;
}

const char *gv_parse_duration(const char *text, double *seconds)
{
    *seconds = 0;
    text = skip_spaces(text);
    size_t units_used = 0;
    do {
        struct decimal number;
        const char *problem = take_decimal(&text, &number);
        if (problem) {
            return problem;
        }
        if (!*text && units_used == 0) {
            *seconds = decimal_value(number);
            break;
        }
        size_t unit = take_unit(&text, time_units, GV_COUNT_OF(time_units));
        if (unit == GV_COUNT_OF(time_units) || unit < units_used) {
            return isalpha((unsigned char)*text) ? unknown_unit : malformed;
        }
        units_used = unit + 1;
        *seconds += decimal_value(number) * time_units[unit].scale;
    } while (*text);
    if (*seconds > MAX_SECONDS) {
        return too_large;
    }
    return *seconds == 0 ? zero : NULL;
}

static const char *parse_digits(const char *text, unsigned bare_base, uint64_t largest,
                                uint64_t *value)
{
    text = skip_spaces(text);
    unsigned base = take_hex_prefix(&text) ? 16 : bare_base;
    const char *problem = take_digits(&text, base, value);
    if (problem || *skip_spaces(text)) {
        return problem ? problem : malformed;
    }
    return *value > largest ? too_large : NULL;
}

const char *gv_parse_integer(const char *text, uint64_t largest, uint64_t *value)
{
    return parse_digits(text, 10, largest, value);
}

const char *gv_parse_word(const char *text, uint32_t *word)
{
    uint64_t value = 0;
    const char *problem = parse_digits(text, 16, UINT32_MAX, &value);
    *word = (uint32_t)value;
    return problem;
}

const char *gv_parse_quantity(const char *text, const char *unit, double *value)
{
    text = skip_spaces(text);
    struct decimal number;
    const char *problem = take_decimal(&text, &number);
    if (problem) {
        return problem;
    }
    take_word(&text, unit, strlen(unit));
    if (*text) {
        return isalpha((unsigned char)*text) ? unknown_unit : malformed;
    }
    *value = decimal_value(number);
    return *value == 0 ? zero : NULL;
}

const char *gv_parse_bit_position(const char *text, uint64_t *offset, uint32_t *bit)
{
    const char *problem = NULL;
    if (take_hex_prefix(&text)) {
        problem = take_digits(&text, 16, offset);
    } else {
        struct decimal number;
        problem = take_decimal(&text, &number);
        problem = problem ? problem : take_bytes(&text, number, 1, offset);
    }
    if (problem || *text != ':') {
        return problem ? problem : "has no bit";
    }
    uint64_t value = 0;
    problem = gv_parse_integer(text + 1, 31, &value);
    *bit = (uint32_t)value;
    return problem == too_large ? "names a bit above 31" : problem;
}
