#include "traffic.h"

#include "cell_actions.h"

struct sim_hit {
    const struct sim_item *item;
    uint32_t *word;
    uint64_t offset; /* for the log */
    uint32_t mask;
    uint32_t before; /* as the command found the word */
    enum sim_access access;
    bool is_stored; /* by the command; known from the start only of copies and fills */
};

bool sim_lists_access(const struct sim_item *item, const char *key, const char *fallback,
                      enum sim_access access)
{
    return sim_listed(sim_text(item, key, fallback), access == SIM_READ ? "read" : "write");
}

void sim_plan_hit(struct sim_traffic *traffic, const struct sim_item *item,
                  const struct sim_range *range, enum sim_access access, uint64_t at, uint32_t mask)
{
    at &= ~UINT64_C(3);
    if (at + sizeof mask > range->bytes) {
        return;
    }
    if (traffic->count == traffic->capacity) {
        traffic->capacity = 2 * traffic->capacity + 64;
        traffic->hits = sim_resize(traffic->hits, traffic->capacity * sizeof *traffic->hits);
    }
    traffic->hits[traffic->count++] = (struct sim_hit){
        .item = item,
        .word = (uint32_t *)(void *)(range->data + at),
        .offset = range->address == SIM_NO_ADDRESS ? at : range->address + at,
        .mask = mask,
        .access = access,
        .is_stored = range->is_overwritten,
    };
}

/* Makes those of one access strike, with a line in the log for each fault. */
static void strike(const struct sim_traffic *traffic, const struct sim_occasion *occasion,
                   enum sim_access access)
{
    uint64_t first = 0;
    uint64_t bits = 0;
    for (size_t i = 0; i < traffic->count; i++) {
        const struct sim_hit *hit = &traffic->hits[i];
        if (hit->access == access && (access == SIM_READ || hit->is_stored)) {
            *hit->word ^= hit->mask;
            first = bits ? first : hit->offset;
            bits += (uint64_t)__builtin_popcount(hit->mask);
        }
        if (bits && (i + 1 == traffic->count || hit[1].item != hit->item)) {
            sim_log_change(hit->item, occasion, first, bits);
            bits = 0;
        }
    }
}

void sim_begin_traffic(struct sim_traffic *traffic, const struct sim_occasion *occasion)
{
    strike(traffic, occasion, SIM_READ);
    for (size_t i = 0; i < traffic->count; i++) {
        traffic->hits[i].before = *traffic->hits[i].word;
    }
}

void sim_end_traffic(struct sim_traffic *traffic, const struct sim_occasion *occasion)
{
    for (size_t i = 0; i < traffic->count; i++) {
        traffic->hits[i].is_stored |= *traffic->hits[i].word != traffic->hits[i].before;
    }
    for (size_t i = 0; i < traffic->count; i++) {
        const struct sim_hit *hit = &traffic->hits[i];
        if (hit->access == SIM_READ && !hit->is_stored) {
            *hit->word ^= hit->mask;
        }
    }
    strike(traffic, occasion, SIM_WRITE);
    traffic->count = 0;
}
