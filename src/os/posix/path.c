#include "os/posix/path.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

void gv_target_folder(const struct gv_target *target, char folder[PATH_MAX + 1])
{
    snprintf(folder, PATH_MAX + 1, "%.*s.", (int)target->folder_length, target->path);
}

/* Such a name stands for an open file, even when that is a regular one: replacing it would cut
 * the shell's redirection off from what is written later. */
static int own_descriptor(const struct gv_target *target)
{
    const char *name = target->path + target->folder_length;
    char *end = NULL;
    long number = strtol(name, &end, 10);
    if (end == name || *end != '\0' || number < 0 || number > INT_MAX) {
        return -1;
    }
    char folder[PATH_MAX + 1];
    char real[PATH_MAX];
    char own[PATH_MAX];
    gv_target_folder(target, folder);
    bool ours = realpath(folder, real) && realpath("/proc/self/fd", own) && strcmp(real, own) == 0;
    return ours ? (int)number : -1;
}

static int follow_link(struct gv_target *target)
{
    char link[PATH_MAX];
    ssize_t length = readlink(target->path, link, sizeof link);
    if (length <= 0) {
        return length < 0 ? errno : ENOENT;
    }
    size_t kept = link[0] == '/' ? 0 : target->folder_length;
    if (kept + (size_t)length >= sizeof target->path) {
        return ENAMETOOLONG;
    }
    memcpy(target->path + kept, link, (size_t)length);
    target->path[kept + (size_t)length] = '\0';
    return 0;
}

static enum gv_path_kind kind_of(mode_t mode)
{
    if (S_ISREG(mode)) {
        return GV_PATH_FILE;
    }
    return S_ISDIR(mode) ? GV_PATH_FOLDER : GV_PATH_STREAM;
}

static int follow_links(struct gv_target *target)
{
    for (int links = 0; links < MAX_LINKS; links++) {
        const char *slash = strrchr(target->path, '/');
        target->folder_length = slash ? (size_t)(slash + 1 - target->path) : 0;
        target->descriptor = own_descriptor(target);
        if (target->descriptor >= 0) {
            target->kind = GV_PATH_STREAM;
            return 0;
        }
        struct stat status;
        if (lstat(target->path, &status) != 0) {
            return errno == ENOENT ? 0 : errno;
        }
        int error = S_ISLNK(status.st_mode) ? follow_link(target) : 0;
        if (error || !S_ISLNK(status.st_mode)) {
            return error;
        }
    }
    return ELOOP;
}

int gv_find_target(const char *path, struct gv_target *target)
{
    *target = (struct gv_target){.kind = GV_PATH_MISSING, .descriptor = -1};
    if (*path == '\0') {
        return ENOENT;
    }
    if (snprintf(target->path, sizeof target->path, "%s", path) >= (int)sizeof target->path) {
        return ENAMETOOLONG;
    }
    /* The kernel goes first, so that its own rules on following links apply. */
    if (stat(path, &target->status) == 0) {
        target->kind = kind_of(target->status.st_mode);
    } else if (errno != ENOENT) {
        return errno;
    }
    return follow_links(target);
}

enum gv_path_kind gv_path_kind(const char *path)
{
    struct gv_target target;
    return gv_find_target(path, &target) == 0 ? target.kind : GV_PATH_MISSING;
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool find_folder(const struct gv_target *target, struct stat *status)
{
    char folder[PATH_MAX + 1];
    gv_target_folder(target, folder);
    return stat(folder, status) == 0;
}

bool gv_is_same_output(const char *path, const char *other)
{
    struct gv_target a;
    struct gv_target b;
    if (gv_find_target(path, &a) != 0 || gv_find_target(other, &b) != 0) {
        return false;
    }
    if (a.descriptor >= 0 && a.descriptor == b.descriptor) {
        return true;
    }
    if (a.kind != GV_PATH_MISSING || b.kind != GV_PATH_MISSING) {
        return S_ISREG(a.status.st_mode) && is_same_file(&a.status, &b.status);
    }
    return strcmp(a.path + a.folder_length, b.path + b.folder_length) == 0 &&
           find_folder(&a, &a.status) && find_folder(&b, &b.status) &&
           is_same_file(&a.status, &b.status);
}

int gv_file_identify(const char *path, struct gv_file_id *id)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno;
    }
    *id = (struct gv_file_id){
        .device = status.st_dev,
        .number = status.st_ino,
        .size = (uint64_t)status.st_size,
        .modified = (uint64_t)status.st_mtim.tv_sec * 1000000000 + (uint64_t)status.st_mtim.tv_nsec,
    };
    return 0;
}
