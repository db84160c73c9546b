/* What NVML tells of a card, and of its memory's past. */
#include "sensors/nvml_calls.h"

/* `size` is that of `text`. */
static void read_text(const struct gv_nvml *nvml, const char *function, char *text, size_t size)
{
    typedef int (*call_type)(void *device, char *text, unsigned size);
    call_type call = (call_type)gv_library_function(nvml->library, function);
    if (!call || call(nvml->device, text, (unsigned)size) != GV_NVML_SUCCESS) {
        text[0] = '\0';
    }
    text[size - 1] = '\0';
}

static uint64_t whole(double count)
{
    return count > 0 ? (uint64_t)count : 0;
}

static void read_ecc_counts(const struct gv_nvml *nvml, struct gv_memory_history *history)
{
    double corrected = gv_nvml_ecc_total(nvml, GV_NVML_ECC_CORRECTED, GV_NVML_ECC_AGGREGATE);
    double uncorrected = gv_nvml_ecc_total(nvml, GV_NVML_ECC_UNCORRECTED, GV_NVML_ECC_AGGREGATE);
    history->lifetime_corrected = whole(corrected);
    history->lifetime_uncorrected = whole(uncorrected);
}

/* From Ampere on. */
static void read_remapped_rows(const struct gv_nvml *nvml, struct gv_memory_history *history)
{
    typedef int (*call_type)(void *device, unsigned *for_corrected, unsigned *for_uncorrected,
                             unsigned *is_pending, unsigned *has_failed);
    call_type call = (call_type)gv_library_function(nvml->library, "nvmlDeviceGetRemappedRows");
    unsigned rows[2] = {0};
    unsigned is_pending = 0;
    unsigned has_failed = 0;
    if (call &&
        call(nvml->device, &rows[0], &rows[1], &is_pending, &has_failed) == GV_NVML_SUCCESS) {
        history->has_repair_counts = true;
        history->remapped_rows = (uint64_t)rows[0] + rows[1];
        history->repair_pending = is_pending != 0;
        history->repair_failed = has_failed != 0;
    }
}

/* Before Ampere. */
static void read_retired_pages(const struct gv_nvml *nvml, struct gv_memory_history *history)
{
    typedef int (*call_type)(void *device, int cause, unsigned *count,
                             unsigned long long *addresses);
    call_type call = (call_type)gv_library_function(nvml->library, "nvmlDeviceGetRetiredPages");
    for (int cause = GV_NVML_RETIRED_FOR_CORRECTED;
         call && cause <= GV_NVML_RETIRED_FOR_UNCORRECTED; cause++) {
        unsigned count = 0; /* which asks for the count alone */
        unsigned long long no_addresses = 0;
        int status = call(nvml->device, cause, &count, &no_addresses);
        if (status == GV_NVML_SUCCESS || status == GV_NVML_INSUFFICIENT_SIZE) {
            history->has_repair_counts = true;
            history->retired_pages += count;
        }
    }
    history->repair_pending |= gv_nvml_number(nvml, "nvmlDeviceGetRetiredPagesPendingStatus") > 0;
}

void gv_nvml_describe(void *nvml, struct gv_card *card)
{
    read_text(nvml, "nvmlDeviceGetVbiosVersion", card->vbios, sizeof card->vbios);
    read_text(nvml, "nvmlDeviceGetSerial", card->serial, sizeof card->serial);
    read_text(nvml, "nvmlDeviceGetBoardPartNumber", card->part_number, sizeof card->part_number);
    struct gv_nvml_pci pci = {0};
    if (gv_nvml_get(nvml, "nvmlDeviceGetPciInfo_v3", &pci)) {
        card->subsystem_vendor_id = pci.subsystem_and_vendor & 0xffff;
        card->subsystem_id = pci.subsystem_and_vendor >> 16;
    }
    card->bus_bits = (uint32_t)whole(gv_nvml_number(nvml, "nvmlDeviceGetMemoryBusWidth"));
    /* For every kind of memory, NVML's clock is half the data rate. */
    card->transfers_per_clock = card->bus_bits ? 2 : 0;
    card->lanes = (uint32_t)whole(gv_nvml_number(nvml, "nvmlDeviceGetNumGpuCores"));
    card->max_core_mhz = gv_nvml_chosen(nvml, "nvmlDeviceGetMaxClockInfo", GV_NVML_CLOCK_SM);
    card->max_memory_mhz = gv_nvml_chosen(nvml, "nvmlDeviceGetMaxClockInfo", GV_NVML_CLOCK_MEMORY);
    read_ecc_counts(nvml, &card->history);
    read_remapped_rows(nvml, &card->history);
    read_retired_pages(nvml, &card->history);
}
