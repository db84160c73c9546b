/* The operations on matrices, whose components are counted column by column. */
#include "base/bits.h"
#include "base/random.h"
#include "suites/shader/float/inputs.h"

enum {
    MAX_TERMS = 24 /* of a determinant */
};

static struct gv_bound times_scalar(const struct gv_float_case *x)
{
    return gv_fmul(x->a, x->b);
}

/* The second operand has one column, or as many as the first has rows. */
static struct gv_bound times_columns(const struct gv_float_case *x)
{
    uint32_t rows = x->form->lanes;
    uint32_t columns = x->form->columns;
    return gv_fdot(&x->operands[0][x->component % rows], rows,
                   &x->operands[1][(size_t)(x->component / rows) * columns], columns);
}

static struct gv_bound vector_times(const struct gv_float_case *x)
{
    uint32_t rows = x->form->lanes;
    return gv_fdot(x->operands[0], 1, &x->operands[1][(size_t)x->component * rows], rows);
}

static struct gv_bound outer_product(const struct gv_float_case *x)
{
    uint32_t rows = x->form->lanes;
    return gv_fmul(x->operands[0][x->component % rows], x->operands[1][x->component / rows]);
}

/* It must keep even a denormal. */
static struct gv_bound transposed(const struct gv_float_case *x)
{
    uint32_t columns = x->form->columns;
    uint32_t source = x->component % columns * x->form->lanes + x->component / columns;
    return gv_literal(x, x->operands[0][source].exact.high);
}

/* The sum of signed products, one for each way to deal the `rows` (a mask) to the columns. In any
 * order, it bounds an expansion along any row or column. */
static struct gv_bound minor_of(const struct gv_float_case *x, uint32_t rows,
                                uint32_t skipped_column)
{
    uint32_t size = x->form->lanes;
    uint32_t order = gv_count_bits(rows);
    uint32_t count = order == 4 ? 24 : order == 3 ? 6 : order;
    struct gv_bound terms[MAX_TERMS];
    for (uint32_t term = 0; term < count; term++) {
        uint32_t left = rows;
        uint32_t digits = term;
        for (uint32_t i = 0; i < order; i++) {
            uint32_t passed = digits % (order - i);
            digits /= order - i;
            uint32_t later = left;
            for (uint32_t skip = 0; skip < passed; skip++) {
                later &= later - 1;
            }
            uint32_t row = gv_lowest_bit(later);
            left &= ~(1u << row);
            struct gv_bound factor = x->operands[0][(i + (i >= skipped_column)) * size + row];
            factor = passed % 2 ? gv_fnegate(factor) : factor;
            terms[term] = i == 0 ? factor : gv_fmul(terms[term], factor);
        }
    }
    return gv_fsum(terms, count);
}

static struct gv_bound determinant(const struct gv_float_case *x)
{
    return minor_of(x, (1u << x->form->lanes) - 1, x->form->lanes);
}

static struct gv_bound inverse(const struct gv_float_case *x)
{
    uint32_t size = x->form->lanes;
    uint32_t row = x->component % size;
    uint32_t column = x->component / size;
    struct gv_bound minor = minor_of(x, ((1u << size) - 1) & ~(1u << column), row);
    struct gv_bound cofactor = (row + column) % 2 ? gv_fnegate(minor) : minor;
    return gv_fmul(cofactor, gv_fdiv(gv_literal(x, 1), determinant(x)));
}

/* Vulkan prescribes no method, so the matrix is one that suits any: each row and column has one
 * large element. To be flushed, its determinant is scaled to about the least normal number. */
static void make_well_conditioned(struct gv_float_inputs *inputs)
{
    uint32_t size = inputs->form->lanes;
    uint32_t shift = gv_random32(inputs->random) % size;
    bool is_tiny = inputs->form->mode == GV_FLUSH_DENORMALS;
    int scale = is_tiny ? -inputs->format->max_exponent / (int)size - 2 : 0;
    for (uint32_t i = 0; i < size * size; i++) {
        bool is_large = (i / size + shift) % size == i % size;
        inputs->operands[0][i] = is_large ? gv_random_float(inputs, scale + 1, scale + 2)
                                          : gv_random_float(inputs, scale - 2, scale - 1);
    }
}

enum {
    SQUARE_FUNCTION = GV_INHERITED | GV_NO_PRECISION | GV_ONLY_SQUARE
};

static const struct gv_float_row rows[] = {
    {"matrix-times-scalar", "MatrixTimesScalar", "ms>m", times_scalar, .modes = GV_ALL_FLOAT_MODES},
    {"matrix-times-vector", "MatrixTimesVector", "mr>v", times_columns, GV_INHERITED,
     .modes = GV_ALL_BUT_ROUNDING},
    {"vector-times-matrix", "VectorTimesMatrix", "vm>r", vector_times, GV_INHERITED,
     .modes = GV_ALL_BUT_ROUNDING},
    {"matrix-times-matrix", "MatrixTimesMatrix", "mt>q", times_columns, GV_INHERITED,
     .modes = GV_ALL_BUT_ROUNDING},
    {"outer-product", "OuterProduct", "vr>m", outer_product, .modes = GV_ALL_FLOAT_MODES},
    {"transpose", "Transpose", "m>t", transposed, .modes = GV_PRESERVE_SPECIALS},
    {"determinant", "GLSL.Determinant", "m>s", determinant, SQUARE_FUNCTION, GV_FLUSH_DENORMALS,
     .adjust = make_well_conditioned},
    {"inverse", "GLSL.MatrixInverse", "m>m", inverse, SQUARE_FUNCTION,
     .adjust = make_well_conditioned},
};

const struct gv_float_table gv_float_matrices = {rows, GV_COUNT_OF(rows)};
