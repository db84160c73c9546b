/* Preloaded to look for /dev and /proc/driver under MADE_UP_ROOT. Since root may open anything, a
 * device file there holds the errno that access() gives, or 0. */
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool redirect(const char *path, const char *folder, char moved[PATH_MAX])
{
    snprintf(moved, PATH_MAX, "%s%s", getenv("MADE_UP_ROOT"), path);
    return strncmp(path, folder, strlen(folder)) == 0;
}

DIR *opendir(const char *name)
{
    DIR *(*real)(const char *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "opendir");
    char moved[PATH_MAX];
    return real(redirect(name, "/proc/driver/", moved) ? moved : name);
}

int access(const char *name, int type)
{
    char moved[PATH_MAX];
    if (!redirect(name, "/dev/", moved)) {
        return eaccess(name, type);
    }
    FILE *file = fopen(moved, "r");
    if (!file) {
        return -1;
    }
    char text[16] = "";
    int error = fgets(text, sizeof text, file) ? (int)strtol(text, NULL, 10) : 0;
    fclose(file);
    errno = error;
    return error ? -1 : 0;
}
