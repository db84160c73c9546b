/* Calls of NVML by name. Any function may be missing from an old driver, or refused by a card. */
#ifndef GV_SENSORS_NVML_CALLS_H
#define GV_SENSORS_NVML_CALLS_H

#include "model/card.h"
#include "os/library.h"
#include "sensors/nvml_abi.h"

#include <math.h>

struct gv_nvml {
    struct gv_library *library;
    int (*shutdown)(void); /* NULL until NVML is initialised */
    void *device;
};

/* For a function that fills one number or structure. */
static inline bool gv_nvml_get(const struct gv_nvml *nvml, const char *function, void *answer)
{
    typedef int (*call_type)(void *device, void *answer);
    call_type call = (call_type)gv_library_function(nvml->library, function);
    return call && call(nvml->device, answer) == GV_NVML_SUCCESS;
}

/* These three are NaN without an answer. */
static inline double gv_nvml_number(const struct gv_nvml *nvml, const char *function)
{
    unsigned value = 0;
    return gv_nvml_get(nvml, function, &value) ? value : (double)NAN;
}

static inline double gv_nvml_chosen(const struct gv_nvml *nvml, const char *function, int which)
{
    typedef int (*call_type)(void *device, int which, unsigned *value);
    call_type call = (call_type)gv_library_function(nvml->library, function);
    unsigned value = 0;
    return call && call(nvml->device, which, &value) == GV_NVML_SUCCESS ? value : (double)NAN;
}

static inline double gv_nvml_ecc_total(const struct gv_nvml *nvml, int type, int counter)
{
    typedef int (*call_type)(void *device, int type, int counter, unsigned long long *count);
    call_type call = (call_type)gv_library_function(nvml->library, "nvmlDeviceGetTotalEccErrors");
    unsigned long long count = 0;
    bool is_read = call && call(nvml->device, type, counter, &count) == GV_NVML_SUCCESS;
    return is_read && count < 1ULL << 53 ? (double)count : (double)NAN;
}

/* A provider's `describe`. */
void gv_nvml_describe(void *nvml, struct gv_card *card);

#endif
