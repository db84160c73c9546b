#include "base/text_buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xfffd
};

void gv_text_finish(struct gv_text *text)
{
    free(text->bytes);
    *text = (struct gv_text){0};
}

const char *gv_text_string(const struct gv_text *text)
{
    return text->bytes ? text->bytes : "";
}

/* Room for `count` more bytes and a NUL. */
static bool reserve(struct gv_text *text, size_t count)
{
    if (!text->failed && text->capacity - text->count <= count) {
        bool fits = count < SIZE_MAX / 4 && text->count < SIZE_MAX / 4;
        size_t capacity = (text->count + count) * 2 + 64;
        char *bytes = fits ? realloc(text->bytes, capacity) : NULL;
        if (bytes) {
            text->bytes = bytes;
            text->capacity = capacity;
        }
        text->failed = !bytes;
    }
    return !text->failed && text->bytes;
}

void gv_text_add_bytes(struct gv_text *text, const char *bytes, size_t count)
{
    if (reserve(text, count)) {
        memcpy(text->bytes + text->count, bytes, count);
        text->count += count;
        text->bytes[text->count] = '\0';
    }
}

void gv_text_add(struct gv_text *text, const char *string)
{
    gv_text_add_bytes(text, string, strlen(string));
}

GV_VPRINTF(2) static void add_formatted(struct gv_text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int count = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (count < 0) {
        text->failed = true;
    } else if (reserve(text, (size_t)count)) {
        vsnprintf(text->bytes + text->count, (size_t)count + 1, format, arguments);
        text->count += (size_t)count;
    }
}

void gv_text_printf(struct gv_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void gv_text_add_code_point(struct gv_text *text, uint32_t code_point)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    size_t tail = 0U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    unsigned char bytes[4];
    for (size_t i = tail; i > 0; i--) {
        bytes[i] = (unsigned char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (unsigned char)(leads[tail] | code_point);
    gv_text_add_bytes(text, (const char *)bytes, tail + 1);
}

/* Consumes one character, or one byte that begins none. */
static uint32_t next_code_point(const unsigned char **cursor)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (*cursor)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf8) {
        return REPLACEMENT_CHARACTER;
    }
    size_t tail = 1U + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    uint32_t code_point = bytes[0] & (0x3fU >> tail);
    for (size_t i = 1; i <= tail; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return REPLACEMENT_CHARACTER;
        }
        code_point = code_point << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = code_point >= 0xd800 && code_point <= 0xdfff;
    if (code_point < smallest[tail] || code_point > 0x10ffff || surrogate) {
        return REPLACEMENT_CHARACTER;
    }
    *cursor += tail;
    return code_point;
}

/* C0 and C1 controls, line separators, direction overrides, and what XML forbids. */
static bool is_unprintable(uint32_t c)
{
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

static const char *substitute(enum gv_escape escape, uint32_t code_point)
{
    static const struct {
        enum gv_escape escape;
        char character;
        const char *spelling;
    } substitutes[] = {
        {GV_ESCAPE_MARKUP, '&', "&amp;"},  {GV_ESCAPE_MARKUP, '<', "&lt;"},
        {GV_ESCAPE_MARKUP, '>', "&gt;"},   {GV_ESCAPE_MARKUP, '"', "&quot;"},
        {GV_ESCAPE_MARKUP, '\'', "&#39;"}, {GV_ESCAPE_LABEL, '"', "\\\""},
        {GV_ESCAPE_LABEL, '\\', "\\\\"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(substitutes); i++) {
        if (substitutes[i].escape == escape && (uint32_t)substitutes[i].character == code_point) {
            return substitutes[i].spelling;
        }
    }
    return NULL;
}

void gv_text_escape(struct gv_text *text, enum gv_escape escape, const char *string)
{
    const unsigned char *cursor = (const unsigned char *)string;
    while (*cursor) {
        uint32_t code_point = next_code_point(&cursor);
        const char *spelling = substitute(escape, code_point);
        if (spelling) {
            gv_text_add(text, spelling);
        } else if (escape != GV_ESCAPE_UTF8 && is_unprintable(code_point)) {
            gv_text_add(text, escape == GV_ESCAPE_LABEL ? "\\\\" : "\\");
            gv_text_printf(text, code_point < 0x80 ? "x%02" PRIx32 : "u%04" PRIx32, code_point);
        } else {
            gv_text_add_code_point(text, code_point);
        }
    }
}

void gv_text_vescapef(struct gv_text *text, enum gv_escape escape, const char *format,
                      va_list arguments)
{
    struct gv_text raw = {0};
    add_formatted(&raw, format, arguments);
    text->failed |= raw.failed;
    gv_text_escape(text, escape, gv_text_string(&raw));
    gv_text_finish(&raw);
}

void gv_text_escapef(struct gv_text *text, enum gv_escape escape, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(text, escape, format, arguments);
    va_end(arguments);
}

gpuvet_status gv_fail_safely(gpuvet_error *error, gpuvet_status status, const char *format, ...)
{
    struct gv_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(&message, GV_ESCAPE_TERMINAL, format, arguments);
    va_end(arguments);
    gv_fail(error, status, "%s", message.failed ? "out of memory" : gv_text_string(&message));
    gv_text_finish(&message);
    return status;
}
