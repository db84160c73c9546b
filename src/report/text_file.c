#include "report/text_file.h"

#include "os/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)(16 * GV_MIB))

static uint32_t unit_at(const unsigned char *bytes, bool big_endian)
{
    return (uint32_t)bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0];
}

/* A lone surrogate comes out as invalid UTF-8, which matches nothing. */
static void decode_utf16(struct gv_text *text, const unsigned char *bytes, size_t count)
{
    bool big_endian = bytes[0] == 0xfe || bytes[0] == 0;
    for (size_t at = 0; at + 2 <= count; at += 2) {
        uint32_t unit = unit_at(bytes + at, big_endian);
        uint32_t next = at + 4 <= count ? unit_at(bytes + at + 2, big_endian) : 0;
        if ((unit & 0xfc00) == 0xd800 && (next & 0xfc00) == 0xdc00) {
            unit = 0x10000 + ((unit & 0x3ff) << 10 | (next & 0x3ff));
            at += 2;
        }
        gv_text_add_code_point(text, unit);
    }
}

/* A byte-order mark, or an ASCII character beside a zero byte. */
static bool is_utf16(const unsigned char *bytes, size_t count)
{
    return count >= 2 && (unit_at(bytes, true) == 0xfeff || unit_at(bytes, false) == 0xfeff ||
                          (bytes[0] == 0) != (bytes[1] == 0));
}

bool gv_decode_text(const char **bytes, size_t *count, struct gv_text *decoded)
{
    if (is_utf16((const unsigned char *)*bytes, *count)) {
        decode_utf16(decoded, (const unsigned char *)*bytes, *count);
        *bytes = gv_text_string(decoded);
        *count = decoded->count;
    }
    if (*count >= 3 && memcmp(*bytes, "\xef\xbb\xbf", 3) == 0) {
        *bytes += 3;
        *count -= 3;
    }
    return !decoded->failed;
}

static void add_field(struct gv_text_line *line, const char *begin, const char *end)
{
    while (begin < end && (*begin == ' ' || *begin == '"')) {
        begin++;
    }
    while (begin < end && (end[-1] == ' ' || end[-1] == '"')) {
        end--;
    }
    if (begin < end && line->field_count++ < GV_MAX_FIELDS) {
        line->fields[line->field_count - 1] = (struct gv_term){begin, (size_t)(end - begin)};
    }
}

/* Returns where the line ends. */
static const char *split_line(const char *text, struct gv_text_line *line)
{
    line->field_count = 0;
    for (;;) {
        const char *end = text + strcspn(text, ",;\t#\r\n");
        add_field(line, text, end);
        if (!*end || !strchr(",;\t", *end)) {
            return end + strcspn(end, "\r\n");
        }
        text = end + 1;
    }
}

/* `text` ends with a NUL. Returns the number of the line that was refused, or 0. */
static size_t visit_text(const char *text, size_t count, gv_line_visitor *visit, void *user,
                         gpuvet_error *problem)
{
    const char *end = text + count;
    for (struct gv_text_line line = {.number = 1}; text < end; line.number++) {
        text = split_line(text, &line);
        if (text < end && !*text) {
            GV_FORMAT(problem->message, "this is not text");
            return line.number;
        }
        if (line.field_count > 0 && !visit(user, &line, problem)) {
            return line.number;
        }
        text += text < end ? 1 + (text[0] == '\r' && text[1] == '\n') : 0;
    }
    return 0;
}

gpuvet_status gv_visit_lines(const char *option, const char *path, gv_line_visitor *visit,
                             void *user, gpuvet_error *error)
{
    if (gv_path_kind(path) == GV_PATH_STREAM) {
        return gv_fail_safely(error, GPUVET_ERROR_USAGE,
                              "%s: '%s' is a pipe or a device; give a file, since it is read more "
                              "than once",
                              option, path);
    }
    char *bytes = NULL;
    size_t count = 0;
    int failure = gv_file_read(path, MAX_FILE_BYTES, &bytes, &count);
    const char *text = bytes;
    struct gv_text decoded = {0};
    if (!failure && !gv_decode_text(&text, &count, &decoded)) {
        failure = ENOMEM;
    }
    gpuvet_error problem;
    size_t refused = failure ? 0 : visit_text(text, count, visit, user, &problem);
    gv_text_finish(&decoded);
    free(bytes);
    if (failure) {
        return gv_fail_safely(error, GPUVET_ERROR_USAGE, "%s: cannot read '%s': %s", option, path,
                              strerror(failure));
    }
    return refused ? gv_fail_safely(error, GPUVET_ERROR_USAGE, "%s: %s, line %zu: %s", option, path,
                                    refused, problem.message)
                   : GPUVET_OK;
}
