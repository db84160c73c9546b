/* The tests of the public interface. test_library.py sets up the GPUs that they expect. */
#ifndef TESTS_LIBRARY_EMBEDDED_H
#define TESTS_LIBRARY_EMBEDDED_H

#include "support/unit.h"

#include <gpuvet/gpuvet.h>

/* Device 0 is sound. In device 1, a bit is stuck at 1. Device 2 drops every dispatch, and
 * device 3 all from its 60th. */
#define SOUND "0"
#define STUCK "1"
#define IDLE "2"
#define TIRING "3"

enum {
    DEVICE_COUNT = 4,
    REGION_BYTES = 1 << 20,
    STUCK_OFFSET = 0x41000,
    STUCK_BIT = 13,
};

gpuvet_options options_for(const char *device, const char *tests);

/* These fail the test unless the call succeeds. */
gpuvet_device *open_device(const char *device);
gpuvet_report *run(const gpuvet_options *options);
gpuvet_test_result first_test(const gpuvet_report *report);

/* Each returns the number of failures. */
int test_held_devices(void);
int test_results(void);
int test_runs(void);
int test_struct_sizes(void);

#endif
