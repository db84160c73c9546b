/* The lines that follow a device's verdict, in their order, for every format. */
#ifndef GV_REPORT_COMMON_DEVICE_SUMMARY_H
#define GV_REPORT_COMMON_DEVICE_SUMMARY_H

#include "model/report.h"

enum gv_topic {
    GV_TOPIC_REASON,
    GV_TOPIC_DURING,
    GV_TOPIC_FAULT,
    GV_TOPIC_DIAGNOSIS,
    GV_TOPIC_ALTERNATIVE, /* a less likely diagnosis */
    GV_TOPIC_EVIDENCE,
    GV_TOPIC_ADVICE,
    GV_TOPIC_BASELINE,
    GV_TOPIC_WARNING,
    GV_TOPIC_CARD,
    GV_TOPIC_TESTS,
    GV_TOPIC_ERRORS,
    GV_TOPIC_FOLLOWED,
    GV_TOPIC_COVERAGE,
    GV_TOPIC_CHANNELS,
    GV_TOPIC_UNITS,
    GV_TOPIC_BANDWIDTH,
    GV_TOPIC_ARITHMETIC,
    GV_TOPIC_LINK,
    GV_TOPIC_SENSORS,
    GV_TOPIC_HISTORY,
    GV_TOPIC_STEPS, /* a line of a table, for a fixed-width font */
    GV_TOPIC_TUNING,
    GV_TOPIC_CHECKED,
    GV_TOPIC_LIMITS,
    GV_TOPIC_NOTE,
    GV_TOPIC_REPLAY,
};

/* "Diagnosis", "Cannot show". */
const char *gv_topic_title(enum gv_topic topic);

/* `text` is never empty, and may hold outside text. */
struct gv_summary_sink {
    void (*add)(void *user, enum gv_topic topic, const char *text);
    void *user;
};

void gv_summarize_device(const struct gpuvet_report *report, const struct gv_device_result *device,
                         const struct gv_summary_sink *sink);

/* Its GV_TOPIC_WARNING lines alone. */
void gv_summarize_warnings(const struct gv_device_result *device,
                           const struct gv_summary_sink *sink);

#endif
