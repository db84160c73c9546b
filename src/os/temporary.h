/* The temporary files of gv_file_write(). No reader of *.json or *.prom picks up their names. */
#ifndef GV_OS_TEMPORARY_H
#define GV_OS_TEMPORARY_H

#include <stdbool.h>

enum {
    GV_TEMPORARY_NAME_SIZE = 32,
    /* Another run can take one for stale: just before it is locked, or where locks do not reach
     * other machines. The write then starts again. */
    GV_WRITE_ATTEMPTS = 4,
};

/* A fresh name. */
void gv_name_temporary(char name[GV_TEMPORARY_NAME_SIZE]);

bool gv_is_temporary_name(const char *name);

#endif
