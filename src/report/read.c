#include "report/read.h"

#include "base/text_buffer.h"
#include "os/file.h"
#include "report/audit.h"
#include "report/json/origin.h"
#include "report/json/read_run.h"
#include "report/text_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    LIMIT_MIB = 64,
    /* A larger file is parsed only once it is known to be a report. */
    SMALL_FILE_BYTES = 1 << 20,
};

static gpuvet_status explain(const json_error_t *problem, const char *bytes, size_t count,
                             gpuvet_error *error)
{
    /* Jansson leaves most failures of malloc() without a code. */
    enum json_error_code code = json_error_code(problem);
    if (code == json_error_out_of_memory || errno == ENOMEM) {
        return gv_fail(error, GPUVET_ERROR_OUT_OF_MEMORY, "not enough memory to read it");
    }
    size_t first = 0;
    while (first < count && bytes[first] && strchr(" \t\r\n", bytes[first])) {
        first++;
    }
    if (first == count) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "the file is empty");
    }
    if (bytes[first] != '{') {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "not a gpuvet report: it is not JSON");
    }
    /* A cut inside a number or a word is a syntax error at the very end. */
    bool at_end = (size_t)problem->position >= count && bytes[count - 1] != '}';
    if (code == json_error_premature_end_of_input ||
        (at_end && code != json_error_end_of_input_expected)) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "truncated: the JSON breaks off in line %d",
                       problem->line);
    }
    return gv_fail_safely(error, GPUVET_ERROR_FORMAT, "not valid JSON: line %d: %s", problem->line,
                          problem->text);
}

static gpuvet_status read_utf8(const char *bytes, size_t count, struct gpuvet_report **report,
                               gpuvet_error *error)
{
    gpuvet_status status =
        count > SMALL_FILE_BYTES ? gv_check_origin_of_text(bytes, count, error) : GPUVET_OK;
    if (status != GPUVET_OK) {
        return status;
    }
    json_error_t problem = {0};
    errno = 0;
    json_t *root = json_loadb(bytes, count, JSON_REJECT_DUPLICATES, &problem);
    if (!root) {
        return explain(&problem, bytes, count, error);
    }
    status = gv_read_json(root, report, error);
    json_decref(root);
    if (status == GPUVET_OK) {
        gv_audit_verdicts(*report);
    }
    return status;
}

gpuvet_status gv_read_bytes(const char *bytes, size_t count, struct gpuvet_report **report,
                            gpuvet_error *error)
{
    *report = NULL;
    struct gv_text text = {0};
    gpuvet_status status =
        gv_decode_text(&bytes, &count, &text)
            ? read_utf8(bytes, count, report, error)
            : gv_fail(error, GPUVET_ERROR_OUT_OF_MEMORY, "not enough memory to read it");
    gv_text_finish(&text);
    return status;
}

gpuvet_status gv_read_file(const char *path, struct gpuvet_report **report, gpuvet_error *error)
{
    *report = NULL;
    char *bytes = NULL;
    size_t count = 0;
    int failure = gv_file_read(path, (size_t)(LIMIT_MIB * GV_MIB), &bytes, &count);
    if (failure == EFBIG) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "larger than %d MiB, the limit for a report",
                       LIMIT_MIB);
    }
    if (failure) {
        return gv_fail(error, failure == ENOMEM ? GPUVET_ERROR_OUT_OF_MEMORY : GPUVET_ERROR_IO,
                       "cannot be read: %s", strerror(failure));
    }
    gpuvet_status status = gv_read_bytes(bytes, count, report, error);
    free(bytes);
    return status;
}

gpuvet_status gpuvet_report_read(const char *path, gpuvet_report **report, gpuvet_error *error)
{
    if (!path || !report) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the path or the place for the report is NULL");
    }
    gpuvet_error cause;
    gpuvet_status status = gv_read_file(path, report, &cause);
    return status == GPUVET_OK ? status
                               : gv_fail_safely(error, status, "%s: %s", path, cause.message);
}
