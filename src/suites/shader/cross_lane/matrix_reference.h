/* The operations on cooperative matrices, and what each element of a result may be. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_MATRIX_REFERENCE_H
#define GV_SUITES_SHADER_CROSS_LANE_MATRIX_REFERENCE_H

#include "suites/shader/cross_lane/bounds.h"

/* As in matrix.comp. */
enum gv_matrix_op {
    GV_MATRIX_PRODUCT,    /* a x b + c */
    GV_MATRIX_ACCUMULATE, /* the same with the sums of each first and second operand */
    GV_MATRIX_COPY,
    GV_MATRIX_ELEMENTS, /* the second operand, copied element by element */
    GV_MATRIX_ADD,
    GV_MATRIX_SUB,
    GV_MATRIX_MUL,
    GV_MATRIX_DIV,
    GV_MATRIX_NEGATE,
    GV_MATRIX_SCALE, /* these two take the second operand's first element */
    GV_MATRIX_FILL,
    GV_MATRIX_CONVERT, /* a and c, both m x n, change places */
};

enum {
    /* The operands are a, b and c, and a second one of each. The results take the first three's
     * places. */
    GV_MATRIX_SLOTS = 3,
    GV_MATRIX_OPERANDS = 2 * GV_MATRIX_SLOTS,
};

struct gv_matrix_test {
    enum gv_matrix_op op;
    bool is_in_shared_memory;
    struct gv_matrix_shape shape;
};

/* A matrix in memory. Its lines are its rows or its columns, and narrow elements share a word. */
struct gv_matrix {
    enum gv_number_type type;
    uint32_t rows;
    uint32_t columns;
    bool is_by_columns;
    uint32_t *words;
    size_t stride; /* from line to line, in words */
};

struct gv_element_place {
    uint32_t line;
    uint32_t word;
    uint32_t shift;
};

static inline struct gv_element_place gv_element_place(const struct gv_matrix *matrix, uint32_t row,
                                                       uint32_t column)
{
    uint32_t bit = (matrix->is_by_columns ? row : column) * gv_bits_of(matrix->type);
    return (struct gv_element_place){matrix->is_by_columns ? column : row, bit / 32, bit % 32};
}

/* Widened by gv_widen(). */
uint64_t gv_matrix_element(const struct gv_matrix *matrix, uint32_t row, uint32_t column);

static inline bool gv_matrix_op_multiplies(enum gv_matrix_op op)
{
    return op == GV_MATRIX_PRODUCT || op == GV_MATRIX_ACCUMULATE;
}

/* Whether the operation has a result in that slot. */
bool gv_matrix_has_result(enum gv_matrix_op op, uint32_t slot);

struct gv_bounds gv_matrix_reference(const struct gv_matrix_test *test,
                                     const struct gv_matrix operands[GV_MATRIX_OPERANDS],
                                     uint32_t slot, uint32_t row, uint32_t column);

#endif
