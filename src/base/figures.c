#include "base/figures.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

struct gv_figure gv_decimal(double value, int places)
{
    struct gv_figure figure;
    if (!isfinite(value)) {
        GV_FORMAT(figure.text, "%s", isnan(value) ? "unknown" : "infinite");
        return figure;
    }
    GV_FORMAT(figure.text, fabs(value) < 1e15 ? "%.*f" : "%.*e", places, value);

    /* The locale's decimal separator may be any bytes. */
    char *separator = figure.text + strspn(figure.text, "-0123456789");
    if (places > 0 && *separator) {
        const char *fraction = separator + strcspn(separator, "0123456789");
        memmove(separator + 1, fraction, strlen(fraction) + 1);
        *separator = '.';
    }
    return figure;
}

struct gv_figure gv_count(uint64_t count)
{
    uint64_t scale = 1;
    while (count / scale >= 1000) {
        scale *= 1000;
    }
    struct gv_figure figure;
    GV_FORMAT(figure.text, "%" PRIu64, count / scale);
    for (scale /= 1000; scale > 0; scale /= 1000) {
        GV_APPEND(figure.text, ",%03" PRIu64, count / scale % 1000);
    }
    return figure;
}

struct gv_figure gv_count_of(uint64_t count, const char *noun)
{
    const char *plural = noun[strlen(noun) - 1] == 's' ? "es" : "s";
    struct gv_figure figure = gv_count(count);
    GV_APPEND(figure.text, " %s%s", noun, count == 1 ? "" : plural);
    return figure;
}

struct gv_figure gv_size_text(uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    size_t unit = 0;
    uint64_t scale = 1;
    while (unit + 1 < GV_COUNT_OF(units) && bytes / scale >= 1024) {
        unit++;
        scale *= 1024;
    }
    /* Rounded down, so that coverage is never overstated. */
    uint64_t tenths = bytes % scale * 10 / scale;
    struct gv_figure size;
    if (bytes % scale == 0) {
        GV_FORMAT(size.text, "%" PRIu64 " %s", bytes / scale, units[unit]);
    } else {
        GV_FORMAT(size.text, "%" PRIu64 ".%" PRIu64 " %s", bytes / scale, tenths, units[unit]);
    }
    return size;
}

struct gv_figure gv_duration(double seconds)
{
    struct gv_figure figure;
    if (seconds >= 120 && seconds < 1e12) {
        bool hours = seconds >= 3600;
        uint64_t small_units = (uint64_t)seconds / (hours ? 60 : 1);
        GV_FORMAT(figure.text, "%" PRIu64 " %s %" PRIu64 " %s", small_units / 60,
                  hours ? "h" : "min", small_units % 60, hours ? "min" : "s");
    } else {
        GV_FORMAT(figure.text, "%s s", gv_decimal(seconds, seconds < 10 ? 2 : 1).text);
    }
    return figure;
}

struct gv_figure gv_speed(double bytes_per_second)
{
    double gigabytes = bytes_per_second / 1e9;
    struct gv_figure figure = gv_decimal(gigabytes, (gigabytes < 100) + (gigabytes < 1));
    GV_APPEND(figure.text, " GB/s");
    return figure;
}

struct gv_figure gv_percent(uint64_t part, uint64_t whole)
{
    double percent = whole ? floor((double)part / (double)whole * 1000) / 10 : 0;
    struct gv_figure figure = gv_decimal(percent, 1);
    if (part > 0 && percent == 0) {
        GV_FORMAT(figure.text, "under 0.1");
    }
    GV_APPEND(figure.text, "%%");
    return figure;
}

/* Not timegm(): MinGW lacks it, and a 32-bit time_t ends in 2038. */
int64_t gv_unix_time(const char *timestamp)
{
    static const char form[] = "0000-00-00T00:00:00Z";
    int64_t parts[6] = {0};
    for (size_t i = 0, part = 0; form[i]; i++) {
        char c = timestamp[i];
        if (form[i] == '0' && c >= '0' && c <= '9') {
            parts[part] = parts[part] * 10 + (c - '0');
        } else if (form[i] != '0' && c == form[i]) {
            part++;
        } else {
            return -1;
        }
    }
    /* In a year that begins with March, the leap day is the last. */
    int64_t year = parts[0] - (parts[1] < 3);
    int64_t month = (parts[1] + 9) % 12;
    int64_t days_to_1970 = 719468;
    int64_t days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 +
                   parts[2] - 1 - days_to_1970;
    return days < 0 ? -1 : ((days * 24 + parts[3]) * 60 + parts[4]) * 60 + parts[5];
}

uint64_t gv_sum(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}
