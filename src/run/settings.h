/* From the caller's options to what a worker needs to know. */
#ifndef GV_RUN_SETTINGS_H
#define GV_RUN_SETTINGS_H

#include "run/plan.h"
#include "run/sizing.h"

enum {
    GV_DEFAULT_LCG_PERIOD = 1024,
    GV_DEFAULT_LCG_REPEATS = 4,
    GV_DEFAULT_MODULUS = 20,
    GV_DEFAULT_OVERWRITES = 2,
};

/* Holds no pointer, so that a worker may outlive the caller's options. */
struct gv_settings {
    struct gv_size_request size;
    struct gv_parameters parameters; /* a time of 0 is left for the device to decide */
    uint64_t first_pass;
    uint64_t passes; /* 0 for no limit */
    double duration; /* 0 for no limit */
    double hang_timeout;
    /* How long a driver call may take if it is expected to be slow, such as starting up. */
    double slow_call_timeout;
    /* For quick calls and set-up that are unanswered when the deadline comes. May be infinite. */
    double hang_timeout_at_deadline;
    double set_up_timeout_at_deadline;
    bool has_retention; /* the caller chose it */
    bool open_ended;
    bool stop_on_error;
    bool strict;
    double min_bytes_per_second;
    double max_celsius;
};

/* Copies the caller's options, which may be NULL or of another version, and checks each value. */
gpuvet_status gv_options_import(gpuvet_options *options, const gpuvet_options *given,
                                gpuvet_error *error);

/* The same, with their plan, which can be finished whatever this returns. */
gpuvet_status gv_options_plan(gpuvet_options *options, struct gv_plan *plan,
                              const gpuvet_options *given, gpuvet_error *error);

/* Makes the folder of --reproducers, if there is one, and checks that it can be written. */
gpuvet_status gv_prepare_reproducers(const gpuvet_options *options, gpuvet_error *error);

/* Fills in defaults, and draws a seed if none is given. */
struct gv_settings gv_settings_from(const gpuvet_options *options, bool open_ended);

#endif
