#include "library/embedded.h"

gpuvet_options options_for(const char *device, const char *tests)
{
    return (gpuvet_options){
        .struct_size = sizeof(gpuvet_options),
        .devices = device,
        .tests = tests,
        .size_bytes = REGION_BYTES,
    };
}

gpuvet_device *open_device(const char *device)
{
    gpuvet_options options = options_for(device, NULL);
    gpuvet_device *opened = NULL;
    gpuvet_error error;
    if (gpuvet_device_open(&options, &opened, &error) != GPUVET_OK) {
        fail_msg("%s", error.message);
    }
    return opened;
}

gpuvet_report *run(const gpuvet_options *options)
{
    gpuvet_report *report = NULL;
    gpuvet_error error;
    if (gpuvet_run(options, &report, &error) != GPUVET_OK) {
        fail_msg("%s", error.message);
    }
    return report;
}

gpuvet_test_result first_test(const gpuvet_report *report)
{
    gpuvet_test_result result = {.struct_size = sizeof result};
    assert_int_equal(gpuvet_report_get_test(report, 0, 0, &result), GPUVET_OK);
    return result;
}

int main(void)
{
    return test_held_devices() + test_results() + test_runs() + test_struct_sizes();
}
