/* The filters that a rewritten shader applies as it runs: which invocation, and at which turn. */
#ifndef SIM_REWRITE_WHERE_H
#define SIM_REWRITE_WHERE_H

#include "rewrite_site.h"

/* False if one of the item's filters has no meaning in the shader's stage. */
bool sim_suits_stage(const struct sim_site *site);

/* Emits whether this execution passes them all. It counts a turn, so call it once for a site. */
uint32_t sim_emit_passes(const struct sim_site *site);

/* Emits `condition && word == wanted`. */
uint32_t sim_emit_and_equal(struct sim_module *module, uint32_t condition, uint32_t word,
                            uint64_t wanted);

#endif
