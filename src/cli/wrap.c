#include "cli/wrap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_INDENT = 16,
    NARROWEST = 40,
};

/* The columns that the text takes: colours and UTF-8 continuation bytes take none. */
static size_t width_of(const char *text, size_t count)
{
    size_t width = 0;
    bool in_color = false;
    for (size_t i = 0; i < count; i++) {
        in_color |= text[i] == '\033';
        width += !in_color && (text[i] & 0xc0) != 0x80;
        in_color &= text[i] != 'm';
    }
    return width;
}

/* Under the text that follows a label, as in "  Advice:      Check the fans". */
static size_t hanging_indent(const char *line)
{
    size_t indent = 2;
    for (const char *gap = strstr(line, "  "); gap; gap = strstr(gap, "  ")) {
        bool leading = width_of(line, (size_t)(gap - line)) == 0;
        gap += strspn(gap, " ");
        size_t column = width_of(line, (size_t)(gap - line));
        if (column > MAX_INDENT) {
            break;
        }
        indent = leading && column < 4 ? column + 2 : column;
    }
    return indent;
}

static char *wrap_line(char *out, const char *line, size_t columns)
{
    bool breakable = columns >= NARROWEST && !strstr(line, "gpuvet --");
    size_t indent = hanging_indent(line);
    size_t column = 0;
    while (*line) {
        size_t gap = strspn(line, " ");
        size_t word = strcspn(line + gap, " ");
        size_t width = width_of(line + gap, word);
        if (breakable && column > indent && width > 0 && column + gap + width > columns) {
            *out++ = '\n';
            line += gap;
            gap = indent;
            column = 0;
        } else {
            line += gap;
        }
        memset(out, ' ', gap);
        memcpy(out + gap, line, word);
        out += gap + word;
        line += word;
        column += gap + width;
    }
    return out;
}

char *gv_wrap_text(const char *text, size_t count, size_t columns)
{
    /* Two breaks in a row have a line's worth of text between them, which outweighs their indents.
     */
    char *wrapped = malloc(3 * count + 1);
    char *lines = malloc(count + 1);
    if (!wrapped || !lines) {
        free(wrapped);
        free(lines);
        return NULL;
    }
    memcpy(lines, text, count);
    lines[count] = '\0';
    char *out = wrapped;
    for (char *line = lines; *line;) {
        size_t length = strcspn(line, "\n");
        bool ended = line[length] == '\n';
        line[length] = '\0';
        out = wrap_line(out, line, columns);
        if (ended) {
            *out++ = '\n';
        }
        line += length + ended;
    }
    *out = '\0';
    free(lines);
    return wrapped;
}
