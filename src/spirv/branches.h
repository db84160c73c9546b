/* Removes the code that known conditions keep from running. */
#ifndef GV_SPIRV_BRANCHES_H
#define GV_SPIRV_BRANCHES_H

#include "spirv/constants.h"

/* Leaves each switch or `if` whose choice is in `known` with that one. Returns whether there was
 * any. */
bool gv_decide_branches(struct gv_module *module, const struct gv_known *known);

/* False when out of memory. */
bool gv_remove_unreachable_blocks(struct gv_module *module);

#endif
