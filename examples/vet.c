/* Vets a GPU for a few seconds before a program trusts it with real work.
 *
 * usage: vet [DEVICE [MIB]]    DEVICE is written as for gpuvet's --device */
#include <gpuvet/gpuvet.h>

#include <stdio.h>
#include <stdlib.h>

static void print_device(const gpuvet_report *report, size_t device)
{
    gpuvet_device_info info = {.struct_size = sizeof info};
    gpuvet_device_result result = {.struct_size = sizeof result};
    if (gpuvet_report_get_device_info(report, device, &info) != GPUVET_OK ||
        gpuvet_report_get_device(report, device, &result) != GPUVET_OK) {
        return;
    }
    printf("%s: %s\n", info.name, gpuvet_verdict_name(result.verdict));

    gpuvet_finding finding = {.struct_size = sizeof finding};
    for (size_t i = 0; gpuvet_report_get_finding(report, device, i, &finding) == GPUVET_OK; i++) {
        printf("  %s: %s %s\n", finding.kind, finding.summary, finding.advice);
    }
    gpuvet_message warning = {.struct_size = sizeof warning};
    for (size_t i = 0; gpuvet_report_get_warning(report, device, i, &warning) == GPUVET_OK; i++) {
        printf("  warning: %s\n", warning.text);
    }
}

static bool is_trustworthy(const char *device, uint64_t mib)
{
    const gpuvet_options options = {
        .struct_size = sizeof options,
        .devices = device, /* NULL: the machine's GPUs */
        .profile = "quick",
        .size_bytes = mib << 20, /* 0: all that is safely free */
        .deadline = 60,
        .stop_on_error = true,
    };
    gpuvet_report *report = NULL;
    gpuvet_error error;
    bool passed = gpuvet_run(&options, &report, &error) == GPUVET_OK &&
                  gpuvet_report_gpu_passed(report, &error);
    if (!passed) {
        fprintf(stderr, "vet: %s\n", error.message);
    }
    for (size_t i = 0; i < gpuvet_report_device_count(report); i++) {
        print_device(report, i);
    }
    gpuvet_report_destroy(report);
    return passed;
}

int main(int argc, char **argv)
{
    char *end = NULL;
    uint64_t mib = argc > 2 ? strtoull(argv[2], &end, 10) : 0;
    if (argc > 3 || (end && *end != '\0') || mib > UINT32_MAX) {
        fputs("usage: vet [DEVICE [MIB]]\n", stderr);
        return 2;
    }
    if (!is_trustworthy(argc > 1 ? argv[1] : NULL, mib)) {
        /* The exit handlers of a driver that has hung may hang too. */
        fflush(stdout);
        _Exit(EXIT_FAILURE);
    }
    puts("The real work can begin.");
    return EXIT_SUCCESS;
}
