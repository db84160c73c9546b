/* Bandwidth and sensors over time. Only the lines are SVG, stretched to fit: the labels are HTML,
 * and so keep their size on a phone. */
#include "report/html/page.h"
#include "report/html/sections.h"

#include <math.h>

/* Of the top, so that an axis that leaves out zero does not make noise look like a change. */
#define MIN_SPAN 0.04

enum floor {
    FROM_ZERO,
    FROM_LOWEST,
    /* An idle clock is so far below the others that it would flatten their steps. */
    FROM_BUSY_CLOCK,
};

static const struct chart {
    enum gv_quantity quantity;
    enum floor floor;
    const char *title;
    const char *unit;
    double scale;
    bool only_if_nonzero;
} charts[] = {
    {GV_QUANTITY_BYTES_PER_SECOND, FROM_ZERO, "Bandwidth", " GB/s", 1e-9, true},
    {GV_QUANTITY_STRESS_BYTES_PER_SECOND, FROM_LOWEST, "Bandwidth under stress", " GB/s", 1e-9,
     true},
    {GV_QUANTITY_CORE_MHZ, FROM_BUSY_CLOCK, "Core clock", " MHz", 1, false},
    {GV_QUANTITY_MEMORY_MHZ, FROM_BUSY_CLOCK, "Memory clock", " MHz", 1, false},
    {GV_QUANTITY_CELSIUS, FROM_LOWEST, "Temperature", " \302\260C", 1, false},
    {GV_QUANTITY_HOTSPOT_CELSIUS, FROM_LOWEST, "Hotspot temperature", " \302\260C", 1, false},
    {GV_QUANTITY_MEMORY_CELSIUS, FROM_LOWEST, "Memory temperature", " \302\260C", 1, false},
    {GV_QUANTITY_WATTS, FROM_ZERO, "Power", " W", 1, false},
    {GV_QUANTITY_VOLTS, FROM_LOWEST, "Core voltage", " mV", 1000, false},
    {GV_QUANTITY_FAN_RPM, FROM_ZERO, "Fan", " rpm", 1, false},
    {GV_QUANTITY_FAN_PERCENT, FROM_ZERO, "Fan setting", "%", 1, false},
    {GV_QUANTITY_LINK_WIDTH, FROM_ZERO, "Link width", " lanes", 1, false},
    {GV_QUANTITY_LINK_GENERATION, FROM_ZERO, "Link generation", "", 1, false},
    {GV_QUANTITY_LINK_REPLAYS, FROM_ZERO, "Link replays", "", 1, true},
    {GV_QUANTITY_THROTTLED, FROM_ZERO, "Throttled", "% of the time", 100, true},
    {GV_QUANTITY_POWER_CAPPED, FROM_ZERO, "At the power limit", "% of the time", 100, true},
    {GV_QUANTITY_ECC_CORRECTED, FROM_ZERO, "Corrected ECC errors", "", 1, true},
    {GV_QUANTITY_ECC_UNCORRECTED, FROM_ZERO, "Uncorrected ECC errors", "", 1, true},
};

struct axes {
    double seconds;
    double bottom;
    double top;
    double first_error; /* in seconds; NaN if there is none */
};

/* From 0 to 100, whatever a damaged report holds. */
static struct gv_figure percent_of(double value, double whole, bool from_top)
{
    double share = fmin(fmax(value / whole, 0), 1);
    return gv_decimal((from_top ? 1 - share : share) * 100, 2);
}

static struct gv_figure short_number(double value)
{
    bool whole = fabs(value) >= 20 || value == floor(value);
    return gv_decimal(value, whole ? 0 : 1 + (fabs(value) < 1));
}

static double round_up(double value)
{
    static const double steps[] = {1, 1.2, 1.6, 2, 3, 4, 5, 6, 8};
    double decade = value > 0 ? pow(10, floor(log10(value))) : 1;
    for (size_t i = 0; i < GV_COUNT_OF(steps); i++) {
        if (steps[i] * decade >= value) {
            return steps[i] * decade;
        }
    }
    return 10 * decade;
}

