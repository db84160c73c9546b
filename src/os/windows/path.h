/* Where a path leads, once its symbolic links are followed. */
#ifndef GV_OS_WINDOWS_PATH_H
#define GV_OS_WINDOWS_PATH_H

#include "os/file.h"
#include "os/windows/system.h"

#define GV_SHARE_ALL (FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE)

struct gv_target {
    enum gv_path_kind kind;
    wchar_t *path; /* with GV_PATH_ROOM to spare */
    bool read_only;
    bool dangling_link;
};

/* Gives 0 or an errno value. The caller frees the target's path, whatever this returns. */
int gv_find_target(const char *path, struct gv_target *target);

/* Where the last part of its path begins. */
wchar_t *gv_target_name(const struct gv_target *target);

/* MoveFileExW(), with 0 or an errno value. Virus scanners and indexers hold a new file open for a
 * moment, so it tries for a while. */
int gv_rename_patiently(const wchar_t *from, const wchar_t *to, DWORD flags);

#endif
