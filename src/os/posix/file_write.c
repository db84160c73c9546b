#include "os/folder.h"
#include "os/posix/path.h"
#include "os/temporary.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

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

static int path_beside(const struct gv_target *target, const char *name, char path[PATH_MAX])
{
    int length = snprintf(path, PATH_MAX, "%.*s%s", (int)target->folder_length, target->path, name);
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

static int create_temporary(const struct gv_target *target, char path[PATH_MAX], int *file)
{
    if (target->kind == GV_PATH_FOLDER) {
        return EISDIR;
    }
    if (target->kind == GV_PATH_FILE && !may_write(target->path)) {
        return errno;
    }
    char name[GV_TEMPORARY_NAME_SIZE];
    gv_name_temporary(name);
    if (path_beside(target, name, path) != 0) {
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
static void sync_folder(const struct gv_target *target)
{
    char path[PATH_MAX + 1];
    gv_target_folder(target, path);
    int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

static int replace(const struct gv_target *target, const char *bytes, size_t count)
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
    /* The lock shows that the file is in use. A second descriptor holds it until the rename. */
    flock(file, LOCK_EX | LOCK_NB);
    int lock = fcntl(file, F_DUPFD_CLOEXEC, 0);
    error = write_and_close(file, bytes, count);
    if (!error && rename(temporary, target->path) != 0) {
        error = errno;
    }
    if (lock >= 0) {
        close(lock);
    }
    if (!error) {
        sync_folder(target);
        return 0;
    }
    unlink(temporary);
    /* A single file that is mounted into a container cannot be renamed over. */
    return error == EBUSY ? write_in_place(target->path, bytes, count) : error;
}

int gv_file_write(const char *path, const void *bytes, size_t count)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    if (error) {
        return error;
    }
    if (target.descriptor >= 0) {
        return write_without_signals(target.descriptor, bytes, count);
    }
    if (target.kind == GV_PATH_STREAM) {
        return write_in_place(path, bytes, count);
    }
    int attempts = 0;
    do {
        error = replace(&target, bytes, count);
    } while ((error == ENOENT || error == ESTALE) && ++attempts < GV_WRITE_ATTEMPTS);
    return error;
}

int gv_file_create(const char *path, const void *bytes, size_t count)
{
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0) {
        return errno;
    }
    int error = write_without_signals(file, bytes, count);
    return close(file) != 0 && !error && errno != EINTR ? errno : error;
}

int gv_file_truncate(const char *path)
{
    return truncate(path, 0) == 0 ? 0 : errno;
}

int gv_file_set_modified(const char *path, const struct gv_file_id *id)
{
    const struct timespec times[] = {
        {.tv_nsec = UTIME_OMIT},
        {(time_t)(id->modified / 1000000000), (long)(id->modified % 1000000000)},
    };
    return utimensat(AT_FDCWD, path, times, 0) == 0 ? 0 : errno;
}

int gv_file_remove(const char *path)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
    return error || target.kind != GV_PATH_FILE || unlink(target.path) == 0 ? error : errno;
}

static bool remove_if_stale(void *target, const char *name)
{
    char path[PATH_MAX];
    if (!gv_is_temporary_name(name) || path_beside(target, name, path) != 0) {
        return true;
    }
    int file = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file >= 0) {
        if (flock(file, LOCK_SH | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            unlink(path);
        }
        close(file);
    }
    return true;
}

void gv_remove_stale_temporaries(const char *path)
{
    struct gv_target target;
    if (gv_find_target(path, &target) == 0 && target.kind != GV_PATH_STREAM) {
        char folder[PATH_MAX + 1];
        gv_target_folder(&target, folder);
        gv_folder_list(folder, remove_if_stale, &target);
    }
}

int gv_file_check_writable(const char *path)
{
    struct gv_target target;
    int error = gv_find_target(path, &target);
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
