/* Looks for the word whose writing disturbs a cell. It overwrites the region. */
#ifndef GV_HARNESS_EXAMINE_COUPLING_H
#define GV_HARNESS_EXAMINE_COUPLING_H

#include "harness/test_context.h"
#include "model/examination.h"
#include "vk/region.h"

/* Sets the aggressor of `coupling`, whose victim and bits are given, if `*found`. The test's
 * sweeper must be that of the region. */
enum gv_status gv_find_aggressor(struct gv_test_context *test, const struct gv_region *region,
                                 struct gv_coupling *coupling, bool *found);

#endif
