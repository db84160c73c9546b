#include "os/temporary.h"

#include "os/host.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define PREFIX ".gpuvet-"
#define SUFFIX ".tmp"

void gv_name_temporary(char name[GV_TEMPORARY_NAME_SIZE])
{
    snprintf(name, GV_TEMPORARY_NAME_SIZE, PREFIX "%016" PRIx64 SUFFIX, gv_fresh_seed());
}

bool gv_is_temporary_name(const char *name)
{
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0) {
        return false;
    }
    const char *digits = name + strlen(PREFIX);
    return strspn(digits, "0123456789abcdef") == 16 && strcmp(digits + 16, SUFFIX) == 0;
}
