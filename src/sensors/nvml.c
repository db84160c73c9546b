/* NVIDIA's management library, loaded at run time. Only its queries are called. */
#include "sensors/nvml_calls.h"
#include "sensors/provider.h"

#include <stdlib.h>

/* Laptops regulate their heat in software, and some say so even when cool. It is trouble only where
 * it holds a hot core under this share of its rated clock. */
#define THROTTLED_SHARE 0.25
#define THROTTLED_CELSIUS 75

enum {
    MAX_PROCESSES = 256
};

typedef int (*plain_call)(void);
typedef int (*find_call)(const char *key, void **device);
typedef int (*fields_call)(void *device, int count, struct gv_nvml_field *fields);
typedef int (*processes_call)(void *device, unsigned *count, struct gv_nvml_process *processes);

/* NVML 13 deprecates the second function. */
static double die_celsius(const struct gv_nvml *nvml)
{
    struct gv_nvml_temperature die = {GV_NVML_VERSION_1(die), GV_NVML_SENSOR_DIE, 0};
    return gv_nvml_get(nvml, "nvmlDeviceGetTemperatureV", &die)
               ? die.celsius
               : gv_nvml_chosen(nvml, "nvmlDeviceGetTemperature", GV_NVML_SENSOR_DIE);
}

static double memory_celsius(const struct gv_nvml *nvml)
{
    fields_call call = (fields_call)gv_library_function(nvml->library, "nvmlDeviceGetFieldValues");
    struct gv_nvml_field field = {.id = GV_NVML_FIELD_MEMORY_CELSIUS};
    if (!call || call(nvml->device, 1, &field) != GV_NVML_SUCCESS ||
        field.status != GV_NVML_SUCCESS) {
        return (double)NAN;
    }
    if (field.type == GV_NVML_TYPE_SIGNED) {
        return field.value.as_signed;
    }
    return field.type == GV_NVML_TYPE_UNSIGNED ? field.value.as_unsigned : (double)NAN;
}

static void read_throttling(const struct gv_nvml *nvml, double values[GV_QUANTITY_COUNT])
{
    unsigned long long reasons = 0;
    if (!gv_nvml_get(nvml, "nvmlDeviceGetCurrentClocksEventReasons", &reasons) &&
        !gv_nvml_get(nvml, "nvmlDeviceGetCurrentClocksThrottleReasons", &reasons)) {
        return;
    }
    /* The general "hardware slowdown" reason is left out: a mere change of clocks may raise it. */
    bool is_throttled = reasons & (GV_NVML_REASON_HARDWARE_THERMAL | GV_NVML_REASON_POWER_BRAKE);
    if (reasons & GV_NVML_REASON_SOFTWARE_THERMAL && !(reasons & GV_NVML_REASON_IDLE)) {
        double rated = gv_nvml_chosen(nvml, "nvmlDeviceGetMaxClockInfo", GV_NVML_CLOCK_SM);
        is_throttled |= values[GV_QUANTITY_CELSIUS] >= THROTTLED_CELSIUS &&
                        values[GV_QUANTITY_CORE_MHZ] < THROTTLED_SHARE * rated;
    }
    values[GV_QUANTITY_POWER_CAPPED] = (reasons & GV_NVML_REASON_POWER_CAP) != 0;
    values[GV_QUANTITY_THROTTLED] = is_throttled;
}

/* One that both draws and computes is in both lists. */
static double count_programs(const struct gv_nvml *nvml)
{
    static const char *const functions[] = {"nvmlDeviceGetGraphicsRunningProcesses_v3",
                                            "nvmlDeviceGetComputeRunningProcesses_v3"};
    struct gv_nvml_process processes[MAX_PROCESSES];
    unsigned listed = 0;
    for (size_t i = 0; i < GV_COUNT_OF(functions); i++) {
        processes_call call = (processes_call)gv_library_function(nvml->library, functions[i]);
        unsigned count = MAX_PROCESSES - listed;
        if (!call || call(nvml->device, &count, processes + listed) != GV_NVML_SUCCESS) {
            return (double)NAN;
        }
        listed += GV_MIN(count, MAX_PROCESSES - listed);
    }
    unsigned programs = 0;
    for (unsigned i = 0; i < listed; i++) {
        unsigned first = 0;
        while (processes[first].pid != processes[i].pid) {
            first++;
        }
        programs += first == i;
    }
    return programs;
}

