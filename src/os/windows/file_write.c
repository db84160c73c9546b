#include "os/clock.h"
#include "os/folder.h"
#include "os/temporary.h"
#include "os/windows/path.h"

#include <errno.h>
#include <stdlib.h>
#include <wchar.h>

#define RENAME_PATIENCE_SECONDS 0.5

static int write_file(const wchar_t *path, DWORD creation, const char *bytes, size_t count)
{
    /* A temporary file that cannot be deleted is in use. */
    DWORD sharing = creation == CREATE_NEW ? FILE_SHARE_READ : GV_SHARE_ALL;
    HANDLE file = CreateFileW(path, GENERIC_WRITE, sharing, NULL, creation, 0, NULL);
    if (!gv_is_handle(file)) {
        return gv_last_errno();
    }
    int error = gv_write_all(file, bytes, count);
    if (!error && creation != OPEN_EXISTING && !FlushFileBuffers(file)) {
        error = gv_last_errno();
    }
    CloseHandle(file);
    return error;
}

/* A heap path beside the target, for a temporary file's name. NULL when out of memory. */
static wchar_t *path_beside(const struct gv_target *target, const char *name)
{
    size_t folder_length = (size_t)(gv_target_name(target) - target->path);
    wchar_t *path = calloc(folder_length + GV_TEMPORARY_NAME_SIZE, sizeof *path);
    if (path) {
        wmemcpy(path, target->path, folder_length);
        MultiByteToWideChar(CP_UTF8, 0, name, -1, path + folder_length, GV_TEMPORARY_NAME_SIZE);
    }
    return path;
}

int gv_rename_patiently(const wchar_t *from, const wchar_t *to, DWORD flags)
{
    double deadline = gv_now() + RENAME_PATIENCE_SECONDS;
    while (!MoveFileExW(from, to, flags)) {
        int error = gv_last_errno();
        if ((error != EACCES && error != EBUSY) || gv_now() > deadline) {
            return error;
        }
        gv_sleep(0.02);
    }
    return 0;
}

/* With no bytes, a rehearsal that leaves the target alone. */
static int replace(const struct gv_target *target, const char *bytes, size_t count)
{
    if (target->kind == GV_PATH_FOLDER || target->read_only) {
        return target->kind == GV_PATH_FOLDER ? EISDIR : EACCES;
    }
    char name[GV_TEMPORARY_NAME_SIZE];
    gv_name_temporary(name);
    wchar_t *temporary = path_beside(target, name);
    if (!temporary) {
        return ENOMEM;
    }
    int error = write_file(temporary, CREATE_NEW, bytes, count);
    if (!error && bytes) {
        error = gv_rename_patiently(temporary, target->path,
                                    MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
    }
    if (error || !bytes) {
        DeleteFileW(temporary);
    }
    free(temporary);
    return error;
}

int gv_file_write(const char *path, const void *bytes, size_t count)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    if (!error && (target.kind == GV_PATH_STREAM || target.dangling_link)) {
        DWORD creation = target.dangling_link ? OPEN_ALWAYS : OPEN_EXISTING;
        error = write_file(target.path, creation, bytes, count);
    } else if (!error) {
        int attempts = 0;
        do {
            error = replace(&target, bytes ? bytes : "", count);
        } while (error == ENOENT && ++attempts < GV_WRITE_ATTEMPTS);
    }
    free(target.path);
    return error;
}

int gv_file_create(const char *path, const void *bytes, size_t count)
{
    wchar_t *wide = NULL;
    int error = gv_system_path(path, &wide);
    if (!error) {
        HANDLE file = CreateFileW(wide, GENERIC_WRITE, FILE_SHARE_READ, NULL, CREATE_NEW, 0, NULL);
        error = gv_is_handle(file) ? gv_write_all(file, bytes, count) : gv_last_errno();
        if (gv_is_handle(file)) {
            CloseHandle(file);
        }
    }
    free(wide);
    return error;
}

int gv_file_truncate(const char *path)
{
    wchar_t *wide = NULL;
    int error = gv_system_path(path, &wide);
    error = error ? error : write_file(wide, TRUNCATE_EXISTING, "", 0);
    free(wide);
    return error;
}

int gv_file_set_modified(const char *path, const struct gv_file_id *id)
{
    wchar_t *wide = NULL;
    int error = gv_system_path(path, &wide);
    if (error) {
        return error;
    }
    HANDLE file =
        CreateFileW(wide, FILE_WRITE_ATTRIBUTES, GV_SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    FILETIME modified = {(DWORD)id->modified, (DWORD)(id->modified >> 32)};
    if (!gv_is_handle(file) || !SetFileTime(file, NULL, NULL, &modified)) {
        error = gv_last_errno();
    }
    if (gv_is_handle(file)) {
        CloseHandle(file);
    }
    free(wide);
    return error;
}

int gv_file_remove(const char *path)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    if (!error && target.kind == GV_PATH_FILE && !DeleteFileW(target.path)) {
        error = gv_last_errno();
    }
    free(target.path);
    return error;
}

static bool remove_if_stale(void *target, const char *name)
{
    wchar_t *path = gv_is_temporary_name(name) ? path_beside(target, name) : NULL;
    if (path) {
        DeleteFileW(path);
    }
    free(path);
    return true;
}

void gv_remove_stale_temporaries(const char *path)
{
    struct gv_target target;
    if (gv_find_target(path, &target) == 0 && target.kind != GV_PATH_STREAM) {
        *gv_target_name(&target) = L'\0';
        char *folder = gv_to_utf8(target.path);
        if (folder) {
            gv_folder_list(folder, remove_if_stale, &target);
        }
        free(folder);
    }
    free(target.path);
}

int gv_file_check_writable(const char *path)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    if (!error && target.kind != GV_PATH_STREAM) {
        error = replace(&target, NULL, 0);
    }
    free(target.path);
    return error;
}
