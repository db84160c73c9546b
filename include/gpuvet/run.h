/* Listing devices and tests, and running tests. */
#ifndef GPUVET_RUN_H
#define GPUVET_RUN_H

#include <gpuvet/report.h>
#include <gpuvet/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One device's state during a run. A reading that the device does not offer is NaN. */
typedef struct gpuvet_progress {
    size_t struct_size;
    uint32_t position; /* among the devices of this run, from 0 */
    uint32_t device_count;
    const gpuvet_device_info *device;
    const char *activity; /* a test's name, or a phase such as "allocating memory" */
    bool finished;
    uint64_t pass;
    double fraction;     /* of the run, or of the pass if the run is open-ended */
    double seconds_left; /* NaN until it can be estimated */
    double bytes_per_second;
    uint64_t errors; /* wrong words and wrong results so far */
    double celsius;
    double watts;
    double core_mhz;
    double memory_mhz;
    double link_width;
    double ecc_errors; /* since the run began */
    bool throttled;
    /* With `follow_errors`: the range of the region that is followed, which has no bytes until an
     * error is found, and its rate in about the last second, which is NaN before the first. */
    uint64_t followed_offset;
    uint64_t followed_bytes;
    double wrong_words_per_second;
    gpuvet_trend trend; /* of the wrong words in each byte read */
    double hotspot_celsius;
    double memory_celsius;
    double fan_percent;
    double fan_rpm;
    double volts;
    double seconds_since_error; /* those of ECC included; NaN while there has been none */
    /* The memory's latest speed in `stress.memory`, and its best; NaN until they are measured. */
    double stress_bytes_per_second;
    double best_bytes_per_second;
    bool slowed; /* that speed has fallen, and not yet recovered */
    /* In the stress profile, each set of clocks is a step. They count from 1; 0 is none yet. */
    bool tracks_clocks;
    uint32_t clock_step;
    double clock_step_seconds; /* since the GPU last moved to it */
} gpuvet_progress;

typedef enum gpuvet_cancel {
    GPUVET_CONTINUE = 0,
    GPUVET_CANCEL = 1,
    /* The caller's crash handler has halted a thread that is not its own. The run is a device
     * error, and nothing is released. A device counts as lost if `has_crashed` names one of its
     * threads or, failing that, if it alone is left stuck. */
    GPUVET_CANCEL_DRIVER_CRASHED = 2,
} gpuvet_cancel;

/* Each field matches the command's option of the same name. Times are in seconds. */
typedef struct gpuvet_options {
    size_t struct_size;

    const char *devices;
    bool allow_software;
    uint32_t expect_devices;

    const char *profile;
    const char *tests;
    const char *skip;
    const char *shader_tests; /* "" selects them all */

    /* At most one of the three. Bytes are rounded up to a multiple of 256 KiB. */
    uint64_t size_bytes;
    double size_percent;
    bool size_max;

    uint64_t passes;
    double duration;
    double deadline; /* from the start of the call */
    double hang_timeout;

    bool has_seed;
    uint64_t seed;
    uint64_t first_pass;

    bool stop_on_error;
    bool strict;
    double min_bytes_per_second;
    double max_celsius;

    uint32_t shifts;
    uint32_t first_shift;
    uint32_t lcg_period;
    uint32_t lcg_repeats;
    uint32_t modulus;
    uint32_t overwrites;
    bool has_pattern;
    uint32_t pattern;
    double retention;

    bool inject;
    uint64_t inject_offset;
    uint32_t inject_bit;

    /* Only carried into the report. */
    const char *label;
    const char *const *command; /* ends with NULL */

    /* Callbacks run on the calling thread. What they are given is valid until they return. */
    void *user;
    /* One line of the running account, with no newline and no control character. */
    void (*log)(void *user, gpuvet_log_level level, const char *line);
    /* About ten times a second, for each device in turn. */
    void (*progress)(void *user, const gpuvet_progress *progress);
    /* The results so far, to be saved in case the GPU takes the machine down: before the first
     * driver call, at a device's first error, every few seconds, and before clean-up. Never says
     * "pass". If `devices` names one that is not there, the last says "missing-device" even where
     * the call then fails with GPUVET_ERROR_USAGE. */
    void (*checkpoint)(void *user, const gpuvet_report *report);
    /* Polled about twenty times a second. A cancelled run returns within a second. */
    gpuvet_cancel (*cancel)(void *user);
    /* Asked after GPUVET_CANCEL_DRIVER_CRASHED: whether the crash handler has halted the thread
     * with this gettid() or GetCurrentThreadId(). */
    bool (*has_crashed)(void *user, uint32_t thread);

    bool follow_errors;
    /* As --errors: keep up to 100,000 wrong words of each device for GPUVET_FORMAT_ERRORS_CSV. */
    bool list_errors;

    const char *reproducers; /* a folder */
    const char *reproduce;   /* a saved reproducer, to run in place of tests */
    const char *baseline;    /* a file */
    uint32_t shard;          /* from 1 to `shard_count` */
    uint32_t shard_count;

    /* For gpuvet_run() without memory tests. Called after the driver has crashed, hung or lost the
     * device in a shader test, if the run can go on in a fresh process. That one is to call
     * gpuvet_run() with the same options, what is left of the deadline, and a copy of `state` as
     * `resume`; its report is that of the whole run. `report` is a checkpoint. If this returns, the
     * run ends here. */
    void (*restart)(void *user, const gpuvet_report *report, const void *state, size_t bytes);
    const void *resume; /* only for the very program that was given it */
    size_t resume_bytes;
} gpuvet_options;

