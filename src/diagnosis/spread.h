/* Where some wrong words lie: in the region, and among the memory's channels. */
#ifndef GV_DIAGNOSIS_SPREAD_H
#define GV_DIAGNOSIS_SPREAD_H

#include "diagnosis/error_summary.h"

/* Words of one page may be one upset, and may share a channel for no other reason. */
#define GV_PAGE_BYTES (4 * GV_KIB)

enum gv_spread {
    GV_SPREAD_UNKNOWN,
    GV_SPREAD_CONFINED, /* to fewer than chance would explain */
    GV_SPREAD_EVERYWHERE,
};

struct gv_distribution {
    enum gv_spread spread;
    uint32_t parts;   /* channels, or parts of the region */
    uint32_t pages;   /* that were counted */
    uint32_t holding; /* the parts that hold nearly all if they are confined, else any */
    uint32_t held;    /* the pages in those */
};

struct gv_distribution gv_spread_over_region(const struct gv_error_summary *errors,
                                             const struct gv_word_set *set);
struct gv_distribution gv_spread_over_channels(const struct gv_error_summary *errors,
                                               const struct gv_word_set *set);

/* Appends a sentence, unless the spread is unknown. */
void gv_describe_channels(const struct gv_distribution *channels, struct gv_finding *finding);

/* Appends "0x100000 to 0x13ffff, ..." to the summary. */
void gv_describe_ranges(const struct gv_error_summary *errors, const struct gv_word_set *set,
                        struct gv_finding *finding);

#endif
