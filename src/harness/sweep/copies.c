#include "harness/sweep/copies.h"

struct gv_pattern gv_script_add_fill(struct gv_script *script, uint64_t *random)
{
    /* Over both halves, so that a copy that does not arrive leaves other data in its place. */
    struct gv_pattern pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, random);
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_WRITE, .pattern = pattern});
    return pattern;
}

void gv_script_add_copy(struct gv_script *script, struct gv_placement from, struct gv_placement to,
                        uint32_t rotation)
{
    uint64_t half = script->region_bytes / 2;
    uint64_t wrapped = (to.shift + half - from.shift) % half;
    struct gv_sweep copy = {.action = GV_ACTION_COPY, .rotation = rotation, .timed = true};
    copy.source = from.start + half - wrapped;
    copy.offset = to.start;
    copy.bytes = wrapped;
    gv_script_add_part(script, copy, false);
    copy.source = from.start;
    copy.offset = to.start + wrapped;
    copy.bytes = half - wrapped;
    gv_script_add_part(script, copy, true);
}

static void add_verify(struct gv_script *script, struct gv_pattern pattern,
                       struct gv_placement place, bool continues)
{
    uint64_t half = script->region_bytes / 2;
    struct gv_sweep verify = {.action = GV_ACTION_VERIFY, .pattern = pattern};
    verify.offset = place.start;
    verify.bytes = place.shift;
    verify.pattern.origin = half - place.shift - verify.offset;
    gv_script_add_part(script, verify, continues);
    verify.offset = place.start + place.shift;
    verify.bytes = half - place.shift;
    verify.pattern.origin = 0 - verify.offset;
    gv_script_add_part(script, verify, true);
}

void gv_script_check_fill(struct gv_script *script, struct gv_pattern pattern)
{
    uint64_t half = script->region_bytes / 2;
    struct gv_sweep verify = {
        .action = GV_ACTION_VERIFY, .pattern = pattern, .offset = half, .bytes = half};
    gv_script_add_part(script, verify, true);
}

void gv_script_check_copy(struct gv_script *script, struct gv_pattern pattern,
                          struct gv_placement place)
{
    add_verify(script, pattern, place, true);
}

void gv_script_verify_copy(struct gv_script *script, struct gv_pattern pattern,
                           struct gv_placement from, struct gv_placement to)
{
    add_verify(script, pattern, from, false);
    add_verify(script, pattern, to, true);
}
