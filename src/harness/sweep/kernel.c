#include "harness/sweep/kernel.h"

#include "base/bits.h"
#include "harness/cores.h"

extern const struct gv_shader gv_shader_sweep_write, gv_shader_sweep_copy, gv_shader_sweep_flip,
    gv_shader_sweep_write_kept, gv_shader_sweep_write_others, gv_shader_sweep_verify,
    gv_shader_sweep_verify_subgroup, gv_shader_sweep_invert, gv_shader_sweep_invert_subgroup,
    gv_shader_sweep_verify_kept, gv_shader_sweep_verify_kept_subgroup,
    gv_shader_sweep_verify_modulo, gv_shader_sweep_verify_modulo_subgroup;
GV_CORE_SHADERS(sweep_lcg);

enum {
    /* Reversing the order of runs this long leaves neighbouring lanes on ascending addresses. */
    DESCENDING_RUN_VECTORS = 512,
    MANY_CORES = 64,
    OTHER_SHARED_BYTES = 1024, /* more than a kernel needs beside its ballast */
};

struct shape {
    uint32_t group_size;
    uint32_t depth;
};

/* The shapes are those that ran fastest. Large groups finish a span sooner, which matters where a
 * sweep has many barriers; small ones fit more on a core. */
static const struct {
    const struct gv_shader *plain;
    const struct gv_shader *with_subgroups;
    struct shape usual;
    struct shape wide; /* see is_wide() */
    bool has_patterns; /* its shader depends on the pattern's kind and on the order */
} kernels[GV_ACTION_COUNT] = {
    [GV_ACTION_WRITE] = {&gv_shader_sweep_write, NULL, {256, 4}, {1024, 4}, true},
    [GV_ACTION_VERIFY] =
        {&gv_shader_sweep_verify, &gv_shader_sweep_verify_subgroup, {256, 2}, {256, 4}, true},
    [GV_ACTION_INVERT] =
        {&gv_shader_sweep_invert, &gv_shader_sweep_invert_subgroup, {512, 2}, {512, 8}, true},
    [GV_ACTION_COPY] = {&gv_shader_sweep_copy, NULL, {512, 4}, {1024, 8}, false},
    [GV_ACTION_WRITE_KEPT] = {&gv_shader_sweep_write_kept, NULL, {256, 1}, {512, 1}, false},
    [GV_ACTION_WRITE_OTHERS] = {&gv_shader_sweep_write_others, NULL, {512, 2}, {1024, 2}, false},
    [GV_ACTION_VERIFY_KEPT] = {&gv_shader_sweep_verify_kept,
                               &gv_shader_sweep_verify_kept_subgroup,
                               {256, 2},
                               {512, 2},
                               false},
    [GV_ACTION_VERIFY_OTHERS] = {&gv_shader_sweep_verify_modulo,
                                 &gv_shader_sweep_verify_modulo_subgroup,
                                 {256, 2},
                                 {256, 4},
                                 false},
    [GV_ACTION_VERIFY_BOTH] = {&gv_shader_sweep_verify_modulo,
                               &gv_shader_sweep_verify_modulo_subgroup,
                               {256, 2},
                               {256, 4},
                               false},
    [GV_ACTION_GENERATE] = {NULL, NULL, {256, 1}, {256, 1}, false},
    [GV_ACTION_GENERATE_SHARED] = {NULL, NULL, {256, 1}, {256, 1}, false},
    [GV_ACTION_FLIP] = {&gv_shader_sweep_flip, NULL, {128, 1}, {128, 1}, false},
};

uint32_t gv_kernel_index(const struct gv_sweep *sweep)
{
    uint32_t scattered = sweep->order == GV_ORDER_SCATTERED;
    return ((uint32_t)sweep->action * GV_PATTERN_COUNT + sweep->pattern.kind) * 2 + scattered;
}

static uint32_t largest_group(const struct gv_capabilities *capabilities)
{
    return GV_MIN(capabilities->max_group_invocations, capabilities->max_group_size[0]);
}

/* Counting errors takes some 60 registers in each lane, which small GPUs would spill to memory. */
static bool is_short_of_registers(const struct gv_sweep *sweep,
                                  const struct gv_capabilities *capabilities)
{
    return gv_sweep_verifies(sweep) && capabilities->type == GPUVET_DEVICE_INTEGRATED &&
           capabilities->core_ids != GV_CORE_IDS_NV;
}

/* NVIDIA's large GPUs have the registers for wide shapes, which keep fewer spans open at once and
 * more of each in flight. That saves row switches, which a scattered sweep is there to cause. */
static bool is_wide(const struct gv_sweep *sweep, const struct gv_capabilities *capabilities)
{
    return capabilities->core_ids == GV_CORE_IDS_NV && capabilities->core_count >= MANY_CORES &&
           kernels[sweep->action].wide.group_size <= largest_group(capabilities) &&
           sweep->order != GV_ORDER_SCATTERED;
}

static struct shape shape_of(const struct gv_sweep *sweep,
                             const struct gv_capabilities *capabilities)
{
    if (is_wide(sweep, capabilities)) {
        return kernels[sweep->action].wide;
    }
    struct shape shape = kernels[sweep->action].usual;
    if (is_short_of_registers(sweep, capabilities)) {
        shape.group_size = GV_MIN(shape.group_size, 256);
        /* Mali, known by its narrow subgroups, gives a lane 64 registers in a group of any size. */
        shape.depth = capabilities->subgroup_size <= 16 ? 1 : shape.depth;
    }
    /* Vulkan guarantees 128, and a device's largest group leaves few registers to each lane. */
    while (shape.group_size > 128 && shape.group_size > largest_group(capabilities) / 2) {
        shape.group_size /= 2;
    }
    return shape;
}

uint32_t gv_kernel_group_size(const struct gv_sweep *sweep,
                              const struct gv_capabilities *capabilities)
{
    return shape_of(sweep, capabilities).group_size;
}

/* The last constant, which each shader defines for itself. */
static uint32_t own_constant(const struct gv_sweep *sweep,
                             const struct gv_capabilities *capabilities)
{
    bool wide = is_wide(sweep, capabilities);
    switch (sweep->action) {
    case GV_ACTION_WRITE_KEPT:
        return wide ? (capabilities->max_shared_bytes - OTHER_SHARED_BYTES) / 4 : 0;
    case GV_ACTION_WRITE_OTHERS:
        /* No more than run at once, or the region would not be swept in order. */
        return wide ? capabilities->core_count : 1;
    default:
        return sweep->action == GV_ACTION_GENERATE_SHARED ||
               sweep->action == GV_ACTION_VERIFY_OTHERS;
    }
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
    struct shape shape = shape_of(sweep, capabilities);
    bool has_patterns = kernels[sweep->action].has_patterns;
    return (struct gv_pipeline_spec){
        .shader = shader_for(sweep, capabilities),
        .layout = &layout,
        .constants = GV_CONSTANTS(shape.group_size, has_patterns ? sweep->pattern.kind : 0,
                                  has_patterns && sweep->order == GV_ORDER_SCATTERED, shape.depth,
                                  own_constant(sweep, capabilities)),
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
