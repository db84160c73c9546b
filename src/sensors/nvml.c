/* NVIDIA's management library, loaded at run time. Only its queries are called. */
#include "os/library.h"
#include "sensors/nvml_abi.h"
#include "sensors/provider.h"

#include <math.h>
#include <stdlib.h>

typedef int (*plain_call)(void);
typedef int (*find_call)(const char *key, void **device);
typedef int (*number_call)(void *device, unsigned *value);
typedef int (*chosen_number_call)(void *device, int which, unsigned *value);
typedef int (*reasons_call)(void *device, unsigned long long *reasons);
typedef int (*ecc_call)(void *device, int type, int counter, unsigned long long *count);
typedef int (*fields_call)(void *device, int count, struct gv_nvml_field *fields);

struct nvml {
    struct gv_library *library;
    plain_call shutdown; /* NULL until NVML is initialised */
    void *device;
};

/* Any function may be missing from an old driver, or refused by a card: that gives NaN. */
static double number(const struct nvml *nvml, const char *function)
{
    number_call call = (number_call)gv_library_function(nvml->library, function);
    unsigned value = 0;
    return call && call(nvml->device, &value) == GV_NVML_SUCCESS ? value : (double)NAN;
}

static double chosen_number(const struct nvml *nvml, const char *function, int which)
{
    chosen_number_call call = (chosen_number_call)gv_library_function(nvml->library, function);
    unsigned value = 0;
    return call && call(nvml->device, which, &value) == GV_NVML_SUCCESS ? value : (double)NAN;
}

static double ecc_total(const struct nvml *nvml, int type)
{
    ecc_call call = (ecc_call)gv_library_function(nvml->library, "nvmlDeviceGetTotalEccErrors");
    unsigned long long count = 0;
    bool read = call && call(nvml->device, type, GV_NVML_ECC_VOLATILE, &count) == GV_NVML_SUCCESS;
    return read ? (double)count : (double)NAN;
}

static double memory_celsius(const struct nvml *nvml)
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

static void read_throttling(const struct nvml *nvml, double values[GV_QUANTITY_COUNT])
{
    gv_function call = gv_library_function(nvml->library, "nvmlDeviceGetCurrentClocksEventReasons");
    if (!call) {
        call = gv_library_function(nvml->library, "nvmlDeviceGetCurrentClocksThrottleReasons");
    }
    unsigned long long reasons = 0;
    if (!call || ((reasons_call)call)(nvml->device, &reasons) != GV_NVML_SUCCESS) {
        return;
    }
    /* The general "hardware slowdown" reason is left out: a mere change of clocks may raise it. */
    unsigned trouble = GV_NVML_REASON_HARDWARE_THERMAL | GV_NVML_REASON_POWER_BRAKE;
    if (!(reasons & GV_NVML_REASON_IDLE)) {
        trouble |= GV_NVML_REASON_SOFTWARE_THERMAL;
    }
    values[GV_QUANTITY_POWER_CAPPED] = (reasons & GV_NVML_REASON_POWER_CAP) != 0;
    values[GV_QUANTITY_THROTTLED] = (reasons & trouble) != 0;
}

static void read_nvml(void *state, double values[GV_QUANTITY_COUNT])
{
    const struct nvml *nvml = state;
    values[GV_QUANTITY_CELSIUS] =
        chosen_number(nvml, "nvmlDeviceGetTemperature", GV_NVML_SENSOR_DIE);
    values[GV_QUANTITY_MEMORY_CELSIUS] = memory_celsius(nvml);
    values[GV_QUANTITY_WATTS] = number(nvml, "nvmlDeviceGetPowerUsage") / 1000;
    values[GV_QUANTITY_CORE_MHZ] = chosen_number(nvml, "nvmlDeviceGetClockInfo", GV_NVML_CLOCK_SM);
    values[GV_QUANTITY_MEMORY_MHZ] =
        chosen_number(nvml, "nvmlDeviceGetClockInfo", GV_NVML_CLOCK_MEMORY);
    values[GV_QUANTITY_LINK_WIDTH] = number(nvml, "nvmlDeviceGetCurrPcieLinkWidth");
    values[GV_QUANTITY_ECC_CORRECTED] = ecc_total(nvml, GV_NVML_ECC_CORRECTED);
    values[GV_QUANTITY_ECC_UNCORRECTED] = ecc_total(nvml, GV_NVML_ECC_UNCORRECTED);
    read_throttling(nvml, values);
}

/* The lowest threshold that a healthy card stays under: one above its operating range. */
static double critical_celsius(const struct nvml *nvml)
{
    const char *function = "nvmlDeviceGetTemperatureThreshold";
    double operating = chosen_number(nvml, function, GV_NVML_THRESHOLD_MAX_OPERATING);
    double slowdown = chosen_number(nvml, function, GV_NVML_THRESHOLD_SLOWDOWN);
    if (slowdown > fmax(operating, 0)) {
        return slowdown;
    }
    return chosen_number(nvml, function, GV_NVML_THRESHOLD_SHUTDOWN);
}

static bool find_by(struct nvml *nvml, const char *function, const char *key)
{
    find_call call = (find_call)gv_library_function(nvml->library, function);
    return call && call(key, &nvml->device) == GV_NVML_SUCCESS;
}

static bool find_device(struct nvml *nvml, const struct gv_identity *identity)
{
    char uuid[sizeof identity->uuid + 4];
    GV_FORMAT(uuid, "GPU-%s", identity->uuid);
    return (identity->uuid[0] && find_by(nvml, "nvmlDeviceGetHandleByUUID", uuid)) ||
           (identity->pci[0] && find_by(nvml, "nvmlDeviceGetHandleByPciBusId_v2", identity->pci));
}

/* NVML counts its users, so each device may start and stop it. */
static bool start(struct nvml *nvml)
{
    nvml->library = gv_library_open("libnvidia-ml.so.1", "nvml.dll");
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
    struct nvml *nvml = state;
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
    struct nvml *nvml = identity->vendor_id == GV_VENDOR_NVIDIA ? calloc(1, sizeof *nvml) : NULL;
    if (!nvml) {
        return NULL;
    }
    if (!start(nvml) || !find_device(nvml, identity)) {
        close_nvml(nvml);
        return NULL;
    }
    limits->critical_celsius = critical_celsius(nvml);
    limits->power_limit_watts = number(nvml, "nvmlDeviceGetEnforcedPowerLimit") / 1000;
    limits->max_link_width = number(nvml, "nvmlDeviceGetMaxPcieLinkWidth");
    return nvml;
}

const struct gv_sensor_provider gv_nvml_provider = {
    .name = "nvml", .open = open_nvml, .read = read_nvml, .close = close_nvml};
