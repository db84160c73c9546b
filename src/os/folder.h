/* Making folders, by UTF-8 path. Functions that return int give 0 or an errno value. */
#ifndef GV_OS_FOLDER_H
#define GV_OS_FOLDER_H

#include "os/file.h"

struct gv_new_file {
    const char *name;
    const void *bytes;
    size_t count;
};

/* How much of a path comes before its last name, with the separator. */
size_t gv_folder_length(const char *path);

/* Makes the folder and those above it where they are missing, and checks that gv_folder_write() can
 * be expected to work in it. */
int gv_folder_prepare(const char *path);

/* Makes a folder with these files, which appears whole or not at all. EEXIST if the name is taken.
 * It does not wait for the disk, so a crash of the machine may damage it. */
int gv_folder_write(const char *path, const struct gv_new_file *files, size_t count);

/* Each system's part in those. None replaces a file or a folder that holds any. */
int gv_folder_create(const char *path);
int gv_folder_rename(const char *from, const char *to);
void gv_folder_remove(const char *path);
int gv_file_create(const char *path, const void *bytes, size_t count);

#endif
