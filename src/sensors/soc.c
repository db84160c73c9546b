/* A GPU that is part of a system on a chip, as in a phone: Linux's thermal zones, the battery, and
 * the clock that the GPU's driver publishes. Android lets a program read only some of these. */
#include "base/glob_list.h"
#include "os/file.h"
#include "os/host.h"
#include "sensors/provider.h"
#include "sensors/sysfs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    THERMOMETERS = 64,
    TRIP_POINTS = 16,
};

/* Linux shuts down at a critical trip point, so the load must stop before it. */
#define SHUTDOWN_MARGIN 5.0

enum part {
    SKIN,
    GPU,
    BATTERY,
    PART_COUNT,
};

/* A zone belongs to the first row that its type matches. The globs are narrow, since many zones
 * count other things than degrees: ocp_gpu, vbat, battery_cycle. */
static const struct {
    const char *name;
    const char *zone_types; /* in lower case */
    double limit;           /* unless a critical trip point lowers it; NaN for none */
    double least_critical;  /* a trip point below this is a placeholder */
    double impossible;      /* so is a reading from here up */
} parts[PART_COUNT] = {
    [SKIN] = {"case", "*skin*", (double)NAN, 55, 100},
    [GPU] = {"GPU", "gpu*,g3d*", 110, 80, 125},
    [BATTERY] = {"battery", "battery,mtktsbattery", 55, 55, 100},
};

/* Under the root of sysfs. The first that answers is used; failing these, the GPU's devfreq. */
static const char *const clock_files[] = {
    "class/kgsl/kgsl-3d0/gpuclk",       /* Adreno */
    "class/misc/mali0/device/cur_freq", /* Mali in Tensor */
    "class/misc/mali0/device/clock",    /* Mali in Exynos */
    "kernel/ged/hal/current_freqency",  /* MediaTek, in its own spelling */
    "kernel/gpu/gpu_clock",
};
#define DEVFREQ_NAMES "*gpu,*mali,*kgsl-3d0,gpufreq"

/* The `temp` attribute of a folder. */
struct thermometer {
    enum part part;
    char folder[GV_SYSFS_PATH_SIZE];
    double steps_per_degree;
    double limit;    /* NaN if it has none */
    double previous; /* its last possible reading, or NaN */
    double celsius;  /* what counts of the latest, or NaN */
};

struct soc {
    char root[GV_SYSFS_PATH_SIZE];
    char clock_file[GV_SYSFS_PATH_SIZE]; /* "" if there is none */
    struct thermometer thermometers[THERMOMETERS];
    size_t thermometer_count;
    bool lacks_battery;
};

static void add_thermometer(struct soc *soc, enum part part, const char *folder,
                            double steps_per_degree, double limit)
{
    char path[2 * GV_SYSFS_PATH_SIZE];
    GV_FORMAT(path, "%s/temp", folder);
    /* It need not answer yet: some do only while the GPU has power. */
    if (gv_path_kind(path) == GV_PATH_FILE && soc->thermometer_count < THERMOMETERS) {
        struct thermometer *added = &soc->thermometers[soc->thermometer_count++];
        *added = (struct thermometer){part, "", steps_per_degree, limit, (double)NAN, (double)NAN};
        GV_FORMAT(added->folder, "%s", folder);
    }
}

/* A passive trip point marks where the system slows the GPU down, which is normal. */
static double limit_of_zone(enum part part, const char *zone)
{
    double critical = (double)NAN;
    double passive = (double)NAN;
    for (unsigned trip = 0; trip < TRIP_POINTS; trip++) {
        char name[GV_NAME_SIZE];
        GV_FORMAT(name, "trip_point_%u_temp", trip);
        double celsius = gv_sysfs_number(zone, name) / 1000;
        GV_FORMAT(name, "trip_point_%u_type", trip);
        if (gv_sysfs_reads_as(zone, name, "passive")) {
            passive = fmax(passive, celsius);
        } else if (gv_sysfs_reads_as(zone, name, "critical") &&
                   celsius >= parts[part].least_critical) {
            critical = fmin(critical, celsius);
        }
    }
    double margin =
        passive < critical ? fmin(SHUTDOWN_MARGIN, (critical - passive) / 2) : SHUTDOWN_MARGIN;
    return fmin(parts[part].limit, critical - margin);
}

