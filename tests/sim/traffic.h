/* Bits that go wrong on their way to or from memory, during one command. */
#ifndef SIM_TRAFFIC_H
#define SIM_TRAFFIC_H

#include "trigger.h"
#include "vram.h"

enum sim_access {
    SIM_READ,  /* the command sees the bits flipped, and the memory stays right */
    SIM_WRITE, /* they flip afterwards, if the command stored a new value in the word */
};

struct sim_hit;

struct sim_traffic {
    struct sim_hit *hits;
    size_t count;
    size_t capacity;
};

static inline bool sim_is_accessed(const struct sim_range *range, enum sim_access access)
{
    return range->data && (access == SIM_READ ? range->is_read : range->is_written);
}

/* Whether the item's setting `key`, a list of `read` and `write`, has that access. */
bool sim_lists_access(const struct sim_item *item, const char *key, const char *fallback,
                      enum sim_access access);

/* For the word at byte `at` of the range, if the range holds all of that word. */
void sim_plan_hit(struct sim_traffic *traffic, const struct sim_item *item,
                  const struct sim_range *range, enum sim_access access, uint64_t at,
                  uint32_t mask);

/* Just before and after the command. The second forgets the hits. */
void sim_begin_traffic(struct sim_traffic *traffic, const struct sim_occasion *occasion);
void sim_end_traffic(struct sim_traffic *traffic, const struct sim_occasion *occasion);

#endif