static struct gv_figure height_of(double value, const struct axes *axes)
{
    return percent_of(value - axes->bottom, axes->top - axes->bottom, true);
}

/* The lowest point that is at least half of the clock under load. */
static double lowest_busy_clock(const struct gv_series *series)
{
    double lowest = series->max;
    for (uint32_t i = 0; i < series->count; i++) {
        double value = series->points[i].value;
        lowest = value >= series->under_load / 2 ? fmin(lowest, value) : lowest;
    }
    return lowest;
}

/* Bottom, middle and top are round numbers. */
static void scale_axis(struct axes *axes, const struct chart *chart, const struct gv_series *series,
                       double limit)
{
    double most = fmax(series->max * chart->scale, limit);
    double least =
        (chart->floor == FROM_BUSY_CLOCK ? lowest_busy_clock(series) : series->min) * chart->scale;
    axes->bottom = 0;
    axes->top = round_up(most);
    if (chart->floor != FROM_ZERO && least > 0 && isfinite(most)) {
        double span = fmax(most - least, MIN_SPAN * most);
        double step = pow(10, floor(log10(span / 5)));
        double margin = (span - (most - least)) / 2;
        axes->bottom = 2 * step * floor((least - margin) / (2 * step));
        axes->top = 2 * step * ceil((most + margin) / (2 * step));
    }
}

static void add_points(struct gv_text *page, const struct gv_series *series, double scale,
                       const struct axes *axes)
{
    for (uint32_t i = 0; i < series->count; i++) {
        gv_text_printf(page, "%s,%s ", percent_of(series->points[i].at, axes->seconds, false).text,
                       height_of(series->points[i].value * scale, axes).text);
    }
}

static void add_plot(struct gv_text *page, const struct chart *chart,
                     const struct gv_series *series, const struct axes *axes, double limit)
{
    GV_HTML(
        page,
        "<svg viewBox='0 0 100 100' preserveAspectRatio='none' role='img' aria-label='$ over time'>"
        "<path class='grid' d='M0 0H100M0 50H100M0 100H100'/><polygon points='$,100 ",
        chart->title, percent_of(series->points[0].at, axes->seconds, false).text);
    add_points(page, series, chart->scale, axes);
    GV_HTML(page, "$,100'/><polyline$ points='",
            percent_of(series->points[series->count - 1].at, axes->seconds, false).text,
            series->count == 1 ? " data-dot" : "");
    add_points(page, series, chart->scale, axes);
    if (series->count == 1) {
        add_points(page, series, chart->scale, axes); /* a line of no length shows as a dot */
    }
    gv_text_add(page, "'/>");
    if (limit > 0) {
        GV_HTML(page, "<path class='limit' d='M0 $H100'/>", height_of(limit, axes).text);
    }
    if (!isnan(axes->first_error)) {
        GV_HTML(page, "<path class='first-error' d='M$ 0V100'/>",
                percent_of(axes->first_error, axes->seconds, false).text);
    }
    gv_text_add(page, "</svg>");
}

static double limit_of(const struct gv_readings *readings, enum gv_quantity quantity)
{
    switch (quantity) {
    case GV_QUANTITY_CELSIUS:
        return readings->limits.critical_celsius;
    case GV_QUANTITY_HOTSPOT_CELSIUS:
        return readings->limits.hotspot_celsius;
    case GV_QUANTITY_MEMORY_CELSIUS:
        return readings->limits.memory_celsius;
    case GV_QUANTITY_LINK_GENERATION:
        return readings->limits.max_link_generation;
    case GV_QUANTITY_WATTS:
        return readings->limits.power_limit_watts;
    case GV_QUANTITY_LINK_WIDTH:
        return readings->limits.max_link_width;
    default:
        return (double)NAN;
    }
}

