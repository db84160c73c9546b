/* Types that the whole interface shares. Enumerators keep their values; more may be added. */
#ifndef GPUVET_TYPES_H
#define GPUVET_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define GPUVET_API __attribute__((visibility("default")))
#else
#define GPUVET_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Whether a call did its job. What it found out about a GPU is a verdict, never a status. */
typedef enum gpuvet_status {
    GPUVET_OK = 0,
    GPUVET_ERROR_USAGE = 1,         /* a bad argument or option; nothing ran */
    GPUVET_ERROR_OUT_OF_MEMORY = 2, /* on the host */
    GPUVET_ERROR_IO = 3,
    GPUVET_ERROR_FORMAT = 4,      /* not a report that this version can read */
    GPUVET_ERROR_UNAVAILABLE = 5, /* no driver, no GPU, or not enough free memory on it */
    GPUVET_ERROR_DEVICE = 6,      /* the device was lost, hung, or did not do its work */
} gpuvet_status;

/* Filled with one plain sentence when a call fails. Every `error` argument may be NULL. */
typedef struct gpuvet_error {
    char message[1024];
} gpuvet_error;

/* Zero is "not tested", so that a result that was never filled in cannot pass. */
typedef enum gpuvet_verdict {
    GPUVET_VERDICT_NOT_TESTED = 0,
    GPUVET_VERDICT_PASS = 1,
    GPUVET_VERDICT_FAIL = 2,
    GPUVET_VERDICT_DEVICE_ERROR = 3,
    GPUVET_VERDICT_INTERRUPTED = 4,
    GPUVET_VERDICT_RUNNING = 5, /* only in a report taken during a run */
} gpuvet_verdict;

typedef enum gpuvet_cause {
    GPUVET_CAUSE_NONE = 0,
    /* of a failure */
    GPUVET_CAUSE_WRONG_DATA = 1,
    GPUVET_CAUSE_ECC = 2,
    GPUVET_CAUSE_SLOW = 3,
    GPUVET_CAUSE_WARNING = 4,
    /* of a device error */
    GPUVET_CAUSE_LOST = 5,
    GPUVET_CAUSE_HUNG = 6,
    GPUVET_CAUSE_WORK_NOT_DONE = 7,
    GPUVET_CAUSE_MISSING_DEVICE = 8,
    GPUVET_CAUSE_OVERHEAT = 9,
    /* of "not tested" */
    GPUVET_CAUSE_NO_DRIVER = 10,
    GPUVET_CAUSE_NO_GPU = 11,
    GPUVET_CAUSE_BUSY = 12,
    GPUVET_CAUSE_OUT_OF_MEMORY = 13,
    GPUVET_CAUSE_UNSUPPORTED = 14,
    GPUVET_CAUSE_DEADLINE = 15,
    GPUVET_CAUSE_IO = 16,
    /* of a failure: a test that the baseline lists passed unexpectedly, or was skipped */
    GPUVET_CAUSE_BASELINE = 17,
} gpuvet_cause;

typedef enum gpuvet_test_status {
    GPUVET_TEST_NOT_RUN = 0,
    GPUVET_TEST_PASS = 1,
    GPUVET_TEST_WARN = 2,
    GPUVET_TEST_FAIL = 3,
    GPUVET_TEST_SKIP = 4,  /* the device lacks a feature that the test needs */
    GPUVET_TEST_ERROR = 5, /* the test could not finish */
} gpuvet_test_status;

typedef enum gpuvet_device_type {
    GPUVET_DEVICE_OTHER = 0,
    GPUVET_DEVICE_DISCRETE = 1,
    GPUVET_DEVICE_INTEGRATED = 2,
    GPUVET_DEVICE_VIRTUAL = 3,
    GPUVET_DEVICE_SOFTWARE = 4, /* runs on the CPU: testing it says nothing about any GPU */
} gpuvet_device_type;

/* Made by the library, which owns the strings. Text from a driver is passed on as it came. */
typedef struct gpuvet_device_info {
    size_t struct_size;
    uint32_t index; /* in PCI order, software devices last */
    gpuvet_device_type type;
    const char *name;
    const char *uuid;
    const char *pci; /* "0000:01:00.0", or "" if the driver does not tell */
    const char *driver_id;
    const char *driver_version;
    const char *api_version;
    uint64_t heap_bytes;
} gpuvet_device_info;

/* Of a rate, against that of the seconds before. */
typedef enum gpuvet_trend {
    GPUVET_TREND_STEADY = 0, /* or changed by no more than chance explains */
    GPUVET_TREND_RISING = 1,
    GPUVET_TREND_FALLING = 2,
} gpuvet_trend;

typedef enum gpuvet_log_level {
    GPUVET_LOG_DETAIL = 0,
    GPUVET_LOG_INFO = 1,
    GPUVET_LOG_WARNING = 2,
    GPUVET_LOG_ERROR = 3,
} gpuvet_log_level;

/* The library's version, such as "0.2.0". */
GPUVET_API const char *gpuvet_version(void);

/* The names that reports use, such as "device-error". GPUVET_CAUSE_NONE is "". */
GPUVET_API const char *gpuvet_verdict_name(gpuvet_verdict verdict);
GPUVET_API const char *gpuvet_cause_name(gpuvet_cause cause);
GPUVET_API const char *gpuvet_test_status_name(gpuvet_test_status status);
GPUVET_API const char *gpuvet_device_type_name(gpuvet_device_type type);
GPUVET_API const char *gpuvet_trend_name(gpuvet_trend trend);

#ifdef __cplusplus
}
#endif

#endif
