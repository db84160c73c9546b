#include "os/windows/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static HANDLE open_to_query(const wchar_t *path)
{
    return CreateFileW(path, 0, GV_SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS,
                       NULL);
}

static int follow_link(struct gv_target *target)
{
    HANDLE file = open_to_query(target->path);
    if (!gv_is_handle(file)) {
        int error = gv_last_errno();
        target->dangling_link = error == ENOENT;
        return target->dangling_link ? 0 : error;
    }
    DWORD size = GetFinalPathNameByHandleW(file, NULL, 0, 0);
    wchar_t *final = calloc((size_t)size + 1 + GV_PATH_ROOM, sizeof *final);
    DWORD length = final ? GetFinalPathNameByHandleW(file, final, size + 1, 0) : 0;
    CloseHandle(file);
    if (length == 0 || length > size) {
        free(final);
        return EIO;
    }
    free(target->path);
    target->path = final;
    return 0;
}

int gv_find_target(const char *path, struct gv_target *target)
{
    *target = (struct gv_target){.kind = GV_PATH_MISSING};
    int error = gv_system_path(path, &target->path);
    if (error) {
        return error;
    }
    /* Even asking for a pipe's attributes would connect to it. */
    if (wcsncmp(target->path, L"\\\\.\\", 4) == 0) {
        target->kind = GV_PATH_STREAM;
        return 0;
    }
    DWORD attributes = GetFileAttributesW(target->path);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_REPARSE_POINT)) {
        error = follow_link(target);
        if (error || target->dangling_link) {
            return error;
        }
        attributes = GetFileAttributesW(target->path);
    }
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? 0 : gv_last_errno();
    }
    target->kind = attributes & FILE_ATTRIBUTE_DIRECTORY ? GV_PATH_FOLDER : GV_PATH_FILE;
    target->read_only = attributes & FILE_ATTRIBUTE_READONLY;
    return 0;
}

enum gv_path_kind gv_path_kind(const char *path)
{
    struct gv_target target;
    gv_find_target(path, &target);
    free(target.path);
    return target.kind;
}

wchar_t *gv_target_name(const struct gv_target *target)
{
    wchar_t *slash = wcsrchr(target->path, L'\\');
    return slash ? slash + 1 : target->path;
}

static uint64_t join(DWORD high, DWORD low)
{
    return (uint64_t)high << 32 | low;
}

static int identify(const wchar_t *path, struct gv_file_id *id)
{
    HANDLE file = open_to_query(path);
    if (!gv_is_handle(file)) {
        return gv_last_errno();
    }
    BY_HANDLE_FILE_INFORMATION facts = {0};
    int error = GetFileInformationByHandle(file, &facts) ? 0 : gv_last_errno();
    CloseHandle(file);
    *id = (struct gv_file_id){
        .device = facts.dwVolumeSerialNumber,
        .number = join(facts.nFileIndexHigh, facts.nFileIndexLow),
        .size = join(facts.nFileSizeHigh, facts.nFileSizeLow),
        .modified = join(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime),
    };
    return error;
}

int gv_file_identify(const char *path, struct gv_file_id *id)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    if (!error) {
        error = target.kind == GV_PATH_STREAM ? EINVAL : identify(target.path, id);
    }
    free(target.path);
    return error;
}

/* Cuts the paths of missing targets down to their folders. */
static bool is_same_target(struct gv_target *a, struct gv_target *b)
{
    if (a->kind != b->kind || a->kind == GV_PATH_STREAM) {
        return false;
    }
    if (a->kind == GV_PATH_MISSING) {
        if (CompareStringOrdinal(gv_target_name(a), -1, gv_target_name(b), -1, TRUE) !=
            CSTR_EQUAL) {
            return false;
        }
        *gv_target_name(a) = L'\0';
        *gv_target_name(b) = L'\0';
    }
    struct gv_file_id ids[2];
    return identify(a->path, &ids[0]) == 0 && identify(b->path, &ids[1]) == 0 &&
           memcmp(&ids[0], &ids[1], sizeof *ids) == 0;
}

bool gv_is_same_output(const char *path, const char *other)
{
    struct gv_target a = {0};
    struct gv_target b = {0};
    bool is_same =
        gv_find_target(path, &a) == 0 && gv_find_target(other, &b) == 0 && is_same_target(&a, &b);
    free(a.path);
    free(b.path);
    return is_same;
}
