#include "suites/shader/cross_lane/matrix_reference.h"

/* Vulkan leaves the order and the precision of a product to the device. These are shares of the sum
 * of the terms' magnitudes. */
#define CONFORMANCE_SLACK 0x1p-17 /* what Vulkan's conformance tests allow where sums are exact */
#define COARSE_FACTORS 0x1p-7     /* units may cut factors and partial sums to about 10 bits */

uint64_t gv_matrix_element(const struct gv_matrix *matrix, uint32_t row, uint32_t column)
{
    struct gv_element_place place = gv_element_place(matrix, row, column);
    return gv_widen(matrix->type,
                    matrix->words[place.line * matrix->stride + place.word] >> place.shift);
}

bool gv_matrix_has_result(enum gv_matrix_op op, uint32_t slot)
{
    return slot == GV_MATRIX_C ||
           (!gv_matrix_op_multiplies(op) && (slot == GV_MATRIX_A || op != GV_MATRIX_CONVERT));
}

/* No type is wider than 32 bits, so a double holds any value. */
static double value_of(enum gv_number_type type, uint64_t bits)
{
    return gv_is_float(type) ? gv_float_value(type, bits) : (double)(int64_t)bits;
}

static double value_at(const struct gv_matrix *matrix, uint32_t row, uint32_t column)
{
    return value_of(matrix->type, gv_matrix_element(matrix, row, column));
}

static int fraction_bits(enum gv_number_type type)
{
    return gv_number_formats[type].layout.fraction_bits;
}

struct terms {
    double products;
    double addends;
    double magnitude;
    uint32_t count;
    bool are_whole;
};

static struct terms terms_of(const struct gv_matrix_test *test, const struct gv_matrix *operands,
                             uint32_t row, uint32_t column)
{
    struct terms terms = {.are_whole = true};
    uint32_t end = test->op == GV_MATRIX_ACCUMULATE ? GV_MATRIX_OPERANDS : GV_MATRIX_SLOTS;
    for (uint32_t left = GV_MATRIX_A; left < end; left += GV_MATRIX_SLOTS) {
        double addend = value_at(&operands[left + GV_MATRIX_C], row, column);
        terms.addends += addend;
        terms.magnitude += fabs(addend);
        terms.are_whole &= addend == floor(addend);
        terms.count++;
        for (uint32_t right = GV_MATRIX_B; right < end; right += GV_MATRIX_SLOTS) {
            for (uint32_t k = 0; k < test->shape.k; k++, terms.count++) {
                double a = value_at(&operands[left], row, k);
                double b = value_at(&operands[right], k, column);
                terms.products += a * b;
                terms.magnitude += fabs(a * b);
                terms.are_whole = terms.are_whole && a == floor(a) && b == floor(b);
            }
        }
    }
    return terms;
}

/* Only the last addition saturates, and a product that the result's type cannot hold is undefined.
 */
static struct gv_bounds integer_product(const struct gv_matrix_shape *shape, struct terms terms)
{
    enum gv_number_type type = shape->types[GV_MATRIX_RESULT];
    double sum = terms.products + terms.addends;
    if (shape->saturates) {
        double span = gv_scaled(1, (int)gv_bits_of(type));
        double least = gv_is_signed(type) ? -span / 2 : 0;
        if (terms.products < least || terms.products >= least + span) {
            return gv_undefined_bounds();
        }
        sum = fmin(fmax(sum, least), least + span - 1);
    }
    return gv_exact_bounds(gv_widen(type, (uint64_t)(int64_t)sum));
}

