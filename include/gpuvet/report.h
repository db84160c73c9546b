/* Reading the results of a run, and writing them out. */
#ifndef GPUVET_REPORT_H
#define GPUVET_REPORT_H

#include <gpuvet/types.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The results of one run. Strings taken from a report live as long as it does. */
typedef struct gpuvet_report gpuvet_report;

/* Reads a saved JSON report of at most 64 MiB, in UTF-8 or UTF-16; the caller destroys it. A
 * verdict that is better than the results beside it allow is lowered, with the reason. */
GPUVET_API gpuvet_status gpuvet_report_read(const char *path, gpuvet_report **report,
                                            gpuvet_error *error);

/* Accepts NULL. */
GPUVET_API void gpuvet_report_destroy(gpuvet_report *report);

/* The one question to ask before trusting a GPU. True only if the run finished, had no problem of
 * its own and nothing injected, and each of its devices, at least one, is a real GPU that passed
 * with no failure excused by a baseline. Otherwise `why_not`, which may be NULL, gets the reason.
 * False for a NULL report. Warnings count only if the run was `strict`. */
GPUVET_API bool gpuvet_report_gpu_passed(const gpuvet_report *report, gpuvet_error *why_not);

/* A software device can pass too, and so can a run with `inject`. */
GPUVET_API gpuvet_verdict gpuvet_report_verdict(const gpuvet_report *report);
GPUVET_API gpuvet_cause gpuvet_report_cause(const gpuvet_report *report);
GPUVET_API const char *gpuvet_report_reason(const gpuvet_report *report);
GPUVET_API size_t gpuvet_report_device_count(const gpuvet_report *report);

typedef struct gpuvet_run_result {
    size_t struct_size;
    const char *label;
    const char *profile; /* "custom" if tests were chosen by name */
    const char *host;
    const char *started; /* "2026-01-31T08:00:00Z" */
    double seconds;
    uint64_t seed;
    size_t warning_count; /* of the run, not of a device: such as a GPU that Vulkan cannot see */
    bool injected;
    bool complete; /* false in a report that was taken during the run */
} gpuvet_run_result;

typedef struct gpuvet_device_result {
    size_t struct_size;
    gpuvet_verdict verdict;
    gpuvet_cause cause;
    const char *reason;
    const char *diagnosis; /* the most likely finding in one sentence, or "" */
    const char *advice;
    const char *replay;
    uint64_t passes;
    uint64_t tested_bytes;
    size_t test_count;
    double seconds;   /* of testing, without time that the process spent stopped */
    bool ended_early; /* before its `passes` or `duration` were reached; it may still pass */
    /* Of `tested_bytes`, those that the driver had probably put in the host's memory. */
    uint64_t host_bytes;
    uint64_t wrong_words;  /* of all tests, and of a followed range */
    uint64_t listed_words; /* those that GPUVET_FORMAT_ERRORS_CSV has a row for */
    uint64_t channels;     /* of the memory; 0 if they were not counted */
    /* How many there are of each, for the functions below. */
    size_t finding_count;
    size_t warning_count;
    size_t note_count;
    size_t sensor_count;
    size_t speed_count;
    /* As gpuvet_report_gpu_passed(), whatever became of the run's other devices. */
    bool gpu_passed;
} gpuvet_device_result;

typedef struct gpuvet_test_result {
    size_t struct_size;
    const char *name;
    gpuvet_test_status status;
    const char *reason;
    double seconds;
    uint64_t bytes_written;
    uint64_t bytes_verified;
    uint64_t bit_errors;
    uint64_t word_errors;
    uint64_t cases;
    uint64_t wrong_cases;
    double bytes_per_second;
    size_t word_error_samples;
} gpuvet_test_result;

typedef struct gpuvet_word_error {
    size_t struct_size;
    uint64_t offset; /* bytes into the tested region: not a physical address */
    uint32_t expected;
    uint32_t actual;
    uint64_t pass;
} gpuvet_word_error;

/* What is probably wrong. A device's findings are in order, the most likely first. */
typedef struct gpuvet_finding {
    size_t struct_size;
    const char *kind; /* as the JSON report spells it, such as "stuck-bit"; more may be added */
    const char *summary;
    const char *evidence;
    const char *advice;
} gpuvet_finding;

/* A warning is a sign of trouble that fails only a `strict` run. A note is a limit of what the run
 * shows, and never fails it. */
typedef struct gpuvet_message {
    size_t struct_size;
    const char *text;
    const char *test; /* the test that warned, or "" */
} gpuvet_message;

/* A quantity that was read at least once. */
typedef struct gpuvet_sensor {
    size_t struct_size;
    const char *name; /* its key in the JSON report, which tells the unit: "celsius", "core_mhz" */
    double min;
    double max;
    double last;
    double under_load; /* the mean while tests kept the GPU busy; NaN if it is not known */
    size_t point_count;
} gpuvet_sensor;

