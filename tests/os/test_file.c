#include "os/file.h"
#include "os/scratch.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NOBODY = 65534
};

static int write_text(const char *path, const char *text)
{
    return gv_file_write(path, text, strlen(text));
}

static struct stat status_of(const char *path)
{
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void a_reader_of_the_old_file_never_sees_the_new_one(void **state)
{
    (void)state;
    assert_int_equal(write_text("report", "the old text"), 0);
    assert_int_equal(link("report", "held"), 0);
    assert_int_equal(write_text("report", "new"), 0);
    assert_file_holds("held", "the old text");
    assert_file_holds("report", "new");
    assert_int_equal(count_entries("."), 2);
}

static void permissions_follow_the_umask_and_then_stay(void **state)
{
    (void)state;
    mode_t before = umask(022);
    assert_int_equal(write_text("report", "first"), 0);
    assert_int_equal(status_of("report").st_mode & 0777, 0644);
    assert_int_equal(chmod("report", 0660), 0);
    assert_int_equal(write_text("report", "second"), 0);
    assert_int_equal(status_of("report").st_mode & 0777, 0660);
    umask(before);
}

static void links_stay_and_their_target_is_written(void **state)
{
    (void)state;
    put_file("deep/other", "");
    assert_int_equal(symlink("deep/middle", "report"), 0);
    assert_int_equal(symlink("target", "deep/middle"), 0);
    assert_int_equal(gv_path_kind("report"), GV_PATH_MISSING);
    assert_int_equal(write_text("report", "made"), 0);
    assert_int_equal(gv_path_kind("report"), GV_PATH_FILE);
    assert_int_equal(write_text("report", "replaced"), 0);
    assert_file_holds("deep/target", "replaced");
    assert_true(S_ISLNK(status_of("report").st_mode));
    assert_true(S_ISLNK(status_of("deep/middle").st_mode));
}

static void a_fifo_is_checked_unopened_and_written_through(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_int_equal(gv_path_kind("pipe"), GV_PATH_STREAM);
    assert_int_equal(gv_file_check_writable("pipe"), 0); /* opening it would block */
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_int_equal(write_text("pipe", "through"), 0);
    char text[16] = {0};
    assert_int_equal(read(reader, text, sizeof text - 1), 7);
    assert_string_equal(text, "through");
    assert_true(S_ISFIFO(status_of("pipe").st_mode));
    close(reader);
}

static void devices_are_written_through(void **state)
{
    (void)state;
    assert_int_equal(gv_path_kind("/dev/null"), GV_PATH_STREAM);
    assert_int_equal(gv_path_kind("/dev/full"), GV_PATH_STREAM);
    assert_int_equal(gv_file_check_writable("/dev/null"), 0);
    assert_int_equal(write_text("/dev/null", "gone"), 0);
    assert_int_equal(write_text("/dev/full", "refused"), ENOSPC);
    assert_true(S_ISCHR(status_of("/dev/null").st_mode));
}

static void standard_output_keeps_its_place_in_a_redirected_file(void **state)
{
    (void)state;
    fflush(stdout);
    int saved = dup(STDOUT_FILENO);
    int log = open("log", O_WRONLY | O_CREAT, 0600);
    dup2(log, STDOUT_FILENO);
    ssize_t around = write(log, "before ", 7);
    enum gv_path_kind kind = gv_path_kind("/dev/stdout");
    int error = write_text("/dev/stdout", "report");
    around += write(log, " after", 6);
    dup2(saved, STDOUT_FILENO);
    close(saved);
    close(log);
    assert_int_equal(around, 13);
    assert_int_equal(kind, GV_PATH_STREAM);
    assert_int_equal(error, 0);
    assert_file_holds("log", "before report after");
}

static void a_closed_pipe_is_an_error_and_not_a_signal(void **state)
{
    (void)state;
    signal(SIGPIPE, SIG_DFL);
    int ends[2];
    char path[32];
    assert_int_equal(pipe(ends), 0);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    assert_int_equal(gv_file_check_writable(path), EBADF);
    close(ends[0]);
    snprintf(path, sizeof path, "/dev/fd/%d", ends[1]);
    assert_int_equal(write_text(path, "unread"), EPIPE);
    close(ends[1]);
}

static void a_failed_write_leaves_the_old_file_whole(void **state)
{
    (void)state;
    put_file("report", "whole");
    signal(SIGXFSZ, SIG_DFL);
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8, before.rlim_max});
    int error = write_text("report", "more than the disk has room for");
    setrlimit(RLIMIT_FSIZE, &before);
    assert_int_equal(error, EFBIG);
    assert_file_holds("report", "whole");
    assert_int_equal(count_entries("."), 1);
}

static void checking_changes_nothing(void **state)
{
    (void)state;
    put_file("old", "kept");
    assert_int_equal(gv_file_check_writable("old"), 0);
    assert_int_equal(gv_file_check_writable("new"), 0);
    assert_file_holds("old", "kept");
    assert_int_equal(count_entries("."), 1);
}

static void bad_paths_are_refused_with_their_cause(void **state)
{
    (void)state;
    char too_long[5000] = {0};
    memset(too_long, 'a', sizeof too_long - 1);
    put_file("folder/file", "");
    assert_int_equal(symlink("loop", "loop"), 0);
    const struct {
        const char *path;
        int error;
    } cases[] = {
        {"", ENOENT},       {"missing/report", ENOENT},      {"missing/", ENOENT},
        {"folder", EISDIR}, {"folder/file/report", ENOTDIR}, {"folder/", EISDIR},
        {"loop", ELOOP},    {too_long, ENAMETOOLONG},        {too_long + 4700, ENAMETOOLONG},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        assert_int_equal(gv_file_check_writable(cases[i].path), cases[i].error);
        assert_int_equal(write_text(cases[i].path, "text"), cases[i].error);
    }
    assert_int_equal(count_entries("."), 2);
}