static struct gv_bounds float_product(const struct gv_matrix_shape *shape, struct terms terms)
{
    enum gv_number_type type = shape->types[GV_MATRIX_RESULT];
    int precision = GV_MIN(fraction_bits(type), fraction_bits(shape->types[GV_MATRIX_C]));
    struct gv_double_pair sum = gv_exact_sum(terms.products, terms.addends);
    double rounding = gv_scaled(terms.count, -precision);
    struct gv_bounds bounds = {0};
    struct gv_allowed *loosest = &bounds.right;
    if (terms.are_whole &&
        terms.magnitude <= gv_scaled(2, GV_MIN(precision, gv_float16.fraction_bits))) {
        gv_allow_around(loosest, type, sum, terms.magnitude * CONFORMANCE_SLACK);
        return bounds;
    }
    /* Units are known to be coarse only with factors of 8 and of 32 bits. */
    if (gv_bits_of(shape->types[GV_MATRIX_A]) == 16) {
        gv_allow_around(&bounds.right, type, sum, terms.magnitude * (CONFORMANCE_SLACK + rounding));
        loosest = &bounds.coarse;
    }
    gv_allow_around(loosest, type, sum, terms.magnitude * (COARSE_FACTORS + rounding));
    return bounds;
}

static struct gv_bounds rounded(enum gv_number_type type, struct gv_double_pair value, double ulps)
{
    struct gv_bounds bounds = {0};
    gv_allow_around(&bounds.right, type, value,
                    gv_scaled(ulps, gv_exponent_of(value.high) - fraction_bits(type)));
    return bounds;
}

static struct gv_bounds float_arithmetic(enum gv_matrix_op op, enum gv_number_type type, double x,
                                         double y)
{
    switch (op) {
    case GV_MATRIX_ADD:
        return rounded(type, gv_exact_sum(x, y), 0);
    case GV_MATRIX_SUB:
        return rounded(type, gv_exact_sum(x, -y), 0);
    case GV_MATRIX_DIV:
        return rounded(type, (struct gv_double_pair){x / y, 0}, 2.5);
    case GV_MATRIX_NEGATE:
        return rounded(type, (struct gv_double_pair){-x, 0}, 0);
    default:
        return rounded(type, (struct gv_double_pair){x * y, 0}, 0);
    }
}

static uint64_t integer_arithmetic(enum gv_matrix_op op, uint64_t x, uint64_t y)
{
    switch (op) {
    case GV_MATRIX_ADD:
        return x + y;
    case GV_MATRIX_SUB:
        return x - y;
    case GV_MATRIX_DIV:
        return (uint64_t)((int64_t)x / (int64_t)y);
    case GV_MATRIX_NEGATE:
        return 0 - x;
    default:
        return x * y;
    }
}

struct gv_bounds gv_matrix_reference(const struct gv_matrix_test *test,
                                     const struct gv_matrix operands[GV_MATRIX_OPERANDS],
                                     uint32_t slot, uint32_t row, uint32_t column)
{
    enum gv_matrix_op op = test->op;
    enum gv_number_type type = operands[slot].type;
    if (gv_matrix_op_multiplies(op)) {
        struct terms terms = terms_of(test, operands, row, column);
        return gv_is_float(type) ? float_product(&test->shape, terms)
                                 : integer_product(&test->shape, terms);
    }
    if (op == GV_MATRIX_CONVERT) {
        double value = value_at(&operands[GV_MATRIX_C - slot], row, column);
        return gv_is_float(type) ? rounded(type, (struct gv_double_pair){value, 0}, 0)
                                 : gv_exact_bounds((uint64_t)(int64_t)value);
    }
    bool takes_scalar = op == GV_MATRIX_SCALE || op == GV_MATRIX_FILL;
    uint64_t x = gv_matrix_element(&operands[slot], row, column);
    uint64_t y = gv_matrix_element(&operands[GV_MATRIX_SLOTS + slot], takes_scalar ? 0 : row,
                                   takes_scalar ? 0 : column);
    if (op == GV_MATRIX_COPY || op == GV_MATRIX_ELEMENTS || op == GV_MATRIX_FILL) {
        return gv_exact_bounds(op == GV_MATRIX_COPY ? x : y);
    }
    return gv_is_float(type) ? float_arithmetic(op, type, value_of(type, x), value_of(type, y))
                             : gv_exact_bounds(gv_widen(type, integer_arithmetic(op, x, y)));
}
