/* What a fleet keeps of its reports: one short row for each result. */
#ifndef GV_REPORT_FLEET_FLEET_H
#define GV_REPORT_FLEET_FLEET_H

#include "model/names.h"

#include <gpuvet/fleet.h>

/* In the order they are shown. */
enum gv_standing {
    GV_STANDING_FAILED,
    GV_STANDING_DEVICE_ERROR,
    GV_STANDING_NOT_TESTED,
    GV_STANDING_UNFINISHED,
    GV_STANDING_SLOW,   /* passed, markedly slower than others of its model */
    GV_STANDING_WARNED, /* passed, with a `warning` */
    GV_STANDING_INJECTED,
    GV_STANDING_SOFTWARE,
    GV_STANDING_HEALTHY,
    GV_STANDING_COUNT,
};

extern const struct gv_names gv_standing_names;

enum gv_subject {
    GV_SUBJECT_DEVICE,
    GV_SUBJECT_RUN,  /* trouble that no device accounts for, such as a missing GPU */
    GV_SUBJECT_FILE, /* that could not be read */
};

extern const struct gv_names gv_subject_names;

/* One result. Strings belong to the fleet, and are "" where they do not apply. */
struct gv_fleet_row {
    enum gv_subject subject;
    enum gv_standing standing;
    gpuvet_verdict verdict; /* as it counts for the fleet */
    gpuvet_cause cause;
    bool injected;
    bool software;
    bool repeats; /* a row before this one is about the same GPU */
    const char *file;
    const char *host;
    const char *host_model;
    const char *host_system;
    const char *host_id;
    const char *started;
    const char *profile;
    const char *label;
    uint32_t index;
    const char *name;
    const char *pci;
    const char *uuid;
    const char *driver;
    const char *detail;  /* a few words */
    const char *reason;  /* the diagnosis, else the reason or the warning, in sentences */
    const char *warning; /* all its warnings and, of a pass, an early end or mostly skipped tests */
    const char *advice;
    const char *replay;
    double seconds;
    uint64_t errors;
    uint64_t tested_bytes;
    uint64_t host_bytes;
    uint64_t heap_bytes;
    const char *speed_test;
    double bytes_per_second;        /* of speed_test; 0 if not measured */
    double median_bytes_per_second; /* of the model; 0 with no other card to compare */
};

struct gpuvet_fleet {
    bool strict;
    struct gv_fleet_row *rows;
    size_t row_count;
    size_t row_capacity;
    struct gv_string_block *strings;
    size_t path_count; /* as the caller gave them */
    size_t report_count;
    size_t unreadable_count;
    struct gpuvet_report *only_report; /* the report, while one readable file is all there is */
    bool out_of_memory;                /* so rows are missing */

    /* The files and folders that were reached. */
    struct gv_file_id *visited;
    size_t visited_count;
    size_t visited_capacity;
    size_t oldest_revisited; /* the first of them that the latest path led to again */

    /* Set by gv_fleet_rank(). */
    size_t gpu_count;
    size_t with_standing[GV_STANDING_COUNT];
};

/* The array, with room for one more than `count` items unless the fleet is out of memory. */
void *gv_fleet_grow(struct gpuvet_fleet *fleet, void *items, size_t item_size, size_t count,
                    size_t *capacity);

void gv_fleet_add_report(struct gpuvet_fleet *fleet, const char *file,
                         const struct gpuvet_report *report);
void gv_fleet_add_unreadable(struct gpuvet_fleet *fleet, const char *file, const char *cause);

#endif
