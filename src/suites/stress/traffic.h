/* Memory traffic for a workload whose shader includes traffic.glsl. */
#ifndef GV_SUITES_STRESS_TRAFFIC_H
#define GV_SUITES_STRESS_TRAFFIC_H

#include "harness/checksum/workload.h"

enum {
    GV_TILE_PERIOD = 8, /* tiles this far apart hold the same data; no set has fewer */
    GV_SET_ROW_BYTES = GV_SET_ROW_WORDS * sizeof(uint32_t),
};

/* Each step then loads a tile of `rows`, which must be the shader's TILE_ROWS, from at most `bytes`
 * of the set. Every round fills what it reads, so workloads can share a set. */
void gv_add_traffic(struct gv_workload *workload, struct gv_buffer *set, uint32_t rows,
                    uint64_t bytes);

#endif
