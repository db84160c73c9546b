/* Numbers as text, the same in every locale. A result lives until the end of the full expression.
 */
#ifndef GV_BASE_FIGURES_H
#define GV_BASE_FIGURES_H

#include "base/format.h"

struct gv_figure {
    char text[64];
};

/* "3.14"; with an exponent from 1e15; "infinite" or "unknown" for what is not a finite number. */
struct gv_figure gv_decimal(double value, int places);

/* "1,234,567". */
struct gv_figure gv_count(uint64_t count);

/* "1 word", "1,024 words", "2 passes". */
struct gv_figure gv_count_of(uint64_t count, const char *noun);

/* The ending of a regular noun, for a sentence that does not put the count before it. */
static inline const char *gv_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* "512 KiB", "64 MiB", "78.9 GiB". */
struct gv_figure gv_size_text(uint64_t bytes);

/* "0.08 s", "41.2 s", "5 min 3 s", "8 h 0 min". */
struct gv_figure gv_duration(double seconds);

/* "2950 GB/s", "8.4 GB/s". */
struct gv_figure gv_speed(double bytes_per_second);

/* "99.1%", rounded down so that coverage is never overstated. */
struct gv_figure gv_percent(uint64_t part, uint64_t whole);

/* Seconds since 1970 for "2026-01-31T08:00:00Z", or -1 for text of another form. */
int64_t gv_unix_time(const char *timestamp);

/* Sums that stop at the largest count instead of wrapping to 0. */
uint64_t gv_sum(uint64_t a, uint64_t b);

#endif
