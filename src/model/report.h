/* The result model, from which every output is rendered. */
#ifndef GV_MODEL_REPORT_H
#define GV_MODEL_REPORT_H

#include "base/error.h"
#include "model/card.h"
#include "model/clock_steps.h"
#include "model/examination.h"
#include "model/following.h"
#include "model/health_signs.h"
#include "model/link_evidence.h"
#include "model/readings.h"
#include "model/slowdowns.h"
#include "model/test_result.h"
#include "model/word_list.h"

#include <gpuvet/report.h>

enum {
    GV_WARNINGS = 16,
    GV_FINDINGS = 10,
    GV_RETEST_FINDINGS = 4,
    GV_PROBLEMS = 8,
};

/* In a reason, this begins each further cause: "; also lost: vkQueueSubmit failed". */
#define GV_ALSO "; also "

struct gv_outcome {
    gpuvet_verdict verdict;
    gpuvet_cause cause;
    char reason[1024];
};

struct gv_warnings {
    char text[GV_WARNINGS][GV_REASON_SIZE];
    uint32_t count;
};

/* PCI vendor ids. */
enum {
    GV_VENDOR_AMD = 0x1002,
    GV_VENDOR_NVIDIA = 0x10de,
    GV_VENDOR_INTEL = 0x8086,
};

/* What a device offers shaders. Lists are parted by commas. All is 0 in reports that lack it. */
struct gv_shader_support {
    char features[4096];
    char float_controls[3][96]; /* of 16, 32 and 64 bits */
    uint32_t subgroup_size;
    uint32_t subgroup_sizes; /* that a pipeline can require: powers of two, added up */
};

struct gv_identity {
    uint32_t index;
    gpuvet_device_type type;
    char name[256];
    char uuid[40]; /* lower case, 8-4-4-4-12, or "" */
    char pci[20];  /* "0000:01:00.0", or "" */
    uint64_t luid; /* Windows' id of the adapter until it restarts, or 0; in no report */
    uint32_t vendor_id;
    uint32_t device_id;
    char driver_id[256];
    char driver_version[256];
    char api_version[24];
    uint64_t heap_bytes;
    struct gv_shader_support shaders;
};

enum gv_finding_kind {
    GV_FINDING_UNKNOWN,
    GV_FINDING_STUCK_BIT,
    GV_FINDING_DATA_LANE,
    GV_FINDING_ADDRESS_FAULT,
    GV_FINDING_BAD_RANGE,
    GV_FINDING_RETENTION,
    GV_FINDING_TRANSIENT,
    GV_FINDING_COMPUTE_UNIT,
    GV_FINDING_DRIVER,
    GV_FINDING_LINK,
    GV_FINDING_SLOW_MEMORY,
    GV_FINDING_ECC,
    GV_FINDING_WEAK_CELL,
    GV_FINDING_COUPLED_CELLS,
    GV_FINDING_BYTE_LANE,
    GV_FINDING_MEMORY_CHANNEL,
    GV_FINDING_FALSE_SIZE,
    GV_FINDING_UNSTABLE_MEMORY,
    GV_FINDING_UNSTABLE_CHIP,
    GV_FINDING_LOST_DEVICE,
    GV_FINDING_SKIPPED_WORK,
    GV_FINDING_OVERHEAT,
    GV_FINDING_KIND_COUNT,
};

struct gv_finding {
    enum gv_finding_kind kind;
    char summary[GV_REASON_SIZE];
    char evidence[GV_REASON_SIZE];
    char advice[GV_REASON_SIZE];
};

/* The allocations that stayed far slower than the others, or no faster than the link, when timed
 * again. Of a run, it is the timing that found the most. */
struct gv_slow_memory {
    uint32_t allocations;
    uint64_t bytes;
    uint64_t first_offset;
    double slowest_bytes_per_second;
    double usual_bytes_per_second;
    double link_bytes_per_second; /* 0 if it was not timed */
    /* For diagnosis, and in no report: the first runs of neighbouring slow allocations. */
    struct {
        uint64_t begin;
        uint64_t end;
    } ranges[16];
    uint32_t range_count;
};

