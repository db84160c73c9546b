#include "cli/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* NULL for a stream, and for a report that is not asked for. Also for the baseline, which later
 * runs read: only a whole one may replace it, and nothing may empty it. */
static const char *file_path(const struct gv_outputs *outputs, size_t file)
{
    const char *path = outputs->request->paths[file];
    return path && file != GV_FILE_BASELINE && !gv_is_stream(path) ? path : NULL;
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

void gv_outputs_keep_old(struct gv_outputs *outputs)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        struct gv_output_file *file = &outputs->files[i];
        const char *path = file_path(outputs, i);
        if (path && i != GV_FILE_PROMETHEUS) {
            int failure = gv_file_identify(path, &file->old_id);
            if (!failure) {
                failure = gv_file_read(path, GV_LARGEST_OUTPUT, &file->old_bytes, &file->old_count);
            }
            file->is_kept = failure == 0 || failure == ENOENT;
        }
    }
}

/* With its date, or an old pass would look new. */
static int restore(const char *path, const struct gv_output_file *file)
{
    if (!file->old_bytes) {
        return gv_file_remove(path);
    }
    int failure = gv_file_write(path, file->old_bytes, file->old_count);
    return failure ? failure : gv_file_set_modified(path, &file->old_id);
}

void gv_outputs_restore_old(struct gv_outputs *outputs)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        const struct gv_output_file *file = &outputs->files[i];
        const char *path = outputs->request->paths[i];
        int failure = file->is_kept && file->holds_checkpoint ? restore(path, file) : 0;
        if (failure) {
            gv_console_error(outputs->console, "%s: cannot put '%s' back as it was: %s",
                             gv_file_kinds[i].option, path, strerror(failure));
        }
    }
    gv_outputs_forget_old(outputs);
}

void gv_outputs_forget_old(struct gv_outputs *outputs)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        free(outputs->files[i].old_bytes);
        outputs->files[i].old_bytes = NULL;
        outputs->files[i].is_kept = false;
    }
}

/* An empty file, unlike a missing one, shows in the fleet view as not tested. A checkpoint may
 * stay, since it never says "pass". Returns false if what is stale is still there. */
static bool empty_if_stale(const struct gv_outputs *outputs, size_t file)
{
    const char *path = file_path(outputs, file);
    return !path || outputs->files[file].holds_checkpoint || outputs->files[file].is_kept ||
           gv_file_write(path, "", 0) == 0 || gv_path_kind(path) == GV_PATH_MISSING ||
           gv_file_truncate(path) == 0;
}

void gv_outputs_abandon(struct gv_outputs *outputs)
{
    gv_outputs_forget_old(outputs);
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        empty_if_stale(outputs, i);
    }
}

static gpuvet_status write_results(struct gv_results results, const gpuvet_output *output,
                                   gpuvet_error *error)
{
    if (results.comparison) {
        return gpuvet_comparison_write(results.comparison, output, error);
    }
    if (results.list) {
        return gpuvet_list_write(results.list, output, error);
    }
    return results.fleet ? gpuvet_fleet_write(results.fleet, output, error)
                         : gpuvet_report_write(results.report, output, error);
}

static bool write_standard_output(void *failure, const char *bytes, size_t count)
{
    *(int *)failure = gv_stream_write(GV_STDOUT, bytes, count);
    return *(int *)failure == 0;
}

static uint64_t count_listed_words(const gpuvet_report *report)
{
    uint64_t words = 0;
    for (size_t i = 0; i < gpuvet_report_device_count(report); i++) {
        gpuvet_device_result device = {.struct_size = sizeof device};
        gpuvet_report_get_device(report, i, &device);
        words += device.listed_words;
    }
    return words;
}