/* In a long run, a point is the mean of several readings. */
typedef struct gpuvet_sensor_point {
    size_t struct_size;
    double seconds; /* since the run began */
    double value;
} gpuvet_sensor_point;

/* The speed of a test that came to a result. */
typedef struct gpuvet_speed {
    size_t struct_size;
    const char *test;
    /* "bandwidth", "arithmetic" or "link" if this speed stands for the memory, the chip or the link
     * to the host; else "". */
    const char *measure;
    double per_second;
    const char *unit; /* what is counted: "bytes", "FLOP", "OP", "pixels" and so on */
} gpuvet_speed;

/* The caller sets `struct_size`. A position out of range is GPUVET_ERROR_USAGE. */
GPUVET_API gpuvet_status gpuvet_report_get_run(const gpuvet_report *report,
                                               gpuvet_run_result *result);
GPUVET_API gpuvet_status gpuvet_report_get_run_warning(const gpuvet_report *report, size_t position,
                                                       gpuvet_message *warning);
GPUVET_API gpuvet_status gpuvet_report_get_device_info(const gpuvet_report *report, size_t device,
                                                       gpuvet_device_info *info);
GPUVET_API gpuvet_status gpuvet_report_get_device(const gpuvet_report *report, size_t device,
                                                  gpuvet_device_result *result);
GPUVET_API gpuvet_status gpuvet_report_get_test(const gpuvet_report *report, size_t device,
                                                size_t test, gpuvet_test_result *result);
GPUVET_API gpuvet_status gpuvet_report_get_word_error(const gpuvet_report *report, size_t device,
                                                      size_t test, size_t sample,
                                                      gpuvet_word_error *word);
GPUVET_API gpuvet_status gpuvet_report_get_finding(const gpuvet_report *report, size_t device,
                                                   size_t position, gpuvet_finding *finding);
GPUVET_API gpuvet_status gpuvet_report_get_warning(const gpuvet_report *report, size_t device,
                                                   size_t position, gpuvet_message *warning);
GPUVET_API gpuvet_status gpuvet_report_get_note(const gpuvet_report *report, size_t device,
                                                size_t position, gpuvet_message *note);
GPUVET_API gpuvet_status gpuvet_report_get_sensor(const gpuvet_report *report, size_t device,
                                                  size_t position, gpuvet_sensor *sensor);
GPUVET_API gpuvet_status gpuvet_report_get_sensor_point(const gpuvet_report *report, size_t device,
                                                        size_t sensor, size_t position,
                                                        gpuvet_sensor_point *point);
GPUVET_API gpuvet_status gpuvet_report_get_speed(const gpuvet_report *report, size_t device,
                                                 size_t position, gpuvet_speed *speed);

typedef enum gpuvet_format {
    GPUVET_FORMAT_TEXT = 0,    /* the tests, then the summary */
    GPUVET_FORMAT_SUMMARY = 1, /* verdict, diagnosis, coverage and replay command */
    GPUVET_FORMAT_BRIEF = 2,   /* a line per device and per other trouble, within 80 bytes */
    GPUVET_FORMAT_JSON = 3,
    GPUVET_FORMAT_JUNIT = 4,
    GPUVET_FORMAT_PROMETHEUS = 5,
    GPUVET_FORMAT_HTML = 6,
    GPUVET_FORMAT_WARNINGS = 7, /* a brief line for each warning */
    /* A row for each wrong word that `list_errors` kept, or else that a test sampled. It is a
     * format of one run: for a list, or a fleet of several, it is GPUVET_ERROR_USAGE. */
    GPUVET_FORMAT_ERRORS_CSV = 8,
    /* For the option `baseline`: the status of each shader test, as deqp-runner writes it. It needs
     * one run of one device that has reached them all, or else is GPUVET_ERROR_USAGE. */
    GPUVET_FORMAT_BASELINE = 9,
} gpuvet_format;

/* Where rendered output goes: to `write` if it is set, else to `path`.
 *
 * A regular file is replaced atomically; a device, pipe or symbolic link is written through. */
typedef struct gpuvet_output {
    size_t struct_size;
    gpuvet_format format;
    bool color;   /* ANSI colours, in the text formats */
    bool verbose; /* every test on its own line, in GPUVET_FORMAT_TEXT */
    const char *path;
    bool (*write)(void *user, const char *bytes, size_t count); /* false on failure */
    void *user;
} gpuvet_output;

GPUVET_API gpuvet_status gpuvet_report_write(const gpuvet_report *report,
                                             const gpuvet_output *output, gpuvet_error *error);

#ifdef __cplusplus
}
#endif

#endif
