/* The attributes of sysfs, each a short file. A folder of "" has none. */
#ifndef GV_SENSORS_SYSFS_H
#define GV_SENSORS_SYSFS_H

#include <stdbool.h>
#include <stddef.h>

enum {
    GV_SYSFS_PATH_SIZE = 1024
};

/* The attribute's text, which the caller frees, or NULL. */
char *gv_sysfs_text(const char *folder, const char *name);

/* An integer that ends its line, or NaN. */
double gv_sysfs_parse(const char *text);
double gv_sysfs_labelled(const char *text, const char *label); /* `text` may be NULL */
double gv_sysfs_number(const char *folder, const char *name);

/* Copies the attribute's first line, without blanks at its end; "" if there is none. */
void gv_sysfs_line(const char *folder, const char *name, char *line, size_t size);

/* Whether the attribute's first line is `word`. */
bool gv_sysfs_reads_as(const char *folder, const char *name, const char *word);

#endif
