/* The little of NVML's binary interface that is used here. Its enumerations are ints. */
#ifndef GV_SENSORS_NVML_ABI_H
#define GV_SENSORS_NVML_ABI_H

#include <stddef.h>
#include <stdint.h>

enum {
    GV_NVML_SUCCESS = 0,
    GV_NVML_INSUFFICIENT_SIZE = 7,

    GV_NVML_SENSOR_DIE = 0,

    GV_NVML_THRESHOLD_SHUTDOWN = 0,
    GV_NVML_THRESHOLD_SLOWDOWN = 1, /* the hardware's emergency brake */
    GV_NVML_THRESHOLD_MEMORY = 2,
    GV_NVML_THRESHOLD_MAX_OPERATING = 3, /* where the driver holds a card that is working hard */

    GV_NVML_CLOCK_SM = 1,
    GV_NVML_CLOCK_MEMORY = 2,

    GV_NVML_ECC_CORRECTED = 0,
    GV_NVML_ECC_UNCORRECTED = 1,
    GV_NVML_ECC_VOLATILE = 0, /* counted since the driver was loaded */
    GV_NVML_ECC_AGGREGATE = 1,

    GV_NVML_RETIRED_FOR_CORRECTED = 0,
    GV_NVML_RETIRED_FOR_UNCORRECTED = 1,

    GV_NVML_REASON_IDLE = 0x1,
    GV_NVML_REASON_POWER_CAP = 0x4,
    GV_NVML_REASON_SOFTWARE_THERMAL = 0x20,
    GV_NVML_REASON_HARDWARE_THERMAL = 0x40,
    GV_NVML_REASON_POWER_BRAKE = 0x80,

    GV_NVML_FIELD_MEMORY_CELSIUS = 82,
    GV_NVML_TYPE_UNSIGNED = 1,
    GV_NVML_TYPE_SIGNED = 5,
};

struct gv_nvml_field {
    uint32_t id;
    uint32_t scope;
    int64_t timestamp;
    int64_t latency;
    int32_t type;
    int32_t status;
    union {
        uint32_t as_unsigned;
        int32_t as_signed;
        uint64_t widest;
    } value;
};

/* A versioned structure begins with its size, and its version in the top byte. */
#define GV_NVML_VERSION_1(type) ((uint32_t)sizeof(type) | UINT32_C(1) << 24)

struct gv_nvml_temperature {
    uint32_t version;
    int32_t sensor;
    int32_t celsius;
};

struct gv_nvml_utilization {
    uint32_t gpu_percent;
    uint32_t memory_percent;
};

struct gv_nvml_pci {
    char short_address[16];
    uint32_t domain_bus_and_device[3];
    uint32_t device_and_vendor;
    uint32_t subsystem_and_vendor;
    char address[32];
};

struct gv_nvml_process {
    uint32_t pid;
    uint64_t bytes;
    uint32_t instances[2];
};

_Static_assert(offsetof(struct gv_nvml_field, value) == 32, "as nvmlFieldValue_t");
_Static_assert(sizeof(struct gv_nvml_field) == 40, "as nvmlFieldValue_t");

#endif
