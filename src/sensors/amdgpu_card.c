#include "sensors/amdgpu_card.h"

#include "sensors/kfd.h"
#include "sensors/sysfs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_HBM_BITS = 1024,
    FIRST_RDNA_TARGET = 100100,
};

/* Of lines such as "1: 1249Mhz *". */
static double highest_level(const char *device, const char *name)
{
    char *text = gv_sysfs_text(device, name);
    double mhz = 0;
    for (const char *colon = text; colon && (colon = strchr(colon, ':')) != NULL; colon++) {
        mhz = fmax(mhz, (double)strtoul(colon + 1, NULL, 10));
    }
    free(text);
    return mhz;
}

/* Each line ends with a flag: R for a page that is retired, P for one that will be, and F for one
 * that cannot be. */
static void read_bad_pages(const char *device, struct gv_memory_history *history)
{
    char *text = gv_sysfs_text(device, "ras/gpu_vram_bad_pages");
    history->has_repair_counts = text != NULL;
    for (const char *flag = text; flag && (flag = strstr(flag, ": ")) != NULL; flag++) {
        history->retired_pages += flag[2] == 'R' || flag[2] == 'P';
        history->repair_pending |= flag[2] == 'P';
        history->repair_failed |= flag[2] == 'F';
    }
    free(text);
}

/* sysfs does not name the kind of memory. Only HBM has so wide a bus; other cards have GDDR6 from
 * RDNA on, and GDDR5 before. */
static void read_bus(const char *pci, struct gv_card *card)
{
    struct gv_kfd_gpu gpu;
    for (unsigned node = 0; gv_next_kfd_gpu(&node, &gpu);) {
        if (strcmp(gpu.address, pci) != 0 || gpu.bus_bits == 0) {
            continue;
        }
        card->bus_bits = gpu.bus_bits;
        card->transfers_per_clock = gpu.target >= FIRST_RDNA_TARGET ? 16 : 4;
        if (gpu.bus_bits >= MIN_HBM_BITS) {
            card->transfers_per_clock = 2;
        }
    }
}

void gv_describe_amdgpu(const struct gv_identity *identity, const char *device,
                        struct gv_card *card)
{
    gv_sysfs_line(device, "vbios_version", card->vbios, sizeof card->vbios);
    gv_sysfs_line(device, "product_name", card->board, sizeof card->board);
    gv_sysfs_line(device, "product_number", card->part_number, sizeof card->part_number);
    gv_sysfs_line(device, "serial_number", card->serial, sizeof card->serial);
    if (!card->serial[0]) {
        gv_sysfs_line(device, "unique_id", card->serial, sizeof card->serial);
    }
    if (!gv_sysfs_reads_as(device, "mem_info_vram_vendor", "unknown")) {
        gv_sysfs_line(device, "mem_info_vram_vendor", card->memory_maker,
                      sizeof card->memory_maker);
        card->memory_maker[0] = (char)toupper((unsigned char)card->memory_maker[0]);
    }
    card->max_core_mhz = highest_level(device, "pp_dpm_sclk");
    card->max_memory_mhz = highest_level(device, "pp_dpm_mclk");
    read_bad_pages(device, &card->history);
    if (identity->type == GPUVET_DEVICE_DISCRETE) {
        read_bus(identity->pci, card);
    }
}
