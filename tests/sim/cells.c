#include "cell_actions.h"
#include "log.h"
#include "shaders.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum phase {
    WAKE,
    BEFORE,
    BETWEEN_GROUPS,
    AFTER,
    PHASES,
};

struct sim_behaviour {
    const char *kind;
    sim_action *actions[PHASES];
};

/* NULL if no allocation has reached that far. */
static uint32_t *word_at(const struct sim_cell *cell, uint64_t address)
{
    return address < atomic_load(&cell->cells->vram->mapped)
               ? (uint32_t *)(void *)(cell->cells->vram->base + address)
               : NULL;
}

static uint32_t read_word(const struct sim_cell *cell, uint64_t address)
{
    const uint32_t *word = word_at(cell, address);
    return word ? *word : 0;
}

void sim_log_change(const struct sim_item *item, const struct sim_occasion *occasion,
                    uint64_t address, uint64_t bits)
{
    sim_log("fault", occasion->gpu,
            "\"kind\":\"%s\",\"on\":\"%s\",\"shader\":\"%s\",\"offset\":%" PRIu64
            ",\"bits\":%" PRIu64,
            item->kind, occasion->on, occasion->program ? occasion->program->shader : "", address,
            bits);
}

static void flip_bit(const struct sim_cell *cell, const struct sim_step *step,
                     struct sim_place place)
{
    uint32_t *word = word_at(cell, place.address);
    if (word) {
        *word ^= place.mask;
        sim_log_change(cell->item, step->occasion, place.address, 1);
    }
}

static void force_bit(const struct sim_cell *cell, const struct sim_step *step,
                      struct sim_place place)
{
    bool value = sim_number(cell->item, "value", 0) != 0;
    if (((read_word(cell, place.address) & place.mask) != 0) != value) {
        flip_bit(cell, step, place);
    }
}

static void remember(struct sim_cell *cell, const struct sim_step *step)
{
    (void)step;
    cell->before = read_word(cell, cell->place.address);
}

static void stick(struct sim_cell *cell, const struct sim_step *step)
{
    force_bit(cell, step, cell->place);
}

static void resist_transition(struct sim_cell *cell, const struct sim_step *step)
{
    if (((cell->before & cell->place.mask) != 0) == (sim_number(cell->item, "value", 0) != 0)) {
        force_bit(cell, step, cell->place);
    }
}

static void couple(struct sim_cell *cell, const struct sim_step *step)
{
    const struct sim_item *item = cell->item;
    uint32_t now = read_word(cell, cell->place.address);
    const char *edge = sim_text(item, "edge", "rise");
    bool moved = ((now ^ cell->before) & cell->place.mask) &&
                 strcmp(edge, now & cell->place.mask ? "fall" : "rise") != 0;
    struct sim_place victim = sim_place_of(
        sim_number(item, "victim", 0), sim_number(item, "victim-bit", sim_number(item, "bit", 0)));
    if (moved && strcmp(sim_text(item, "value", "flip"), "flip") == 0) {
        flip_bit(cell, step, victim);
    } else if (moved) {
        force_bit(cell, step, victim);
    }
    remember(cell, step);
}

static void flip_if_written(struct sim_cell *cell, const struct sim_step *step)
{
    if (read_word(cell, cell->place.address) != cell->before &&
        sim_strikes(cell->item, step->occasion)) {
        flip_bit(cell, step, cell->place);
    }
}

static bool is_bound(const struct sim_cell *cell, const struct sim_step *step)
{
    bool bound = false;
    for (size_t i = 0; i < SIM_BINDINGS; i++) {
        const struct sim_range *range = &step->bound->ranges[i];
        bound |= range->data && range->address != SIM_NO_ADDRESS &&
                 cell->place.address - range->address < range->bytes;
    }
    return bound;
}

static void begin_misread(struct sim_cell *cell, const struct sim_step *step)
{
    cell->misread = is_bound(cell, step) && sim_strikes(cell->item, step->occasion);
    if (cell->misread) {
        flip_bit(cell, step, cell->place);
        remember(cell, step);
    }
}

static void end_misread(struct sim_cell *cell, const struct sim_step *step)
{
    (void)step;
    uint32_t *word = word_at(cell, cell->place.address);
    if (cell->misread && word && *word == cell->before) {
        *word ^= cell->place.mask;
    }
}

static void fade(struct sim_cell *cell, const struct sim_step *step)
{
    if (step->occasion->idle >= sim_real(cell->item, "idle", 0)) {
        force_bit(cell, step, cell->place);
    }
}

