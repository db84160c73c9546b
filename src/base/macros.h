/* Macros that every layer uses, the command included. */
#ifndef GV_BASE_MACROS_H
#define GV_BASE_MACROS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GV_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define GV_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GV_MAX(a, b) ((a) > (b) ? (a) : (b))
#define GV_OR_DEFAULT(value, fallback) ((value) > 0 ? (value) : (fallback))

/* For qsort(): below, at or above 0. */
#define GV_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#define GV_KIB UINT64_C(1024)
#define GV_MIB (GV_KIB * 1024)
#define GV_GIB (GV_MIB * 1024)

/* For a function whose argument `index` is a printf format, followed by `...` or a va_list. */
#ifdef __clang__
#define GV_PRINTF_DIALECT printf
#else
#define GV_PRINTF_DIALECT gnu_printf
#endif
#define GV_PRINTF(index) __attribute__((format(GV_PRINTF_DIALECT, index, (index) + 1)))
#define GV_VPRINTF(index) __attribute__((format(GV_PRINTF_DIALECT, index, 0)))

#endif
