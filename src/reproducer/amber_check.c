/* Every EXPECT must hold, so a script cannot allow this or that. It checks the bits against the one
 * range that holds all that is allowed. */
#include "reproducer/amber_check.h"

#include <inttypes.h>

struct span {
    uint64_t low;
    uint64_t high;
    uint32_t parts;
};

uint32_t gv_amber_bytes(const struct gv_reproducer *reproducer, uint32_t binding)
{
    const struct gv_expectation *expectation = &reproducer->expectation;
    return expectation->exists && binding == expectation->binding ? gv_expected_bytes(expectation)
                                                                  : 4;
}

void gv_add_amber_values(struct gv_text *text, const struct gv_saved_buffer *words, uint32_t bytes,
                         const char *line_end)
{
    for (size_t at = 0; at + bytes <= 4 * (size_t)words->count; at += bytes) {
        uint64_t bits = gv_saved_word(words, at / 4) >> at % 4 * 8;
        bits |= bytes == 8 ? (uint64_t)gv_saved_word(words, at / 4 + 1) << 32 : 0;
        gv_text_printf(text, "%s 0x%0*" PRIx64, at % 32 ? "" : line_end, 2 * (int)bytes,
                       bits & UINT64_MAX >> (64 - 8 * bytes));
    }
}

static void join(struct span *span, uint64_t a, uint64_t b)
{
    span->low = GV_MIN(span->low, GV_MIN(a, b));
    span->high = GV_MAX(span->high, GV_MAX(a, b));
    span->parts++;
}

static struct span span_of(const struct gv_expectation *expectation)
{
    enum gv_number_type type = expectation->type;
    uint64_t sign = UINT64_C(1) << (gv_bits_of(type) - 1);
    uint64_t mask = 2 * sign - 1;
    struct span span = {UINT64_MAX, 0, 0};
    for (uint32_t i = 0; i < expectation->allowed.count; i++) {
        uint64_t low = expectation->allowed.ranges[i].low & mask;
        uint64_t high = expectation->allowed.ranges[i].high & mask;
        if ((gv_is_float(type) || gv_is_signed(type)) && ((low ^ high) & sign)) {
            join(&span, low, gv_is_float(type) ? sign : mask);
            low = 0;
        }
        join(&span, low, high);
    }
    if (expectation->allowed.nan && gv_is_float(type)) {
        join(&span, sign - (UINT64_C(1) << gv_number_formats[type].layout.fraction_bits) + 1,
             sign - 1);
        join(&span, mask, mask);
    }
    return expectation->ignored_bits & mask ? (struct span){0, mask, 2} : span;
}

static void add_check(struct gv_text *text, const struct gv_expectation *expectation,
                      const char *comparison, uint64_t bits)
{
    gv_text_printf(text, "EXPECT binding%" PRIu32 " IDX %" PRIu32 " %s 0x%0*" PRIx64 "\n",
                   expectation->binding, expectation->offset, comparison,
                   2 * (int)gv_expected_bytes(expectation), bits);
}

static void add_given(struct gv_text *text, const struct gv_reproducer *reproducer,
                      const struct gv_given_words *given)
{
    gv_text_printf(text, "EXPECT binding%" PRIu32 " IDX %" PRIu32 " EQ", given->binding,
                   4 * given->first);
    struct gv_saved_buffer words = {.count = (uint32_t)given->words.count,
                                    .words = given->words.words};
    gv_add_amber_values(text, &words, gv_amber_bytes(reproducer, given->binding), " \\\n ");
    gv_text_add(text, "\n");
}

bool gv_add_amber_checks(struct gv_text *text, const struct gv_reproducer *reproducer,
                         uint64_t actual)
{
    const struct gv_expectation *expectation = &reproducer->expectation;
    if (reproducer->given_count > 0) {
        gv_text_add(text, "# A driver may choose these otherwise. The script then says nothing.\n");
    }
    for (uint32_t i = 0; i < reproducer->given_count; i++) {
        add_given(text, reproducer, &reproducer->given[i]);
    }
    char allowed[GV_REASON_SIZE] = "";
    gv_append_expected(allowed, sizeof allowed, expectation);
    gv_text_printf(text, "# Allowed: %s\n", allowed);
    struct span span = span_of(expectation);
    if (span.low == span.high) {
        add_check(text, expectation, "EQ", span.low);
    } else {
        add_check(text, expectation, "GE", span.low);
        add_check(text, expectation, "LE", span.high);
    }
    if (actual >= span.low && actual <= span.high) {
        add_check(text, expectation, "NE", actual);
    }
    return span.parts == 1;
}