static void fade_under_load(struct sim_cell *cell, const struct sim_step *step)
{
    const struct sim_program *program = step->occasion->program;
    if (!is_bound(cell, step)) {
        cell->is_passed_over |= program && !sim_is_sweep(program);
        return;
    }
    if (cell->is_passed_over && sim_now() - cell->touched_at >= sim_real(cell->item, "idle", 0)) {
        force_bit(cell, step, cell->place);
    }
    cell->is_passed_over = false;
    cell->touched_at = sim_now();
}

/* With `per-second`, a Poisson process whose clock starts with the first command. */
static bool is_upset_due(struct sim_cell *cell)
{
    double chance = sim_chance(~sim_number(cell->item, "seed", 0), 2 * cell->upsets);
    double gap = -log1p(-chance) / sim_real(cell->item, "per-second", 1);
    cell->upset_at = cell->upset_at > 0 ? cell->upset_at : sim_now();
    bool is_due = cell->upset_at + gap <= sim_now();
    cell->upset_at += is_due ? gap : 0;
    return is_due;
}

static void upset_once(struct sim_cell *cell, const struct sim_step *step)
{
    double chance = sim_chance(~sim_number(cell->item, "seed", 0), 2 * cell->upsets++ + 1);
    uint64_t bit = (uint64_t)(chance * 8 * (double)sim_number(cell->item, "size", 0));
    if (sim_strikes(cell->item, step->occasion)) {
        flip_bit(cell, step, sim_place_of(cell->place.address, bit));
    }
}

static void upset(struct sim_cell *cell, const struct sim_step *step)
{
    if (!sim_has(cell->item, "per-second")) {
        upset_once(cell, step);
        return;
    }
    while (is_upset_due(cell)) {
        upset_once(cell, step);
    }
}

static const struct sim_behaviour behaviours[] = {
    {"stuck", {[AFTER] = stick}},
    {"transition", {[BEFORE] = remember, [AFTER] = resist_transition}},
    {"coupling", {[BEFORE] = remember, [BETWEEN_GROUPS] = couple, [AFTER] = couple}},
    {"flip", {[BEFORE] = remember, [AFTER] = flip_if_written}},
    {"misread", {[BEFORE] = begin_misread, [AFTER] = end_misread}},
    {"fade", {[WAKE] = fade, [BEFORE] = fade_under_load}},
    {"upset", {[BEFORE] = upset}},
    {"lane", {[BEFORE] = sim_plan_lane, [AFTER] = sim_break_lane}},
    {"dead", {[AFTER] = sim_kill_range}},
    {"noise", {[BEFORE] = sim_plan_noise}},
    {"transfer", {[BEFORE] = sim_plan_host_access, [AFTER] = sim_corrupt_copy}},
};

void sim_cells_init(struct sim_cells *cells, struct sim_vram *vram, struct sim_channels channels)
{
    cells->vram = vram;
    cells->channels = channels;
    for (size_t i = 0; i < SIM_COUNT(behaviours); i++) {
        SIM_EACH (item, behaviours[i].kind, vram->gpu) {
            cells->faults = sim_resize(cells->faults, (cells->count + 1) * sizeof *cells->faults);
            cells->faults[cells->count++] = (struct sim_cell){
                .behaviour = &behaviours[i],
                .item = item,
                .cells = cells,
                .place = sim_place_of(sim_number(item, "offset", 0), sim_number(item, "bit", 0)),
            };
            cells->order_matters |= behaviours[i].actions[BETWEEN_GROUPS] != NULL;
        }
    }
}

void sim_cells_finish(struct sim_cells *cells)
{
    free(cells->faults);
    free(cells->traffic.hits);
}

static void act(struct sim_cells *cells, enum phase phase, struct sim_step step)
{
    for (size_t i = 0; i < cells->count; i++) {
        sim_action *function = cells->faults[i].behaviour->actions[phase];
        if (function) {
            function(&cells->faults[i], &step);
        }
    }
}

void sim_cells_wake(struct sim_cells *cells, const struct sim_occasion *occasion)
{
    act(cells, WAKE, (struct sim_step){occasion, NULL});
}

void sim_cells_before(struct sim_cells *cells, const struct sim_occasion *occasion,
                      const struct sim_bindings *bound)
{
    cells->commands++;
    act(cells, BEFORE, (struct sim_step){occasion, bound});
    sim_begin_traffic(&cells->traffic, occasion);
}

void sim_cells_couple(struct sim_cells *cells, const struct sim_occasion *occasion)
{
    act(cells, BETWEEN_GROUPS, (struct sim_step){occasion, NULL});
}

void sim_cells_after(struct sim_cells *cells, const struct sim_occasion *occasion,
                     const struct sim_bindings *bound)
{
    sim_end_traffic(&cells->traffic, occasion);
    act(cells, AFTER, (struct sim_step){occasion, bound});
}