/* For diagnosis, and in no report: each text is also a reason or a warning. */
struct gv_driver_trouble {
    /* A shader that the compiler refused, on which it crashed or stalled, or that brings the driver
     * down whenever it runs; or "". */
    char compiler_failure[GV_REASON_SIZE];
    bool is_at_run_time;               /* it is the last of those */
    char fatal_shader[GV_REASON_SIZE]; /* the first that cost a process */
    bool doubts_card; /* it has gone down, and nothing shows that a shader was the cause */
    char defect[GV_REASON_SIZE]; /* the first that was known or worked around, or "" */
    uint32_t warning_count;      /* of the device's warnings, those that tell of such defects */
};

/* For diagnosis, and in no report: how things stood when a test last began or had work checked. */
struct gv_last_work {
    enum gv_load load; /* that the test has applied since */
    double celsius;    /* 0 or NaN if it was not read, like the next */
    double watts;
};

/* For diagnosis, and in no report: what the memory tests showed when they were run again, by a
 * route that avoids another fault. */
struct gv_retest {
    enum gv_sweep_route route;
    struct gv_finding findings[GV_RETEST_FINDINGS];
    uint32_t finding_count;
};

struct gv_device_result {
    struct gv_identity identity;
    struct gv_outcome outcome;
    uint64_t passes;       /* complete ones */
    double seconds;        /* of its test, without the next */
    double paused_seconds; /* that the process spent stopped */
    /* What --passes and --duration asked for, where either repeats the tests; else 0. */
    uint64_t planned_passes;
    double planned_seconds;
    bool ended_early;  /* before it reached either */
    uint32_t restarts; /* the fresh processes that its crashes, hangs and losses have called for */
    char baseline[GV_PATH_SIZE]; /* the file that its tests are compared with, or "" */
    uint32_t baseline_tests;     /* how many that lists, selected or not */
    bool has_own_errors; /* in a run with --inject: errors that the injected one cannot explain */
    /* What the device is doing, or was when it failed or was stopped. "" after a normal end. */
    char running_test[GV_NAME_SIZE];
    char fault[1024]; /* what VK_EXT_device_fault told of a loss, or "" */
    struct gv_driver_trouble driver_trouble;
    struct gv_last_work last_work;
    struct gv_link_evidence link; /* for diagnosis, and in no report */

    uint64_t tested_bytes; /* 0 if no test needed a region */
    /* The part of those that was slow at the start or the end of every pass, on a card with memory
     * of its own. It was probably the host's, and is no coverage. */
    uint64_t host_bytes;
    uint32_t allocations;
    struct gv_slow_memory slow_memory;
    struct gv_channel_map channels;
    struct gv_examination examination; /* for diagnosis, and in no report */
    struct gv_retest retest;
    enum gv_sweep_route route; /* of its memory tests; in a report, always GV_ROUTE_SHADERS */
    uint32_t core_count;       /* 0 if the device does not tell */
    uint32_t compute_units;    /* AMD's count of its cores, which have no ids; else 0 */

    struct gv_warnings warnings; /* signs of trouble; --strict makes them a failure */
    struct gv_warnings notes;    /* limits of what this run shows; never a failure */

    /* Owned. `replay` repeats the whole run. `replay_base` pins the device, seed and parameters
     * only: followed by "--test NAME --first-pass N" it repeats one test. */
    char *replay;
    char *replay_base;
    /* The same for a shader test, with nothing that holds only on this machine or driver. */
    char shader_replay_base[128];

    struct gv_word_list word_list; /* empty unless the options ask for it */

