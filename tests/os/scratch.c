#include "os/scratch.h"

#include "os/file.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

int enter_scratch(void **state)
{
    const char *parent = getenv("TMPDIR"); /* Android has no /tmp */
    char *folder = malloc(PATH_MAX);
    *state = folder;
    if (!folder) {
        return -1;
    }
    snprintf(folder, PATH_MAX, "%s/gpuvet-test-XXXXXX", parent && *parent ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

int remove_scratch(void **state)
{
    int failed = chdir("/") || nftw(*state, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

void put_file(const char *path, const char *text)
{
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

void assert_file_holds(const char *path, const char *text)
{
    char held[256] = {0};
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    assert_int_equal(fread(held, 1, sizeof held - 1, file), strlen(text));
    fclose(file);
    assert_string_equal(held, text);
}

static bool count_entry(void *count, const char *name)
{
    (void)name;
    ++*(size_t *)count;
    return true;
}

size_t count_entries(const char *folder)
{
    size_t count = 0;
    assert_int_equal(gv_folder_list(folder, count_entry, &count), 0);
    return count;
}
