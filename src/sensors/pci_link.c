#include "sensors/pci_link.h"

#include "base/format.h"
#include "sensors/sysfs.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_HOPS = 12
};

/* From "16.0 GT/s PCIe". */
static double read_generation(const char *folder, const char *name)
{
    static const long whole_speeds[] = {2, 5, 8, 16, 32, 64, 128};
    char line[32];
    gv_sysfs_line(folder, name, line, sizeof line);
    long speed = strtol(line, NULL, 10);
    for (size_t i = 0; i < GV_COUNT_OF(whole_speeds); i++) {
        if (speed == whole_speeds[i]) {
            return (double)i + 1;
        }
    }
    return (double)NAN;
}

static double read_width(const char *folder, const char *name)
{
    double width = gv_sysfs_number(folder, name);
    return width >= 1 ? width : (double)NAN;
}

/* The receiver of a packet counts a damaged one, and its sender one that was never acknowledged. */
static double read_retries(const char *folder)
{
    char *text = gv_sysfs_text(folder, "aer_dev_correctable");
    double retries = gv_sysfs_labelled(text, "BadTLP ") + gv_sysfs_labelled(text, "Timeout ");
    free(text);
    return retries;
}

struct gv_pci_link gv_read_pci_link(const char *device)
{
    struct gv_pci_link link = {(double)NAN, (double)NAN, (double)NAN, (double)NAN, (double)NAN};
    char folder[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(folder, "%s", device);
    for (unsigned hop = 0; hop < MAX_HOPS; hop++, GV_APPEND(folder, "/..")) {
        struct gv_pci_link own = {read_width(folder, "current_link_width"),
                                  read_generation(folder, "current_link_speed"),
                                  read_width(folder, "max_link_width"),
                                  read_generation(folder, "max_link_speed"), read_retries(folder)};
        if (isnan(own.width) && isnan(own.generation)) {
            break;
        }
        /* Intel's cards give this for the hops inside them, which carry far more. */
        if (own.max_width == 1 && own.max_generation == 1 &&
            gv_sysfs_reads_as(folder, "vendor", "0x8086") && hop < 2) {
            continue;
        }
        link.width = fmin(link.width, own.width);
        link.generation = fmin(link.generation, own.generation);
        link.max_width = fmin(link.max_width, own.max_width);
        link.max_generation = fmin(link.max_generation, own.max_generation);
        link.retries = isnan(own.retries) ? link.retries : fmax(link.retries, 0) + own.retries;
    }
    return link;
}
