/* What a pass speaks for, and what it does not. `units` is the device's map. */
#ifndef GV_REPORT_COMMON_SCOPE_H
#define GV_REPORT_COMMON_SCOPE_H

#include "report/common/unit_map.h"

/* "memory, matrix units (3 of 8). Not checked: logic", or "" if no known test ran. */
struct gv_phrase gv_describe_checked(const struct gv_device_result *device,
                                     const struct gv_unit_map *units);

/* What follows "Cannot show". */
struct gv_phrase gv_describe_limits(const struct gv_device_result *device,
                                    const struct gv_unit_map *units);

#endif
