#include "harness/sweep/turns.h"

#include "harness/sweep/sweeper.h"
#include "os/clock.h"

/* The index of the first pause from `first` on, or the script's count. */
static size_t next_pause(const struct gv_script *script, size_t first)
{
    while (first < script->count && script->sweeps[first].action != GV_ACTION_PAUSE) {
        first++;
    }
    return first;
}

struct gv_script gv_due_sweeps(struct gv_script script, const struct gv_waits *waits)
{
    size_t begin = 0;
    for (uint32_t i = 0; i < waits->begun; i++) {
        begin = next_pause(&script, begin + 1);
    }
    if (script.out_of_memory) {
        return script;
    }
    if (waits->begun > 0) {
        script.sweeps[begin].pause_seconds = waits->ends_at - gv_now();
    }
    script.count = (waits->yields ? next_pause(&script, begin + 1) : script.count) - begin;
    script.sweeps += begin;
    return script;
}

enum gv_status gv_yield_to_wait(struct gv_test_context *test, const struct gv_script *script,
                                const struct gv_script *done, bool found_errors)
{
    const struct gv_sweep *sweep = done->sweeps + done->count;
    GV_TRY(gv_gpu_poll(test->gpu));
    if (found_errors) {
        struct gv_sweep write = sweep[-1];
        write.action = GV_ACTION_WRITE;
        struct gv_script_run run;
        GV_TRY(gv_sweeper_run_one(test->sweeper, test, &write, &run));
    }
    struct gv_waits *waits = test->waits;
    waits->is_waiting = true;
    waits->begun++;
    waits->ends_at = gv_now() + sweep->pause_seconds;
    waits->later_seconds = 0;
    while (++sweep < script->sweeps + script->count) {
        waits->later_seconds += sweep->pause_seconds;
    }
    return GV_STOPPED;
}
