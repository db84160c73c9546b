#include "report/fleet/history.h"

#include "report/fleet/identity.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Free memory varies a little from run to run. */
#define LIKE_COVERAGE 0.9
/* The changes that count as a trend. Core clocks vary more than memory clocks. */
#define BANDWIDTH_SCATTER 0.05
#define ARITHMETIC_SCATTER 0.1

/* By the report alone: --strict and outliers make no repair necessary. */
static bool is_failure(const struct gv_fleet_row *row)
{
    return row->own.standing <= GV_STANDING_DEVICE_ERROR;
}

static bool is_pass(const struct gv_fleet_row *row)
{
    return row->own.verdict == GPUVET_VERDICT_PASS;
}

static double covered_bytes(const struct gv_fleet_row *row)
{
    return (double)row->tested_bytes - (double)row->host_bytes;
}

/* Whether the pass ran what had failed, on as much memory and for as long. A warning may be the
 * very one that --strict had failed, or tell of an early end. */
static bool answers(const struct gv_fleet_row *pass, const struct gv_fleet_row *failure)
{
    bool is_as_long = pass->seconds >= failure->seconds ||
                      (strcmp(pass->profile, failure->profile) == 0 &&
                       pass->passes >= failure->passes && pass->seconds * 4 >= failure->seconds);
    return is_as_long && pass->own.standing == GV_STANDING_HEALTHY &&
           failure->own.cause != GPUVET_CAUSE_SLOW &&
           covered_bytes(pass) >= covered_bytes(failure) * LIKE_COVERAGE &&
           gv_test_set_covers(&pass->tests, &failure->tests);
}

/* For a GPU whose rows from `first` on hold passes and no failure. The longest must answer all. */
static void judge_recovery(struct gv_fleet_entry *entry, size_t first)
{
    const struct gv_fleet_row *longest = NULL;
    for (size_t i = first; i < entry->count; i++) {
        const struct gv_fleet_row *row = entry->rows[i];
        if (is_pass(row)) {
            entry->after = row;
            longest = longest && longest->seconds > row->seconds ? longest : row;
        }
    }
    bool is_proven = longest != NULL;
    bool is_latest_proof = longest != NULL;
    for (size_t i = 0; i < first && longest; i++) {
        is_proven &= !is_failure(entry->rows[i]) || answers(longest, entry->rows[i]);
        is_latest_proof &= !is_failure(entry->rows[i]) || answers(entry->after, entry->rows[i]);
    }
    entry->before = entry->rows[first - 1];
    entry->after = is_proven && !is_latest_proof ? longest : entry->after;
    entry->course = is_proven || is_latest_proof ? GV_COURSE_REPAIRED : GV_COURSE_PASSES_LESS;
}

static void find_course(struct gv_fleet_entry *entry)
{
    const struct gv_fleet_row *previous = NULL; /* pass or failure */
    size_t after_failure = 0;
    for (size_t i = 0; i < entry->count; i++) {
        const struct gv_fleet_row *row = entry->rows[i];
        if (is_failure(row) && previous && is_pass(previous) && row->time > previous->time) {
            entry->course = after_failure ? GV_COURSE_FAILS_AGAIN : GV_COURSE_BEGAN_FAILING;
            entry->before = previous;
            entry->after = row;
        }
        after_failure = is_failure(row) ? i + 1 : after_failure;
        previous = is_failure(row) || is_pass(row) ? row : previous;
    }
    if (after_failure && previous && is_pass(previous)) {
        judge_recovery(entry, after_failure);
    }
}

static int by_gpu_and_date(const void *left, const void *right)
{
    return gv_by_gpu_and_date(*(const struct gv_fleet_row *const *)left,
                              *(const struct gv_fleet_row *const *)right);
}

static const struct gv_fleet_row *latest(const struct gv_fleet_entry *entry)
{
    return entry->rows[entry->count - 1];
}

static int by_last_slot_and_date(const void *a, const void *b)
{
    int order = gv_order_of_slots(latest(a), latest(b));
    return order ? order : gv_order_of_dates(latest(a), latest(b));
}

/* Two drivers give one card different UUIDs. */
static bool is_other_card(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    return a->pci_ids != b->pci_ids || a->driver_hash == b->driver_hash;
}

