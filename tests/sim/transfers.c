/* A link that corrupts what crosses it. */
#include "cell_actions.h"

#include <string.h>

static uint64_t stride_of(const struct sim_item *item, const struct sim_range *range)
{
    uint64_t stride = sim_number(item, "stride", range->bytes);
    return stride < sizeof(uint32_t) ? sizeof(uint32_t) : stride;
}

static struct sim_place first_place(const struct sim_item *item)
{
    return sim_place_of(sim_number(item, "at", 0), sim_number(item, "bit", 0));
}

static bool strikes(struct sim_item *item, const struct sim_occasion *occasion,
                    const struct sim_range *range)
{
    return first_place(item).address + sizeof(uint32_t) <= range->bytes &&
           range->bytes >= sim_number(item, "min", 0) && sim_strikes(item, occasion);
}

/* A copy within the host's memory is an upload and then a download. It is struck only once, since
 * a second flip would undo the first. */
static bool strikes_copy(struct sim_item *item, const struct sim_step *step)
{
    const struct sim_range *to = &step->bound->ranges[0];
    const struct sim_range *from = &step->bound->ranges[1];
    struct sim_occasion upload = *step->occasion;
    struct sim_occasion download = *step->occasion;
    upload.on = "upload";
    download.on = "download";
    return to->is_overwritten && from->data &&
           ((!from->on_device && strikes(item, &upload, to)) ||
            (!to->on_device && strikes(item, &download, to)));
}

void sim_corrupt_copy(struct sim_cell *cell, const struct sim_step *step)
{
    const struct sim_range *to = &step->bound->ranges[0];
    if (!strikes_copy(cell->item, step)) {
        return;
    }
    struct sim_place place = first_place(cell->item);
    uint64_t stride = stride_of(cell->item, to);
    uint64_t bits = 0;
    for (uint64_t at = place.address; at + 4 <= to->bytes; at += stride) {
        uint32_t word = 0;
        memcpy(&word, to->data + at, sizeof word);
        word ^= place.mask;
        memcpy(to->data + at, &word, sizeof word);
        bits++;
    }
    sim_log_change(cell->item, step->occasion, place.address, bits);
}

void sim_plan_host_access(struct sim_cell *cell, const struct sim_step *step)
{
    struct sim_item *item = cell->item;
    const struct sim_range *ranges = step->bound->ranges;
    if (ranges[0].is_overwritten) {
        return; /* a copy or a fill */
    }
    struct sim_place place = first_place(item);
    for (const struct sim_range *range = ranges; range < ranges + SIM_BINDINGS; range++) {
        for (enum sim_access access = SIM_READ; access <= SIM_WRITE; access++) {
            if (range->on_device || !sim_is_accessed(range, access) ||
                !sim_lists_access(item, "shaders", "", access) ||
                !strikes(item, step->occasion, range)) {
                continue;
            }
            uint64_t stride = stride_of(item, range);
            for (uint64_t at = place.address; at < range->bytes; at += stride) {
                sim_plan_hit(&cell->cells->traffic, item, range, access, at, place.mask);
            }
        }
    }
}
