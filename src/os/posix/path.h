/* Where a path leads, once its symbolic links are followed. */
#ifndef GV_OS_POSIX_PATH_H
#define GV_OS_POSIX_PATH_H

#include "os/file.h"

#include <limits.h>
#include <sys/stat.h>

struct gv_target {
    enum gv_path_kind kind;
    char path[PATH_MAX];
    size_t folder_length; /* with the last slash */
    int descriptor;       /* of this process, for the likes of /dev/stdout; else -1 */
    struct stat status;   /* zero if it is missing */
};

/* Gives 0 or an errno value. A missing target is no error. */
int gv_find_target(const char *path, struct gv_target *target);

/* The path of the folder that holds it. */
void gv_target_folder(const struct gv_target *target, char folder[PATH_MAX + 1]);

#endif
