#include "engine/rig.h"

#include "harness/sweep/kernel.h"
#include "support/unit.h"
#include "vk/private.h"

#include <stdlib.h>

static int set_up(void **state, bool minimal)
{
    struct rig *rig = calloc(1, sizeof *rig);
    if (!rig) {
        return -1;
    }
    *state = rig;
    rig->watch.hang_timeout = 120;
    rig->watch.slow_call_timeout = 120;
    struct gv_outcome failure = {0};
    rig->instance = gv_instance_create(&failure);
    assert_string_equal(failure.reason, "");

    size_t count = 0;
    const struct gv_adapter *adapters = gv_instance_adapters(rig->instance, &count);
    assert_true(count > 0);
    assert_int_equal(adapters[count - 1].identity.type, GPUVET_DEVICE_SOFTWARE);
    assert_int_equal(gv_gpu_create(rig->instance, (uint32_t)count - 1, &rig->watch, &rig->gpu),
                     GV_OK);

    struct gv_capabilities *capabilities = &rig->gpu->capabilities;
    capabilities->max_allocation_bytes = 512 * GV_KIB;
    assert_true(capabilities->has[GV_FEATURE_SUBGROUP_ARITHMETIC]);
    if (minimal) {
        capabilities->has[GV_FEATURE_SUBGROUP_ARITHMETIC] = false;
        capabilities->max_group_invocations = 128;
        capabilities->max_range_bytes = GV_SPAN_BYTES * 3;
    }
    assert_int_equal(gv_region_resize(&rig->region, rig->gpu, RIG_BYTES), GV_OK);
    assert_int_equal(rig->region.count, 3);
    assert_int_equal(gv_sweeper_create(rig->gpu, &rig->region, &rig->sweeper), GV_OK);
    assert_int_equal(gv_batch_create(rig->gpu, &rig->batch), GV_OK);
    assert_int_equal(gv_buffer_create(rig->gpu, GV_MEMORY_HOST, RIG_BYTES, &rig->mirror), GV_OK);
    rig->words = gv_buffer_data(rig->mirror);
    return 0;
}

int rig_set_up(void **state)
{
    return set_up(state, false);
}

int rig_set_up_minimal(void **state)
{
    return set_up(state, true);
}

int rig_set_up_copies(void **state)
{
    if (set_up(state, false) != 0) {
        return -1;
    }
    struct rig *rig = *state;
    rig->by_copies = true;
    return gv_sweeper_set_route(rig->sweeper, GV_ROUTE_COPIES) == GV_OK ? 0 : -1;
}

int rig_set_up_wide(void **state)
{
    if (set_up(state, false) != 0) {
        return -1;
    }
    struct rig *rig = *state;
    rig->gpu->capabilities.core_ids = GV_CORE_IDS_NV;
    rig->gpu->capabilities.core_count = 132;
    assert_int_equal(gv_kernel_group_size(&(struct gv_sweep){0}, &rig->gpu->capabilities), 1024);
    return 0;
}

int rig_tear_down(void **state)
{
    struct rig *rig = *state;
    gv_batch_destroy(rig->batch);
    gv_buffer_destroy(rig->mirror);
    gv_sweeper_destroy(rig->sweeper);
    gv_region_finish(&rig->region);
    gv_gpu_destroy(rig->gpu);
    gv_instance_release(rig->instance);
    free(rig);
    return 0;
}

static void transfer(struct rig *rig, bool upload)
{
    assert_int_equal(gv_batch_begin(rig->batch), GV_OK);
    for (uint32_t i = 0; i < rig->region.count; i++) {
        const struct gv_allocation *allocation = &rig->region.allocations[i];
        struct gv_range device = gv_buffer_whole(allocation->buffer);
        struct gv_range host = {rig->mirror, allocation->offset, allocation->bytes};
        gv_batch_copy(rig->batch, upload ? host : device, upload ? device : host);
    }
    assert_int_equal(gv_batch_run(rig->batch, NULL), GV_OK);
}

void rig_download(struct rig *rig)
{
    transfer(rig, false);
}

void rig_upload(struct rig *rig)
{
    transfer(rig, true);
}

struct gv_test_result rig_sweep(struct rig *rig, struct gv_sweep sweep)
{
    sweep.bytes = sweep.bytes ? sweep.bytes : RIG_BYTES;
    struct gv_test_context context = {.gpu = rig->gpu};
    struct gv_script_run run;
    assert_int_equal(gv_sweeper_run_one(rig->sweeper, &context, &sweep, &run), GV_OK);
    return run.found;
}
