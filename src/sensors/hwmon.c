/* Linux's sysfs: a PCI device's hwmon folder, its link, and amdgpu's error counts. */
#include "os/clock.h"
#include "os/file.h"
#include "os/host.h"
#include "sensors/provider.h"
#include "sensors/sysfs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEMPERATURE_CHANNELS = 8,
    LINK_HOPS = 12,
    ERROR_FILES = 32,
};

struct hwmon {
    char device[GV_SYSFS_PATH_SIZE];
    char monitor[GV_SYSFS_PATH_SIZE]; /* "" if the device has none */
    unsigned die_channel;             /* both 0 if there is none */
    unsigned memory_channel;
    char error_files[ERROR_FILES][GV_NAME_SIZE];
    size_t error_file_count;
    double joules; /* the last reading of the energy counter, and its time */
    double joules_at;
};

static double read_either(const char *folder, const char *name, const char *other_name)
{
    double value = gv_sysfs_number(folder, name);
    return isnan(value) ? gv_sysfs_number(folder, other_name) : value;
}

static double read_celsius(const struct hwmon *hwmon, unsigned channel, const char *item)
{
    char name[GV_NAME_SIZE];
    GV_FORMAT(name, "temp%u_%s", channel, item);
    return channel ? gv_sysfs_number(hwmon->monitor, name) / 1000 : (double)NAN;
}

/* The first channel that is not the memory's stands for the die: amdgpu's is the edge, and the
 * junction only on cards without one. A channel may be unreadable while the card sleeps. */
static void choose_channels(struct hwmon *hwmon)
{
    for (unsigned channel = TEMPERATURE_CHANNELS; channel > 0; channel--) {
        char path[2 * GV_SYSFS_PATH_SIZE];
        GV_FORMAT(path, "%s/temp%u_input", hwmon->monitor, channel);
        if (gv_path_kind(path) == GV_PATH_MISSING) {
            continue;
        }
        char label[GV_NAME_SIZE];
        GV_FORMAT(label, "temp%u_label", channel);
        if (gv_sysfs_reads_as(hwmon->monitor, label, "mem") ||
            gv_sysfs_reads_as(hwmon->monitor, label, "vram")) {
            hwmon->memory_channel = channel;
        } else {
            hwmon->die_channel = channel;
        }
    }
}

static double critical_celsius(const struct hwmon *hwmon)
{
    double critical = read_celsius(hwmon, hwmon->die_channel, "crit");
    double emergency = read_celsius(hwmon, hwmon->die_channel, "emergency");
    /* Where amdgpu gives both, a healthy card may hover at the first, which its firmware
     * regulates to, and switches itself off at the second. */
    if (critical > 0 && emergency > critical &&
        gv_sysfs_reads_as(hwmon->monitor, "name", "amdgpu")) {
        return (critical + emergency) / 2;
    }
    return critical;
}

/* The narrowest hop on the way to the host: many cards sit behind a bridge of their own, whose
 * inner link says nothing of the slot. */
