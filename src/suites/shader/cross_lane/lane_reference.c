#include "suites/shader/cross_lane/lane_reference.h"

#include "base/bits.h"

static uint64_t sign_bit(enum gv_number_type type)
{
    return UINT64_C(1) << (gv_bits_of(type) - 1);
}

static double least_normal(enum gv_number_type type)
{
    return gv_scaled(1, 1 - gv_number_formats[type].layout.max_exponent);
}

static struct gv_bounds either_zero(enum gv_number_type type)
{
    return (struct gv_bounds){.right = {{{sign_bit(type), 0}}, .count = 1}};
}

/* A value that is passed on as it is. Even without a float control, a denormal must be kept. */
static struct gv_bounds unchanged(const struct gv_lane_test *test, uint64_t bits)
{
    if (!gv_is_float(test->type)) {
        return gv_exact_bounds(bits);
    }
    double value = gv_float_value(test->type, bits);
    if (test->control == GV_PRESERVE_SPECIALS) {
        return isnan(value) ? (struct gv_bounds){.right.nan = true} : gv_exact_bounds(bits);
    }
    if (!isfinite(value)) {
        return gv_undefined_bounds();
    }
    return value == 0 ? either_zero(test->type) : gv_exact_bounds(bits);
}

/* The values combined so far. */
struct total {
    uint32_t count;
    uint64_t bits; /* an integer's result, or a float's least or greatest */

    /* Of a float's minimum or maximum. */
    uint32_t numbers; /* values that are not NaN */
    bool values_differ;
    bool has_both_zeros;

    /* Of a float's sum or product. No partial result exceeds `largest`, or is between 0 and
     * `smallest`, and each is a power of two times a whole number of at most `digits`. */
    struct gv_double_pair exact;
    double largest;
    double smallest;
    double digits;
};

static uint64_t identity(enum gv_number_type type, enum gv_combination combination)
{
    uint64_t sign = sign_bit(type);
    if (gv_is_float(type)) {
        uint64_t infinity = sign - (UINT64_C(1) << gv_number_formats[type].layout.fraction_bits);
        return combination == GV_COMBINE_MAX ? sign | infinity : infinity;
    }
    uint64_t least = gv_is_signed(type) ? sign : 0;
    const uint64_t identities[GV_COMBINATION_COUNT] = {[GV_COMBINE_MUL] = 1,
                                                       [GV_COMBINE_MIN] = ~least,
                                                       [GV_COMBINE_MAX] = least,
                                                       [GV_COMBINE_AND] = UINT64_MAX};
    return gv_widen(type, identities[combination]);
}

static struct total empty_total(const struct gv_lane_test *test)
{
    enum gv_combination combination = gv_combination_of(test->op);
    double start = combination == GV_COMBINE_MUL;
    return (struct total){.bits = identity(test->type, combination),
                          .exact = {start, 0},
                          .largest = start,
                          .smallest = 1,
                          .digits = start};
}

static uint64_t combine_integers(const struct gv_lane_test *test, uint64_t a, uint64_t b)
{
    uint64_t bias = gv_is_signed(test->type) ? UINT64_C(1) << 63 : 0;
    bool is_less = (a ^ bias) < (b ^ bias);
    const uint64_t results[GV_COMBINATION_COUNT] = {
        a + b, a * b, is_less ? a : b, is_less ? b : a, a & b, a | b, a ^ b};
    return gv_widen(test->type, results[gv_combination_of(test->op)]);
}

static void add_float(struct total *total, double value)
{
    struct gv_double_pair sum = gv_exact_sum(total->exact.high, value);
    total->exact = (struct gv_double_pair){sum.high, sum.low + total->exact.low};
    total->largest += fabs(value);
    total->digits += value == floor(value) ? fabs(value) : HUGE_VAL;
}

static void multiply_float(struct total *total, double value)
{
    struct gv_double_pair product = gv_exact_product(total->exact.high, value);
    total->exact = (struct gv_double_pair){product.high, product.low + total->exact.low * value};
    if (value != 0) {
        uint64_t significand = gv_double_bits(value) << 11 | UINT64_C(1) << 63;
        total->largest *= fmax(fabs(value), 1);
        total->smallest *= fmin(fabs(value), 1);
        total->digits *= (double)(significand >> gv_lowest_bit(significand));
    }
}

