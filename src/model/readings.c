#include "model/readings.h"

#include <math.h>

const struct gv_sensor_limits gv_no_sensor_limits = {(double)NAN, (double)NAN, (double)NAN,
                                                     (double)NAN, (double)NAN, (double)NAN};

static void halve(struct gv_series *series)
{
    series->count /= 2;
    for (size_t i = 0; i < series->count; i++) {
        const struct gv_point *pair = &series->points[2 * i];
        series->points[i] =
            (struct gv_point){(pair[0].at + pair[1].at) / 2, (pair[0].value + pair[1].value) / 2};
    }
    series->halvings++;
}

void gv_series_add(struct gv_series *series, double at, double value)
{
    if (isnan(value)) {
        return;
    }
    series->min = series->count ? fmin(series->min, value) : value;
    series->max = series->count ? fmax(series->max, value) : value;
    series->last = value;

    if (series->pending == 0) {
        if (series->count == GV_SERIES_POINTS) {
            halve(series);
        }
        series->points[series->count++] = (struct gv_point){0};
    }
    struct gv_point *point = &series->points[series->count - 1];
    series->pending++;
    point->at += (at - point->at) / series->pending;
    point->value += (value - point->value) / series->pending;
    if (series->pending == UINT64_C(1) << series->halvings) {
        series->pending = 0;
    }
}

void gv_series_mark_load(struct gv_series *series, double value)
{
    if (!isnan(value)) {
        series->under_load += (value - series->under_load) / ++series->count_under_load;
        series->max_under_load = fmax(series->max_under_load, value);
    }
}

double gv_series_last(const struct gv_series *series)
{
    return series->count ? series->last : (double)NAN;
}