static bool add_zone(void *user, const char *name)
{
    struct soc *soc = user;
    char zone[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(zone, "%s/class/thermal/%s", soc->root, name);
    char *type = gv_any_glob_matches("thermal_zone*", name) ? gv_sysfs_text(zone, "type") : NULL;
    for (char *letter = type; letter && *letter; letter++) {
        *letter = (char)(*letter == '\n' ? '\0' : tolower((unsigned char)*letter));
    }
    for (enum part part = 0; type && part < PART_COUNT; part++) {
        if (gv_any_glob_matches(parts[part].zone_types, type)) {
            add_thermometer(soc, part, zone, 1000, limit_of_zone(part, zone));
            break;
        }
    }
    free(type);
    return true;
}

/* The lower of its last two readings, so that one glitch stops no run. */
static double read_thermometer(struct thermometer *thermometer)
{
    double celsius = gv_sysfs_number(thermometer->folder, "temp") / thermometer->steps_per_degree;
    /* A sensor that is off says 0, -40 or -274. One that counts whole degrees is under 1 here. */
    if (!(celsius >= 1 && celsius < parts[thermometer->part].impossible)) {
        return (double)NAN;
    }
    double previous = thermometer->previous;
    thermometer->previous = celsius;
    return isnan(previous) ? previous : fmin(previous, celsius);
}

/* The same file is in Hz, kHz or MHz, as each kernel likes. Only one of them gives a clock that a
 * GPU can have. MediaTek's line begins with the clock's index. */
static double read_mhz(const struct soc *soc, const char *file)
{
    char *text = file[0] ? gv_sysfs_text(soc->root, file) : NULL;
    const char *space = text ? strrchr(text, ' ') : NULL;
    double clock = text ? gv_sysfs_parse(space ? space : text) : (double)NAN;
    free(text);
    for (int step = 0; step < 2 && clock >= 10000; step++) {
        clock /= 1000;
    }
    return clock;
}

static void try_clock(struct soc *soc, const char *file)
{
    if (!soc->clock_file[0] && read_mhz(soc, file) >= 0) {
        GV_FORMAT(soc->clock_file, "%s", file);
    }
}

static bool try_devfreq(void *user, const char *name)
{
    if (gv_any_glob_matches(DEVFREQ_NAMES, name)) {
        char file[GV_SYSFS_PATH_SIZE];
        GV_FORMAT(file, "class/devfreq/%s/cur_freq", name);
        try_clock(user, file);
    }
    return true;
}

/* A card or a PC's processor must never be judged by a zone that only has "gpu" in its name. */
static bool is_part_of_soc(const struct gv_identity *identity)
{
    return identity->type == GPUVET_DEVICE_INTEGRATED && !identity->pci[0] &&
           identity->vendor_id != GV_VENDOR_AMD && identity->vendor_id != GV_VENDOR_INTEL;
}

static void find_sensors(struct soc *soc)
{
    char folder[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(folder, "%s/class/thermal", soc->root);
    gv_folder_list(folder, add_zone, soc);
    GV_FORMAT(folder, "%s/class/kgsl/kgsl-3d0", soc->root);
    add_thermometer(soc, GPU, folder, 1000, parts[GPU].limit);
    GV_FORMAT(folder, "%s/class/power_supply/battery", soc->root);
    add_thermometer(soc, BATTERY, folder, 10, parts[BATTERY].limit);
    /* Without a battery, the charger measures an open circuit. */
    soc->lacks_battery = gv_sysfs_reads_as(folder, "present", "0");

    for (size_t i = 0; i < GV_COUNT_OF(clock_files); i++) {
        try_clock(soc, clock_files[i]);
    }
    GV_FORMAT(folder, "%s/class/devfreq", soc->root);
    gv_folder_list(folder, try_devfreq, soc);
}

static void *open_soc(const struct gv_identity *identity, struct gv_sensor_limits *limits)
{
    const char *root = gv_sysfs_root();
    struct soc *soc = root && is_part_of_soc(identity) ? calloc(1, sizeof *soc) : NULL;
    if (!soc) {
        return NULL;
    }
    GV_FORMAT(soc->root, "%s", root);
    find_sensors(soc);
    if (soc->thermometer_count == 0 && !soc->clock_file[0]) {
        free(soc);
        return NULL;
    }
    limits->critical_celsius = parts[GPU].limit;
    for (size_t i = 0; i < soc->thermometer_count; i++) {
        if (soc->thermometers[i].part == GPU) {
            limits->critical_celsius = fmin(limits->critical_celsius, soc->thermometers[i].limit);
        }
    }
    return soc;
}

static void read_soc(void *state, double values[GV_QUANTITY_COUNT])
{
    struct soc *soc = state;
    double hottest = (double)NAN;
    for (size_t i = 0; i < soc->thermometer_count; i++) {
        struct thermometer *thermometer = &soc->thermometers[i];
        thermometer->celsius = read_thermometer(thermometer);
        hottest = thermometer->part == GPU ? fmax(hottest, thermometer->celsius) : hottest;
    }
    values[GV_QUANTITY_CELSIUS] = hottest;
    values[GV_QUANTITY_CORE_MHZ] = read_mhz(soc, soc->clock_file);
}

static struct gv_hot_part find_hot_part(const void *state)
{
    const struct soc *soc = state;
    for (size_t i = 0; i < soc->thermometer_count; i++) {
        const struct thermometer *at = &soc->thermometers[i];
        bool counts = at->part == SKIN || (at->part == BATTERY && !soc->lacks_battery);
        if (counts && at->celsius > at->limit) {
            return (struct gv_hot_part){parts[at->part].name, at->celsius, at->limit};
        }
    }
    return (struct gv_hot_part){0};
}

const struct gv_sensor_provider gv_soc_provider = {
    .name = "soc", .open = open_soc, .read = read_soc, .close = free, .hot_part = find_hot_part};