/* SPIR-V chooses a number over a NaN. */
static void compare_float(const struct gv_lane_test *test, struct total *total, uint64_t bits)
{
    double value = gv_float_value(test->type, bits);
    double best = gv_float_value(test->type, total->bits);
    if (isnan(value)) {
        return;
    }
    total->values_differ |= total->numbers++ > 0 && bits != total->bits;
    if (gv_combination_of(test->op) == GV_COMBINE_MIN ? value < best : value > best) {
        total->bits = bits;
        total->has_both_zeros = false;
    } else if (value == best && bits != total->bits) {
        total->has_both_zeros = true;
    }
}

static void combine(const struct gv_lane_test *test, struct total *total, uint64_t bits)
{
    total->count++;
    if (!gv_is_float(test->type)) {
        total->bits = combine_integers(test, total->bits, bits);
    } else if (gv_combination_of(test->op) == GV_COMBINE_ADD) {
        add_float(total, gv_float_value(test->type, bits));
    } else if (gv_combination_of(test->op) == GV_COMBINE_MUL) {
        multiply_float(total, gv_float_value(test->type, bits));
    } else {
        compare_float(test, total, bits);
    }
}

/* What `roundings` can do to a sum or product in any order, if each may go either way. */
static double worst_error(const struct gv_lane_test *test, const struct total *total,
                          int fraction_bits, uint32_t roundings)
{
    if (total->digits <= gv_scaled(2, fraction_bits)) {
        return 0;
    }
    double share = gv_scaled(roundings, -fraction_bits);
    bool is_sum = gv_combination_of(test->op) == GV_COMBINE_ADD;
    return (is_sum ? total->largest : fabs(total->exact.high)) * share / (1 - share);
}

static struct gv_bounds rounded_bounds(const struct gv_lane_test *test, const struct total *total)
{
    /* A double may be as coarse as a float, and then its operands are rounded too. */
    enum gv_number_type coarsest = test->type == GV_F64 ? GV_F32 : test->type;
    if (!(total->largest < gv_scaled(1, gv_number_formats[coarsest].layout.max_exponent)) ||
        total->smallest < 2 * least_normal(coarsest)) {
        return gv_undefined_bounds();
    }
    uint32_t steps = GV_MAX(total->count, 1) - 1;
    double error =
        worst_error(test, total, gv_number_formats[test->type].layout.fraction_bits, steps);
    /* Each partial sum may cancel to a denormal, and be flushed. */
    bool may_flush = error > 0 && gv_combination_of(test->op) == GV_COMBINE_ADD;
    struct gv_bounds bounds = {0};
    gv_allow_around(&bounds.right, test->type, total->exact,
                    error + (may_flush ? steps * least_normal(test->type) : 0));
    if (coarsest != test->type) {
        gv_allow_around(&bounds.coarse, test->type, total->exact,
                        worst_error(test, total, gv_float32.fraction_bits, steps + total->count));
    }
    return bounds;
}

static struct gv_bounds extreme_bounds(const struct gv_lane_test *test, const struct total *total)
{
    if (total->count > 0 && total->numbers == 0) {
        return gv_undefined_bounds();
    }
    if (total->has_both_zeros) {
        return either_zero(test->type);
    }
    double size = fabs(gv_float_value(test->type, total->bits));
    if (size >= least_normal(test->type) || test->control == GV_PRESERVE_DENORMALS ||
        (size == 0 && test->control == GV_PRESERVE_SPECIALS)) {
        return unchanged(test, total->bits);
    }
    /* Where there is nothing to compare, a driver need not compute, and so need not flush. */
    struct gv_bounds bounds = either_zero(test->type);
    if (size > 0 && (test->control != GV_FLUSH_DENORMALS || !total->values_differ)) {
        gv_allow(&bounds.right, total->bits);
    }
    return bounds;
}

static struct gv_bounds bounds_of(const struct gv_lane_test *test, const struct total *total)
{
    if (!gv_is_float(test->type)) {
        return gv_exact_bounds(total->bits);
    }
    return gv_combination_of(test->op) <= GV_COMBINE_MUL ? rounded_bounds(test, total)
                                                         : extreme_bounds(test, total);
}

static void combine_range(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                          const uint64_t *values, struct gv_lane_range range,
                          struct gv_bounds *bounds)
{
    enum gv_lane_op scan = gv_scan_of(test->op);
    struct total total = empty_total(test);
    for (uint32_t lane = range.first; lane < range.end; lane++) {
        if (!lanes->is_active[lane]) {
            continue;
        }
        if (scan == GV_LANE_EXCLUSIVE) {
            bounds[lane] = bounds_of(test, &total);
        }
        combine(test, &total, values[lane]);
        if (scan == GV_LANE_INCLUSIVE) {
            bounds[lane] = bounds_of(test, &total);
        }
    }
    if (scan == GV_LANE_REDUCE || scan == GV_LANE_CLUSTERED) {
        struct gv_bounds of_all = bounds_of(test, &total);
        for (uint32_t lane = range.first; lane < range.end; lane++) {
            bounds[lane] = of_all;
        }
    }
}

