#include "cli/outputs.h"

#include "os/file.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *option;
    gpuvet_format format;
} files[GV_FILE_COUNT] = {
    [GV_FILE_JSON] = {"--json", GPUVET_FORMAT_JSON},
    [GV_FILE_JUNIT] = {"--junit", GPUVET_FORMAT_JUNIT},
    [GV_FILE_PROMETHEUS] = {"--prometheus", GPUVET_FORMAT_PROMETHEUS},
    [GV_FILE_HTML] = {"--html", GPUVET_FORMAT_HTML},
};

static bool is_standard_output(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

static bool is_stream(const char *path)
{
    return is_standard_output(path) || gv_path_kind(path) == GV_PATH_STREAM;
}

static bool same_spelling(const char *path, const char *other)
{
    path += strncmp(path, "./", 2) == 0 ? 2 : 0;
    other += strncmp(other, "./", 2) == 0 ? 2 : 0;
    return strcmp(path, other) == 0;
}

enum gv_stream gv_text_stream(const struct gv_request *request)
{
    bool writes_reports = request->kind == GV_REQUEST_RUN || request->kind == GV_REQUEST_REPORT;
    for (size_t i = 0; i < GV_FILE_COUNT && writes_reports; i++) {
        if (is_standard_output(request->paths[i])) {
            return GV_STDERR;
        }
    }
    return GV_STDOUT;
}

bool gv_outputs_any(const struct gv_outputs *outputs)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (outputs->request->paths[i]) {
            return true;
        }
    }
    return false;
}

/* Also catches `gpuvet report --json *.json`, where the first input is taken for the output. */
static bool overwrites_input(const struct gv_request *request, size_t file)
{
    const char *path = request->paths[file];
    if (!request->report_command || is_stream(path)) {
        return false;
    }
    for (size_t i = 0; i < request->operand_count; i++) {
        if (same_spelling(path, request->operands[i])) {
            return true;
        }
    }
    gpuvet_report *saved = NULL;
    bool is_report = gpuvet_report_read(path, &saved, NULL) == GPUVET_OK;
    gpuvet_report_destroy(saved);
    return is_report;
}

static bool check_file(const struct gv_outputs *outputs, size_t file)
{
    const char *path = outputs->request->paths[file];
    for (size_t i = 0; i < file; i++) {
        const char *other = outputs->request->paths[i];
        if (other && (is_standard_output(path) ? is_standard_output(other)
                                               : same_spelling(path, other) && !is_stream(path))) {
            gv_console_error(outputs->console, "%s and %s cannot both write to '%s'",
                             files[i].option, files[file].option, path);
            return false;
        }
    }
    if (overwrites_input(outputs->request, file)) {
        gv_console_error(outputs->console, "%s would overwrite the saved report '%s'",
                         files[file].option, path);
        return false;
    }
    int failure = is_standard_output(path) ? 0 : gv_file_check_writable(path);
    if (failure) {
        gv_console_error(outputs->console, "%s: cannot write '%s': %s", files[file].option, path,
                         strerror(failure));
    }
    return !failure;
}

bool gv_outputs_check(const struct gv_outputs *outputs)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (outputs->request->paths[i] && !check_file(outputs, i)) {
            return false;
        }
    }
    return true;
}

static gpuvet_status write_results(struct gv_results results, const gpuvet_output *output,
                                   gpuvet_error *error)
{
    return results.fleet ? gpuvet_fleet_write(results.fleet, output, error)
                         : gpuvet_report_write(results.report, output, error);
}

static bool write_standard_output(void *failure, const char *bytes, size_t count)
{
    *(int *)failure = gv_stream_write(GV_STDOUT, bytes, count);
    return *(int *)failure == 0;
}

static bool write_file(const struct gv_outputs *outputs, struct gv_results results, size_t file,
                       gpuvet_error *error)
{
    int failure = 0;
    gpuvet_output output = {
        .struct_size = sizeof output,
        .format = files[file].format,
        .path = outputs->request->paths[file],
    };
    if (is_standard_output(output.path)) {
        output.write = write_standard_output;
        output.user = &failure;
    }
    gpuvet_status status = write_results(results, &output, error);
    if (failure) {
        snprintf(error->message, sizeof error->message, "cannot write to standard output: %s",
                 strerror(failure));
    }
    return status == GPUVET_OK;
}

void gv_outputs_checkpoint(struct gv_outputs *outputs, struct gv_results results)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        const char *path = outputs->request->paths[i];
        gpuvet_error error;
        if (path && !is_stream(path) && !write_file(outputs, results, i, &error) &&
            !outputs->checkpoint_failed[i]) {
            outputs->checkpoint_failed[i] = true;
            gv_console_error(outputs->console, "%s: %s; the test goes on", files[i].option,
                             error.message);
        }
    }
}

static bool write_console(void *console, const char *bytes, size_t count)
{
    gv_console_write(console, bytes, count);
    return true;
}

/* The files that could be written must not say "pass" while the exit status does not. */
static void spread_loss(struct gv_outputs *outputs, const bool *failed, const gpuvet_error *errors)
{
    gpuvet_report *report = outputs->finished_run;
    gpuvet_verdict before = gpuvet_report_verdict(report);
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (failed[i]) {
            gpuvet_report_note_lost_output(report, errors[i].message);
            outputs->checkpoint_failed[i] = true;
        }
    }
    if (gpuvet_report_verdict(report) != before) {
        gv_outputs_checkpoint(outputs, (struct gv_results){.report = report});
    }
}

bool gv_outputs_finish(struct gv_outputs *outputs, struct gv_results results,
                       gpuvet_format text_format)
{
    bool failed[GV_FILE_COUNT] = {false};
    gpuvet_error errors[GV_FILE_COUNT];
    /* Files come before streams, and before any text: those may block. */
    for (int streams = 0; streams < 2; streams++) {
        for (size_t i = 0; i < GV_FILE_COUNT; i++) {
            const char *path = outputs->request->paths[i];
            if (path && is_stream(path) == streams) {
                failed[i] = !write_file(outputs, results, i, &errors[i]);
            }
        }
        spread_loss(outputs, failed, errors);
        gv_console_end_async(outputs->console);
    }

    if (text_format == GPUVET_FORMAT_SUMMARY) {
        gv_console_write(outputs->console, "\n", 1);
    }
    gpuvet_output text = {
        .struct_size = sizeof text,
        .format = text_format,
        .color = outputs->console->color,
        .verbose = outputs->request->verbosity == GV_VERBOSE,
        .write = write_console,
        .user = outputs->console,
    };
    gpuvet_error error;
    bool whole = write_results(results, &text, &error) == GPUVET_OK;
    if (!whole) {
        gv_console_error(outputs->console, "%s", error.message);
    }
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (failed[i]) {
            gv_console_error(outputs->console, "%s: %s", files[i].option, errors[i].message);
            whole = false;
        }
    }
    return whole && !outputs->console->failure;
}
