#include "models.h"

#include <string.h>

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = MAPPED | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    INCOHERENT = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    PROTECTED = VK_MEMORY_PROPERTY_PROTECTED_BIT,
    AMD_ONLY =
        VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD | VK_MEMORY_PROPERTY_DEVICE_UNCACHED_BIT_AMD,
};

enum {
    OWN = SIM_OWN_HEAP,
    HOST = SIM_HOST_HEAP,
    WINDOW = SIM_WINDOW_HEAP,
};

/* clang-format off */
#define RADV \
    .driver = {VK_DRIVER_ID_MESA_RADV, "radv", "Mesa 25.0.7", 0x1002}, \
    .max_allocation = UINT32_MAX - 3, .max_range = UINT32_MAX, .max_shared_bytes = 65536
#define RADV_TYPES(mappable_heap) \
    {LOCAL, OWN}, {LOCAL, OWN}, {MAPPED, HOST}, {LOCAL | MAPPED, mappable_heap}, \
    {LOCAL | MAPPED, mappable_heap}, {CACHED, HOST}, {CACHED, HOST}
#define RADV_WITH_AMD_TYPES \
    .types = {RADV_TYPES(OWN), {LOCAL | AMD_ONLY, OWN}, {MAPPED | AMD_ONLY, HOST}, \
              {LOCAL | MAPPED | AMD_ONLY, OWN}, {CACHED | AMD_ONLY, HOST}}, \
    RADV, .buffer_types = 0x7ad, .timestamp_period = 10

#define ANV \
    .driver = {VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA, "Intel open-source Mesa driver", \
               "Mesa 25.0.7", 0x8086}, \
    .budget_share = 0.9, .max_allocation = 8 * SIM_GIB, .max_range = UINT32_MAX, \
    .max_shared_bytes = 65536, .timestamp_bits = 36, .timestamp_period = 52.0833F
#define ARC_TYPES(mappable_heap) {LOCAL, OWN}, {CACHED, HOST}, {LOCAL | MAPPED, mappable_heap}

static const struct sim_model models[] = {
    {"discrete", "discrete", SIM_GIB,
     .types = {{LOCAL, OWN}, {MAPPED, HOST}, {CACHED, HOST}, {LOCAL | MAPPED, WINDOW}}},
    {"rebar", "discrete", SIM_GIB,
     .types = {{LOCAL, OWN}, {MAPPED, HOST}, {LOCAL | MAPPED, OWN}, {CACHED, HOST}}},
    {"no-bar", "discrete", SIM_GIB, .types = {{LOCAL, OWN}, {MAPPED, HOST}, {CACHED, HOST}}},
    {"two-heaps", "discrete", SIM_GIB,
     .types = {{LOCAL, OWN}, {LOCAL, WINDOW}, {MAPPED, HOST}, {CACHED, HOST}},
     .splits_off_window = true},
    {"vendor-types", "discrete", SIM_GIB,
     .types = {{LOCAL | AMD_ONLY, OWN}, {LOCAL | PROTECTED, OWN}, {CACHED | AMD_ONLY, HOST},
               {LOCAL, OWN}, {MAPPED, HOST}, {CACHED, HOST}}},
    {"integrated", "integrated", 512 * SIM_MIB,
     .types = {{LOCAL, OWN}, {LOCAL | MAPPED, OWN}, {LOCAL | CACHED, OWN}}},
    {"unified", "integrated", 0, .types = {{LOCAL | MAPPED, OWN}, {LOCAL | CACHED, OWN}}},
    {"minimum", "discrete", SIM_GIB, .types = {{LOCAL, OWN}, {MAPPED, HOST}}},
    {"software", "software", 2 * SIM_GIB, .types = {{LOCAL | CACHED, OWN}}},

    /* As Mesa 25.0.7 reports them, but for the heaps' sizes and order. */
    {"radv-navi31", "discrete", SIM_GIB, RADV_WITH_AMD_TYPES},
    {"radv-renoir", "integrated", 512 * SIM_MIB, RADV_WITH_AMD_TYPES},
    {"radv-polaris10", "discrete", SIM_GIB, .types = {RADV_TYPES(WINDOW)}, RADV,
     .buffer_types = 0x2d, .splits_off_window = true, .timestamp_period = 40, .lacks_f16 = true},
    {"anv-dg2", "discrete", SIM_GIB,
     .types = {ARC_TYPES(OWN), {LOCAL | PROTECTED, OWN}, ARC_TYPES(OWN)}, ANV,
     .buffer_types = 0x7, .lacks_f64 = true},
    {"anv-tgl", "integrated", 512 * SIM_MIB,
     .types = {{LOCAL, OWN}, {LOCAL | MAPPED, OWN}, {LOCAL | CACHED, OWN}, {LOCAL | PROTECTED, OWN},
               {LOCAL, OWN}, {LOCAL | MAPPED, OWN}, {LOCAL | CACHED, OWN}}, ANV,
     .buffer_types = 0x7, .lacks_f64 = true},
    {"turnip-a740", "integrated", 512 * SIM_MIB,
     .types = {{LOCAL | MAPPED, OWN}, {LOCAL | CACHED, OWN}, {LOCAL | INCOHERENT, OWN}},
     .driver = {VK_DRIVER_ID_MESA_TURNIP, "turnip Mesa driver", "Mesa 25.0.7", 0x5143},
     .budget_share = 0.9, .max_allocation = UINT32_MAX, .max_range = 128 * SIM_MIB,
     .max_shared_bytes = 32768, .max_invocations = 2048, .timestamp_bits = 48,
     .timestamp_period = 52.0833F, .lacks_f64 = true, .lacks_pci = true},

    /* From Mesa's sources. */
    {"radv-gfx1200", "discrete", SIM_GIB, RADV_WITH_AMD_TYPES, .compressed_types = 0x83},
    {"anv-dg2-small-bar", "discrete", SIM_GIB, .types = {ARC_TYPES(WINDOW)}, ANV,
     .splits_off_window = true, .lacks_f64 = true},
    {"anv-xe2", "discrete", SIM_GIB, .types = {{LOCAL, OWN}, ARC_TYPES(OWN)}, ANV,
     .compressed_types = 0x1},
};
/* clang-format on */

const struct sim_model *sim_find_model(const char *name)
{
    for (size_t i = 0; i < SIM_COUNT(models); i++) {
        if (strcmp(models[i].name, name) == 0) {
            return &models[i];
        }
    }
    sim_give_up("unknown model \"%s\"", name);
}
