/* A region on a software device, which the tests can read and write behind the sweeper's back. */
#ifndef TESTS_ENGINE_RIG_H
#define TESTS_ENGINE_RIG_H

#include "harness/sweep/sweeper.h"
#include "vk/batch.h"
#include "vk/instance.h"

/* In three allocations, of which the last is shorter. */
#define RIG_BYTES (1280 * GV_KIB)
enum {
    RIG_WORDS = RIG_BYTES / 4
};

struct rig {
    struct gv_watch watch;
    struct gv_instance *instance;
    struct gv_gpu *gpu;
    struct gv_region region;
    struct gv_sweeper *sweeper;
    struct gv_batch *batch;
    struct gv_buffer *mirror;
    uint32_t *words; /* the mirror's */
    bool by_copies;
};

/* cmocka fixtures. The second hides subgroup arithmetic and allows only the smallest groups. The
 * third sweeps by GV_ROUTE_COPIES, and the fourth in the shapes of NVIDIA's large GPUs, but cannot
 * run their generators. */
int rig_set_up(void **state);
int rig_set_up_minimal(void **state);
int rig_set_up_copies(void **state);
int rig_set_up_wide(void **state);
int rig_tear_down(void **state);

/* Between the region and `words`. */
void rig_download(struct rig *rig);
void rig_upload(struct rig *rig);

/* Runs one sweep; one without a range covers the region. The caller frees the details. */
struct gv_test_result rig_sweep(struct rig *rig, struct gv_sweep sweep);

#endif
