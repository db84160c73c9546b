#include "harness/sweep/contents.h"

#include "harness/sweep/sweeper.h"

#include <stdlib.h>
#include <string.h>

/* The check counts as a part of the script's first sweep. */
static void check_first(struct gv_script *script, struct gv_sweep check)
{
    check.checks_earlier_data = true;
    check.number = script->sweeps[0].number;
    /* Another test's data, such as a constant, may be read at another speed. */
    check.timed &= script->sweeps[0].timed;
    gv_script_add_part(script, check, true);
    if (!script->out_of_memory) {
        memmove(&script->sweeps[1], script->sweeps, (script->count - 1) * sizeof check);
        script->sweeps[0] = check;
    }
}

static bool is_whole(const struct gv_script *script, const struct gv_sweep *sweep)
{
    return sweep->bytes == script->region_bytes && sweep->action != GV_ACTION_COPY;
}

static bool can_interleave(const struct gv_script *script, const struct gv_sweep *before,
                           const struct gv_sweep *sweep)
{
    /* Where addresses alias, a wrong word tells its source only if nothing else is written. */
    bool traces = before->pattern.kind == GV_PATTERN_ADDRESS && !before->checks_earlier_data;
    bool follows_check = gv_sweep_verifies(before) && !gv_sweep_writes(before) && !traces;
    bool completes_write = before->is_interleaved && before->action == GV_ACTION_WRITE_KEPT;
    return (follows_check || completes_write) && gv_sweep_writes(sweep) &&
           !gv_sweep_verifies(sweep) && is_whole(script, before) && is_whole(script, sweep) &&
           before->order == GV_ORDER_ASCENDING && sweep->order == GV_ORDER_ASCENDING &&
           before->timed == sweep->timed;
}

void gv_add_checks_before_writes(struct gv_script *script, struct gv_contents *contents)
{
    if (contents->verify.bytes > 0 && script->count > 0) {
        check_first(script, contents->verify);
    }
    *contents = (struct gv_contents){0};
    for (size_t i = 1; i < script->count; i++) {
        struct gv_sweep *sweep = &script->sweeps[i];
        sweep->is_interleaved = can_interleave(script, sweep - 1, sweep);
    }
}

static void keep_last_verify(const struct gv_script *script, struct gv_contents *contents)
{
    if (script->count > 0 && is_whole(script, &script->sweeps[script->count - 1])) {
        contents->verify = script->sweeps[script->count - 1];
        contents->verify.order = GV_ORDER_ASCENDING;
        contents->verify.after_pause = false;
    }
}

/* The test has failed already, so what goes wrong here only leaves the contents unknown. */
static enum gv_status write_afresh(struct gv_test_context *test, uint64_t region_bytes)
{
    struct gv_test_context trial = *test;
    struct gv_script script = {.region_bytes = region_bytes};
    gv_script_add_pair(&script, gv_pattern_keyed(GV_PATTERN_ADDRESS, &trial.seed));
    if (!script.out_of_memory) {
        /* So that a bad core does not verify what it wrote itself. */
        script.sweeps[1].order = GV_ORDER_DESCENDING;
    }
    struct gv_script_run run = {.script = &script, .test = &trial, .is_private = true};
    if (gv_gpu_poll(test->gpu) == GV_OK && gv_sweeper_run(test->sweeper, &run) == GV_OK &&
        run.found.word_errors == 0) {
        keep_last_verify(&script, test->contents);
    }
    free(run.found.details);
    gv_script_finish(&script);
    return gv_gpu_health(test->gpu);
}

enum gv_status gv_note_contents(struct gv_test_context *test, const struct gv_script *script,
                                bool found_errors)
{
    if (found_errors) {
        GV_TRY(write_afresh(test, script->region_bytes));
        /* Once more, in case that met an upset. */
        return test->contents->verify.bytes > 0 ? GV_OK : write_afresh(test, script->region_bytes);
    }
    keep_last_verify(script, test->contents);
    return GV_OK;
}
