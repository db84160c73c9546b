#include "report/common/columns.h"

const struct gv_column gv_columns[GV_DEVICE_ASPECTS] = {
    [GV_ASPECT_BANDWIDTH] = {"Memory", "GB/s", 1e9},
    [GV_ASPECT_ARITHMETIC] = {"f32", "TFLOP/s", 1e12},
    [GV_ASPECT_LINK] = {"Link", "GB/s", 1e9},
    [GV_ASPECT_CORES] = {"Cores", "", 0},
    [GV_ASPECT_CELSIUS] = {"Peak", "C", 0},
};

struct gv_figure gv_column_text(enum gv_aspect aspect, double value)
{
    if (!(value > 0)) {
        return (struct gv_figure){""};
    }
    if (gv_columns[aspect].per_unit == 0) {
        return gv_decimal(value, 0);
    }
    double units = value / gv_columns[aspect].per_unit;
    return gv_decimal(units, (units < 100) + (units < 1) + (units < 0.1));
}
