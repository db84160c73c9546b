#include "sensors/sysfs.h"

#include "base/format.h"
#include "os/file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ATTRIBUTE_LIMIT = 4 << 20 /* a list of bad pages is the longest */
};

char *gv_sysfs_text(const char *folder, const char *name)
{
    char path[2 * GV_SYSFS_PATH_SIZE];
    GV_FORMAT(path, "%s/%s", folder, name);
    char *text = NULL;
    size_t count = 0;
    return folder[0] && gv_file_read(path, ATTRIBUTE_LIMIT, &text, &count) == 0 ? text : NULL;
}

double gv_sysfs_parse(const char *text)
{
    char *end = NULL;
    errno = 0;
    long long value = strtoll(text, &end, 10);
    return end != text && errno == 0 && (*end == '\n' || !*end) ? (double)value : (double)NAN;
}

double gv_sysfs_labelled(const char *text, const char *label)
{
    const char *line = text ? strstr(text, label) : NULL;
    return line ? gv_sysfs_parse(line + strlen(label)) : (double)NAN;
}

double gv_sysfs_number(const char *folder, const char *name)
{
    char *text = gv_sysfs_text(folder, name);
    double value = text ? gv_sysfs_parse(text) : (double)NAN;
    free(text);
    return value;
}

void gv_sysfs_line(const char *folder, const char *name, char *line, size_t size)
{
    char *text = gv_sysfs_text(folder, name);
    size_t length = text ? strcspn(text, "\n") : 0;
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    gv_format(line, size, "%.*s", (int)length, text ? text : "");
    free(text);
}

bool gv_sysfs_reads_as(const char *folder, const char *name, const char *word)
{
    char line[64];
    gv_sysfs_line(folder, name, line, sizeof line);
    return strcmp(line, word) == 0;
}
