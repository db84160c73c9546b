#include "harness/sweep/kernel.h"

#include "base/bits.h"
#include "harness/cores.h"

extern const struct gv_shader gv_shader_sweep_write, gv_shader_sweep_copy, gv_shader_sweep_flip,
    gv_shader_sweep_write_kept, gv_shader_sweep_write_others, gv_shader_sweep_verify,
    gv_shader_sweep_verify_subgroup, gv_shader_sweep_invert, gv_shader_sweep_invert_subgroup,
    gv_shader_sweep_verify_kept, gv_shader_sweep_verify_kept_subgroup;
GV_CORE_SHADERS(sweep_lcg);

/* Reversing the order of runs this long leaves neighbouring lanes on ascending addresses. */
enum {
    DESCENDING_RUN_VECTORS = 512
};

/* Group sizes and depths are those that ran fastest. Large groups finish a span sooner, which
 * matters where a sweep has many barriers; small ones fit more on a core. */
static const struct {
    const struct gv_shader *plain;
    const struct gv_shader *with_subgroups;
    uint32_t group_size;
    uint32_t depth;
    bool has_patterns; /* its shader depends on the pattern's kind and on the order */
} kernels[GV_ACTION_COUNT] = {
    [GV_ACTION_WRITE] = {&gv_shader_sweep_write, NULL, 256, 4, true},
    [GV_ACTION_VERIFY] = {&gv_shader_sweep_verify, &gv_shader_sweep_verify_subgroup, 256, 2, true},
    [GV_ACTION_INVERT] = {&gv_shader_sweep_invert, &gv_shader_sweep_invert_subgroup, 512, 2, true},
    [GV_ACTION_COPY] = {&gv_shader_sweep_copy, NULL, 512, 4, false},
    [GV_ACTION_WRITE_KEPT] = {&gv_shader_sweep_write_kept, NULL, 256, 1, false},
    [GV_ACTION_WRITE_OTHERS] = {&gv_shader_sweep_write_others, NULL, 512, 4, false},
    [GV_ACTION_VERIFY_KEPT] = {&gv_shader_sweep_verify_kept, &gv_shader_sweep_verify_kept_subgroup,
                               256, 2, false},
    [GV_ACTION_GENERATE] = {NULL, NULL, 256, 1, false},
    [GV_ACTION_GENERATE_SHARED] = {NULL, NULL, 256, 1, false},
    [GV_ACTION_FLIP] = {&gv_shader_sweep_flip, NULL, 128, 1, false},
};

uint32_t gv_kernel_index(const struct gv_sweep *sweep)
{
    uint32_t scattered = sweep->order == GV_ORDER_SCATTERED;
    return ((uint32_t)sweep->action * GV_PATTERN_COUNT + sweep->pattern.kind) * 2 + scattered;
}

/* Counting errors takes some 60 registers in each lane, which small GPUs would spill to memory. */
static bool is_short_of_registers(const struct gv_sweep *sweep,
                                  const struct gv_capabilities *capabilities)
{
    return gv_sweep_verifies(sweep) && capabilities->type == GPUVET_DEVICE_INTEGRATED &&
           capabilities->core_ids != GV_CORE_IDS_NV;
}

/* Mali, known by its narrow subgroups, gives a lane 64 registers in a group of any size. */
static uint32_t depth_of(const struct gv_sweep *sweep, const struct gv_capabilities *capabilities)
{
    return is_short_of_registers(sweep, capabilities) && capabilities->subgroup_size <= 16
               ? 1
               : kernels[sweep->action].depth;
}

uint32_t gv_kernel_group_size(const struct gv_sweep *sweep,
                              const struct gv_capabilities *capabilities)
{
    /* Vulkan guarantees 128, and a device's largest group leaves few registers to each lane. */
    uint32_t largest = GV_MIN(capabilities->max_group_invocations, capabilities->max_group_size[0]);
    uint32_t size = kernels[sweep->action].group_size;
    if (is_short_of_registers(sweep, capabilities)) {
        size = GV_MIN(size, 256);
    }
    while (size > 128 && size > largest / 2) {
        size /= 2;
    }
    return size;
}

