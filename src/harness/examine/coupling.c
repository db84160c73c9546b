/* Toggles half of the suspected words at a time, and watches the victim. Fills and copies do all
 * the writing and reading, so a bad core cannot mislead it. */
#include "harness/examine/coupling.h"

#include "base/bits.h"
#include "harness/receipts.h"
#include "harness/ring.h"
#include "harness/sweep/sweeper.h"

/* What the slowest device fills well within the time that a submission aims at. */
#define FILL_BYTES (256 * GV_MIB)
enum {
    CONFIRMATIONS = 3,
    MAX_CHANGED_BITS = 20, /* more, and two addresses reach one word */
};

struct search {
    struct gv_test_context *test;
    const struct gv_region *region;
    const struct gv_coupling *coupling;
    struct gv_ring ring;
    struct gv_buffer *read_back;
    uint32_t victim_value;
    uint32_t toggled_to; /* the suspects go from its complement to it */
};

struct stretch {
    uint64_t begin;
    uint64_t end;
};

static enum gv_status fill(struct search *search, struct stretch stretch, uint32_t word)
{
    while (stretch.begin < stretch.end) {
        struct gv_range range = gv_region_from(search->region, stretch.begin);
        range.bytes = GV_MIN(GV_MIN(range.bytes, FILL_BYTES), stretch.end - stretch.begin);
        struct gv_batch *batch = NULL;
        GV_TRY(gv_ring_begin(&search->ring, &batch));
        gv_batch_fill(batch, range, word);
        GV_TRY(gv_ring_run(&search->ring));
        stretch.begin += range.bytes;
    }
    return GV_OK;
}

static enum gv_status evict(struct search *search)
{
    struct gv_sweep verify = {.action = GV_ACTION_VERIFY,
                              .pattern = gv_pattern_constant(search->toggled_to)};
    return gv_evict_caches(search->test->sweeper, search->test, verify);
}

/* Leaves the victim out. */
static enum gv_status write_suspects(struct search *search, struct stretch suspects, uint32_t word)
{
    uint64_t victim = search->coupling->victim;
    GV_TRY(fill(search, (struct stretch){suspects.begin, GV_MIN(suspects.end, victim)}, word));
    GV_TRY(fill(search, (struct stretch){GV_MAX(suspects.begin, victim + 4), suspects.end}, word));
    return evict(search);
}

static enum gv_status read_victim(struct search *search, uint32_t *word)
{
    uint32_t *arrived = gv_buffer_data(search->read_back);
    uint32_t marker = gv_fresh_marker(search->test);
    *arrived = marker;
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin(&search->ring, &batch));
    gv_batch_copy(batch, gv_region_from(search->region, search->coupling->victim),
                  (struct gv_range){search->read_back, 0, sizeof *word});
    GV_TRY(gv_ring_run(&search->ring));
    *word = *arrived;
    return gv_require_copy(search->test, *word == marker, 1, GV_FROM_DEVICE);
}

static enum gv_status try_suspects(struct search *search, struct stretch suspects, bool *disturbs)
{
    uint64_t victim = search->coupling->victim;
    GV_TRY(write_suspects(search, suspects, ~search->toggled_to));
    GV_TRY(fill(search, (struct stretch){victim, victim + 4}, search->victim_value));
    GV_TRY(evict(search));
    GV_TRY(write_suspects(search, suspects, search->toggled_to));
    uint32_t word = 0;
    GV_TRY(read_victim(search, &word));
    uint32_t changed = word ^ search->victim_value;
    *disturbs = (changed & search->coupling->bits) && gv_count_bits(changed) <= MAX_CHANGED_BITS;
    return GV_OK;
}

/* A cell that fails by itself leads the search to some innocent word. So the victim must fail each
 * time that the word is toggled, and never when nothing is. */
static enum gv_status confirm(struct search *search, struct stretch aggressor, bool *is_proven)
{
    *is_proven = true;
    for (int i = 0; *is_proven && i < 2 * CONFIRMATIONS; i++) {
        /* Not in turns, which a cell that fails at every second write would match. */
        bool toggles = i < CONFIRMATIONS;
        bool disturbs = false;
        GV_TRY(try_suspects(search, toggles ? aggressor : (struct stretch){0}, &disturbs));
        *is_proven = disturbs == toggles;
    }
    return GV_OK;
}

static enum gv_status search_region(struct search *search, uint64_t *aggressor, bool *found)
{
    struct stretch suspects = {0, search->region->bytes};
    bool disturbs = false;
    for (uint32_t way = 0; way < 4 && !disturbs; way++) {
        search->victim_value = way & 1 ? UINT32_MAX : 0;
        search->toggled_to = way & 2 ? 0 : UINT32_MAX;
        GV_TRY(try_suspects(search, suspects, &disturbs));
    }
    if (!disturbs) {
        return GV_OK;
    }
    while (suspects.end - suspects.begin > 4) {
        uint64_t middle = suspects.begin + (suspects.end - suspects.begin) / 8 * 4;
        GV_TRY(try_suspects(search, (struct stretch){suspects.begin, middle}, &disturbs));
        *(disturbs ? &suspects.end : &suspects.begin) = middle;
    }
    *aggressor = suspects.begin;
    return confirm(search, suspects, found);
}

enum gv_status gv_find_aggressor(struct gv_test_context *test, const struct gv_region *region,
                                 struct gv_coupling *coupling, bool *found)
{
    *found = false;
    struct search search = {.test = test, .region = region, .coupling = coupling};
    enum gv_status status =
        gv_buffer_create(test->gpu, GV_MEMORY_HOST, sizeof(uint32_t), &search.read_back);
    status = status == GV_OK ? gv_ring_create(&search.ring, test->gpu, 1) : status;
    if (status == GV_OK) {
        gv_ring_start(&search.ring, test, NULL, NULL);
        status = search_region(&search, &coupling->aggressor, found);
    }
    gv_ring_destroy(&search.ring);
    gv_buffer_destroy(search.read_back);
    *found = *found && status == GV_OK;
    return status;
}
