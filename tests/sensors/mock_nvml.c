/* Stands in for libnvidia-ml.so.1. Each answer comes from the variable MOCK_NVML_<name>: a list of
 * numbers, one for each call, whose last is repeated. "-", or no variable, is "not supported", and
 * "hang" never returns. NVML's constants are spelled out here, as a check on the product's. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    SUCCESS = 0,
    UNINITIALIZED = 1,
    NOT_SUPPORTED = 3,
    NOT_FOUND = 6,
    INSUFFICIENT_SIZE = 7,
    VERSION_MISMATCH = 25,
    NAMES = 64,
};

static int users;
static struct {
    const char *name;
    unsigned count;
} calls[NAMES];

int mock_nvml_users(void)
{
    return users;
}

static const char *setting(const char *name)
{
    char variable[64];
    snprintf(variable, sizeof variable, "MOCK_NVML_%s", name);
    return getenv(variable);
}

static unsigned count_call(const char *name)
{
    size_t i = 0;
    while (calls[i].name && strcmp(calls[i].name, name) != 0) {
        i++;
    }
    calls[i].name = name;
    return calls[i].count++;
}

static int answer(const char *name, unsigned long long *value)
{
    const char *text = name ? setting(name) : NULL;
    if (!text) {
        return NOT_SUPPORTED;
    }
    for (unsigned skip = count_call(name); skip > 0 && strchr(text, ' '); skip--) {
        text = strchr(text, ' ') + 1;
    }
    while (strncmp(text, "hang", 4) == 0) {
        sleep(1);
    }
    *value = strtoull(text, NULL, 0);
    return text[0] == '-' ? NOT_SUPPORTED : SUCCESS;
}

static int answer_wide(const void *device, const char *name, unsigned long long *value)
{
    return users > 0 && device == &users ? answer(name, value) : UNINITIALIZED;
}

static int answer_narrow(const void *device, const char *name, unsigned *value)
{
    unsigned long long wide = 0;
    int status = answer_wide(device, name, &wide);
    *value = (unsigned)wide;
    return status;
}

int nvmlInit_v2(void)
{
    memset(calls, 0, sizeof calls);
    unsigned long long status = SUCCESS;
    answer("init_status", &status);
    users += status == SUCCESS;
    return (int)status;
}

int nvmlShutdown(void)
{
    unsigned long long status = SUCCESS;
    answer("shutdown_status", &status);
    users--;
    return (int)status;
}

static int find(const char *name, const char *key, void **device)
{
    if (!setting(name) || strcmp(setting(name), key) != 0) {
        return NOT_FOUND;
    }
    *device = &users;
    return SUCCESS;
}

int nvmlDeviceGetHandleByUUID(const char *uuid, void **device)
{
    return find("uuid", uuid, device);
}

int nvmlDeviceGetHandleByPciBusId_v2(const char *address, void **device)
{
    return find("pci", address, device);
}

int nvmlDeviceGetTemperature(void *device, int sensor, unsigned *value)
{
    return answer_narrow(device, sensor == 0 ? "celsius" : NULL, value);
}

int nvmlDeviceGetTemperatureThreshold(void *device, int threshold, unsigned *value)
{
    static const char *const names[] = {"shutdown", "slowdown", "memory_max", "gpu_max"};
    return answer_narrow(device, threshold < 4 ? names[threshold] : NULL, value);
}

int nvmlDeviceGetClockInfo(void *device, int clock, unsigned *value)
{
    static const char *const names[] = {"graphics_mhz", "sm_mhz", "memory_mhz"};
    return answer_narrow(device, clock < 3 ? names[clock] : NULL, value);
}

/* An nvmlTemperature_v1_t: its version, the sensor and the answer. */
int nvmlDeviceGetTemperatureV(void *device, unsigned *words)
{
    return words[0] == 0x0100000c
               ? answer_narrow(device, words[1] == 0 ? "celsius_v1" : NULL, &words[2])
               : VERSION_MISMATCH;
}

int nvmlDeviceGetMaxClockInfo(void *device, int clock, unsigned *value)
{
    static const char *const names[] = {"max_graphics_mhz", "max_sm_mhz", "max_memory_mhz"};
    return answer_narrow(device, clock < 3 ? names[clock] : NULL, value);
}

/* A function that answers in that word of its argument. */
#define NUMBER(function, name, word)                                                               \
    int function(void *device, unsigned *words)                                                    \
    {                                                                                              \
        return answer_narrow(device, name, &words[word]);                                          \
    }