/* Checks all that can be checked without a GPU. The calls below do so themselves. */
GPUVET_API gpuvet_status gpuvet_check_options(const gpuvet_options *options, gpuvet_error *error);

typedef struct gpuvet_test_info {
    size_t struct_size;
    const char *name;
    const char *kind;
    const char *summary;
} gpuvet_test_info;

/* Visits the tests that `options` select, in running order. If they name no profile and no
 * tests, or are NULL, that is every test there is. Needs no GPU. */
GPUVET_API gpuvet_status gpuvet_list_tests(const gpuvet_options *options,
                                           void (*visit)(void *user, const gpuvet_test_info *test),
                                           void *user, gpuvet_error *error);

/* Visits every Vulkan device. Of `options`, which may be NULL, only the time limits, `log`,
 * `cancel` and `expect_devices` apply; GPUs that Vulkan cannot see are named in warnings. */
GPUVET_API gpuvet_status gpuvet_list_devices(const gpuvet_options *options,
                                             void (*visit)(void *user,
                                                           const gpuvet_device_info *device),
                                             void *user, gpuvet_error *error);

/* Tests the selected devices, all at once, and releases them. GPUVET_OK means that there is a
 * report, which the caller destroys; its verdict tells the outcome, "no GPU" included.
 *
 * A thread that hangs in the driver is abandoned. After GPUVET_CAUSE_HUNG, a deadline or a
 * cancel, the driver's own exit handlers may hang too: prefer _Exit() to exit(). */
GPUVET_API gpuvet_status gpuvet_run(const gpuvet_options *options, gpuvet_report **report,
                                    gpuvet_error *error);

/* Tells a run's report that one of its outputs could not be written: the report lists that
 * and, unless its verdict is worse, becomes "not tested", with GPUVET_CAUSE_IO. */
GPUVET_API void gpuvet_report_note_lost_output(gpuvet_report *report, const char *reason);

/* An open device, which holds its region of memory until it is closed. */
typedef struct gpuvet_device gpuvet_device;

/* Opens the first device that `options` select, and allocates a region of their size. */
GPUVET_API gpuvet_status gpuvet_device_open(const gpuvet_options *options, gpuvet_device **device,
                                            gpuvet_error *error);

/* Accepts NULL. Waits for the driver no longer than the hang timeout allows. */
GPUVET_API void gpuvet_device_close(gpuvet_device *device);

GPUVET_API const gpuvet_device_info *gpuvet_device_get_info(const gpuvet_device *device);
GPUVET_API uint64_t gpuvet_device_region_bytes(const gpuvet_device *device);

/* As gpuvet_run(), on the held region: the options that choose devices and size are ignored. */
GPUVET_API gpuvet_status gpuvet_device_run(gpuvet_device *device, const gpuvet_options *options,
                                           gpuvet_report **report, gpuvet_error *error);

/* Fills the region with `word`. It stays there until the next call that writes. */
GPUVET_API gpuvet_status gpuvet_device_write_constant(gpuvet_device *device, uint32_t word,
                                                      gpuvet_error *error);

/* Counts the region's bits that differ from `word`. The count is set only on GPUVET_OK. */
GPUVET_API gpuvet_status gpuvet_device_verify_constant(gpuvet_device *device, uint32_t word,
                                                       uint64_t *bit_errors, gpuvet_error *error);

/* Runs `bandwidth.copy`: bytes read plus written. A wrong copy is GPUVET_ERROR_DEVICE. */
GPUVET_API gpuvet_status gpuvet_device_measure_bandwidth(gpuvet_device *device,
                                                         double *bytes_per_second,
                                                         gpuvet_error *error);

#ifdef __cplusplus
}
#endif

#endif
