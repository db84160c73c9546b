/* A GPU's figures, each with the conditions that decide what it may be compared with. */
#ifndef GV_MODEL_SAMPLES_H
#define GV_MODEL_SAMPLES_H

#include "model/measures.h"

/* What is compared among equals. */
enum gv_aspect {
    GV_ASPECT_BANDWIDTH,
    GV_ASPECT_ARITHMETIC,
    GV_ASPECT_LINK,
    GV_ASPECT_CORES,
    GV_ASPECT_CELSIUS,
    GV_ASPECT_GPUS, /* of a node; those before it are a device's */
    GV_ASPECT_COUNT,
};

enum {
    GV_DEVICE_ASPECTS = GV_ASPECT_GPUS
};

/* How much a difference in a figure says about the card. */
enum gv_trust {
    GV_TRUST_FULL,
    GV_TRUST_ROUGH,   /* a short timing: only a wide gap is sure */
    GV_TRUST_EXCUSED, /* something else may explain it: a note at most */
};

enum gv_deviation {
    GV_DEVIATION_NONE,
    GV_DEVIATION_NOTE,
    GV_DEVIATION_WARNING,
};

struct gv_sample {
    double value;  /* 0 if it was not measured */
    uint64_t kind; /* a hash of the model and the conditions; 0 if it is not to be compared */
    float scale;   /* a condition that need only be about equal: the heap, or the run's length */
    enum gv_trust trust;

    /* Set by gv_find_outliers(). */
    double median;  /* 0 with nothing to compare */
    uint32_t peers; /* the GPUs or nodes that the median is of, this one included */
    enum gv_deviation deviation;
};

/* `among_siblings` is for comparing within the run, whose GPUs competed for the host. */
struct gv_sample gv_take_sample(const struct gpuvet_report *report,
                                const struct gv_device_result *device, enum gv_aspect aspect,
                                bool among_siblings);

/* Equal for devices that were given the same tests. */
uint64_t gv_hash_of_tests(const struct gv_device_result *device);

/* For all but GV_ASPECT_GPUS. */
enum gv_measure gv_measure_of(enum gv_aspect aspect);

#endif
