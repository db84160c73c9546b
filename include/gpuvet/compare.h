/* Comparing runs with the first of them: before and after a repair, two clock settings, two
 * drivers, or a known good card and another. Needs no GPU. */
#ifndef GPUVET_COMPARE_H
#define GPUVET_COMPARE_H

#include <gpuvet/report.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gpuvet_comparison gpuvet_comparison;

typedef struct gpuvet_comparison_options {
    size_t struct_size;
    /* From 2 to 26. They must outlive the comparison. */
    const gpuvet_report *const *reports;
    size_t report_count;
    const char *const *files; /* the name to show for each report; may be NULL */
    /* The GPUs to keep, as in gpuvet_fleet_options. A term that matches none is a usage error. */
    const char *devices;
    /* A warning is a failure, and so is a main speed that is 15% below the first run's. One
     * that cannot be compared with the first run's counts as not tested. */
    bool strict;
} gpuvet_comparison_options;

/* How later runs stand against the first. It is no verdict: a run that is better may still fail. */
typedef enum gpuvet_change {
    GPUVET_CHANGE_UNKNOWN = 0, /* the runs cannot tell, for example because one is unfinished */
    GPUVET_CHANGE_SAME = 1,
    GPUVET_CHANGE_BETTER = 2,
    GPUVET_CHANGE_WORSE = 3,
    GPUVET_CHANGE_MIXED = 4,
} gpuvet_change;

/* The caller destroys the comparison. */
GPUVET_API gpuvet_status gpuvet_comparison_create(const gpuvet_comparison_options *options,
                                                  gpuvet_comparison **comparison,
                                                  gpuvet_error *error);

/* Accepts NULL. */
GPUVET_API void gpuvet_comparison_destroy(gpuvet_comparison *comparison);

/* The worst verdict of all the runs, the first included; never GPUVET_VERDICT_RUNNING. An
 * unfinished run counts as not tested. So does a pass that was injected or ran on a software
 * device, and a GPU that one of the reports lacks. */
GPUVET_API gpuvet_verdict gpuvet_comparison_verdict(const gpuvet_comparison *comparison);

GPUVET_API gpuvet_change gpuvet_comparison_change(const gpuvet_comparison *comparison);

/* As the JSON spells it, such as "better". */
GPUVET_API const char *gpuvet_change_name(gpuvet_change change);

/* In GPUVET_FORMAT_TEXT, _BRIEF, _WARNINGS, _HTML or _JSON; any other is GPUVET_ERROR_USAGE. */
GPUVET_API gpuvet_status gpuvet_comparison_write(const gpuvet_comparison *comparison,
                                                 const gpuvet_output *output, gpuvet_error *error);

#ifdef __cplusplus
}
#endif

#endif
