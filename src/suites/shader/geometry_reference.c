#include "suites/shader/geometry_reference.h"

#include "base/double_pair.h"

/* Components, each times 2^exponent. */
struct vector {
    struct gv_double_pair components[GV_GEOMETRY_WIDTH];
    uint32_t width;
    int exponent;
};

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

static struct gv_double_pair square_root(struct gv_double_pair a)
{
    double root = (double)sqrt(a.high);
    struct gv_double_pair back = gv_exact_product(root, root);
    return gv_exact_sum(root, (a.high - back.high - back.low + a.low) / (2 * root));
}

static struct gv_double_pair divide(double a, struct gv_double_pair b)
{
    double quotient = a / b.high;
    struct gv_double_pair back = gv_exact_product(quotient, b.high);
    return gv_exact_sum(quotient, (a - back.high - back.low - quotient * b.low) / b.high);
}

static struct gv_exact exact(struct gv_double_pair value, int exponent)
{
    return (struct gv_exact){value.high, value.low, exponent, fabs(value.high)};
}

static struct gv_exact plain(double value)
{
    return exact((struct gv_double_pair){value, 0}, 0);
}

static struct gv_exact dot(const double *a, const double *b, uint32_t width)
{
    struct gv_double_pair sum = {0, 0};
    double magnitude = 0;
    for (uint32_t i = 0; i < width; i++) {
        struct gv_double_pair term = gv_exact_product(a[i], b[i]);
        sum = add(sum, term);
        magnitude += fabs(term.high);
    }
    return (struct gv_exact){sum.high, sum.low, 0, magnitude};
}

static void cross(const double *a, const double *b, struct gv_exact *results)
{
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3;
        uint32_t last = (i + 2) % 3;
        results[i] = dot((double[]){a[next], -a[last]}, (double[]){b[last], b[next]}, 2);
    }
    results[3] = plain(0);
}

/* NaN if a component is, else the largest magnitude. */
static double largest(const struct vector *vector)
{
    double most = 0;
    for (uint32_t i = 0; i < vector->width; i++) {
        double magnitude = fabs(vector->components[i].high);
        if (magnitude > most || isnan(magnitude)) {
            most = magnitude;
        }
    }
    return most;
}

static struct gv_exact length(const struct vector *vector)
{
    double most = largest(vector);
    if (most == 0 || !isfinite(most)) {
        return plain(most);
    }
    int exponent = gv_exponent_of(most);
    struct gv_double_pair sum = {0, 0};
    for (uint32_t i = 0; i < vector->width; i++) {
        struct gv_double_pair component = vector->components[i];
        sum = add(sum, square((struct gv_double_pair){gv_scaled(component.high, -exponent),
                                                      gv_scaled(component.low, -exponent)}));
    }
    return exact(square_root(sum), vector->exponent + exponent);
}

static struct vector vector_of(const double *a, uint32_t width)
{
    struct vector vector = {.width = width};
    for (uint32_t i = 0; i < width; i++) {
        vector.components[i].high = a[i];
    }
    return vector;
}

static struct vector difference(const double *a, const double *b, uint32_t width)
{
    /* If a difference could overflow, all are taken of quarters: what that drops is negligible. */
    struct vector vector = {.width = width};
    for (uint32_t i = 0; i < width; i++) {
        if (fabs(a[i] / 4 - b[i] / 4) > 0x1p+960) {
            vector.exponent = 2;
        }
    }
    for (uint32_t i = 0; i < width; i++) {
        vector.components[i] =
            gv_exact_sum(gv_scaled(a[i], -vector.exponent), -gv_scaled(b[i], -vector.exponent));
    }
    return vector;
}

static void normalize(const double *a, uint32_t width, struct gv_exact *results)
{
    struct vector vector = vector_of(a, width);
    if (isinf(largest(&vector))) {
        for (uint32_t i = 0; i < width; i++) {
            vector.components[i].high = copysign(isinf(a[i]) ? 1 : 0, a[i]);
        }
    }
    struct gv_exact norm = length(&vector);
    for (uint32_t i = 0; i < width; i++) {
        double component = vector.components[i].high;
        int exponent = gv_exponent_of(component);
        if (isnan(norm.high)) {
            results[i] = norm;
        } else if (component == 0) {
            results[i] = plain(component);
        } else {
            struct gv_double_pair divisor = {norm.high, norm.low};
            results[i] =
                exact(divide(gv_scaled(component, -exponent), divisor), exponent - norm.exponent);
        }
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

void gv_geometry_reference(enum gv_geometry_function function, uint32_t width,
                           const struct gv_geometry_operands *operands,
                           struct gv_exact results[GV_GEOMETRY_WIDTH])
{
    if (function == GV_GEOMETRY_CROSS) {
        cross(operands->a, operands->b, results);
    } else if (function == GV_GEOMETRY_DOT) {
        results[0] = dot(operands->a, operands->b, width);
    } else if (function == GV_GEOMETRY_NORMALIZE) {
        normalize(operands->a, width, results);
    } else {
        struct vector vector = function == GV_GEOMETRY_DISTANCE
                                   ? difference(operands->a, operands->b, width)
                                   : vector_of(operands->a, width);
        results[0] = length(&vector);
    }
}
