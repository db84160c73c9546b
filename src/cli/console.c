#include "cli/console.h"

#include "cli/wrap.h"

#include <errno.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_SIZE = 8192
};

void gv_console_init(struct gv_console *console, enum gv_stream stream)
{
    const char *term = getenv("TERM");
    const char *no_color = getenv("NO_COLOR");
    bool interactive = gv_terminal_columns(stream) > 0 && !(term && strcmp(term, "dumb") == 0);
    *console = (struct gv_console){
        .stream = stream,
        .interactive = interactive,
        .color = interactive && !(no_color && *no_color),
    };
}

static int emit(const struct gv_console *console, enum gv_stream stream, const char *bytes,
                size_t count)
{
    return console->writer ? gv_async_writer_write(console->writer, stream, bytes, count)
                           : gv_stream_write(stream, bytes, count);
}

static void hide_live(struct gv_console *console)
{
    if (console->live_shown) {
        console->live_shown = false;
        emit(console, console->stream, GV_ERASE_BELOW, strlen(GV_ERASE_BELOW));
    }
}

/* Returns whether the text has just moved to standard error. */
static bool note_failure(struct gv_console *console, int failure)
{
    if (!console->failure) {
        console->failure = failure;
    }
    if (!failure || console->stream == GV_STDERR ||
        (failure == EPIPE && console->reader_may_leave)) {
        return false;
    }
    console->stream = GV_STDERR;
    console->interactive = console->color = console->live_shown = false;
    gv_console_error(console, "cannot write to standard output: %s", strerror(failure));
    return true;
}

void gv_console_begin_async(struct gv_console *console)
{
    console->writer = gv_async_writer_create();
}

void gv_console_end_async(struct gv_console *console)
{
    struct gv_async_writer *writer = console->writer;
    console->writer = NULL;
    if (writer) {
        note_failure(console, gv_async_writer_destroy(writer, console->stream));
    }
    hide_live(console);
}

void gv_console_show_live(struct gv_console *console, const char *frame)
{
    if (!console->writer || !gv_async_writer_is_behind(console->writer)) {
        console->live_shown = true;
        emit(console, console->stream, frame, strlen(frame));
    }
}

void gv_console_write(struct gv_console *console, const char *bytes, size_t count)
{
    hide_live(console);
    char *wrapped = console->interactive
                        ? gv_wrap_text(bytes, count, gv_terminal_columns(console->stream))
                        : NULL;
    int failure = emit(console, console->stream, wrapped ? wrapped : bytes,
                       wrapped ? strlen(wrapped) : count);
    free(wrapped);
    if (note_failure(console, failure)) {
        emit(console, GV_STDERR, bytes, count);
    }
}

/* The length of the printable UTF-8 character at `text`, or 0 if there is none. */
static size_t printable_length(const unsigned char *text)
{
    if (text[0] < 0x80) {
        return text[0] >= 0x20 && text[0] != 0x7f;
    }
    if (text[0] < 0xc2 || text[0] > 0xf4) {
        return 0;
    }
    size_t length = 2 + (size_t)(text[0] >= 0xe0) + (size_t)(text[0] >= 0xf0);
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3fU);
    }
    /* Below 0xa0 are the C1 controls, and below the others, overlong forms. */
    static const uint32_t min_codes[] = {0xa0, 0x800, 0x10000};
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    bool reorders = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
    return code < min_codes[length - 2] || code > 0x10ffff || surrogate || reorders ? 0 : length;
}

void gv_escape_text(char *escaped, size_t size, const char *text)
{
    size_t used = 0;
    while (*text) {
        size_t length = printable_length((const unsigned char *)text);
        size_t needed = length ? length : 4;
        if (used + needed >= size) {
            break;
        }
        if (length) {
            memcpy(escaped + used, text, length);
        } else {
            snprintf(escaped + used, size - used, "\\x%02x", (unsigned char)*text);
        }
        used += needed;
        text += length ? length : 1;
    }
    escaped[used] = '\0';
}

static void compose(char *line, const char *before, const char *text, const char *after)
{
    char escaped[LINE_SIZE - 32];
    gv_escape_text(escaped, sizeof escaped, text);
    snprintf(line, LINE_SIZE, "%s%s%s\n", before, escaped, after);
}

void gv_console_print(struct gv_console *console, const char *style, const char *format, ...)
{
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bool styled = console->color && *style;
    char line[LINE_SIZE];
    compose(line, styled ? style : "", text, styled ? GV_STYLE_RESET : "");
    gv_console_write(console, line, strlen(line));
}

void gv_console_error(struct gv_console *console, const char *format, ...)
{
    char text[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char line[LINE_SIZE];
    compose(line, "gpuvet: ", text, "");
    hide_live(console);
    emit(console, GV_STDERR, line, strlen(line));
}
