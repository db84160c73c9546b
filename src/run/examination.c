/* After a pass: counts the memory's channels, and experiments on the words that were wrong. */
#include "diagnosis/diagnosis.h"
#include "harness/examine/channels.h"
#include "harness/examine/coupling.h"
#include "run/worker_private.h"

/* With this many places sorted, more errors tell little more. */
enum {
    ENOUGH_PLACES = 32
};

/* Keeps the couplings that are proven. */
static enum gv_status find_couplings(struct gv_test_context *context,
                                     const struct gv_region *region, struct gv_examination *found)
{
    uint32_t suspects = found->coupling_count;
    found->coupling_count = 0;
    for (uint32_t i = 0; i < suspects; i++) {
        struct gv_coupling coupling = found->couplings[i];
        bool is_proven = false;
        GV_TRY(gv_find_aggressor(context, region, &coupling, &is_proven));
        if (is_proven) {
            found->couplings[found->coupling_count++] = coupling;
        }
    }
    return GV_OK;
}

void gv_run_examination(const struct gv_test_context *blank, const struct gv_region *region,
                        const struct gv_slow_memory *slow, struct gv_examination *found,
                        struct gv_channel_map *map)
{
    struct gv_test_context context = *blank;
    (void)gv_map_channels(&context, region, slow, found, map);
    (void)find_couplings(&context, region, found);
}

/* No verdict rests on these experiments, so only a device that has stopped working is a failure. */
static void examine(struct gv_worker *worker, struct gv_examination *found, bool has_errors)
{
    struct gv_test_context context = {
        .gpu = worker->gpu,
        .sweeper = worker->sweeper,
        .seed = worker->settings.parameters.seed,
        .has_errors = has_errors,
    };
    gv_set_activity(worker, "the examination of memory");
    struct gv_channel_map map;
    gv_run_examination(&context, &worker->region, &worker->sink.result.slow_memory, found, &map);

    struct gv_device_result *result = gv_worker_lock(worker);
    if (map.count > 0 || result->channels.count == 0) {
        result->channels = map;
        result->examination = *found;
    }
    gv_worker_unlock(worker);
    gv_end_work(worker, &context, GV_OK);
}

void gv_examine_memory(struct gv_worker *worker, uint64_t *examined_errors)
{
    const struct gv_profile *profile = gv_find_profile(worker->plan.profile);
    const struct gv_device_result *result = gv_worker_lock(worker);
    uint64_t errors = gv_device_error_count(result);
    struct gv_examination found = result->examination;
    bool is_due = errors > 2 * *examined_errors && found.place_count < ENOUGH_PLACES;
    bool wants_count = profile && profile->counts_channels && result->passes > 0 &&
                       result->channels.count == 0 && !result->channels.reason[0];
    if (is_due) {
        gv_plan_examination(result, &found);
        *examined_errors = errors;
    }
    bool has_errors = is_due && found.place_count + found.coupling_count > 0;
    char activity[GV_NAME_SIZE];
    GV_FORMAT(activity, "%s", result->running_test);
    gv_worker_unlock(worker);

    if ((has_errors || wants_count) && gv_gpu_health(worker->gpu) == GV_OK) {
        examine(worker, &found, has_errors);
        if (gv_gpu_health(worker->gpu) == GV_OK) {
            gv_set_activity(worker, activity);
        }
    }
}