static const struct gv_shader *shader_for(const struct gv_sweep *sweep,
                                          const struct gv_capabilities *capabilities)
{
    if (sweep->action == GV_ACTION_GENERATE || sweep->action == GV_ACTION_GENERATE_SHARED) {
        return sweep_lcg_shaders[capabilities->core_ids];
    }
    bool can_sum = capabilities->has[GV_FEATURE_SUBGROUP_ARITHMETIC];
    const struct gv_shader *with_subgroups = kernels[sweep->action].with_subgroups;
    return can_sum && with_subgroups ? with_subgroups : kernels[sweep->action].plain;
}

struct gv_pipeline_spec gv_kernel_spec(const struct gv_sweep *sweep,
                                       const struct gv_capabilities *capabilities)
{
    static const struct gv_layout layout = {
        {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER},
        sizeof(struct gv_sweep_push),
    };
    bool has_patterns = kernels[sweep->action].has_patterns;
    return (struct gv_pipeline_spec){
        .shader = shader_for(sweep, capabilities),
        .layout = &layout,
        .constants = GV_CONSTANTS(
            gv_kernel_group_size(sweep, capabilities), has_patterns ? sweep->pattern.kind : 0,
            has_patterns && sweep->order == GV_ORDER_SCATTERED, depth_of(sweep, capabilities),
            sweep->action == GV_ACTION_GENERATE_SHARED),
    };
}

static void set_order(struct gv_sweep_push *push, const struct gv_sweep *sweep, uint32_t spans)
{
    push->span_stride = 1;
    push->order_key = sweep->rotation;
    if (sweep->order == GV_ORDER_DESCENDING) {
        push->span_start = spans - 1;
        push->span_stride = spans - 1;
        push->order_key = GV_SPAN_VECTORS - DESCENDING_RUN_VECTORS;
    } else if (sweep->order == GV_ORDER_SCATTERED) {
        push->span_start = (sweep->span_key >> 16) % spans;
        push->span_stride = sweep->span_key % spans;
        while (gv_common_divisor(push->span_stride, spans) != 1) {
            push->span_stride++;
        }
        push->order_key = sweep->line_key;
    }
}

static void set_generator(struct gv_sweep_push *push, const struct gv_generator_run *run)
{
    push->key[0] = run->key;
    push->key[1] = run->mask;
    push->key[2] = run->mask;
    push->lcg_multiplier = run->multiplier;
    push->lcg_increment = run->increment;
    push->lcg_period = run->period;
    push->lcg_steps = run->steps;
    push->lcg_outcome = run->outcome;
    push->accumulate = run->accumulate;
}

struct gv_sweep_push gv_kernel_push(const struct gv_sweep *sweep, uint64_t offset, uint32_t spans,
                                    uint32_t nonce)
{
    const struct gv_pattern *pattern = &sweep->pattern;
    uint64_t first_vector = (offset + pattern->origin) / 16;
    struct gv_sweep_push push = {
        .first_vector = {(uint32_t)first_vector, (uint32_t)(first_vector >> 32)},
        .nonce = nonce,
        .invert = pattern->inverted ? UINT32_MAX : 0,
        .key = {pattern->key[0], pattern->key[1], pattern->key[2]},
        .modulus = sweep->modulus,
    };
    set_order(&push, sweep, spans);
    if (pattern->kind == GV_PATTERN_RANDOM) {
        push.key[0] = gv_park_miller(pattern->key[0], first_vector * 4 + 1);
    }
    if (sweep->modulus > 0) {
        uint32_t behind = (uint32_t)(offset / 4 % sweep->modulus);
        push.first_kept = (sweep->residue + sweep->modulus - behind) % sweep->modulus;
    }
    if (sweep->generator.steps > 0) {
        set_generator(&push, &sweep->generator);
    }
    return push;
}

double gv_kernel_cost(const struct gv_sweep *sweep)
{
    switch (sweep->action) {
    case GV_ACTION_INVERT:
    case GV_ACTION_COPY:
    case GV_ACTION_WRITE_OTHERS:
        return 2;
    default:
        return 1 + sweep->generator.steps / 512.0;
    }
}
