/* What a fleet keeps of its reports: one short row for each result. */
#ifndef GV_REPORT_FLEET_FLEET_H
#define GV_REPORT_FLEET_FLEET_H

#include "model/names.h"
#include "model/outliers.h"
#include "report/fleet/filter.h"
#include "report/fleet/test_set.h"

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
    GV_SUBJECT_FILE, /* that could not be read, or a term of --device that matches nothing */
};

extern const struct gv_names gv_subject_names;

/* Which GPUs of its node a run was given. */
enum gv_reach {
    GV_REACH_ALL,
    GV_REACH_VISIBLE, /* those of its job */
    GV_REACH_NAMED,
};

/* The part of a result that comparisons and --strict can change. */
struct gv_judgement {
    enum gv_standing standing;
    gpuvet_verdict verdict; /* as it counts for the fleet */
    gpuvet_cause cause;
    const char *reason;  /* the diagnosis, else the reason or the warning, in sentences */
    const char *warning; /* all its warnings and, of a pass, an early end or mostly skipped tests */
};

/* One result. Strings belong to the fleet, and are "" where they do not apply. */
struct gv_fleet_row {
    enum gv_subject subject;
    enum gv_reach reach;
    struct gv_judgement own; /* by its report alone */
    bool injected;
    bool software;
    bool was_shared;
    bool has_warning;   /* of a kind that --strict fails */
    bool is_wanted;     /* --device matches it */
    bool has_card_uuid; /* the UUID stays with the card, and is not derived from its slot */
    bool is_derived;    /* from the other rows, by gv_fleet_rank() */
    uint32_t index;
    uint32_t pci_ids; /* of its vendor and its chip */
    const char *file;
    const char *host;
    const char *host_model;
    const char *host_system;
    const char *host_id;
    const char *started;
    const char *profile;
    const char *label;
    const char *name;
    const char *pci;
    const char *uuid;
    const char *serial;
    const char *vbios;
    const char *driver;
    const char *detail; /* a few words */
    const char *advice;
    const char *replay;
    int64_t time; /* of `started`; -1 if that is no date */
    double seconds;
    uint64_t passes;
    uint64_t errors;
    uint64_t tested_bytes;
    uint64_t host_bytes;
    uint64_t heap_bytes;
    uint64_t driver_hash; /* without its version */
    struct gv_test_set tests;
    const char *speed_test;
    struct gv_sample samples[GV_DEVICE_ASPECTS];

    /* Set by gv_fleet_rank(). */
    struct gv_judgement judged;
    bool is_hidden;   /* by --device */
    bool repeats;     /* a row before this one has the same host, PCI address and UUID */
    const char *card; /* what tells the card from others in any slot, or "" */
    size_t node;      /* equal for the rows of one host */
    size_t gpu;       /* equal for those of one GPU; any other row has one of its own */
};

/* How a GPU has fared since it failed, or until then. */
enum gv_course {
    GV_COURSE_NONE,
    GV_COURSE_BEGAN_FAILING, /* after a pass */
    GV_COURSE_FAILS_AGAIN,   /* after a failure and a pass */
    GV_COURSE_PASSES_LESS,   /* since it failed, but in a shorter or different test */
    GV_COURSE_REPAIRED,      /* it has passed what it failed */
    GV_COURSE_REPLACED,      /* it failed, and another card has its slot now */
    GV_COURSE_REPLACEMENT,   /* it has the slot of one that failed */
};

extern const struct gv_names gv_course_names;

/* A GPU with all its results, or else one row about a run or a file. */
struct gv_fleet_entry {
    const struct gv_fleet_row *const *rows; /* the oldest first */
    size_t count;
    const struct gv_fleet_row *worst; /* the latest of those with the worst standing */
    enum gv_course course;
    /* The results on both sides of that change. One is another GPU's after a replacement. */
    const struct gv_fleet_row *before;
    const struct gv_fleet_row *after;
};

/* A node with fewer GPUs than its like. */
struct gv_short_node {
    struct gv_fleet_row row; /* about its latest run */
    struct gv_sample gpus;
};

struct gpuvet_fleet {
    struct gpuvet_fleet *self; /* lets gpuvet_fleet_verdict() rank a const fleet */
    bool strict;
    struct gv_fleet_filter filter;

    struct gv_fleet_row *rows;
    size_t row_count;
    size_t row_capacity;
    struct gv_string_block *strings;
    const char *recent_strings[1024]; /* by their hash, so that rows share equal ones */
    struct gv_test_names test_names;
    size_t path_count; /* as the caller gave them */
    size_t report_count;
    size_t unreadable_count;
    struct gpuvet_report *only_report; /* the report, while one readable file is all there is */
    bool out_of_memory;                /* so rows are missing */

    /* The files and folders that were reached, as a hash table. */
    struct gv_visit *visits;
    size_t visit_count;
    size_t visit_capacity;
    bool has_revisited; /* the latest path led to what an earlier one had */

    /* Set by gv_fleet_rank(), for what --device leaves. */
    bool is_ranked;
    size_t shown_count; /* the first rows */
    size_t gpu_count;
    size_t with_standing[GV_STANDING_COUNT]; /* rows */
    struct gv_fleet_entry *entries;          /* in the order they are shown */
    size_t entry_count;
    size_t entries_with_standing[GV_STANDING_COUNT];
    const struct gv_fleet_row **by_date; /* holds the entries' rows */
    struct gv_short_node *short_nodes;
    size_t short_node_count;
    size_t short_node_capacity;
};

/* A copy that lasts as long as the fleet. It is cut, so that no report can make its row large. */
const char *gv_fleet_keep(struct gpuvet_fleet *fleet, const char *text);

/* Zeroed, for the caller to free. NULL if the fleet is out of memory, now or from before. */
void *gv_fleet_allocate(struct gpuvet_fleet *fleet, size_t count, size_t item_size);

/* The array, with room for one more than `count` items unless the fleet is out of memory. */
void *gv_fleet_grow(struct gpuvet_fleet *fleet, void *items, size_t item_size, size_t count,
                    size_t *capacity);

/* Adds a copy, in which strings that are NULL are "". This moves the rows. */
void gv_fleet_add_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row);

#endif
