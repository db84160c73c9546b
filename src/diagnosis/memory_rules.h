/* The rules behind gv_find_memory_faults(), in the order in which they apply. Each adds the
 * findings that its kind of evidence supports, and marks in `errors` what those explain. */
#ifndef GV_DIAGNOSIS_MEMORY_RULES_H
#define GV_DIAGNOSIS_MEMORY_RULES_H

#include "diagnosis/error_summary.h"
#include "diagnosis/rules.h"

#define GV_AT_STOCK_CLOCKS                                                                         \
    "Set the memory clock to its default or lower, check the cooling, and test again."

typedef void gv_memory_rule(struct gv_error_summary *errors, struct gv_device_result *device);

gv_memory_rule gv_find_dead_memory;
gv_memory_rule gv_find_address_faults;
gv_memory_rule gv_find_bad_lanes;
gv_memory_rule gv_find_bad_cells;
gv_memory_rule gv_find_upsets;

/* For gv_find_bad_cells(): more stuck cells than could fail one by one. */
gv_memory_rule gv_find_many_bad_cells;

/* The mask of the bit positions that are wrong at many addresses. */
uint32_t gv_bad_lines(const struct gv_error_summary *errors);

/* Noise has every bit in it, so it does not, unless a recheck shows just these bits failing. */
bool gv_may_show_lines(const struct gv_bad_word *word);

/* Whether it is a cell that keeps going wrong, though it is neither stuck nor fades. */
bool gv_may_be_disturbed(const struct gv_bad_word *word);

/* Adds the finding, with other advice if the set's words may lie in the host's memory. */
void gv_add_memory_finding(const struct gv_error_summary *errors, const struct gv_word_set *set,
                           struct gv_finding *finding, struct gv_device_result *device);

/* Adds a caveat to a whole finding, if only shaders saw its errors and no test cleared the cores.
 */
void gv_allow_for_untested_cores(const struct gv_error_summary *errors,
                                 const struct gv_word_set *set, struct gv_finding *finding);

#endif
