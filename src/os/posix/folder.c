#include "os/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

size_t gv_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

int gv_folder_create(const char *path)
{
    return mkdir(path, 0777) == 0 ? 0 : errno;
}

int gv_folder_rename(const char *from, const char *to)
{
    if (rename(from, to) == 0) {
        return 0;
    }
    return errno == ENOTEMPTY || errno == ENOTDIR ? EEXIST : errno;
}

void gv_folder_remove(const char *path)
{
    rmdir(path);
}
