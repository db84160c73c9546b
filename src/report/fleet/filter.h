/* --device, for saved reports. */
#ifndef GV_REPORT_FLEET_FILTER_H
#define GV_REPORT_FLEET_FILTER_H

#include "model/selector.h"

struct gv_filter_term {
    struct gv_term text;
    enum {
        GV_FILTER_SELECTOR,
        GV_FILTER_SERIAL,
        GV_FILTER_HOST,
    } kind;
    struct gv_selector selector;
    struct gv_term value; /* the serial number, or the glob of hosts */
    bool has_matched;
};

/* With no terms, it wants everything. */
struct gv_fleet_filter {
    char *text;
    struct gv_filter_term *terms;
    size_t count;
    size_t device_terms; /* those that are not of hosts */
};

/* `list` may be NULL. The filter is to be finished whatever this returns. */
gpuvet_status gv_filter_init(struct gv_fleet_filter *filter, const char *list, gpuvet_error *error);
void gv_filter_finish(struct gv_fleet_filter *filter);

/* Both note which terms have matched. */
bool gv_filter_wants_device(struct gv_fleet_filter *filter, const struct gpuvet_report *report,
                            const struct gv_device_result *device);
bool gv_filter_names_host(struct gv_fleet_filter *filter, const struct gpuvet_report *report);

static inline bool gv_filter_has_hosts(const struct gv_fleet_filter *filter)
{
    return filter->count > filter->device_terms;
}

#endif
