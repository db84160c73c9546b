#include "cli/refusal.h"

#include <stdarg.h>
#include <stdio.h>

gpuvet_status gv_refuse(gpuvet_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return GPUVET_ERROR_USAGE;
}

gpuvet_status gv_refuse_for_memory(gpuvet_error *error)
{
    gv_refuse(error, "out of memory");
    return GPUVET_ERROR_OUT_OF_MEMORY;
}
