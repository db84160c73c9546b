/* A set of a device's cores, by their ids, which may be sparse. */
#ifndef GV_MODEL_CORE_SET_H
#define GV_MODEL_CORE_SET_H

#include "base/macros.h"

/* Ids from here on, such as CORE_ID without ids, name no core. */
enum {
    GV_CORE_ID_LIMIT = 1024
};

/* Starts zeroed. */
struct gv_core_set {
    uint32_t words[GV_CORE_ID_LIMIT / 32];
    uint32_t count;
};

static inline bool gv_core_set_has(const struct gv_core_set *set, uint32_t core)
{
    return core < GV_CORE_ID_LIMIT && set->words[core / 32] >> core % 32 & 1;
}

static inline void gv_core_set_add(struct gv_core_set *set, uint32_t core)
{
    if (core < GV_CORE_ID_LIMIT && !gv_core_set_has(set, core)) {
        set->words[core / 32] |= UINT32_C(1) << core % 32;
        set->count++;
    }
}

static inline void gv_core_set_join(struct gv_core_set *set, const struct gv_core_set *other)
{
    for (uint32_t core = 0; other->count > 0 && core < GV_CORE_ID_LIMIT; core++) {
        if (gv_core_set_has(other, core)) {
            gv_core_set_add(set, core);
        }
    }
}

#endif