static uint32_t first_active(const struct gv_lanes *lanes)
{
    uint32_t lane = 0;
    while (lane < lanes->size && !lanes->is_active[lane]) {
        lane++;
    }
    return lane;
}

/* Floats are compared as by an ordered ==. SPIR-V does not say whether a lone lane's NaN is
 * compared with itself. */
static struct gv_bounds all_equal(const struct gv_lane_test *test, const struct gv_lanes *lanes)
{
    enum gv_number_type type = test->type;
    uint32_t first = first_active(lanes);
    uint32_t active = 0;
    bool are_equal = true;
    for (uint32_t lane = first; lane < lanes->size; lane++) {
        active += lanes->is_active[lane];
        for (uint32_t i = 0; lanes->is_active[lane] && i < lanes->components; i++) {
            uint64_t a = lanes->values[i][first];
            uint64_t b = lanes->values[i][lane];
            are_equal &=
                gv_is_float(type) ? gv_float_value(type, a) == gv_float_value(type, b) : a == b;
        }
    }
    if (!are_equal && active == 1) {
        return gv_undefined_bounds();
    }
    return unchanged(test, gv_is_float(type) ? gv_float_bits(type, are_equal) : are_equal);
}

/* For an operation that passes a value on. The lane may not exist. */
static uint32_t source_of(enum gv_lane_op op, const struct gv_lanes *lanes, uint32_t lane)
{
    uint32_t amount = lanes->argument.amount;
    uint32_t last = GV_OR_DEFAULT(lanes->argument.cluster, lanes->size) - 1;
    switch (op) {
    case GV_LANE_BROADCAST_FIRST:
        return first_active(lanes);
    case GV_LANE_SHUFFLE:
        return lanes->sources[lane];
    case GV_LANE_BROADCAST:
    case GV_LANE_QUAD_BROADCAST:
        return (lane & ~last) + amount;
    case GV_LANE_SHUFFLE_XOR:
        return lane ^ amount;
    case GV_LANE_SHUFFLE_UP:
        return lane - amount;
    case GV_LANE_SHUFFLE_DOWN:
        return lane + amount;
    case GV_LANE_ROTATE:
    case GV_LANE_CLUSTERED_ROTATE:
        return (lane & ~last) + ((lane + amount) & last);
    default:
        return lane ^ (1 + (uint32_t)(op - GV_LANE_SWAP_HORIZONTAL));
    }
}

struct gv_lane_range gv_lanes_read(enum gv_lane_op op, const struct gv_lanes *lanes, uint32_t lane)
{
    if (op > GV_LANE_ALL_EQUAL) {
        uint32_t source = GV_MIN(source_of(op, lanes, lane), lanes->size);
        return (struct gv_lane_range){source, GV_MIN(source + 1, lanes->size)};
    }
    enum gv_lane_op scan = gv_scan_of(op);
    if (scan == GV_LANE_INCLUSIVE || scan == GV_LANE_EXCLUSIVE) {
        return (struct gv_lane_range){0, lane + (scan == GV_LANE_INCLUSIVE)};
    }
    uint32_t cluster = GV_OR_DEFAULT(lanes->argument.cluster, lanes->size);
    return (struct gv_lane_range){lane - lane % cluster, lane - lane % cluster + cluster};
}

void gv_lane_reference(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                       uint32_t component, struct gv_bounds bounds[GV_MAX_LANES])
{
    const uint64_t *values = lanes->values[component];
    uint32_t cluster = GV_OR_DEFAULT(lanes->argument.cluster, lanes->size);
    if (gv_lane_op_combines(test->op) && cluster <= lanes->size) {
        for (uint32_t first = 0; first < lanes->size; first += cluster) {
            combine_range(test, lanes, values, (struct gv_lane_range){first, first + cluster},
                          bounds);
        }
        return;
    }
    bool moves = test->op > GV_LANE_ALL_EQUAL && cluster <= lanes->size;
    struct gv_bounds otherwise =
        test->op == GV_LANE_ALL_EQUAL ? all_equal(test, lanes) : gv_undefined_bounds();
    for (uint32_t lane = 0; lane < lanes->size; lane++) {
        uint32_t source =
            moves && lanes->is_active[lane] ? source_of(test->op, lanes, lane) : lanes->size;
        bool is_there = source < lanes->size && lanes->is_active[source];
        bounds[lane] = is_there ? unchanged(test, values[source]) : otherwise;
    }
}
