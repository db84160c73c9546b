#include "harness/sweep/script.h"

#include <stdlib.h>

void gv_script_add_part(struct gv_script *script, struct gv_sweep sweep, bool continues)
{
    bool is_pause = sweep.action == GV_ACTION_PAUSE;
    if (!continues && !is_pause) {
        script->last_number++;
    }
    if (sweep.bytes == 0 && !is_pause) {
        return;
    }
    if (script->count == script->capacity) {
        size_t capacity = script->capacity * 2 + 16;
        struct gv_sweep *grown = realloc(script->sweeps, capacity * sizeof *grown);
        if (!grown) {
            script->out_of_memory = true;
            return;
        }
        script->sweeps = grown;
        script->capacity = capacity;
    }
    sweep.number = script->last_number;
    script->sweeps[script->count++] = sweep;
}

void gv_script_add(struct gv_script *script, struct gv_sweep sweep)
{
    sweep.offset = 0;
    sweep.bytes = script->region_bytes;
    gv_script_add_part(script, sweep, false);
}

void gv_script_slice(const struct gv_script *script, struct gv_sweep *sweep, uint32_t index,
                     uint32_t count)
{
    uint64_t spans = script->region_bytes / GV_SPAN_BYTES;
    sweep->offset = spans * index / count * GV_SPAN_BYTES;
    sweep->bytes = spans * (index + 1) / count * GV_SPAN_BYTES - sweep->offset;
}

void gv_script_add_pair(struct gv_script *script, struct gv_pattern pattern)
{
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_WRITE, .pattern = pattern});
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_VERIFY, .pattern = pattern});
}

void gv_script_add_both_ways(struct gv_script *script, struct gv_pattern pattern)
{
    gv_script_add_pair(script, pattern);
    gv_script_add_pair(script, gv_pattern_inverse(pattern));
}

void gv_script_add_pause(struct gv_script *script, double seconds)
{
    struct gv_sweep pause = {.action = GV_ACTION_PAUSE, .pause_seconds = seconds};
    gv_script_add_part(script, pause, false);
}

void gv_script_finish(struct gv_script *script)
{
    free(script->sweeps);
    *script = (struct gv_script){0};
}

bool gv_sweep_verifies(const struct gv_sweep *sweep)
{
    return sweep->action == GV_ACTION_VERIFY || sweep->action == GV_ACTION_INVERT ||
           sweep->action == GV_ACTION_VERIFY_KEPT;
}

bool gv_sweep_writes(const struct gv_sweep *sweep)
{
    return sweep->action != GV_ACTION_VERIFY && sweep->action != GV_ACTION_VERIFY_KEPT &&
           sweep->action != GV_ACTION_FLIP && sweep->action != GV_ACTION_PAUSE;
}

bool gv_sweep_touches(const struct gv_sweep *sweep, uint64_t offset)
{
    if (sweep->modulus == 0) {
        return true;
    }
    bool kept = offset / 4 % sweep->modulus == sweep->residue;
    return kept != (sweep->action == GV_ACTION_WRITE_OTHERS);
}
