/* The command's text: lines that stay, and below them a live area that is drawn again and again.
 * Nothing is buffered, because the GPU may take the machine down at any moment. */
#ifndef GV_CLI_CONSOLE_H
#define GV_CLI_CONSOLE_H

#include "base/macros.h"
#include "cli/async_writer.h"
#include "os/terminal.h"

#define GV_STYLE_PLAIN ""
#define GV_STYLE_RED "\033[31m"
#define GV_STYLE_YELLOW "\033[33m"
#define GV_STYLE_RESET "\033[0m"
#define GV_ERASE_BELOW "\r\033[J"

struct gv_console {
    enum gv_stream stream;
    struct gv_async_writer *writer;
    bool interactive; /* a terminal that can move its cursor */
    bool color;
    bool live_shown;
    bool hold_window;      /* it would close with the process, before anyone has read it */
    bool reader_may_leave; /* as `head` does: the text then ends without a word */
    int failure;           /* the errno value of the first write that failed, or 0 */
};

void gv_console_init(struct gv_console *console, enum gv_stream stream);

/* Our own text, or the library's, wrapped to the width of a terminal. The first failure is
 * announced on standard error, and the text continues there. */
void gv_console_write(struct gv_console *console, const char *bytes, size_t count);

/* One line, which may hold outside text. */
GV_PRINTF(3)
void gv_console_print(struct gv_console *console, const char *style, const char *format, ...);

/* The same on standard error, after "gpuvet: ". */
GV_PRINTF(2) void gv_console_error(struct gv_console *console, const char *format, ...);

/* Replaces the live area with a frame that leaves the cursor where it began. */
void gv_console_show_live(struct gv_console *console, const char *frame);

/* Between these two calls a reader that stalls does not hold up the caller. The second waits for
 * the reader, and removes the live area. */
void gv_console_begin_async(struct gv_console *console);
void gv_console_end_async(struct gv_console *console);

/* Copies as many whole characters as fit, spelling out as "\x1b" each byte that is not UTF-8 or
 * that belongs to a control character. */
void gv_escape_text(char *escaped, size_t size, const char *text);

#endif
