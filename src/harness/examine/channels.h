/* Counts the memory's channels, and sorts places of the region into them. */
#ifndef GV_HARNESS_EXAMINE_CHANNELS_H
#define GV_HARNESS_EXAMINE_CHANNELS_H

#include "harness/test_context.h"
#include "model/report.h"
#include "vk/region.h"

/* Fills in `map`, and the channel of each of the failing places. It leaves the `slow` memory alone,
 * and so must the places. Where timing shows no channels, that is GV_OK with a count of 0. */
enum gv_status gv_map_channels(struct gv_test_context *test, const struct gv_region *region,
                               const struct gv_slow_memory *slow, struct gv_examination *failing,
                               struct gv_channel_map *map);

#endif
