/* Which offsets of the region were found to be slow. */
#ifndef GV_MODEL_SLOW_MEMORY_H
#define GV_MODEL_SLOW_MEMORY_H

#include "model/report.h"

/* Whether any of the bytes is. */
static inline bool gv_is_slow_memory(const struct gv_slow_memory *slow, uint64_t offset,
                                     uint64_t bytes)
{
    for (uint32_t i = 0; i < slow->range_count; i++) {
        if (offset < slow->ranges[i].end && slow->ranges[i].begin < offset + bytes) {
            return true;
        }
    }
    return false;
}

#endif
