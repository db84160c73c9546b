#ifndef GV_REPORT_COMMON_HOST_H
#define GV_REPORT_COMMON_HOST_H

#include "report/common/phrases.h"

/* "Google Pixel 8 #5c1e09b7, Android 15", without the parts that are "". The caller escapes it. */
static inline struct gv_phrase gv_describe_host(const char *model, const char *id,
                                                const char *system)
{
    struct gv_phrase host;
    GV_FORMAT(host.text, "%s", model);
    if (id[0]) {
        GV_APPEND(host.text, "%s#%s", host.text[0] ? " " : "", id);
    }
    if (system[0]) {
        GV_APPEND(host.text, "%s%s", host.text[0] ? ", " : "", system);
    }
    return host;
}

#endif
