/* A case is one long chain of dependent operations. So each step is a loop over a block of cases,
 * which the processor can overlap and the compiler can vectorize. */
#include "suites/shader/geometry_reference.h"

#include "base/double_pair.h"
#include "base/macros.h"

/* A number for each case. */
struct column {
    double high[GV_GEOMETRY_BLOCK];
    double low[GV_GEOMETRY_BLOCK];
};

struct vectors {
    uint32_t count;
    uint32_t width;
    struct column components[GV_GEOMETRY_WIDTH];
};

static struct gv_double_pair get(const struct column *column, size_t i)
{
    return (struct gv_double_pair){column->high[i], column->low[i]};
}

static void set(struct column *column, size_t i, struct gv_double_pair value)
{
    column->high[i] = value.high;
    column->low[i] = value.low;
}

static struct gv_double_pair add(struct gv_double_pair a, struct gv_double_pair b)
{
    struct gv_double_pair sum = gv_exact_sum(a.high, b.high);
    return gv_exact_sum(sum.high, sum.low + a.low + b.low);
}

static struct gv_double_pair square(struct gv_double_pair a)
{
    struct gv_double_pair result = gv_exact_product(a.high, a.high);
    result.low += 2 * a.high * a.low;
    return result;
}

/* `root` is that of a.high, rounded. */
static struct gv_double_pair refine_root(struct gv_double_pair a, double root)
{
    struct gv_double_pair back = gv_exact_product(root, root);
    return gv_exact_sum(root, (a.high - back.high - back.low + a.low) / (2 * root));
}

static struct gv_double_pair divide(double a, struct gv_double_pair b)
{
    double quotient = a / b.high;
    struct gv_double_pair back = gv_exact_product(quotient, b.high);
    return gv_exact_sum(quotient, (a - back.high - back.low - quotient * b.low) / b.high);
}

static void set_exact(struct gv_exact_column *results, size_t i, struct gv_double_pair value,
                      int exponent)
{
    results->high[i] = value.high;
    results->low[i] = value.low;
    results->exponent[i] = exponent;
    results->magnitude[i] = fabs(value.high);
}

static void set_plain(struct gv_exact_column *results, size_t i, double value)
{
    set_exact(results, i, (struct gv_double_pair){value, 0}, 0);
}

/* The exponent by which `value` is scaled to about 1. It ends where 2^-exponent is still normal. */
static int scale_of(double value)
{
    int exponent = gv_exponent_of(value);
    return GV_MIN(exponent, 1022);
}

static double scaled_down(double value, int scale)
{
    return value * gv_double_from((uint64_t)(uint32_t)(1023 - scale) << 52);
}

/* sign * a * b, for each case. */
struct product {
    double sign;
    const double *a;
    const double *b;
};

static void sum_products(const struct product *products, uint32_t terms, size_t count,
                         struct gv_exact_column *restrict sums)
{
    *sums = (struct gv_exact_column){0};
    for (const struct product *next = products; next < products + terms; next++) {
        for (size_t i = 0; i < count; i++) {
            struct gv_double_pair term = gv_exact_product(next->sign * next->a[i], next->b[i]);
            struct gv_double_pair sum =
                add((struct gv_double_pair){sums->high[i], sums->low[i]}, term);
            sums->high[i] = sum.high;
            sums->low[i] = sum.low;
            sums->magnitude[i] += fabs(term.high);
        }
    }
}

static void dot(const struct gv_geometry_block *block, uint32_t width,
                struct gv_exact_column *results)
{
    struct product products[GV_GEOMETRY_WIDTH];
    for (uint32_t lane = 0; lane < GV_GEOMETRY_WIDTH; lane++) {
        products[lane] = (struct product){1, block->a[lane], block->b[lane]};
    }
    sum_products(products, width, block->count, results);
}

static void cross(const struct gv_geometry_block *block,
                  struct gv_exact_column results[GV_GEOMETRY_WIDTH])
{
    for (uint32_t lane = 0; lane < 3; lane++) {
        uint32_t next = (lane + 1) % 3;
        uint32_t last = (lane + 2) % 3;
        struct product products[] = {{1, block->a[next], block->b[last]},
                                     {-1, block->a[last], block->b[next]}};
        sum_products(products, 2, block->count, &results[lane]);
    }
    results[3] = (struct gv_exact_column){0};
}

/* NaN if a component is, else the largest magnitude. */
static double largest(const struct vectors *vectors, size_t i)
{
    double most = 0;
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        double magnitude = fabs(vectors->components[lane].high[i]);
        if (magnitude > most || isnan(magnitude)) {
            most = magnitude;
        }
    }
    return most;
}

static void length(const struct vectors *vectors, struct gv_exact_column *restrict results)
{
    size_t count = vectors->count;
    int scales[GV_GEOMETRY_BLOCK];
    for (size_t i = 0; i < count; i++) {
        scales[i] = scale_of(0);
    }
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        for (size_t i = 0; i < count; i++) {
            int scale = scale_of(vectors->components[lane].high[i]);
            scales[i] = GV_MAX(scales[i], scale);
        }
    }
    struct column sums = {0};
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        for (size_t i = 0; i < count; i++) {
            struct gv_double_pair component = get(&vectors->components[lane], i);
            struct gv_double_pair scaled = {scaled_down(component.high, scales[i]),
                                            scaled_down(component.low, scales[i])};
            set(&sums, i, add(get(&sums, i), square(scaled)));
        }
    }
    for (size_t i = 0; i < count; i++) {
        results->high[i] = sqrt(sums.high[i]);
    }
    for (size_t i = 0; i < count; i++) {
        set_exact(results, i, refine_root(get(&sums, i), results->high[i]), scales[i]);
    }
    /* A vector that is zero, or is not finite, has given NaN. */
    for (size_t i = 0; i < count; i++) {
        if (isnan(results->high[i])) {
            set_plain(results, i, largest(vectors, i));
        }
    }
}

