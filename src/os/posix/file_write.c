#include "os/file.h"
#include "os/host.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LINKS = 40
};

/* Where a path leads, once its symbolic links are followed. */
struct target {
    enum gv_path_kind kind;
    char path[PATH_MAX];
    size_t folder_length; /* with the last slash */
    int descriptor;       /* of this process, for the likes of /dev/stdout; else -1 */
    struct stat status;
};

/* Such a name stands for an open file, even when that is a regular one: replacing it would cut
 * the shell's redirection off from what is written later. */
static int own_descriptor(const struct target *target)
{
    const char *name = target->path + target->folder_length;
    char *end = NULL;
    long number = strtol(name, &end, 10);
    if (end == name || *end != '\0' || number < 0 || number > INT_MAX) {
        return -1;
    }
    char folder[PATH_MAX];
    char real[PATH_MAX];
    char own[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)target->folder_length, target->path);
    bool ours = realpath(folder, real) && realpath("/proc/self/fd", own) && strcmp(real, own) == 0;
    return ours ? (int)number : -1;
}

static int follow_link(struct target *target)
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

static int follow_links(struct target *target)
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

static int find_target(const char *path, struct target *target)
{
    *target = (struct target){.kind = GV_PATH_MISSING, .descriptor = -1};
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
    struct target target;
    return find_target(path, &target) == 0 ? target.kind : GV_PATH_MISSING;
}

static int write_all(int file, const char *bytes, size_t count)
{
    while (count > 0) {
        ssize_t written = write(file, bytes, count);
        if (written >= 0) {
            bytes += written;
            count -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* A closed pipe or a file size limit is an error to return, not a reason to end the process. */
static int write_without_signals(int file, const char *bytes, size_t count)
{
    sigset_t raised;
    sigset_t before;
    sigemptyset(&raised);
    sigaddset(&raised, SIGPIPE);
    sigaddset(&raised, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &raised, &before);
    int error = write_all(file, bytes, count);
    if (error == EPIPE || error == EFBIG) {
        sigtimedwait(&raised, NULL, &(struct timespec){0});
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static int write_and_close(int file, const char *bytes, size_t count)
{
    int error = write_without_signals(file, bytes, count);
    /* Pipes, terminals and some file systems cannot sync. */
    if (!error && fsync(file) != 0 && errno != EINVAL && errno != ENOTSUP && errno != EROFS) {
        error = errno;
    }
    if (close(file) != 0 && !error && errno != EINTR) {
        error = errno;
    }
    return error;
}

static int write_in_place(const char *path, const char *bytes, size_t count)
{
    int file = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC | O_NOCTTY);
    return file < 0 ? errno : write_and_close(file, bytes, count);
}

static bool may_write(const char *path)
{
#ifdef __ANDROID__
    return access(path, W_OK) == 0; /* bionic refuses AT_EACCESS */
#else
    return faccessat(AT_FDCWD, path, W_OK, AT_EACCESS) == 0;
#endif
}

/* Beside the target, under a name that no reader of *.json or *.prom picks up. */
static int create_temporary(const struct target *target, char path[PATH_MAX], int *file)
{
    if (target->kind == GV_PATH_FOLDER) {
        return EISDIR;
    }
    if (target->kind == GV_PATH_FILE && !may_write(target->path)) {
        return errno;
    }
    if (snprintf(path, PATH_MAX, "%.*s.gpuvet-%016" PRIx64 ".tmp", (int)target->folder_length,
                 target->path, gv_fresh_seed()) >= PATH_MAX) {
        return ENAMETOOLONG;
    }
    mode_t mode = target->kind == GV_PATH_FILE ? target->status.st_mode & 0777 : 0666;
    *file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    return *file < 0 ? errno : 0;
}

/* As far as the caller and the file system allow. */
static void keep_owner_and_mode(int file, const struct stat *old)
{
    bool owned =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    (void)owned;
    fchmod(file, old->st_mode & 0777);
}

/* Makes the rename outlast a crash of the machine. */
static void sync_folder(const struct target *target)
{
    char path[PATH_MAX + 1];
    snprintf(path, sizeof path, "%.*s.", (int)target->folder_length, target->path);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int replace(const struct target *target, const char *bytes, size_t count)
{
    char temporary[PATH_MAX];
    int file = -1;
    int error = create_temporary(target, temporary, &file);
    if (file < 0) {
        return error;
    }
    if (target->kind == GV_PATH_FILE) {
        keep_owner_and_mode(file, &target->status);
    }
    error = write_and_close(file, bytes, count);
    if (!error && rename(temporary, target->path) == 0) {
        sync_folder(target);
        return 0;
    }
    error = error ? error : errno;
    unlink(temporary);
    /* A single file that is mounted into a container cannot be renamed over. */
    return error == EBUSY ? write_in_place(target->path, bytes, count) : error;
}

int gv_file_write(const char *path, const void *bytes, size_t count)
{
    struct target target;
    int error = find_target(path, &target);
    if (error) {
        return error;
    }
    if (target.descriptor >= 0) {
        return write_without_signals(target.descriptor, bytes, count);
    }
    return target.kind == GV_PATH_STREAM ? write_in_place(path, bytes, count)
                                         : replace(&target, bytes, count);
}

int gv_file_check_writable(const char *path)
{
    struct target target;
    int error = find_target(path, &target);
    if (error) {
        return error;
    }
    if (target.descriptor >= 0) {
        int flags = fcntl(target.descriptor, F_GETFL);
        return flags < 0 || (flags & O_ACCMODE) == O_RDONLY ? EBADF : 0;
    }
    if (target.kind == GV_PATH_STREAM) {
        if (S_ISSOCK(target.status.st_mode)) {
            return ENXIO;
        }
        return may_write(path) ? 0 : errno;
    }
    char temporary[PATH_MAX];
    int file = -1;
    error = create_temporary(&target, temporary, &file);
    if (file >= 0) {
        close(file);
        unlink(temporary);
    }
    return error;
}