/* For two entries that are neighbours by_last_slot_and_date(). */
static void find_replacement(struct gv_fleet_entry *old, struct gv_fleet_entry *next)
{
    const struct gv_fleet_row *last = latest(old);
    if (!is_failure(old->worst) || old->course == GV_COURSE_REPAIRED || !last->pci[0] ||
        gv_order_of_slots(last, latest(next)) != 0 || !is_other_card(last, latest(next))) {
        return;
    }
    size_t first = next->count - 1;
    while (first > 0 && gv_order_of_slots(last, next->rows[first - 1]) == 0) {
        first--;
    }
    /* The partitions of one card share a slot, and are there at the same time. */
    if (next->rows[first]->time <= last->time) {
        return;
    }
    old->course = GV_COURSE_REPLACED;
    old->before = old->worst;
    old->after = latest(next);
    if (next->course == GV_COURSE_NONE) {
        next->course = GV_COURSE_REPLACEMENT;
        next->before = old->worst;
        next->after = next->rows[first];
    }
}

static int by_worst_row(const void *a, const void *b)
{
    return GV_ORDER(((const struct gv_fleet_entry *)a)->worst,
                    ((const struct gv_fleet_entry *)b)->worst);
}

void gv_gather_entries(struct gpuvet_fleet *fleet)
{
    const size_t pointer_size = sizeof(const struct gv_fleet_row *);
    free(fleet->entries);
    free(fleet->by_date);
    fleet->entry_count = 0;
    struct gv_fleet_entry *entries = fleet->entries =
        gv_fleet_allocate(fleet, fleet->row_count, sizeof *entries);
    const struct gv_fleet_row **rows = fleet->by_date =
        gv_fleet_allocate(fleet, fleet->row_count, pointer_size);
    if (!entries || !rows) {
        return;
    }
    for (size_t i = 0; i < fleet->row_count; i++) {
        rows[i] = &fleet->rows[i];
    }
    qsort(rows, fleet->row_count, pointer_size, by_gpu_and_date);
    size_t count = 0;
    for (size_t i = 0; i < fleet->row_count; count++) {
        struct gv_fleet_entry *entry = &entries[count];
        *entry = (struct gv_fleet_entry){.rows = &rows[i], .worst = rows[i]};
        for (; i < fleet->row_count && rows[i]->gpu == entry->worst->gpu; i++, entry->count++) {
            if (rows[i]->judged.standing <= entry->worst->judged.standing) {
                entry->worst = rows[i];
            }
        }
        find_course(entry);
    }
    qsort(entries, count, sizeof *entries, by_last_slot_and_date);
    for (size_t i = 1; i < count; i++) {
        find_replacement(&entries[i - 1], &entries[i]);
    }
    qsort(entries, count, sizeof *entries, by_worst_row);
    while (fleet->entry_count < count && !entries[fleet->entry_count].worst->is_hidden) {
        fleet->entry_count++;
    }
}

struct gv_speed_trend gv_trend_of(const struct gv_fleet_entry *entry, enum gv_aspect aspect)
{
    struct gv_speed_trend trend = {0};
    for (size_t i = entry->count; i-- > 0;) {
        const struct gv_fleet_row *row = entry->rows[i];
        const struct gv_sample *sample = &row->samples[aspect];
        if (!sample->kind || row->time < 0 || row->was_shared) {
            continue;
        }
        if (!trend.last) {
            trend.last = row;
        } else if (row->time < trend.last->time &&
                   gv_are_alike(aspect, sample, &trend.last->samples[aspect])) {
            trend.first = row;
            trend.change = trend.last->samples[aspect].value / sample->value - 1;
        }
    }
    double scatter = aspect == GV_ASPECT_BANDWIDTH ? BANDWIDTH_SCATTER : ARITHMETIC_SCATTER;
    trend.direction = fabs(trend.change) < scatter ? 0 : GV_ORDER(trend.change, 0);
    return trend;
}

const struct gv_fleet_row *gv_latest_with(const struct gv_fleet_entry *entry, enum gv_aspect aspect)
{
    for (size_t i = entry->count; i-- > 0;) {
        if (entry->rows[i]->samples[aspect].value > 0) {
            return entry->rows[i];
        }
    }
    return latest(entry);
}
