/* Holds a region of a GPU's memory, tests it, and then fills it and reads it back.
 *
 * usage: hold [DEVICE [MIB]]    DEVICE is written as for gpuvet's --device */
#include <gpuvet/gpuvet.h>

#include <stdio.h>
#include <stdlib.h>

static bool passes_tests(gpuvet_device *device, gpuvet_error *error)
{
    const gpuvet_options options = {
        .struct_size = sizeof options,
        .tests = "memory.address,memory.random-inversions",
    };
    gpuvet_report *report = NULL;
    bool passed = gpuvet_device_run(device, &options, &report, error) == GPUVET_OK &&
                  gpuvet_report_gpu_passed(report, error);
    gpuvet_report_destroy(report);
    return passed;
}

static bool keeps(gpuvet_device *device, uint32_t word, gpuvet_error *error)
{
    uint64_t wrong_bits = 0;
    if (gpuvet_device_write_constant(device, word, error) != GPUVET_OK) {
        return false;
    }
    /* A program can wait here, or load the GPU with work of its own. */
    if (gpuvet_device_verify_constant(device, word, &wrong_bits, error) != GPUVET_OK) {
        return false;
    }
    if (wrong_bits > 0) {
        snprintf(error->message, sizeof error->message, "the memory did not keep its data");
    }
    return wrong_bits == 0;
}

static bool is_sound(const char *name, uint64_t mib, gpuvet_error *error)
{
    const gpuvet_options options = {
        .struct_size = sizeof options,
        .devices = name,
        .size_bytes = mib << 20,
    };
    gpuvet_device *device = NULL;
    bool sound = gpuvet_device_open(&options, &device, error) == GPUVET_OK &&
                 passes_tests(device, error) && keeps(device, 0xaaaaaaaa, error) &&
                 keeps(device, 0x55555555, error);
    gpuvet_device_close(device);
    return sound;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    uint64_t mib = argc > 2 ? strtoull(argv[2], &end, 10) : 0;
    if (argc > 3 || (end && *end != '\0') || mib > UINT32_MAX) {
        fputs("usage: hold [DEVICE [MIB]]\n", stderr);
        return 2;
    }
    gpuvet_error error;
    if (!is_sound(argc > 1 ? argv[1] : NULL, mib, &error)) {
        fprintf(stderr, "hold: %s\n", error.message);
        /* The exit handlers of a driver that has hung may hang too. */
        fflush(stdout);
        _Exit(EXIT_FAILURE);
    }
    puts("The region is sound.");
    return EXIT_SUCCESS;
}
