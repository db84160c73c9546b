/* Files, by UTF-8 path. Functions that return int give 0 or an errno value. */
#ifndef GV_OS_FILE_H
#define GV_OS_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum gv_path_kind {
    GV_PATH_MISSING,
    GV_PATH_FILE,
    GV_PATH_FOLDER,
    GV_PATH_STREAM, /* a pipe or a device, which cannot be rewritten */
};

/* Follows symbolic links. */
enum gv_path_kind gv_path_kind(const char *path);

/* Whether writing to one path would replace, or mix with, what is written to the other. Neither
 * need exist. Devices and named pipes may be shared. */
bool gv_is_same_output(const char *path, const char *other);

/* Equal bytes for all names of one file or folder, until it changes. It holds more than the file's
 * number, because file systems reuse those, and some have none. */
struct gv_file_id {
    uint64_t device;
    uint64_t number;
    uint64_t size;
    uint64_t modified;
};

int gv_file_identify(const char *path, struct gv_file_id *id);

/* Gives a file the time of change that `id` holds. */
int gv_file_set_modified(const char *path, const struct gv_file_id *id);

/* Whether gv_file_write() can be expected to work. Leaves nothing behind, changes no file and
 * opens no pipe. */
int gv_file_check_writable(const char *path);

/* Replaces a regular file atomically (temporary file, sync, rename), so that a failure leaves
 * the old one whole. A symbolic link stays, and its target is replaced; a stream is written to. */
int gv_file_write(const char *path, const void *bytes, size_t count);

/* Empties a regular file in place, which needs no free space. Its hard links are emptied too. */
int gv_file_truncate(const char *path);

/* Removes a regular file. A symbolic link stays, and its target goes. */
int gv_file_remove(const char *path);

/* Removes the temporary files that killed processes have left in the folder of `path`. */
void gv_remove_stale_temporaries(const char *path);

/* Reads a whole file into a heap buffer that ends with an extra NUL. EFBIG past `limit`. */
int gv_file_read(const char *path, size_t limit, char **bytes, size_t *count);

/* Calls `visit` with the name of each entry but "." and "..", in no order, until it is false. */
int gv_folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user);

#endif
