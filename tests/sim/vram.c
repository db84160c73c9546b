#include "vram.h"

#include "log.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    PAGE = 4096
};

void sim_vram_init(struct sim_vram *vram, int gpu, uint64_t heap)
{
    vram->gpu = gpu;
    vram->heap = heap;
    vram->size = (2 * heap / SIM_VRAM_UNIT + 1) * SIM_VRAM_UNIT;
    vram->file = memfd_create("simulated GPU memory", MFD_CLOEXEC);
    vram->base =
        mmap(NULL, vram->size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (vram->file < 0 || ftruncate(vram->file, (off_t)vram->size) != 0 ||
        vram->base == MAP_FAILED) {
        sim_give_up("cannot reserve %" PRIu64 " bytes of address space", vram->size);
    }
    vram->taken = sim_zeroed(vram->size / SIM_VRAM_UNIT * sizeof *vram->taken);
    pthread_mutex_init(&vram->lock, NULL);
}

void sim_vram_finish(struct sim_vram *vram)
{
    munmap(vram->base, vram->size);
    close(vram->file);
    free(vram->taken);
    pthread_mutex_destroy(&vram->lock);
}

/* A fault of the wiring. Its settings are parsed once, since it is asked about every page. */
struct detour {
    const char *kind;
    uint64_t first;
    uint64_t size;
    uint64_t target; /* of `first` */
    uint64_t stuck_lines;
    uint64_t wrap; /* or 0 */
};

struct wiring {
    struct detour *detours;
    size_t count;
};

static struct wiring wiring_of(const struct sim_vram *vram)
{
    struct wiring wiring = {0};
    SIM_EACH (item, NULL, vram->gpu) {
        struct detour detour = {item->kind, .size = sim_number(item, "below", UINT64_MAX)};
        if (sim_is(item, "alias")) {
            detour.first = sim_number(item, "offset", 0);
            detour.size = sim_number(item, "size", 0);
            detour.target = sim_number(item, "target", 0);
        } else if (sim_is(item, "address-line")) {
            detour.stuck_lines = UINT64_C(1) << sim_number(item, "bit", 0);
        } else if (sim_is(item, "wrap")) {
            detour.wrap = sim_number(item, "size", vram->heap / 2);
        } else {
            continue;
        }
        wiring.detours = sim_resize(wiring.detours, (wiring.count + 1) * sizeof detour);
        wiring.detours[wiring.count++] = detour;
    }
    return wiring;
}

static uint64_t redirect(const struct detour *detour, uint64_t address)
{
    uint64_t distance = address - detour->first;
    if (distance >= detour->size) {
        return address;
    }
    address = (detour->target + distance) & ~detour->stuck_lines;
    return detour->wrap ? address % detour->wrap : address;
}

static uint64_t physical_address(struct wiring wiring, uint64_t address)
{
    for (size_t i = 0; i < wiring.count; i++) {
        address = redirect(&wiring.detours[i], address);
    }
    return address;
}

static void log_alias(int gpu, const struct detour *detour, uint64_t address, uint64_t end)
{
    while (address < end && redirect(detour, address) == address) {
        address += PAGE;
    }
    if (address < end) {
        sim_log("fault", gpu, "\"kind\":\"%s\",\"offset\":%" PRIu64, detour->kind, address);
    }
}

static void map_pages(const struct sim_vram *vram, uint64_t first, uint64_t end)
{
    struct wiring wiring = wiring_of(vram);
    for (size_t i = 0; i < wiring.count; i++) {
        log_alias(vram->gpu, &wiring.detours[i], first, end);
    }
    while (first < end) {
        uint64_t physical = physical_address(wiring, first);
        uint64_t bytes = PAGE;
        while (first + bytes < end && physical_address(wiring, first + bytes) == physical + bytes) {
            bytes += PAGE;
        }
        if (physical + bytes > vram->size ||
            mmap(vram->base + first, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED,
                 vram->file, (off_t)physical) == MAP_FAILED) {
            sim_give_up("cannot map address 0x%" PRIx64 " to 0x%" PRIx64, first, physical);
        }
        first += bytes;
    }
    free(wiring.detours);
}

static void mark(struct sim_vram *vram, uint64_t address, uint64_t bytes, bool taken)
{
    for (uint64_t at = address; at < address + bytes; at += SIM_VRAM_UNIT) {
        vram->taken[at / SIM_VRAM_UNIT] = taken;
    }
}

uint64_t sim_vram_take(struct sim_vram *vram, uint64_t bytes)
{
    pthread_mutex_lock(&vram->lock);
    uint64_t first = 0;
    uint64_t end = 0;
    for (; end - first < bytes && end < vram->size; end += SIM_VRAM_UNIT) {
        if (vram->taken[end / SIM_VRAM_UNIT]) {
            first = end + SIM_VRAM_UNIT;
        }
    }
    bool found = end - first == bytes;
    if (found) {
        mark(vram, first, bytes, true);
        if (end > atomic_load(&vram->mapped)) {
            map_pages(vram, atomic_load(&vram->mapped), end);
            atomic_store(&vram->mapped, end);
        }
    }
    pthread_mutex_unlock(&vram->lock);
    return found ? first : SIM_NO_ADDRESS;
}

void sim_vram_give_back(struct sim_vram *vram, uint64_t address, uint64_t bytes)
{
    pthread_mutex_lock(&vram->lock);
    mark(vram, address, bytes, false);
    pthread_mutex_unlock(&vram->lock);
}

bool sim_overlap(const struct sim_item *item, const struct sim_range *range, uint64_t *first,
                 uint64_t *end)
{
    if (!range->data || range->address == SIM_NO_ADDRESS) {
        return false;
    }
    uint64_t offset = sim_number(item, "offset", 0);
    uint64_t limit = offset + sim_number(item, "size", UINT64_MAX - offset);
    *first = range->address > offset ? range->address : offset;
    *end = range->address + range->bytes < limit ? range->address + range->bytes : limit;
    return *first < *end;
}
