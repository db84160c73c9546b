#include "cli/output_paths.h"

#include "base/glob_list.h"
#include "os/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const struct gv_file_kind gv_file_kinds[GV_FILE_COUNT] = {
    [GV_FILE_JSON] = {"--json", GPUVET_FORMAT_JSON},
    [GV_FILE_JUNIT] = {"--junit", GPUVET_FORMAT_JUNIT},
    [GV_FILE_PROMETHEUS] = {"--prometheus", GPUVET_FORMAT_PROMETHEUS},
    [GV_FILE_HTML] = {"--html", GPUVET_FORMAT_HTML},
    [GV_FILE_ERRORS] = {"--errors", GPUVET_FORMAT_ERRORS_CSV},
    [GV_FILE_BASELINE] = {"--save-baseline", GPUVET_FORMAT_BASELINE},
};

#define STANDARD_OUTPUT "/dev/stdout"

enum {
    INPUT_PATH_SIZE = 4096
};

/* A file that the shell has redirected standard output to counts too: replacing it would lose the
 * text. */
bool gv_is_standard_output(const char *path)
{
    return path && (strcmp(path, "-") == 0 || strcmp(path, STANDARD_OUTPUT) == 0 ||
                    gv_is_same_output(path, STANDARD_OUTPUT));
}

bool gv_is_stream(const char *path)
{
    return gv_is_standard_output(path) || gv_path_kind(path) == GV_PATH_STREAM;
}

enum gv_stream gv_text_stream(const struct gv_request *request)
{
    for (size_t i = 0; i < GV_FILE_COUNT && request->kind < GV_REQUEST_HELP; i++) {
        if (gv_is_standard_output(request->paths[i])) {
            return GV_STDERR;
        }
    }
    return GV_STDOUT;
}

/* Without white space and zero bytes, JSON looks the same in every layout and encoding. */
static size_t squeeze(char *bytes, size_t count)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if ((unsigned char)bytes[i] > ' ' && (unsigned char)bytes[i] < 0x80) {
            bytes[kept++] = bytes[i];
        }
    }
    bytes[kept] = '\0';
    return kept;
}

/* It does not parse the file, which may be damaged or of a newer version. */
static bool may_hold_report(const char *path)
{
    static const char *const report_keys[] = {
        "\"tool\":", "\"devices\":", "\"verdict\":", "\"tests\":", "\"errors\":", "\"sensors\":"};
    char *bytes = NULL;
    size_t count = 0;
    int failure = gv_file_read(path, GV_LARGEST_OUTPUT, &bytes, &count);
    if (failure) {
        return gv_path_kind(path) == GV_PATH_FILE;
    }
    count = squeeze(bytes, count);
    bool may_be = count > 0 && bytes[0] == '{' && bytes[count - 1] != '}';
    for (size_t i = 0; i < GV_COUNT_OF(report_keys); i++) {
        may_be = may_be || strstr(bytes, report_keys[i]);
    }
    /* These can be made again. */
    may_be = may_be && !strstr(bytes, "\"fleet_schema\":") && !strstr(bytes, "\"list_schema\":") &&
             !strstr(bytes, "\"comparison_schema\":");
    may_be = may_be || strstr(bytes, "\"schema\":");
    free(bytes);
    return may_be;
}

/* Only a run may replace a run's report. This also catches `gpuvet report --json *.json`, where the
 * first input is taken for the output. */
static bool overwrites_report(const struct gv_request *request, const char *path)
{
    if (request->kind == GV_REQUEST_RUN || gv_is_stream(path)) {
        return false;
    }
    for (size_t i = 0; request->kind == GV_REQUEST_SUBCOMMAND && i < request->operand_count; i++) {
        if (gv_is_same_output(path, request->operands[i])) {
            return true;
        }
    }
    return may_hold_report(path);
}

static bool is_same_output(const char *path, const char *other)
{
    return gv_is_standard_output(path) || gv_is_standard_output(other)
               ? gv_is_standard_output(path) && gv_is_standard_output(other)
               : gv_is_same_output(path, other);
}

/* A full disk is no mistake of the user's, nor is a file that could once be written. To stop for
 * them would leave an earlier run's reports standing. */
static bool is_usage_error(const char *path, int failure)
{
#ifdef EDQUOT
    failure = failure == EDQUOT ? ENOSPC : failure;
#endif
    return failure && failure != ENOSPC && gv_path_kind(path) != GV_PATH_FILE;
}

/* Whether one of the entries is "@" and that file. */
static bool is_in_list(const char *path, const char *list)
{
    bool is_in = false;
    for (struct gv_term term; gv_next_term(&list, &term);) {
        if (term.text[0] == '@') {
            char file[INPUT_PATH_SIZE];
            snprintf(file, sizeof file, "%.*s", (int)term.length - 1, term.text + 1);
            is_in = is_in || gv_is_same_output(path, file);
        }
    }
    return is_in;
}

/* `named` is a reproducer's folder, or any file in it. */
static bool is_in_reproducer(const char *path, const char *named)
{
    static const char *const files[] = {"reproducer.json", "shader.spv"};
    bool is_folder = gv_path_kind(named) == GV_PATH_FOLDER;
    int length = (int)(is_folder ? strlen(named) : gv_folder_length(named));
    bool is_in = gv_is_same_output(path, named);
    for (size_t i = 0; i < GV_COUNT_OF(files); i++) {
        char file[INPUT_PATH_SIZE];
        snprintf(file, sizeof file, "%.*s%s%s", length, named, is_folder ? "/" : "", files[i]);
        is_in = is_in || gv_is_same_output(path, file);
    }
    return is_in;
}

/* What the run reads from the file that it is to write, or NULL. */
static const char *overwritten_input(const struct gv_request *request, size_t file)
{
    const gpuvet_options *options = &request->options;
    const char *path = request->paths[file];
    if (file != GV_FILE_BASELINE && options->baseline &&
        gv_is_same_output(path, options->baseline)) {
        return "baseline";
    }
    if (options->reproduce && is_in_reproducer(path, options->reproduce)) {
        return "reproducer";
    }
    return is_in_list(path, options->tests) || is_in_list(path, options->shader_tests) ||
                   is_in_list(path, options->skip)
               ? "list of tests"
               : NULL;
}

static bool check_file(const struct gv_request *request, struct gv_console *console, size_t file)
{
    const char *path = request->paths[file];
    const char *option = gv_file_kinds[file].option;
    for (size_t i = 0; i < file; i++) {
        if (request->paths[i] && is_same_output(path, request->paths[i])) {
            gv_console_error(console, "%s and %s cannot both write to '%s'",
                             gv_file_kinds[i].option, option, path);
            return false;
        }
    }
    const char *input = overwritten_input(request, file);
    if (input) {
        gv_console_error(console, "%s would overwrite the %s '%s'", option, input, path);
        return false;
    }
    if (overwrites_report(request, path)) {
        gv_console_error(console,
                         "%s would overwrite '%s', which may be a saved report; remove it, or give "
                         "another name",
                         option, path);
        return false;
    }
    int failure = gv_is_standard_output(path) ? 0 : gv_file_check_writable(path);
    if (is_usage_error(path, failure)) {
        gv_console_error(console, "%s: cannot write '%s': %s", option, path, strerror(failure));
        return false;
    }
    return true;
}

bool gv_prepare_output_paths(const struct gv_request *request, struct gv_console *console)
{
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (request->paths[i] && !check_file(request, console, i)) {
            return false;
        }
    }
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        if (request->paths[i] && !gv_is_stream(request->paths[i])) {
            gv_remove_stale_temporaries(request->paths[i]);
        }
    }
    return true;
}
