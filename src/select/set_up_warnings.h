/* Warnings of GPUs that Vulkan cannot see, or sees only through a translation. */
#ifndef GV_SELECT_SET_UP_WARNINGS_H
#define GV_SELECT_SET_UP_WARNINGS_H

#include "select/missing_gpus.h"

/* `chosen` marks the adapters that a run tests, and is NULL for a list of them all. Beside a card,
 * a missing integrated GPU counts only if `wants_all`: --strict fails a run for a warning. */
void gv_warn_of_set_up(const struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                       size_t count, const bool *chosen, bool wants_all,
                       struct gv_warnings *warnings);

#endif