static void take_first_operands(const struct gv_geometry_block *block, struct vectors *vectors)
{
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        memcpy(vectors->components[lane].high, block->a[lane], block->count * sizeof(double));
        memset(vectors->components[lane].low, 0, block->count * sizeof(double));
    }
}

static void distance(const struct gv_geometry_block *block, struct vectors *restrict vectors,
                     struct gv_exact_column *results)
{
    /* If a difference could overflow, all are taken of quarters: what that drops is negligible. */
    size_t count = block->count;
    double factors[GV_GEOMETRY_BLOCK];
    for (size_t i = 0; i < count; i++) {
        factors[i] = 1;
    }
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        for (size_t i = 0; i < count; i++) {
            double quarter = fabs(block->a[lane][i] / 4 - block->b[lane][i] / 4);
            factors[i] = quarter > 0x1p+960 ? 0.25 : factors[i];
        }
    }
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        for (size_t i = 0; i < count; i++) {
            set(&vectors->components[lane], i,
                gv_exact_sum(block->a[lane][i] * factors[i], -(block->b[lane][i] * factors[i])));
        }
    }
    length(vectors, results);
    for (size_t i = 0; i < count; i++) {
        results->exponent[i] -= gv_exponent_of(factors[i]);
    }
}

/* Beside infinite components, which become 1, the others become 0. All keep their signs. Returns
 * whether there were any. */
static bool replace_infinities(struct vectors *vectors, const struct gv_exact_column *norms)
{
    bool any = false;
    for (size_t i = 0; i < vectors->count; i++) {
        for (uint32_t lane = 0; isinf(norms->high[i]) && lane < vectors->width; lane++) {
            double *component = &vectors->components[lane].high[i];
            *component = copysign(isinf(*component) ? 1 : 0, *component);
            any = true;
        }
    }
    return any;
}

static void divide_by_norms(const double *components, const struct gv_exact_column *norms,
                            size_t count, struct gv_exact_column *restrict results)
{
    for (size_t i = 0; i < count; i++) {
        int scale = scale_of(components[i]);
        struct gv_double_pair norm = {norms->high[i], norms->low[i]};
        set_exact(results, i, divide(scaled_down(components[i], scale), norm),
                  scale - norms->exponent[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (components[i] == 0 && !isnan(norms->high[i])) {
            set_plain(results, i, components[i]);
        }
    }
}

static void normalize(struct vectors *vectors, struct gv_exact_column results[GV_GEOMETRY_WIDTH])
{
    struct gv_exact_column norms;
    length(vectors, &norms);
    if (replace_infinities(vectors, &norms)) {
        length(vectors, &norms);
    }
    for (uint32_t lane = 0; lane < vectors->width; lane++) {
        divide_by_norms(vectors->components[lane].high, &norms, vectors->count, &results[lane]);
    }
}

uint32_t gv_geometry_operand_count(enum gv_geometry_function function)
{
    return function == GV_GEOMETRY_LENGTH || function == GV_GEOMETRY_NORMALIZE ? 1 : 2;
}

uint32_t gv_geometry_result_count(enum gv_geometry_function function, uint32_t width)
{
    return function == GV_GEOMETRY_CROSS || function == GV_GEOMETRY_NORMALIZE ? width : 1;
}

void gv_geometry_references(enum gv_geometry_function function, uint32_t width,
                            const struct gv_geometry_block *block,
                            struct gv_exact_column results[GV_GEOMETRY_WIDTH])
{
    struct vectors vectors;
    vectors.count = block->count;
    vectors.width = width;
    if (function == GV_GEOMETRY_CROSS) {
        cross(block, results);
    } else if (function == GV_GEOMETRY_DOT) {
        dot(block, width, results);
    } else if (function == GV_GEOMETRY_DISTANCE) {
        distance(block, &vectors, results);
    } else if (function == GV_GEOMETRY_LENGTH) {
        take_first_operands(block, &vectors);
        length(&vectors, results);
    } else {
        take_first_operands(block, &vectors);
        normalize(&vectors, results);
    }
}

void gv_geometry_reference(enum gv_geometry_function function, uint32_t width,
                           const struct gv_geometry_operands *operands,
                           struct gv_exact results[GV_GEOMETRY_WIDTH])
{
    struct gv_geometry_block block = {.count = 1};
    for (uint32_t lane = 0; lane < width; lane++) {
        block.a[lane][0] = operands->a[lane];
        block.b[lane][0] = operands->b[lane];
    }
    struct gv_exact_column all[GV_GEOMETRY_WIDTH];
    gv_geometry_references(function, width, &block, all);
    for (uint32_t lane = 0; lane < gv_geometry_result_count(function, width); lane++) {
        results[lane] = gv_exact_at(&all[lane], 0);
    }
}
