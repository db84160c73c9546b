#include "select/visible_pool.h"

#include "sensors/kfd.h"

#include <inttypes.h>
#include <string.h>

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

/* ROCm counts GPUs in the order of the kernel's compute topology, which need not be that of the
 * bus. Those that a control group denies do not count. */
bool gv_pool_from_kfd(struct visible_search *search)
{
    struct pool *pool = &search->pool;
    struct gv_kfd_gpu gpu;
    for (unsigned node = 0; pool->count < MAX_GPUS && gv_next_kfd_gpu(&node, &gpu); pool->count++) {
        GV_FORMAT(pool->uuids[pool->count], "%016" PRIx64, gpu.unique_id);
        pool->gpus[pool->count] = find_address(search, gpu.address);
        if (!pool->gpus[pool->count] && gpu.is_partition) {
            pool->doubt = "a GPU is split into partitions";
        }
    }
    return pool->count > 0;
}
