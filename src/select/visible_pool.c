#include "select/visible_pool.h"

#include "os/file.h"
#include "os/host.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_KFD_NODES = 512
};

static const struct gv_identity *find_address(const struct visible_search *search,
                                              const char *address)
{
    for (size_t i = 0; i < search->count; i++) {
        if (strcmp(search->devices[i].pci, address) == 0) {
            return &search->devices[i];
        }
    }
    return NULL;
}

size_t gv_count_hidden(const struct visible_search *search, uint32_t vendor, const char *before)
{
    size_t hidden = 0;
    for (size_t i = 0; i < search->bus_count; i++) {
        const struct gv_pci_gpu *gpu = &search->bus[i];
        hidden += gpu->vendor_id == vendor && !gpu->passed_through && gpu->address[0] &&
                  !find_address(search, gpu->address) &&
                  (!before || strcmp(gpu->address, before) < 0);
    }
    return hidden;
}

void gv_pool_from_vulkan(struct visible_search *search, uint32_t vendor)
{
    struct pool *pool = &search->pool;
    for (size_t i = 0; i < search->count && pool->count < MAX_GPUS; i++) {
        const struct gv_identity *device = &search->devices[i];
        if (device->vendor_id != vendor || device->type == GPUVET_DEVICE_SOFTWARE) {
            continue;
        }
        if (!device->pci[0]) {
            pool->doubt = "the driver does not tell their PCI addresses";
        }
        /* ROCm's UUIDs are not those of Vulkan. */
        GV_FORMAT(pool->uuids[pool->count], "%s", vendor == GV_VENDOR_AMD ? "" : device->uuid);
        pool->gpus[pool->count++] = device;
    }
    if (!pool->doubt && gv_count_hidden(search, vendor, NULL) > 0) {
        pool->doubt = "Vulkan lists fewer GPUs than the PCI bus, so an index is ambiguous";
    }
}

static uint64_t kfd_property(const char *properties, const char *name)
{
    char key[32];
    GV_FORMAT(key, "\n%s ", name);
    const char *found = strstr(properties, key);
    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

/* ROCm counts GPUs in the order of the kernel's compute topology, which need not be that of the
 * bus. The nodes of GPUs that a control group denies cannot be read, and do not count. */
bool gv_pool_from_kfd(struct visible_search *search)
{
    struct pool *pool = &search->pool;
    const char *root = gv_sysfs_root();
    for (unsigned node = 0; root && node < MAX_KFD_NODES && pool->count < MAX_GPUS; node++) {
        char path[1024];
        GV_FORMAT(path, "%s/class/kfd/kfd/topology/nodes/%u/properties", root, node);
        char *properties = NULL;
        size_t size = 0;
        if (gv_file_read(path, 64 * GV_KIB, &properties, &size) != 0) {
            continue;
        }
        if (kfd_property(properties, "simd_count") > 0) {
            uint64_t location = kfd_property(properties, "location_id");
            char address[32];
            GV_FORMAT(address, "%04" PRIx64 ":%02" PRIx64 ":%02" PRIx64 ".%" PRIx64,
                      kfd_property(properties, "domain"), location >> 8 & 0xff,
                      location >> 3 & 0x1f, location & 7);
            GV_FORMAT(pool->uuids[pool->count], "%016" PRIx64,
                      kfd_property(properties, "unique_id"));
            pool->gpus[pool->count] = find_address(search, address);
            if (!pool->gpus[pool->count] && (location & 7) != 0) {
                pool->doubt = "a GPU is split into partitions";
            }
            pool->count++;
        }
        free(properties);
    }
    return pool->count > 0;
}
