/* What Windows' graphics kernel reads from any maker's driver, from WDDM 2.4 on. WSL has the same
 * calls. The structures are those of Microsoft's d3dkmthk.h. */
#include "os/library.h"
#include "sensors/provider.h"

#include <math.h>
#include <stdlib.h>

#ifdef _WIN32
typedef int32_t(__stdcall *kernel_call)(void *request);
#else
typedef int32_t (*kernel_call)(void *request);
#endif

enum query_type {
    NODE_PERFDATA = 61,
    ADAPTER_PERFDATA = 62,
    ADAPTER_PERFDATA_CAPS = 63,
    GPU_VERSION = 64,
};

struct opening {
    uint32_t luid[2];
    uint32_t adapter;
};

struct query {
    uint32_t adapter;
    uint32_t type;
    void *answer;
    uint32_t size;
};

/* Node 0 is the engine that draws. */
struct node_data {
    uint32_t node;
    uint32_t physical_adapter;
    uint64_t hertz;
    uint64_t max_hertz;
    uint64_t overclocked_hertz;
    uint32_t millivolts[3]; /* now, and the same two limits */
    _Alignas(8) uint64_t transition_time;
};

struct adapter_data {
    uint32_t physical_adapter;
    _Alignas(8) uint64_t memory_hertz;
    uint64_t max_memory_hertz;
    uint64_t overclocked_memory_hertz;
    uint64_t traffic[2];
    uint32_t fan_rpm;
    uint32_t power_share;
    uint32_t decicelsius;
    uint8_t power_state;
};

struct adapter_limits {
    uint32_t physical_adapter;
    _Alignas(8) uint64_t bandwidths[2];
    uint32_t max_fan_rpm;
    uint32_t damaging_decicelsius;
    uint32_t throttling_decicelsius;
};

struct version {
    uint32_t physical_adapter;
    uint16_t bios[32];
    uint16_t architecture[32];
};

_Static_assert(sizeof(struct node_data) == 56 && sizeof(struct adapter_data) == 64 &&
                   sizeof(struct adapter_limits) == 40 && sizeof(struct version) == 132,
               "Windows refuses any other size");

struct kernel {
    struct gv_library *library;
    uint32_t adapter; /* 0 until it is open */
    bool has_fan;
};

static bool call(const struct kernel *kernel, const char *name, void *request)
{
    kernel_call function = (kernel_call)gv_library_function(kernel->library, name);
    return function && function(request) >= 0;
}

static bool ask(const struct kernel *kernel, enum query_type type, void *answer, size_t size)
{
    return call(kernel, "D3DKMTQueryAdapterInfo",
                &(struct query){kernel->adapter, type, answer, (uint32_t)size});
}

/* A driver leaves at 0 what it does not measure. */
static double scaled(uint64_t value, double unit)
{
    return value ? (double)value / unit : (double)NAN;
}

static void read_kernel(void *state, double values[GV_QUANTITY_COUNT])
{
    const struct kernel *kernel = state;
    struct adapter_data adapter = {0};
    if (ask(kernel, ADAPTER_PERFDATA, &adapter, sizeof adapter)) {
        values[GV_QUANTITY_CELSIUS] = scaled(adapter.decicelsius, 10);
        values[GV_QUANTITY_MEMORY_MHZ] = scaled(adapter.memory_hertz, 1e6);
        values[GV_QUANTITY_FAN_RPM] =
            kernel->has_fan ? adapter.fan_rpm : scaled(adapter.fan_rpm, 1);
    }
    struct node_data node = {0};
    if (ask(kernel, NODE_PERFDATA, &node, sizeof node)) {
        values[GV_QUANTITY_CORE_MHZ] = scaled(node.hertz, 1e6);
        values[GV_QUANTITY_VOLTS] = scaled(node.millivolts[0], 1000);
    }
}

static void describe_kernel(void *state, struct gv_card *card)
{
    struct adapter_data adapter = {0};
    if (ask(state, ADAPTER_PERFDATA, &adapter, sizeof adapter)) {
        card->max_memory_mhz = scaled(adapter.max_memory_hertz, 1e6);
    }
    struct node_data node = {0};
    if (ask(state, NODE_PERFDATA, &node, sizeof node)) {
        card->max_core_mhz = scaled(node.max_hertz, 1e6);
    }
    struct version version = {0};
    bool has_version = ask(state, GPU_VERSION, &version, sizeof version);
    for (size_t i = 0; has_version && i < GV_COUNT_OF(version.bios) && version.bios[i]; i++) {
        GV_APPEND(card->vbios, "%c", version.bios[i] < 0x80 ? version.bios[i] : '?');
    }
}

static void close_kernel(void *state)
{
    struct kernel *kernel = state;
    if (kernel->adapter) {
        call(kernel, "D3DKMTCloseAdapter", &kernel->adapter);
    }
    gv_library_close(kernel->library);
    free(kernel);
}

static void *open_kernel(const struct gv_identity *identity, struct gv_sensor_limits *limits)
{
    struct kernel *kernel = identity->luid ? calloc(1, sizeof *kernel) : NULL;
    if (!kernel) {
        return NULL;
    }
    kernel->library = gv_library_open("libdxcore.so", "gdi32.dll");
    struct opening opening = {.luid = {(uint32_t)identity->luid, (uint32_t)(identity->luid >> 32)}};
    if (kernel->library && call(kernel, "D3DKMTOpenAdapterFromLuid", &opening)) {
        kernel->adapter = opening.adapter;
    }
    struct adapter_data data = {0};
    if (!kernel->adapter || !ask(kernel, ADAPTER_PERFDATA, &data, sizeof data)) {
        close_kernel(kernel);
        return NULL;
    }
    struct adapter_limits caps = {0};
    if (ask(kernel, ADAPTER_PERFDATA_CAPS, &caps, sizeof caps)) {
        kernel->has_fan = caps.max_fan_rpm > 0;
        /* A healthy card may reach the temperature at which it throttles. */
        if (caps.throttling_decicelsius > 0 &&
            caps.damaging_decicelsius > caps.throttling_decicelsius) {
            limits->critical_celsius = scaled(caps.damaging_decicelsius, 10);
        }
    }
    return kernel;
}

const struct gv_sensor_provider gv_d3dkmt_provider = {.name = "d3dkmt",
                                                      .open = open_kernel,
                                                      .read = read_kernel,
                                                      .close = close_kernel,
                                                      .describe = describe_kernel};
