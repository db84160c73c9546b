#include "diagnosis/spread.h"

#include <inttypes.h>
#include <math.h>

/* How seldom errors that are spread evenly may be called confined. */
#define MAX_CHANCE 1e-4
/* Confined errors may have a few strays, from another fault. */
#define MIN_HELD_SHARE 0.9
/* Errors are everywhere if they reach this share of the parts that chance would give them,
 * and over a quarter of all: fewer could be one stack of chips. */
#define MIN_REACH 0.75
enum {
    MIN_SPREAD_PAGES = 8,
    REGION_PARTS = 8,
    NAMED_RANGES = 4,
    DENSE_WORDS = 8, /* in a bin, each sweep */
};

static double log_choose(uint32_t n, uint32_t k)
{
    double sum = 0;
    for (uint32_t i = 0; i < k; i++) {
        sum += log((double)(n - i) / (i + 1));
    }
    return sum;
}

static uint32_t take_largest(uint32_t *counts, uint32_t parts)
{
    uint32_t *largest = counts;
    for (uint32_t i = 1; i < parts; i++) {
        largest = counts[i] > *largest ? &counts[i] : largest;
    }
    uint32_t count = *largest;
    *largest = 0;
    return count;
}

/* Uses up `counts`, the pages in each part. */
static struct gv_distribution judge(uint32_t *counts, uint32_t parts)
{
    struct gv_distribution all = {.parts = parts};
    for (uint32_t i = 0; i < parts; i++) {
        all.pages += counts[i];
        all.holding += counts[i] > 0;
    }
    all.held = all.pages;
    if (all.pages == 0) {
        return all;
    }
    struct gv_distribution most = {GV_SPREAD_CONFINED, parts, all.pages, 0, 0};
    for (; most.held < MIN_HELD_SHARE * all.pages; most.holding++) {
        most.held += take_largest(counts, parts);
    }
    /* An upper bound on the chance that any so few parts would get so many. */
    double log_chance = log_choose(parts, most.holding) + log_choose(all.pages, most.held) +
                        most.held * log((double)most.holding / parts);
    if (2 * most.holding <= parts && log_chance < log(MAX_CHANCE)) {
        return most;
    }
    double reach = parts * (1 - pow(1 - 1.0 / parts, all.pages));
    if (all.pages >= MIN_SPREAD_PAGES && all.holding >= MIN_REACH * reach &&
        4 * all.holding > parts) {
        all.spread = GV_SPREAD_EVERYWHERE;
    }
    return all;
}

static uint64_t offset_of(const struct gv_error_summary *errors, const struct gv_word_set *set,
                          uint32_t member)
{
    return errors->words[set->indices[member]].offset;
}

struct gv_distribution gv_spread_over_region(const struct gv_error_summary *errors,
                                             const struct gv_word_set *set)
{
    /* Samples are taken near the start of a bin, so a part is no smaller than one. */
    uint32_t parts = GV_MAX(GV_MIN(errors->bin_count, REGION_PARTS), 1);
    uint64_t part_bytes = (errors->device->tested_bytes + parts - 1) / parts;
    uint32_t counts[REGION_PARTS] = {0};
    for (uint32_t i = 0; i < set->count; i++) {
        uint32_t first = 0;
        while (offset_of(errors, set, first) / GV_PAGE_BYTES !=
               offset_of(errors, set, i) / GV_PAGE_BYTES) {
            first++;
        }
        counts[GV_MIN(offset_of(errors, set, i) / GV_MAX(part_bytes, 1), parts - 1)] += first == i;
    }
    return judge(counts, parts);
}

struct gv_distribution gv_spread_over_channels(const struct gv_error_summary *errors,
                                               const struct gv_word_set *set)
{
    const struct gv_examination *examination = &errors->device->examination;
    uint32_t counts[GV_MAX_CHANNELS] = {0};
    for (uint32_t i = 0; i < examination->place_count; i++) {
        const struct gv_sorted_place *place = &examination->places[i];
        uint32_t member = 0;
        while (member < set->count &&
               offset_of(errors, set, member) - place->offset >= GV_PLACE_BYTES) {
            member++;
        }
        counts[place->channel] += member < set->count;
    }
    return judge(counts, errors->device->channels.count);
}

void gv_describe_channels(const struct gv_distribution *channels, struct gv_finding *finding)
{
    if (channels->spread == GV_SPREAD_CONFINED) {
        GV_APPEND(finding->evidence,
                  " %s errors lie in %" PRIu32 " of %" PRIu32 " channels (%" PRIu32 " of %" PRIu32
                  " sampled places): %s.",
                  channels->held == channels->pages ? "All" : "Nearly all", channels->holding,
                  channels->parts, channels->held, channels->pages,
                  channels->holding == 1 ? "one memory chip or its wiring"
                                         : "one or a few memory chips, or their wiring");
    } else if (channels->spread == GV_SPREAD_EVERYWHERE) {
        GV_APPEND(finding->evidence,
                  " The errors are spread over all channels (%" PRIu32 " sampled places in %" PRIu32
                  " of %" PRIu32 "): clock, voltage or controller.",
                  channels->pages, channels->holding, channels->parts);
    }
}

/* The bins of the set's words, and their neighbours that are denser than the rest. */
static void mark_bins(const struct gv_error_summary *errors, const struct gv_word_set *set,
                      bool marked[GV_DENSITY_BINS])
{
    double background = (double)INFINITY;
    for (uint32_t bin = 0; bin < errors->bin_count; bin++) {
        background = fmin(background, errors->density[bin]);
    }
    double least = fmax(DENSE_WORDS, 2 * background);
    for (uint32_t i = 0; i < set->count; i++) {
        uint64_t own = offset_of(errors, set, i) / errors->bin_bytes;
        if (own >= errors->bin_count || marked[own]) {
            continue;
        }
        marked[own] = true;
        for (uint64_t bin = own + 1; bin < errors->bin_count && errors->density[bin] >= least;) {
            marked[bin++] = true;
        }
        for (uint64_t bin = own; bin > 0 && errors->density[bin - 1] >= least;) {
            marked[--bin] = true;
        }
    }
}

void gv_describe_ranges(const struct gv_error_summary *errors, const struct gv_word_set *set,
                        struct gv_finding *finding)
{
    bool marked[GV_DENSITY_BINS + 1] = {0};
    mark_bins(errors, set, marked);
    uint32_t ranges = 0;
    for (uint32_t bin = 0; bin < errors->bin_count; bin++) {
        uint32_t first = bin;
        while (marked[bin]) {
            bin++;
        }
        if (bin > first && ++ranges <= NAMED_RANGES) {
            GV_APPEND(finding->summary, "%s0x%" PRIx64 " to 0x%" PRIx64, ranges > 1 ? ", " : "",
                      first * errors->bin_bytes,
                      GV_MIN(bin * errors->bin_bytes, errors->device->tested_bytes) - 1);
        }
    }
    if (ranges > NAMED_RANGES) {
        GV_APPEND(finding->summary, " and %" PRIu32 " more", ranges - NAMED_RANGES);
    }
}
