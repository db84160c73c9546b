#include "harness/examine/channels.h"

#include "base/random.h"
#include "harness/examine/contention.h"
#include "model/slow_memory.h"
#include "vk/heap.h"

#include <math.h>

/* Random places are sorted until a further channel would be missed this seldom. */
#define MISS_CHANCE 1e-4
/* Of the device's time, for counting. */
#define MAX_SECONDS 1.6
/* A channel that holds this many times its share of the places is no channel. */
#define MAX_UNEVENNESS 4.0
enum {
    MAX_DRAWS = 1000
};

struct sorter {
    struct gv_contention contention;
    uint64_t members[GV_MAX_CHANNELS]; /* a place in each channel */
    uint32_t count;
};

/* Places that are not yet in a channel. */
struct unsorted {
    uint64_t offsets[GV_COMPARED_PLACES];
    uint32_t *channels[GV_COMPARED_PLACES]; /* where each one's is to go */
    uint32_t count;
};

static enum gv_status take_members(struct sorter *sorter, uint32_t channel, struct unsorted *places)
{
    bool shares[GV_COMPARED_PLACES];
    GV_TRY(gv_compare_places(&sorter->contention, sorter->members[channel], places->offsets,
                             places->count, shares));
    uint32_t left = 0;
    for (uint32_t i = 0; i < places->count; i++) {
        if (shares[i]) {
            *places->channels[i] = channel;
        } else {
            places->offsets[left] = places->offsets[i];
            places->channels[left++] = places->channels[i];
        }
    }
    places->count = left;
    return GV_OK;
}

/* The channel of a place that matched none. It is compared with all again, so that one wrong time
 * cannot add a channel. */
static enum gv_status place_newcomer(struct sorter *sorter, uint64_t offset, uint32_t *channel)
{
    bool shares[GV_MAX_CHANNELS];
    for (uint32_t first = 0; first < sorter->count; first += GV_COMPARED_PLACES) {
        GV_TRY(gv_compare_places(&sorter->contention, offset, &sorter->members[first],
                                 GV_MIN(sorter->count - first, GV_COMPARED_PLACES),
                                 &shares[first]));
    }
    for (*channel = 0; *channel < sorter->count; ++*channel) {
        if (shares[*channel]) {
            return GV_OK;
        }
    }
    if (sorter->count == GV_MAX_CHANNELS) {
        sorter->contention.doubt = "atomics on different addresses hardly ever slow each other";
        *channel = 0;
    } else {
        sorter->members[sorter->count++] = offset;
    }
    return GV_OK;
}

/* The channels mean nothing if the timings are in doubt afterwards. */
static enum gv_status sort_places(struct sorter *sorter, struct unsorted *places)
{
    for (uint32_t channel = 0; channel < sorter->count; channel++) {
        GV_TRY(take_members(sorter, channel, places));
    }
    while (places->count > 0 && !sorter->contention.doubt) {
        uint32_t *channel = places->channels[--places->count];
        GV_TRY(place_newcomer(sorter, places->offsets[places->count], channel));
        GV_TRY(take_members(sorter, *channel, places));
    }
    return GV_OK;
}

/* A slow place only if nearly all are. */
static uint64_t draw_place(const struct gv_region *region, const struct gv_slow_memory *slow,
                           uint64_t *random)
{
    uint64_t offset = 0;
    for (int draw = 0; draw < MAX_DRAWS; draw++) {
        offset = gv_random64(random) % (region->bytes / GV_PLACE_BYTES) * GV_PLACE_BYTES;
        if (!gv_is_slow_memory(slow, offset, GV_PLACE_BYTES)) {
            break;
        }
    }
    return offset;
}

static uint32_t places_needed(uint32_t channels)
{
    return (uint32_t)ceil((channels + 1) * log((channels + 1) / MISS_CHANCE));
}

static enum gv_status count_channels(struct sorter *sorter, const struct gv_slow_memory *slow,
                                     uint64_t *random)
{
    struct gv_contention *contention = &sorter->contention;
    uint32_t sizes[GV_MAX_CHANNELS] = {0};
    uint32_t largest = 0;
    uint32_t sorted = 0;
    while (sorted < places_needed(sorter->count) && !contention->doubt) {
        uint32_t channels[GV_COMPARED_PLACES] = {0};
        uint32_t count = GV_MIN(places_needed(sorter->count) - sorted, GV_COMPARED_PLACES);
        struct unsorted places = {.count = count};
        for (uint32_t i = 0; i < count; i++) {
            places.offsets[i] = draw_place(contention->region, slow, random);
            places.channels[i] = &channels[i];
        }
        GV_TRY(sort_places(sorter, &places));
        for (uint32_t i = 0; i < count; i++) {
            sizes[channels[i]]++;
            largest = GV_MAX(largest, sizes[channels[i]]);
        }
        sorted += count;
        if (contention->device_seconds > MAX_SECONDS && sorted < places_needed(sorter->count)) {
            contention->doubt = "timing them takes too long on this GPU";
        }
    }
    if (!contention->doubt && sorter->count == 1) {
        contention->doubt = "atomics on any two addresses are as slow as on one";
    } else if (!contention->doubt && (double)largest * sorter->count > MAX_UNEVENNESS * sorted) {
        contention->doubt = "the timings of atomics sort addresses into very uneven groups";
    }
    return GV_OK;
}

static enum gv_status sort_failing(struct sorter *sorter, struct gv_examination *failing)
{
    for (uint32_t next = 0; next < failing->place_count;) {
        struct unsorted places = {0};
        for (; next < failing->place_count && places.count < GV_COMPARED_PLACES; next++) {
            places.offsets[places.count] = failing->places[next].offset;
            places.channels[places.count++] = &failing->places[next].channel;
        }
        GV_TRY(sort_places(sorter, &places));
    }
    return GV_OK;
}

static const char *obstacle_of(struct gv_gpu *gpu)
{
    /* What contends on such a GPU is its own cache, which says nothing of the memory. */
    if (!gv_gpu_has_link(gpu)) {
        return "the GPU uses the host's memory";
    }
    return gv_gpu_capabilities(gpu)->timestamps ? NULL : "the GPU has no timestamps";
}

enum gv_status gv_map_channels(struct gv_test_context *test, const struct gv_region *region,
                               const struct gv_slow_memory *slow, struct gv_examination *failing,
                               struct gv_channel_map *map)
{
    *map = (struct gv_channel_map){0};
    struct sorter sorter = {.contention.doubt = obstacle_of(test->gpu)};
    double started = gv_gpu_now(test->gpu);
    uint64_t random = test->seed;
    enum gv_status status = GV_OK;
    if (!sorter.contention.doubt) {
        status = gv_contention_start(&sorter.contention, test, region,
                                     draw_place(region, slow, &random));
    }
    status = status == GV_OK ? count_channels(&sorter, slow, &random) : status;
    map->seconds = gv_gpu_now(test->gpu) - started;
    status = status == GV_OK ? sort_failing(&sorter, failing) : status;
    gv_judge_timings(&sorter.contention);
    gv_contention_finish(&sorter.contention);

    const char *doubt = status == GV_OK ? sorter.contention.doubt : "timing them was cut short";
    if (doubt) {
        GV_FORMAT(map->reason, "%s", doubt);
        failing->place_count = 0;
        return status;
    }
    map->count = sorter.count;
    for (uint32_t i = 0; i < failing->place_count; i++) {
        map->failing_places[failing->places[i].channel]++;
    }
    return GV_OK;
}
