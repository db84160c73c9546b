#include "select/missing_gpus.h"

#include <inttypes.h>
#include <string.h>

/* NULL for other makers, whose display controllers are a server's console or are virtual. */
static const char *vendor_name(uint32_t vendor_id)
{
    switch (vendor_id) {
    case GV_VENDOR_AMD:
        return "AMD";
    case GV_VENDOR_NVIDIA:
        return "NVIDIA";
    case GV_VENDOR_INTEL:
        return "Intel";
    default:
        return NULL;
    }
}

static bool could_be(const struct gv_pci_gpu *gpu, const struct gv_identity *device)
{
    if (gpu->address[0] && device->pci[0]) {
        return strcmp(gpu->address, device->pci) == 0;
    }
    return gpu->vendor_id == device->vendor_id && gpu->device_id == device->device_id;
}

static void remove_gpu(struct gv_missing_gpus *missing, size_t index)
{
    missing->count--;
    memmove(&missing->gpus[index], &missing->gpus[index + 1],
            (missing->count - index) * sizeof *missing->gpus);
}

void gv_find_missing_gpus(struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                          size_t count)
{
    missing->count = gv_list_pci_gpus(missing->gpus, GV_COUNT_OF(missing->gpus));
    for (size_t i = missing->count; i-- > 0;) {
        if (missing->gpus[i].passed_through || !vendor_name(missing->gpus[i].vendor_id)) {
            remove_gpu(missing, i);
        }
    }
    /* Each device accounts for one GPU at most. */
    for (size_t device = 0; device < count; device++) {
        for (size_t i = 0; !adapters[device].duplicate && i < missing->count; i++) {
            if (could_be(&missing->gpus[i], &adapters[device].identity)) {
                remove_gpu(missing, i);
                break;
            }
        }
    }
}

void gv_warn_of_missing_gpus(const struct gv_missing_gpus *missing, struct gv_warnings *warnings)
{
    for (size_t i = 0; i < missing->count; i++) {
        const struct gv_pci_gpu *gpu = &missing->gpus[i];
        char warning[GV_REASON_SIZE];
        GV_FORMAT(warning,
                  "Vulkan cannot see the %s GPU%s%s (%04" PRIx32 ":%04" PRIx32
                  ") that the PCI bus lists: its driver is missing, it has failed, or it is not "
                  "this container's or job's",
                  vendor_name(gpu->vendor_id), gpu->address[0] ? " at " : "", gpu->address,
                  gpu->vendor_id, gpu->device_id);
        gv_warnings_add(warnings, warning);
    }
}

bool gv_is_card_missing(const struct gv_missing_gpus *missing)
{
    for (size_t i = 0; i < missing->count; i++) {
        if (missing->gpus[i].vendor_id != GV_VENDOR_INTEL) {
            return true;
        }
    }
    return false;
}
