#include "base/error.h"

gpuvet_status gv_fail(gpuvet_error *error, gpuvet_status status, const char *format, ...)
{
    if (error) {
        va_list arguments;
        va_start(arguments, format);
        gv_vformat(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return status;
}