static void read_nvml(void *state, double values[GV_QUANTITY_COUNT])
{
    const struct gv_nvml *nvml = state;
    values[GV_QUANTITY_CELSIUS] = die_celsius(nvml);
    values[GV_QUANTITY_MEMORY_CELSIUS] = memory_celsius(nvml);
    values[GV_QUANTITY_WATTS] = gv_nvml_number(nvml, "nvmlDeviceGetPowerUsage") / 1000;
    values[GV_QUANTITY_CORE_MHZ] = gv_nvml_chosen(nvml, "nvmlDeviceGetClockInfo", GV_NVML_CLOCK_SM);
    values[GV_QUANTITY_MEMORY_MHZ] =
        gv_nvml_chosen(nvml, "nvmlDeviceGetClockInfo", GV_NVML_CLOCK_MEMORY);
    values[GV_QUANTITY_LINK_WIDTH] = gv_nvml_number(nvml, "nvmlDeviceGetCurrPcieLinkWidth");
    values[GV_QUANTITY_LINK_GENERATION] =
        gv_nvml_number(nvml, "nvmlDeviceGetCurrPcieLinkGeneration");
    values[GV_QUANTITY_LINK_REPLAYS] = gv_nvml_number(nvml, "nvmlDeviceGetPcieReplayCounter");
    values[GV_QUANTITY_FAN_PERCENT] = gv_nvml_number(nvml, "nvmlDeviceGetFanSpeed");
    values[GV_QUANTITY_ECC_CORRECTED] =
        gv_nvml_ecc_total(nvml, GV_NVML_ECC_CORRECTED, GV_NVML_ECC_VOLATILE);
    values[GV_QUANTITY_ECC_UNCORRECTED] =
        gv_nvml_ecc_total(nvml, GV_NVML_ECC_UNCORRECTED, GV_NVML_ECC_VOLATILE);
    struct gv_nvml_utilization busy = {0};
    if (gv_nvml_get(nvml, "nvmlDeviceGetUtilizationRates", &busy)) {
        values[GV_QUANTITY_BUSY_PERCENT] = busy.gpu_percent;
    }
    values[GV_QUANTITY_PROGRAMS] = count_programs(nvml);
    read_throttling(nvml, values);
}

/* The lowest threshold that a healthy card stays under: one above its operating range. */
static double critical_celsius(const struct gv_nvml *nvml)
{
    const char *function = "nvmlDeviceGetTemperatureThreshold";
    double operating = gv_nvml_chosen(nvml, function, GV_NVML_THRESHOLD_MAX_OPERATING);
    double slowdown = gv_nvml_chosen(nvml, function, GV_NVML_THRESHOLD_SLOWDOWN);
    if (slowdown > fmax(operating, 0)) {
        return slowdown;
    }
    return gv_nvml_chosen(nvml, function, GV_NVML_THRESHOLD_SHUTDOWN);
}

static bool find_by(struct gv_nvml *nvml, const char *function, const char *key)
{
    find_call call = (find_call)gv_library_function(nvml->library, function);
    return call && call(key, &nvml->device) == GV_NVML_SUCCESS;
}

static bool find_device(struct gv_nvml *nvml, const struct gv_identity *identity)
{
    char uuid[sizeof identity->uuid + 4];
    GV_FORMAT(uuid, "GPU-%s", identity->uuid);
    return (identity->uuid[0] && find_by(nvml, "nvmlDeviceGetHandleByUUID", uuid)) ||
           (identity->pci[0] && find_by(nvml, "nvmlDeviceGetHandleByPciBusId_v2", identity->pci));
}

/* NVML counts its users, so each device may start and stop it. */
static bool start(struct gv_nvml *nvml)
{
    nvml->library = gv_library_open("libnvidia-ml.so.1", "nvml.dll");
    if (!nvml->library) {
        /* Where drivers put it that are not of the newer kind, DCH. */
        nvml->library =
            gv_library_open(NULL, "%ProgramW6432%\\NVIDIA Corporation\\NVSMI\\nvml.dll");
    }
    if (!nvml->library) {
        return false;
    }
    plain_call init = (plain_call)gv_library_function(nvml->library, "nvmlInit_v2");
    plain_call shutdown = (plain_call)gv_library_function(nvml->library, "nvmlShutdown");
    if (!init || !shutdown || init() != GV_NVML_SUCCESS) {
        return false;
    }
    nvml->shutdown = shutdown;
    return true;
}

static void close_nvml(void *state)
{
    struct gv_nvml *nvml = state;
    if (nvml->shutdown) {
        nvml->shutdown();
    }
    if (nvml->library) {
        gv_library_close(nvml->library);
    }
    free(nvml);
}

static void *open_nvml(const struct gv_identity *identity, struct gv_sensor_limits *limits)
{
    struct gv_nvml *nvml = identity->vendor_id == GV_VENDOR_NVIDIA ? calloc(1, sizeof *nvml) : NULL;
    if (!nvml) {
        return NULL;
    }
    if (!start(nvml) || !find_device(nvml, identity)) {
        close_nvml(nvml);
        return NULL;
    }
    limits->critical_celsius = critical_celsius(nvml);
    limits->power_limit_watts = gv_nvml_number(nvml, "nvmlDeviceGetEnforcedPowerLimit") / 1000;
    limits->max_link_width = gv_nvml_number(nvml, "nvmlDeviceGetMaxPcieLinkWidth");
    limits->max_link_generation = gv_nvml_number(nvml, "nvmlDeviceGetMaxPcieLinkGeneration");
    limits->memory_celsius =
        gv_nvml_chosen(nvml, "nvmlDeviceGetTemperatureThreshold", GV_NVML_THRESHOLD_MEMORY);
    return nvml;
}

const struct gv_sensor_provider gv_nvml_provider = {.name = "nvml",
                                                    .open = open_nvml,
                                                    .read = read_nvml,
                                                    .close = close_nvml,
                                                    .describe = gv_nvml_describe};
