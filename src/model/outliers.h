/* Finding the GPUs that stand out among their equals, within a run or across a fleet. */
#ifndef GV_MODEL_OUTLIERS_H
#define GV_MODEL_OUTLIERS_H

#include "model/samples.h"

struct gv_peer {
    struct gv_sample *sample;
    size_t owner;  /* equal for the samples of one GPU, or of one node */
    size_t order;  /* higher for its later ones */
    uint64_t slot; /* equal for one PCI address on every host; 0 if there is none */
    bool counts;   /* for gv_find_outliers() alone */
};

/* Judges every sample against the median of those that are like it. Each owner counts once in a
 * median, with its latest sample that needs no excuse. Reorders `peers`. The time grows as n log n.
 */
void gv_find_outliers(enum gv_aspect aspect, struct gv_peer *peers, size_t count);

/* Whether it is a warning that no delay on the host can explain, and so may fail a GPU. */
bool gv_is_sure_outlier(const struct gv_sample *sample);

/* Whether two samples were taken under the same conditions. */
bool gv_are_alike(enum gv_aspect aspect, const struct gv_sample *a, const struct gv_sample *b);

/* For programs, "bandwidth"; and what a description begins with, "Slow memory". */
const char *gv_aspect_name(enum gv_aspect aspect);
const char *gv_outlier_title(enum gv_aspect aspect);

struct gv_outlier_text {
    char text[GV_REASON_SIZE];
};

/* "Slow memory: 40.0 GB/s, against a median of 400 GB/s among 4 equal GPUs", and then `where`. */
struct gv_outlier_text gv_describe_outlier(enum gv_aspect aspect, const struct gv_sample *sample,
                                           const char *where);

/* Sentences: what to check or, for a note, what else may explain it. */
const char *gv_outlier_advice(enum gv_aspect aspect, enum gv_deviation deviation);

#endif
