/* Linux's sysfs: a PCI device's hwmon folder, its link, Intel's clocks and amdgpu's counts. */
#include "os/clock.h"
#include "os/file.h"
#include "os/host.h"
#include "sensors/amdgpu_card.h"
#include "sensors/drm_clients.h"
#include "sensors/pci_link.h"
#include "sensors/provider.h"
#include "sensors/sysfs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TEMPERATURE_CHANNELS = 8,
    FANS = 3,
    ERROR_FILES = 32,
};

struct hwmon {
    struct gv_identity identity;
    char device[GV_SYSFS_PATH_SIZE];
    char monitor[GV_SYSFS_PATH_SIZE]; /* "" if the device has none */
    unsigned die_channel;             /* each 0 if there is none */
    unsigned hotspot_channel;
    unsigned memory_channel;
    char drm_card[GV_SYSFS_PATH_SIZE]; /* or "" */
    uint32_t programs;                 /* at the start: the search is too slow to repeat */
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
        if (gv_sysfs_reads_as(hwmon->monitor, label, "junction")) {
            hwmon->hotspot_channel = channel;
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

/* The file of i915, or else that of xe. */
static double read_intel_mhz(const struct hwmon *hwmon, const char *of_i915, const char *of_xe)
{
    double mhz = gv_sysfs_number(hwmon->drm_card, of_i915);
    return isnan(mhz) ? gv_sysfs_number(hwmon->device, of_xe) : mhz;
}

/* The fastest: a card may have fewer fans than its driver has files. */
static double read_fan_rpm(const struct hwmon *hwmon)
{
    double rpm = (double)NAN;
    for (unsigned fan = 1; fan <= FANS; fan++) {
        char name[GV_NAME_SIZE];
        GV_FORMAT(name, "fan%u_input", fan);
        rpm = fmax(rpm, gv_sysfs_number(hwmon->monitor, name));
    }
    return rpm;
}

/* Intel's drivers count energy instead of giving power. */
static double read_watts(struct hwmon *hwmon)
{
    double watts = read_either(hwmon->monitor, "power1_average", "power1_input") / 1e6;
    if (!isnan(watts)) {
        return watts;
    }
    double joules = read_either(hwmon->monitor, "energy1_input", "energy2_input") / 1e6;
    double now = gv_now();
    if (now - hwmon->joules_at < 0.05) {
        return (double)NAN; /* too few steps of the counter to divide */
    }
    watts = (joules - hwmon->joules) / (now - hwmon->joules_at);
    hwmon->joules = joules;
    hwmon->joules_at = now;
    return watts;
}

/* One unreadable file makes the sums NaN: a sum that fell would seem to rise afterwards. */
static void read_error_counts(const struct hwmon *hwmon, double values[GV_QUANTITY_COUNT])
{
    double corrected = hwmon->error_file_count ? 0 : (double)NAN;
    double uncorrected = corrected;
    for (size_t i = 0; i < hwmon->error_file_count; i++) {
        char *text = gv_sysfs_text(hwmon->device, hwmon->error_files[i]);
        corrected += gv_sysfs_labelled(text, "ce:");
        /* A deferred error is an uncorrectable one in data that has not been used yet. */
        uncorrected += gv_sysfs_labelled(text, "ue:") + fmax(gv_sysfs_labelled(text, "de:"), 0);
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
    values[GV_QUANTITY_CORE_MHZ] =
        fmax(gv_sysfs_number(hwmon->monitor, "freq1_input") / 1e6,
             read_intel_mhz(hwmon, "gt_act_freq_mhz", "tile0/gt0/freq0/act_freq"));
    values[GV_QUANTITY_MEMORY_MHZ] = gv_sysfs_number(hwmon->monitor, "freq2_input") / 1e6;
    values[GV_QUANTITY_HOTSPOT_CELSIUS] = read_celsius(hwmon, hwmon->hotspot_channel, "input");
    values[GV_QUANTITY_FAN_RPM] = read_fan_rpm(hwmon);
    values[GV_QUANTITY_FAN_PERCENT] = gv_sysfs_number(hwmon->monitor, "pwm1") * 100 / 255;
    values[GV_QUANTITY_VOLTS] = read_either(hwmon->monitor, "in0_input", "in1_input") / 1000;
    values[GV_QUANTITY_BUSY_PERCENT] = gv_sysfs_number(hwmon->device, "gpu_busy_percent");
    values[GV_QUANTITY_PROGRAMS] = hwmon->programs;
    if (hwmon->identity.type != GPUVET_DEVICE_INTEGRATED) {
        struct gv_pci_link link = gv_read_pci_link(hwmon->device);
        double replays = gv_sysfs_number(hwmon->device, "pcie_replay_count");
        values[GV_QUANTITY_LINK_WIDTH] = link.width;
        values[GV_QUANTITY_LINK_GENERATION] = link.generation;
        values[GV_QUANTITY_LINK_REPLAYS] = isnan(replays) ? link.retries : replays;
    }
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

static bool keep_drm_card(void *user, const char *name)
{
    struct hwmon *hwmon = user;
    if (strncmp(name, "card", strlen("card")) == 0) {
        GV_FORMAT(hwmon->drm_card, "%s/drm/%s", hwmon->device, name);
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
        if (!isnan(gv_sysfs_labelled(text, "ue:"))) {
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

static double intel_max_mhz(const struct hwmon *hwmon)
{
    return read_intel_mhz(hwmon, "gt_RP0_freq_mhz", "tile0/gt0/freq0/rp0_freq");
}

static void describe_hwmon(void *state, struct gv_card *card)
{
    const struct hwmon *hwmon = state;
    card->max_core_mhz = intel_max_mhz(hwmon);
    if (hwmon->identity.vendor_id == GV_VENDOR_AMD) {
        gv_describe_amdgpu(&hwmon->identity, hwmon->device, card);
    }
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
    list_part(hwmon, "drm", keep_drm_card);
    if (!hwmon->monitor[0] && hwmon->error_file_count == 0 && isnan(intel_max_mhz(hwmon))) {
        free(hwmon);
        return NULL;
    }
    hwmon->identity = *identity;
    hwmon->programs = gv_find_drm_clients(identity->pci).programs;
    choose_channels(hwmon);
    hwmon->joules = (double)NAN;
    hwmon->joules_at = -(double)INFINITY;
    limits->critical_celsius = critical_celsius(hwmon);
    limits->power_limit_watts = read_either(hwmon->monitor, "power1_cap", "power1_max") / 1e6;
    limits->hotspot_celsius = read_celsius(hwmon, hwmon->hotspot_channel, "crit");
    limits->memory_celsius = read_celsius(hwmon, hwmon->memory_channel, "crit");
    struct gv_pci_link link = gv_read_pci_link(hwmon->device);
    limits->max_link_width = link.max_width;
    limits->max_link_generation = link.max_generation;
    return hwmon;
}

const struct gv_sensor_provider gv_hwmon_provider = {.name = "hwmon",
                                                     .open = open_hwmon,
                                                     .read = read_hwmon,
                                                     .close = free,
                                                     .describe = describe_hwmon};