    struct gv_test_result *tests; /* owned; in running order */
    size_t test_count;
    struct gv_card card;
    struct gv_readings readings;
    struct gv_health_signs signs; /* for diagnosis, and in no report */
    bool was_shared;              /* another program's work ran on the GPU too */
    struct gv_slowdowns slowdowns;
    struct gv_clock_steps clock_steps; /* only in the stress profile */
    struct gv_following following;
    struct gv_finding findings[GV_FINDINGS]; /* most likely first */
    uint32_t finding_count;
};

struct gpuvet_report {
    char tool_version[32];
    char **command; /* owned, like its strings */
    size_t command_count;
    char profile[32]; /* "custom" if tests were chosen by name */
    char *label;      /* owned */
    char host[256];
    /* These three are "" where the system does not tell. */
    char host_model[128];
    char host_system[128];
    char host_id[64]; /* tells apart hosts that have the same name */
    char started[32]; /* "2026-01-31T08:00:00Z" */
    double seconds;
    uint64_t seed;
    bool injected;
    bool complete;
    struct gv_outcome outcome; /* the worst of the devices' and the problems' */
    /* Trouble that is no device's, such as a missing GPU. Formats ask gv_run_problems(). */
    struct gv_outcome problems[GV_PROBLEMS];
    uint32_t problem_count;
    struct gv_warnings warnings;
    struct gv_device_result *devices; /* owned */
    size_t device_count;
};

/* Zeroed, with no sensor limits, but for owned strings that are "". NULL when out of memory. */
struct gpuvet_report *gv_report_create(size_t device_count);

/* The same for one device, on the caller's storage. On failure it can still be finished. */
bool gv_device_result_init(struct gv_device_result *device);
void gv_device_result_finish(struct gv_device_result *device);

/* Replaces `to` with a deep copy. False, and `to` unchanged, when out of memory. */
bool gv_device_result_copy(struct gv_device_result *to, const struct gv_device_result *from);

/* How much of the device's own memory was under test. */
static inline uint64_t gv_covered_bytes(const struct gv_device_result *device)
{
    return device->tested_bytes - GV_MIN(device->host_bytes, device->tested_bytes);
}

/* NULL if the device has no test of that name. */
const struct gv_test_result *gv_find_test(const struct gv_device_result *device, const char *name);

uint64_t gv_device_error_count(const struct gv_device_result *device);

/* Whether it alone has errors that no baseline expects. */
bool gv_is_first_to_fail(const struct gv_device_result *device, size_t test);

/* Worsens the outcome with why work could not be done. Of two causes that are as bad, one that is
 * not the compiler's comes first: it may be the card's. */
void gv_device_record_stop(struct gv_device_result *device, gpuvet_cause cause, const char *reason,
                           bool in_compiler);

/* Whether the driver's compiler is what the outcome tells of first. */
bool gv_was_stopped_by_compiler(const struct gv_device_result *device);

/* Adds `text` unless it is there already, or the list is full. Returns whether it did. */
bool gv_warnings_add(struct gv_warnings *warnings, const char *text);

/* A public view whose strings point into `identity`. */
gpuvet_device_info gv_identity_info(const struct gv_identity *identity);

/* Higher is worse: fail, device error, not tested, running, interrupted, pass. */
int gv_verdict_rank(gpuvet_verdict verdict);
gpuvet_verdict gv_worse_verdict(gpuvet_verdict verdict, gpuvet_verdict other);

/* Keeps the worse of the two, or the earlier of two that are as bad. If the other has another
 * cause, the reason tells of that too. */
void gv_outcome_merge(struct gv_outcome *outcome, const struct gv_outcome *other);

/* The same, with the verdict that `cause` belongs to. */
void gv_outcome_worsen(struct gv_outcome *outcome, gpuvet_cause cause, const char *reason);

/* Lists the problem, unless it has no cause or is there already, and worsens the outcome. */
void gv_report_add_problem(struct gpuvet_report *report, gpuvet_cause cause, const char *reason);

#endif