static void add_chart(struct gv_text *page, const struct chart *chart,
                      const struct gv_series *series, double limit, struct axes axes)
{
    scale_axis(&axes, chart, series, limit);
    struct gv_phrase range;
    GV_FORMAT(range.text, "%s", short_number(series->min * chart->scale).text);
    if (series->max != series->min) {
        GV_APPEND(range.text, " to %s", short_number(series->max * chart->scale).text);
    }
    GV_APPEND(range.text, "%s", chart->unit);
    if (limit > 0) {
        GV_APPEND(range.text, ", limit %s", short_number(limit).text);
    }
    GV_HTML(page,
            "<figure><figcaption><b>$</b><span>$</span></figcaption>\n"
            "<div class='y'><span>$</span><span>$</span><span>$</span></div>",
            chart->title, range.text, short_number(axes.top).text,
            short_number((axes.top + axes.bottom) / 2).text, short_number(axes.bottom).text);
    add_plot(page, chart, series, &axes, limit);
    GV_HTML(page, "<div class='x'><span>0</span><span>$</span></div></figure>\n",
            gv_duration(axes.seconds).text);
}

static double time_of_first_error(const struct gv_device_result *device)
{
    double first = (double)NAN;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_error_details *details = device->tests[i].details;
        if (details && device->tests[i].status == GPUVET_TEST_FAIL) {
            first = details->word_count ? fmin(first, details->words[0].at) : first;
            first = details->case_count ? fmin(first, details->cases[0].at) : first;
        }
    }
    return first;
}

void gv_html_charts(struct gv_text *page, const struct gpuvet_report *report,
                    const struct gv_device_result *device)
{
    struct axes axes = {.seconds = report->seconds, .first_error = time_of_first_error(device)};
    size_t shown = 0;
    for (size_t i = 0; i < GV_COUNT_OF(charts); i++) {
        const struct gv_series *series = &device->readings.series[charts[i].quantity];
        if (series->count == 0 || (charts[i].only_if_nonzero && series->max == 0)) {
            continue;
        }
        if (shown++ == 0) {
            GV_HTML(page,
                    "<section class='over-time'>\n<h3>Bandwidth and sensors over time</h3>\n"
                    "<p class='note'>Bandwidth is that of whichever test was running. Some axes "
                    "begin above zero, to show small changes.$</p>\n"
                    "<div class='charts'>\n",
                    device->readings.source[0] ? "" : " No sensors could be read on this device.");
        }
        add_chart(page, &charts[i], series, limit_of(&device->readings, charts[i].quantity), axes);
    }
    if (shown) {
        gv_text_add(page, "</div>\n");
        if (!isnan(axes.first_error)) {
            GV_HTML(page,
                    "<p class='legend'><span><i class='line'></i>first error, after $</span></p>\n",
                    gv_duration(axes.first_error).text);
        }
        gv_text_add(page, "</section>\n");
    }
}

void gv_html_error_rate(struct gv_text *page, const struct gpuvet_report *report,
                        const struct gv_device_result *device)
{
    static const char *const units[] = {" a second", " thousand a second", " million a second",
                                        " billion a second"};
    const struct gv_series *rate = &device->following.wrong_words_per_second;
    if (rate->count == 0) {
        return;
    }
    struct chart chart = {.title = "Wrong words in the followed range", units[0], .scale = 1};
    for (size_t i = 1; i < GV_COUNT_OF(units) && rate->max * chart.scale >= 10000; i++) {
        chart.unit = units[i];
        chart.scale /= 1000;
    }
    gv_text_add(page, "<section class='followed'>\n<h3>Error rate over time</h3>\n"
                      "<p class='note'>A step shows when cooling or pressing a chip had an "
                      "effect.</p>\n<div class='charts'>\n");
    add_chart(page, &chart, rate, (double)NAN,
              (struct axes){.seconds = report->seconds, .first_error = (double)NAN});
    gv_text_add(page, "</div>\n</section>\n");
}