static bool write_file(struct gv_outputs *outputs, struct gv_results results, size_t file,
                       bool is_final, gpuvet_error *error)
{
    int failure = 0;
    gpuvet_output output = {
        .struct_size = sizeof output,
        .format = gv_file_kinds[file].format,
        .path = outputs->request->paths[file],
    };
    if (gv_is_standard_output(output.path)) {
        output.write = write_standard_output;
        output.user = &failure;
    }
    if (write_results(results, &output, error) == GPUVET_OK) {
        outputs->files[file].holds_checkpoint = !is_final;
        if (file == GV_FILE_ERRORS) {
            outputs->saved_words = count_listed_words(results.report);
        }
        return true;
    }
    if (failure) {
        snprintf(error->message, sizeof error->message, "cannot write to standard output: %s",
                 strerror(failure));
    }
    if (!empty_if_stale(outputs, file)) {
        size_t used = strlen(error->message);
        snprintf(error->message + used, sizeof error->message - used,
                 "; what the file holds is out of date");
    }
    return false;
}

/* The list of wrong words may take megabytes, and stops growing long before a run ends. */
static bool is_up_to_date(const struct gv_outputs *outputs, const gpuvet_report *report,
                          size_t file)
{
    return file == GV_FILE_ERRORS && outputs->files[file].holds_checkpoint &&
           outputs->saved_words == count_listed_words(report);
}

static void save_files(struct gv_outputs *outputs, const gpuvet_report *report, bool is_final)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        gpuvet_error error;
        if (file_path(outputs, i) && (is_final || !is_up_to_date(outputs, report, i)) &&
            !write_file(outputs, (struct gv_results){.report = report}, i, is_final, &error) &&
            !outputs->files[i].failure_is_known) {
            outputs->files[i].failure_is_known = true;
            gv_console_error(outputs->console, "%s: %s%s", gv_file_kinds[i].option, error.message,
                             is_final ? "" : "; the test goes on");
        }
    }
}

void gv_outputs_checkpoint(struct gv_outputs *outputs, const gpuvet_report *report)
{
    save_files(outputs, report, false);
}

/* Writes either the files or the streams. Those that were saved must not say "pass" while the exit
 * status does not, so they are told of each loss. */
static void write_final(struct gv_outputs *outputs, struct gv_results results, bool streams,
                        gpuvet_error errors[GV_FILE_COUNT])
{
    bool lost = false;
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        const char *path = outputs->request->paths[i];
        if (path && gv_is_stream(path) == streams &&
            !write_file(outputs, results, i, true, &errors[i])) {
            outputs->files[i].failure_is_known = true;
            gpuvet_report_note_lost_output(outputs->finished_run, errors[i].message);
            lost = true;
        }
    }
    if (lost && outputs->finished_run) {
        save_files(outputs, outputs->finished_run, true);
    }
}

static bool write_console(void *console, const char *bytes, size_t count)
{
    gv_console_write(console, bytes, count);
    return true;
}

static bool write_text(const struct gv_outputs *outputs, struct gv_console *console,
                       struct gv_results results, gpuvet_format format)
{
    gpuvet_output text = {
        .struct_size = sizeof text,
        .format = format,
        .color = console->color,
        .verbose = outputs->request->verbosity == GV_VERBOSE,
        .write = write_console,
        .user = console,
    };
    gpuvet_error error;
    if (write_results(results, &text, &error) != GPUVET_OK) {
        gv_console_error(console, "%s", error.message);
        return false;
    }
    return true;
}

bool gv_outputs_finish(struct gv_outputs *outputs, struct gv_results results,
                       gpuvet_format text_format)
{
    gpuvet_error errors[GV_FILE_COUNT] = {0};
    gv_outputs_forget_old(outputs);
    /* Files come before streams, and before any text: those may block. */
    write_final(outputs, results, false, errors);
    gv_console_end_async(outputs->console);
    write_final(outputs, results, true, errors);

    if (text_format == GPUVET_FORMAT_SUMMARY) {
        gv_console_write(outputs->console, "\n", 1);
    }
    bool whole = write_text(outputs, outputs->console, results, text_format);
    /* Programs take each line of standard output for a verdict. A list has logged its warnings. */
    if (text_format == GPUVET_FORMAT_BRIEF && !results.list) {
        struct gv_console standard_error;
        gv_console_init(&standard_error, GV_STDERR);
        write_text(outputs, &standard_error, results, GPUVET_FORMAT_WARNINGS);
    }
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (errors[i].message[0]) {
            gv_console_error(outputs->console, "%s: %s", gv_file_kinds[i].option,
                             errors[i].message);
            whole = false;
        }
    }
    return whole && !outputs->console->failure;
}