static double read_link_width(const struct hwmon *hwmon, const char *name)
{
    char folder[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(folder, "%s", hwmon->device);
    double narrowest = (double)NAN;
    for (unsigned hop = 0; hop < LINK_HOPS; hop++) {
        double width = gv_sysfs_number(folder, name);
        if (isnan(width) || width < 1) {
            break;
        }
        narrowest = fmin(narrowest, width);
        GV_APPEND(folder, "/..");
    }
    return narrowest;
}

/* Intel's drivers count energy instead of giving power. */
static double read_watts(struct hwmon *hwmon)
{
    double watts = read_either(hwmon->monitor, "power1_average", "power1_input") / 1e6;
    if (!isnan(watts)) {
        return watts;
    }
    double joules = gv_sysfs_number(hwmon->monitor, "energy1_input") / 1e6;
    double now = gv_now();
    if (now - hwmon->joules_at < 0.05) {
        return (double)NAN; /* too few steps of the counter to divide */
    }
    watts = (joules - hwmon->joules) / (now - hwmon->joules_at);
    hwmon->joules = joules;
    hwmon->joules_at = now;
    return watts;
}

static double labelled_count(const char *text, const char *label, double if_absent)
{
    const char *line = text ? strstr(text, label) : NULL;
    return line ? gv_sysfs_parse(line + strlen(label)) : if_absent;
}

/* One unreadable file makes the sums NaN: a sum that fell would seem to rise afterwards. */
static void read_error_counts(const struct hwmon *hwmon, double values[GV_QUANTITY_COUNT])
{
    double corrected = hwmon->error_file_count ? 0 : (double)NAN;
    double uncorrected = corrected;
    for (size_t i = 0; i < hwmon->error_file_count; i++) {
        char *text = gv_sysfs_text(hwmon->device, hwmon->error_files[i]);
        corrected += labelled_count(text, "ce:", (double)NAN);
        /* A deferred error is an uncorrectable one in data that has not been used yet. */
        uncorrected += labelled_count(text, "ue:", (double)NAN) + labelled_count(text, "de:", 0);
        free(text);
    }
    values[GV_QUANTITY_ECC_CORRECTED] = corrected;
    values[GV_QUANTITY_ECC_UNCORRECTED] = uncorrected;
}

static void read_hwmon(void *state, double values[GV_QUANTITY_COUNT])
{
    struct hwmon *hwmon = state;
    values[GV_QUANTITY_CELSIUS] = read_celsius(hwmon, hwmon->die_channel, "input");
    values[GV_QUANTITY_MEMORY_CELSIUS] = read_celsius(hwmon, hwmon->memory_channel, "input");
    values[GV_QUANTITY_WATTS] = read_watts(hwmon);
    values[GV_QUANTITY_CORE_MHZ] = gv_sysfs_number(hwmon->monitor, "freq1_input") / 1e6;
    values[GV_QUANTITY_MEMORY_MHZ] = gv_sysfs_number(hwmon->monitor, "freq2_input") / 1e6;
    values[GV_QUANTITY_LINK_WIDTH] = read_link_width(hwmon, "current_link_width");
    read_error_counts(hwmon, values);
}

/* A device may have further monitors, for its tiles. Its own is registered first. */
static bool keep_first_monitor(void *user, const char *name)
{
    struct hwmon *hwmon = user;
    char path[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(path, "%s/hwmon/%s", hwmon->device, name);
    size_t kept_length = strlen(hwmon->monitor);
    bool earlier = kept_length == 0 || strlen(path) < kept_length ||
                   (strlen(path) == kept_length && strcmp(path, hwmon->monitor) < 0);
    if (earlier && strncmp(name, "hwmon", strlen("hwmon")) == 0) {
        GV_FORMAT(hwmon->monitor, "%s", path);
    }
    return true;
}

/* Some blocks have a file that always refuses to be read; they must not hide the others. */
static bool keep_error_file(void *user, const char *name)
{
    struct hwmon *hwmon = user;
    const char *suffix = strstr(name, "_err_count");
    if (suffix && strcmp(suffix, "_err_count") == 0) {
        char *file = hwmon->error_files[hwmon->error_file_count];
        gv_format(file, GV_NAME_SIZE, "ras/%s", name);
        char *text = gv_sysfs_text(hwmon->device, file);
        if (!isnan(labelled_count(text, "ue:", (double)NAN))) {
            hwmon->error_file_count++;
        }
        free(text);
    }
    return hwmon->error_file_count < ERROR_FILES;
}

static void list_part(struct hwmon *hwmon, const char *part, bool (*visit)(void *, const char *))
{
    char folder[2 * GV_SYSFS_PATH_SIZE];
    GV_FORMAT(folder, "%s/%s", hwmon->device, part);
    gv_folder_list(folder, visit, hwmon); /* a missing folder has nothing to offer */
}

static void *open_hwmon(const struct gv_identity *identity, struct gv_sensor_limits *limits)
{
    const char *root = gv_sysfs_root();
    struct hwmon *hwmon = root && identity->pci[0] ? calloc(1, sizeof *hwmon) : NULL;
    if (!hwmon) {
        return NULL;
    }
    GV_FORMAT(hwmon->device, "%s/bus/pci/devices/%s", root, identity->pci);
    list_part(hwmon, "hwmon", keep_first_monitor);
    list_part(hwmon, "ras", keep_error_file);
    if (!hwmon->monitor[0] && hwmon->error_file_count == 0) {
        free(hwmon);
        return NULL;
    }
    choose_channels(hwmon);
    hwmon->joules = (double)NAN;
    hwmon->joules_at = -(double)INFINITY;
    limits->critical_celsius = critical_celsius(hwmon);
    limits->power_limit_watts = read_either(hwmon->monitor, "power1_cap", "power1_max") / 1e6;
    limits->max_link_width = read_link_width(hwmon, "max_link_width");
    return hwmon;
}

const struct gv_sensor_provider gv_hwmon_provider = {
    .name = "hwmon", .open = open_hwmon, .read = read_hwmon, .close = free};
