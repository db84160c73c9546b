#include "os/folder.h"

#include "os/windows/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

size_t gv_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length > 0 && !strchr("/\\", path[length - 1])) {
        length--;
    }
    return length;
}

int gv_folder_create(const char *path)
{
    wchar_t *wide = NULL;
    int error = gv_system_path(path, &wide);
    if (!error && !CreateDirectoryW(wide, NULL)) {
        error = GetLastError() == ERROR_ALREADY_EXISTS ? EEXIST : gv_last_errno();
    }
    free(wide);
    return error;
}

int gv_folder_rename(const char *from, const char *to)
{
    wchar_t *wide[2] = {NULL, NULL};
    int error = gv_system_path(from, &wide[0]);
    error = error ? error : gv_system_path(to, &wide[1]);
    error = error ? error : gv_rename_patiently(wide[0], wide[1], 0);
    free(wide[0]);
    free(wide[1]);
    return error && gv_path_kind(to) != GV_PATH_MISSING ? EEXIST : error;
}

void gv_folder_remove(const char *path)
{
    wchar_t *wide = NULL;
    if (gv_system_path(path, &wide) == 0) {
        RemoveDirectoryW(wide);
    }
    free(wide);
}
