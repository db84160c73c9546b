#include "base/format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void drop_cut_character(char *text, size_t length)
{
    size_t lead = length;
    while (lead > 0 && ((unsigned char)text[lead - 1] & 0xc0) == 0x80) {
        lead--;
    }
    if (lead == 0) {
        return;
    }
    unsigned char first = (unsigned char)text[--lead];
    size_t needed = 1U + (first >= 0xc0) + (first >= 0xe0) + (first >= 0xf0);
    if (length - lead < needed) {
        text[lead] = '\0';
    }
}

void gv_vformat(char *text, size_t size, const char *format, va_list arguments)
{
    int wanted = vsnprintf(text, size, format, arguments);
    if (wanted > 0 && (size_t)wanted >= size) {
        drop_cut_character(text, size - 1);
    }
}

void gv_format(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(text, size, format, arguments);
    va_end(arguments);
}

void gv_append(char *text, size_t size, const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(text + used, size - used, format, arguments);
    va_end(arguments);
}

char *gv_copy_text(const char *text)
{
    const char *source = text ? text : "";
    size_t size = strlen(source) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, source, size) : NULL;
}