NUMBER(nvmlDeviceGetPowerUsage, "milliwatts", 0)
NUMBER(nvmlDeviceGetEnforcedPowerLimit, "limit_milliwatts", 0)
NUMBER(nvmlDeviceGetCurrPcieLinkWidth, "width", 0)
NUMBER(nvmlDeviceGetMaxPcieLinkWidth, "max_width", 0)
NUMBER(nvmlDeviceGetCurrPcieLinkGeneration, "generation", 0)
NUMBER(nvmlDeviceGetMaxPcieLinkGeneration, "max_generation", 0)
NUMBER(nvmlDeviceGetPcieReplayCounter, "replays", 0)
NUMBER(nvmlDeviceGetFanSpeed, "fan", 0)
NUMBER(nvmlDeviceGetUtilizationRates, "busy", 0)
NUMBER(nvmlDeviceGetMemoryBusWidth, "bus_bits", 0)
NUMBER(nvmlDeviceGetNumGpuCores, "lanes", 0)
NUMBER(nvmlDeviceGetRetiredPagesPendingStatus, "page_pending", 0)
NUMBER(nvmlDeviceGetPciInfo_v3, "subsystem", 8)

static int answer_text(const char *name, char *text, unsigned size)
{
    snprintf(text, size, "%s", setting(name) ? setting(name) : "left over");
    return setting(name) ? SUCCESS : NOT_SUPPORTED;
}

#define TEXT(function, name)                                                                       \
    int function(void *device, char *text, unsigned size)                                          \
    {                                                                                              \
        return device == &users ? answer_text(name, text, size) : UNINITIALIZED;                   \
    }

TEXT(nvmlDeviceGetVbiosVersion, "vbios")
TEXT(nvmlDeviceGetSerial, "serial")
TEXT(nvmlDeviceGetBoardPartNumber, "part")

/* Each answer is a set of process ids, one for each bit. An nvmlProcessInfo_t has six words. */
static int list_processes(void *device, const char *name, unsigned *count, unsigned (*list)[6])
{
    unsigned ids = 0;
    int status = answer_narrow(device, name, &ids);
    *count = 0;
    for (unsigned id = 0; id < 32; id++) {
        if (ids >> id & 1) {
            list[(*count)++][0] = id;
        }
    }
    return status;
}

int nvmlDeviceGetGraphicsRunningProcesses_v3(void *device, unsigned *count, unsigned (*list)[6])
{
    return list_processes(device, "drawing", count, list);
}

int nvmlDeviceGetComputeRunningProcesses_v3(void *device, unsigned *count, unsigned (*list)[6])
{
    return list_processes(device, "computing", count, list);
}

int nvmlDeviceGetRemappedRows(void *device, unsigned *corrected, unsigned *uncorrected,
                              unsigned *pending, unsigned *failed)
{
    answer_narrow(device, "rows_uncorrected", uncorrected);
    answer_narrow(device, "row_pending", pending);
    answer_narrow(device, "row_failed", failed);
    return answer_narrow(device, "rows_corrected", corrected);
}

int nvmlDeviceGetRetiredPages(void *device, int cause, unsigned *count, const void *addresses)
{
    unsigned room = addresses ? *count : 0;
    int status = answer_narrow(device, cause == 0 ? "pages_corrected" : "pages_uncorrected", count);
    return status == SUCCESS && *count > room ? INSUFFICIENT_SIZE : status;
}

/* Only the older of this function's two names, which the product must fall back on. */
int nvmlDeviceGetCurrentClocksThrottleReasons(void *device, unsigned long long *reasons)
{
    return answer_wide(device, "reasons", reasons);
}

int nvmlDeviceGetTotalEccErrors(void *device, int type, int counter, unsigned long long *count)
{
    const char *name = type == 0 ? "corrected" : "uncorrected";
    const char *lifetime = type == 0 ? "lifetime_corrected" : "lifetime_uncorrected";
    return answer_wide(device, counter == 0 ? name : lifetime, count);
}

/* One nvmlFieldValue_t, as words: 0 is the id, 6 the type, 7 the status and 8 the value. */
int nvmlDeviceGetFieldValues(void *device, int count, uint32_t *field)
{
    const char *name = count == 1 && field[0] == 82 ? "memory_celsius" : NULL;
    field[6] = 1;
    field[7] = (uint32_t)answer_narrow(device, name, &field[8]);
    return SUCCESS;
}
