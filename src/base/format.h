/* Formatting into buffers of a fixed size. */
#ifndef GV_BASE_FORMAT_H
#define GV_BASE_FORMAT_H

#include "base/macros.h"

#include <stdarg.h>

/* As snprintf, but text that does not fit is cut between UTF-8 characters. */
GV_PRINTF(3) void gv_format(char *text, size_t size, const char *format, ...);
GV_PRINTF(3) void gv_append(char *text, size_t size, const char *format, ...);
GV_VPRINTF(3) void gv_vformat(char *text, size_t size, const char *format, va_list arguments);

/* The same, into an array. */
#define GV_FORMAT(array, ...) gv_format((array), sizeof(array), __VA_ARGS__)
#define GV_APPEND(array, ...) gv_append((array), sizeof(array), __VA_ARGS__)

/* A heap copy of `text` ("" for NULL), or NULL when out of memory. */
char *gv_copy_text(const char *text);

#endif
