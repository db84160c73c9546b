/* Judging many saved reports together. Needs no GPU. */
#ifndef GPUVET_FLEET_H
#define GPUVET_FLEET_H

#include <gpuvet/report.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps a short summary of each GPU, not the reports themselves.
 *
 * A fleet that was given one readable file and nothing else stands for that run: it has the run's
 * verdict and is written as gpuvet_report_write() would write it. */
typedef struct gpuvet_fleet gpuvet_fleet;

typedef struct gpuvet_fleet_options {
    size_t struct_size;
    bool strict; /* a warning or an outlier is a failure */
    /* The GPUs to show and judge, parted by commas: an index, a PCI address, a UUID, name:TEXT,
     * serial:TEXT or all, and host:GLOB, which confines the others to those hosts. NULL stands for
     * all. A term that matches nothing counts as not tested. */
    const char *devices;
} gpuvet_fleet_options;

/* With the default options, which are all zero. */
GPUVET_API gpuvet_status gpuvet_fleet_create(gpuvet_fleet **fleet, gpuvet_error *error);

/* Copies what it needs of `options`. GPUVET_ERROR_USAGE if `devices` is malformed. */
GPUVET_API gpuvet_status gpuvet_fleet_create_with(const gpuvet_fleet_options *options,
                                                  gpuvet_fleet **fleet, gpuvet_error *error);

/* Accepts NULL. */
GPUVET_API void gpuvet_fleet_destroy(gpuvet_fleet *fleet);

/* Adds a JSON report, or every *.json file in a folder and the folders below it.
 *
 * What cannot be read is not a failure of this call: every format names it with the cause, and it
 * counts as not tested, as does a folder without reports. */
GPUVET_API gpuvet_status gpuvet_fleet_add(gpuvet_fleet *fleet, const char *path,
                                          gpuvet_error *error);

/* The worst verdict, never GPUVET_VERDICT_RUNNING. An unfinished run counts as not tested, and so
 * does a pass that was injected or ran on a software device. With `strict` or `devices` it
 * compares the reports first, so no other thread may use the fleet meanwhile. */
GPUVET_API gpuvet_verdict gpuvet_fleet_verdict(const gpuvet_fleet *fleet);

/* GPUVET_FORMAT_SUMMARY lists the GPUs that need attention. GPUVET_FORMAT_TEXT adds the healthy
 * ones: each if they are few or the output is `verbose`, and else a line for each model. */
GPUVET_API gpuvet_status gpuvet_fleet_write(gpuvet_fleet *fleet, const gpuvet_output *output,
                                            gpuvet_error *error);

#ifdef __cplusplus
}
#endif

#endif
