#include "select/missing_gpus.h"

#include "os/advice.h"

#include <stdlib.h>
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

/* Intel's has a fixed address, and so had AMD's before Ryzen. */
static bool is_integrated(const struct gv_pci_gpu *gpu)
{
    if (gpu->vendor_id == GV_VENDOR_INTEL) {
        return strncmp(gpu->address, "0000:00:02.", strlen("0000:00:02.")) == 0;
    }
    return gpu->vendor_id == GV_VENDOR_AMD &&
           (gpu->is_in_processor || strcmp(gpu->address, "0000:00:01.0") == 0);
}

struct bus {
    struct gv_pci_gpu gpus[GV_MAX_PCI_GPUS];
    bool is_listed[GV_MAX_PCI_GPUS]; /* by Vulkan */
    size_t count;
};

static void read_bus(struct bus *bus, const struct gv_adapter *adapters, size_t count)
{
    size_t all = gv_list_pci_gpus(bus->gpus, GV_COUNT_OF(bus->gpus));
    for (size_t i = 0; i < all; i++) {
        if (!bus->gpus[i].passed_through && vendor_name(bus->gpus[i].vendor_id)) {
            bus->gpus[bus->count++] = bus->gpus[i];
        }
    }
    /* Each device accounts for one GPU at most. */
    for (size_t device = 0; device < count; device++) {
        for (size_t i = 0; !adapters[device].duplicate && i < bus->count; i++) {
            if (!bus->is_listed[i] && could_be(&bus->gpus[i], &adapters[device].identity)) {
                bus->is_listed[i] = true;
                break;
            }
        }
    }
}

static struct gv_peers peers_of(const struct gv_pci_gpu *gpu, const struct bus *bus)
{
    struct gv_peers peers = {0};
    for (size_t i = 0; i < bus->count; i++) {
        const struct gv_pci_gpu *other = &bus->gpus[i];
        if (other->vendor_id == gpu->vendor_id) {
            bool is_twin = other->device_id == gpu->device_id;
            peers.vendor_is_listed |= bus->is_listed[i];
            peers.twin_is_listed |= is_twin && bus->is_listed[i];
            peers.twin_is_bound |= is_twin && other->driver[0];
            peers.missing += !bus->is_listed[i];
        }
    }
    return peers;
}

/* Mesa installs its drivers together, so one of those is a sign only on a bus with no card. */
static bool card_may_be_gone(const struct bus *bus, const struct gv_driver_log *log)
{
    bool has_card = false;
    bool has_nvidia = false;
    for (size_t i = 0; i < bus->count; i++) {
        has_card |= !is_integrated(&bus->gpus[i]);
        has_nvidia |= bus->gpus[i].vendor_id == GV_VENDOR_NVIDIA;
    }
    return (!has_nvidia && gv_has_driver_for(GV_VENDOR_NVIDIA, log)) ||
           (!has_card &&
            (gv_has_driver_for(GV_VENDOR_AMD, log) || gv_has_driver_for(GV_VENDOR_INTEL, log)));
}

static int most_telling_first(const void *left, const void *right)
{
    const struct gv_missing_gpu *a = left;
    const struct gv_missing_gpu *b = right;
    if (a->is_integrated != b->is_integrated) {
        return a->is_integrated - b->is_integrated;
    }
    int absence = (int)a->why.absence - (int)b->why.absence;
    return absence ? absence : strcmp(a->pci.address, b->pci.address);
}

void gv_find_missing_gpus(struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                          size_t count, const struct gv_driver_log *log)
{
    struct bus bus = {0};
    read_bus(&bus, adapters, count);
    missing->count = 0;
    for (size_t i = 0; i < bus.count; i++) {
        const struct gv_pci_gpu *gpu = &bus.gpus[i];
        if (!bus.is_listed[i]) {
            struct gv_peers peers = peers_of(gpu, &bus);
            missing->gpus[missing->count++] =
                (struct gv_missing_gpu){*gpu, vendor_name(gpu->vendor_id), is_integrated(gpu),
                                        gv_explain_missing_gpu(gpu, &peers, log)};
        }
    }
    qsort(missing->gpus, missing->count, sizeof *missing->gpus, most_telling_first);
    missing->bus_shows_gpus = bus.count > 0;
    missing->card_may_be_gone = card_may_be_gone(&bus, log);
    missing->is_wsl = gv_is_wsl();
    missing->vulkan_is_broken = gv_explain_no_gpu(log, &missing->otherwise);
}