/* bionic can check access only for the real user. */
static int act_as(uid_t user)
{
#ifdef __ANDROID__
    return setresuid(user, user, 0);
#else
    return seteuid(user);
#endif
}

static void a_read_only_file_or_folder_is_refused(void **state)
{
    (void)state;
    put_file("locked", "kept");
    assert_int_equal(chmod("locked", 0444) | mkdir("closed", 0555) | chmod(".", 0777), 0);
    bool root = geteuid() == 0;
    assert_true(!root || act_as(NOBODY) == 0);
    int file_error = write_text("locked", "text");
    int folder_error = gv_file_check_writable("closed/report");
    assert_true(!root || act_as(0) == 0);
    assert_int_equal(file_error, EACCES);
    assert_int_equal(folder_error, EACCES);
    assert_file_holds("locked", "kept");
}

static void reading_stops_at_the_limit(void **state)
{
    (void)state;
    char *bytes = NULL;
    size_t count = 0;
    put_file("five", "12345");
    assert_int_equal(gv_file_read("five", 4, &bytes, &count), EFBIG);
    assert_int_equal(gv_file_read("/dev/zero", 100000, &bytes, &count), EFBIG);
    assert_int_equal(gv_file_read("missing", 4, &bytes, &count), ENOENT);
    assert_int_equal(gv_file_read(".", 100000, &bytes, &count), EISDIR);
    assert_null(bytes);
    assert_int_equal(gv_file_read("five", 5, &bytes, &count), 0);
    assert_int_equal(count, 5);
    assert_string_equal(bytes, "12345");
    free(bytes);
}

static void a_pipe_is_read_to_its_end(void **state)
{
    (void)state;
    static char sent[40000];
    for (size_t i = 0; i < sizeof sent; i++) {
        sent[i] = (char)(i % 101);
    }
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], sent, sizeof sent), sizeof sent);
    close(ends[1]);
    char path[32];
    char *bytes = NULL;
    size_t count = 0;
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    assert_int_equal(gv_file_read(path, SIZE_MAX, &bytes, &count), 0);
    assert_int_equal(count, sizeof sent);
    assert_memory_equal(bytes, sent, sizeof sent);
    free(bytes);
    close(ends[0]);
}

static bool stop_at_once(void *calls, const char *name)
{
    (void)name;
    ++*(int *)calls;
    return false;
}

static void a_listing_stops_when_asked(void **state)
{
    (void)state;
    put_file("a", "");
    put_file(".b", "");
    assert_int_equal(count_entries("."), 2);
    int calls = 0;
    assert_int_equal(gv_folder_list(".", stop_at_once, &calls), 0);
    assert_int_equal(gv_folder_list("a", stop_at_once, &calls), ENOTDIR);
    assert_int_equal(calls, 1);
}

static void truncating_and_removing_follow_links(void **state)
{
    (void)state;
    put_file("target", "old");
    assert_int_equal(symlink("target", "report"), 0);
    assert_int_equal(gv_file_truncate("report"), 0);
    assert_file_holds("target", "");
    assert_int_equal(gv_file_remove("report"), 0);
    assert_true(S_ISLNK(status_of("report").st_mode));
    assert_int_equal(count_entries("."), 1);
}

static void only_stale_temporaries_are_removed(void **state)
{
    (void)state;
    static const char *const kept[] = {".gpuvet-notes.tmp", ".gpuvet-0123456789abcdef.tmp.json",
                                       "gpuvet-0123456789abcdef.tmp",
                                       ".gpuvet-0000000000000000.tmp"};
    for (size_t i = 0; i < 4; i++) {
        put_file(kept[i], "");
    }
    int in_use = open(kept[3], O_WRONLY | O_CLOEXEC);
    assert_int_equal(flock(in_use, LOCK_EX), 0);
    put_file(".gpuvet-0123456789abcdef.tmp", "");
    gv_remove_stale_temporaries("report");
    assert_int_equal(gv_path_kind(".gpuvet-0123456789abcdef.tmp"), GV_PATH_MISSING);
    assert_int_equal(count_entries("."), 4);
    close(in_use);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_reader_of_the_old_file_never_sees_the_new_one),
        SCRATCH_TEST(permissions_follow_the_umask_and_then_stay),
        SCRATCH_TEST(links_stay_and_their_target_is_written),
        SCRATCH_TEST(a_fifo_is_checked_unopened_and_written_through),
        SCRATCH_TEST(devices_are_written_through),
        SCRATCH_TEST(standard_output_keeps_its_place_in_a_redirected_file),
        SCRATCH_TEST(a_closed_pipe_is_an_error_and_not_a_signal),
        SCRATCH_TEST(a_failed_write_leaves_the_old_file_whole),
        SCRATCH_TEST(checking_changes_nothing),
        SCRATCH_TEST(bad_paths_are_refused_with_their_cause),
        SCRATCH_TEST(a_read_only_file_or_folder_is_refused),
        SCRATCH_TEST(truncating_and_removing_follow_links),
        SCRATCH_TEST(only_stale_temporaries_are_removed),
        SCRATCH_TEST(reading_stops_at_the_limit),
        SCRATCH_TEST(a_pipe_is_read_to_its_end),
        SCRATCH_TEST(a_listing_stops_when_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
