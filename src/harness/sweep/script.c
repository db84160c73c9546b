#include "harness/sweep/script.h"

#include <stdlib.h>

enum words {
    ALL,
    KEPT,
    OTHERS
};

static const struct {
    bool verifies;
    bool writes;
    enum words words;
} actions[GV_ACTION_COUNT] = {
    [GV_ACTION_WRITE] = {.writes = true},
    [GV_ACTION_VERIFY] = {.verifies = true},
    [GV_ACTION_INVERT] = {.verifies = true, .writes = true},
    [GV_ACTION_COPY] = {.writes = true},
    [GV_ACTION_WRITE_KEPT] = {.writes = true, .words = KEPT},
    [GV_ACTION_WRITE_OTHERS] = {.writes = true, .words = OTHERS},
    [GV_ACTION_VERIFY_KEPT] = {.verifies = true, .words = KEPT},
    [GV_ACTION_VERIFY_OTHERS] = {.verifies = true, .words = OTHERS},
    [GV_ACTION_VERIFY_BOTH] = {.verifies = true},
    [GV_ACTION_GENERATE] = {.writes = true},
    [GV_ACTION_GENERATE_SHARED] = {.writes = true},
};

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

struct gv_slice gv_slice_of(uint64_t bytes, uint64_t index, uint64_t count)
{
    uint64_t spans = bytes / GV_SPAN_BYTES;
    return (struct gv_slice){spans * index / count * GV_SPAN_BYTES,
                             spans * (index + 1) / count * GV_SPAN_BYTES};
}

void gv_script_slice(const struct gv_script *script, struct gv_sweep *sweep, uint32_t index,
                     uint32_t count)
{
    struct gv_slice slice = gv_slice_of(script->region_bytes, index, count);
    sweep->offset = slice.begin;
    sweep->bytes = slice.end - slice.begin;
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
    return actions[sweep->action].verifies;
}

bool gv_sweep_writes(const struct gv_sweep *sweep)
{
    return actions[sweep->action].writes;
}

static bool is_kept(const struct gv_sweep *sweep, uint64_t offset)
{
    return sweep->modulus > 0 && offset / 4 % sweep->modulus == sweep->residue;
}

bool gv_sweep_touches(const struct gv_sweep *sweep, uint64_t offset)
{
    return gv_sweep_touched(sweep, 1, is_kept(sweep, offset)) > 0;
}

uint64_t gv_sweep_touched(const struct gv_sweep *sweep, uint64_t all, uint64_t kept)
{
    const uint64_t counts[] = {[ALL] = all, [KEPT] = kept, [OTHERS] = all - kept};
    return counts[actions[sweep->action].words];
}

void gv_sweep_expect(const struct gv_sweep *sweep, uint64_t offset, uint32_t *words, size_t count)
{
    gv_pattern_fill(&sweep->pattern, offset, words, count);
    bool has_complements = sweep->modulus > 0 && actions[sweep->action].words != KEPT;
    for (size_t i = 0; has_complements && i < count; i++) {
        words[i] ^= is_kept(sweep, offset + 4 * i) ? UINT32_MAX : 0;
    }
}
