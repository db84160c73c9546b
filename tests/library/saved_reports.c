/* Prints what the accessors tell of a saved report, for test_accessors.py. */
#include <gpuvet/gpuvet.h>

#include <inttypes.h>
#include <stdio.h>

static void print_messages(const gpuvet_report *report, size_t device)
{
    gpuvet_finding finding = {.struct_size = sizeof finding};
    for (size_t i = 0; gpuvet_report_get_finding(report, device, i, &finding) == GPUVET_OK; i++) {
        printf("finding|%s|%s|%s|%s\n", finding.kind, finding.summary, finding.evidence,
               finding.advice);
    }
    gpuvet_message message = {.struct_size = sizeof message};
    for (size_t i = 0; gpuvet_report_get_warning(report, device, i, &message) == GPUVET_OK; i++) {
        printf("warning|%s|%s\n", message.test, message.text);
    }
    for (size_t i = 0; gpuvet_report_get_note(report, device, i, &message) == GPUVET_OK; i++) {
        printf("note|%s\n", message.text);
    }
}

static void print_figures(const gpuvet_report *report, size_t device)
{
    gpuvet_sensor sensor = {.struct_size = sizeof sensor};
    gpuvet_sensor_point point = {.struct_size = sizeof point};
    for (size_t i = 0; gpuvet_report_get_sensor(report, device, i, &sensor) == GPUVET_OK; i++) {
        printf("sensor|%s|%g|%g|%g|%g|%zu", sensor.name, sensor.min, sensor.max, sensor.last,
               sensor.under_load, sensor.point_count);
        for (size_t j = 0;
             gpuvet_report_get_sensor_point(report, device, i, j, &point) == GPUVET_OK; j++) {
            printf("|%g:%g", point.seconds, point.value);
        }
        putchar('\n');
    }
    gpuvet_speed speed = {.struct_size = sizeof speed};
    for (size_t i = 0; gpuvet_report_get_speed(report, device, i, &speed) == GPUVET_OK; i++) {
        printf("speed|%s|%s|%g|%s\n", speed.test, speed.measure, speed.per_second, speed.unit);
    }
}

int main(int argc, char **argv)
{
    gpuvet_report *report = NULL;
    gpuvet_run_result run = {.struct_size = sizeof run};
    if (argc != 2 || gpuvet_report_read(argv[1], &report, NULL) != GPUVET_OK ||
        gpuvet_report_get_run(report, &run) != GPUVET_OK) {
        return 2;
    }
    gpuvet_error why_not = {""};
    bool passed = gpuvet_report_gpu_passed(report, &why_not);
    printf("passed|%d|%s\n", passed, why_not.message);
    printf("run|%s|%s|%s|%s|%g|%" PRIu64 "|%zu|%d|%d\n", run.label, run.profile, run.host,
           run.started, run.seconds, run.seed, run.warning_count, run.injected, run.complete);
    gpuvet_message warning = {.struct_size = sizeof warning};
    for (size_t i = 0; gpuvet_report_get_run_warning(report, i, &warning) == GPUVET_OK; i++) {
        printf("run-warning|%s\n", warning.text);
    }
    /* One more than there are, of which nothing may be told. */
    for (size_t i = 0; i <= gpuvet_report_device_count(report); i++) {
        gpuvet_device_result device = {.struct_size = sizeof device};
        if (gpuvet_report_get_device(report, i, &device) == GPUVET_OK) {
            printf("device|%d|%zu|%zu|%zu|%zu|%zu\n", device.gpu_passed, device.finding_count,
                   device.warning_count, device.note_count, device.sensor_count,
                   device.speed_count);
        }
        print_messages(report, i);
        print_figures(report, i);
    }
    gpuvet_report_destroy(report);
    return 0;
}
