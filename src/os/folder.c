#include "os/folder.h"

#include "os/temporary.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    PATH_SIZE = 4096
};

static int join(char path[PATH_SIZE], const char *folder, size_t length, const char *name)
{
    const char *slash = gv_folder_length(folder) >= length ? "" : "/";
    int size = snprintf(path, PATH_SIZE, "%.*s%s%s", (int)length, folder, slash, name);
    return size < PATH_SIZE ? 0 : ENAMETOOLONG;
}

static int create_temporary(char path[PATH_SIZE], const char *folder, size_t length)
{
    char name[GV_TEMPORARY_NAME_SIZE];
    gv_name_temporary(name);
    int error = join(path, folder, length, name);
    return error ? error : gv_folder_create(path);
}

int gv_folder_prepare(const char *path)
{
    char part[PATH_SIZE] = "";
    size_t length = strlen(path);
    if (length == 0 || length >= PATH_SIZE) {
        return length ? ENAMETOOLONG : ENOENT;
    }
    int error = 0;
    for (size_t i = 0; i < length; i++) {
        part[i] = path[i];
        bool ends_name = i + 1 == length || gv_folder_length(part) == i + 1;
        int outcome =
            ends_name && gv_path_kind(part) == GV_PATH_MISSING ? gv_folder_create(part) : 0;
        error = error && error != EEXIST ? error : outcome;
    }
    enum gv_path_kind kind = gv_path_kind(path);
    if (kind != GV_PATH_FOLDER) {
        return kind == GV_PATH_MISSING && error ? error : ENOTDIR;
    }
    error = create_temporary(part, path, length);
    if (!error) {
        gv_folder_remove(part);
    }
    return error;
}

int gv_folder_write(const char *path, const struct gv_new_file *files, size_t count)
{
    char folder[PATH_SIZE];
    char file[PATH_SIZE];
    int error = create_temporary(folder, path, gv_folder_length(path));
    if (error) {
        return error;
    }
    for (size_t i = 0; i < count && !error; i++) {
        error = join(file, folder, strlen(folder), files[i].name);
        error = error ? error : gv_file_create(file, files[i].bytes, files[i].count);
    }
    error = error ? error : gv_folder_rename(folder, path);
    for (size_t i = 0; i < count && error; i++) {
        if (join(file, folder, strlen(folder), files[i].name) == 0) {
            gv_file_remove(file);
        }
    }
    if (error) {
        gv_folder_remove(folder);
    }
    return error;
}
