#include "suites/shader/cross_lane/matrix_inputs.h"

#include "base/random.h"

struct drawing {
    const struct gv_matrix_test *test;
    uint64_t *random;
    uint32_t style; /* random bits, the same for all operands */
    enum gv_number_type type;
    uint32_t slot;
    bool is_second;
};

static uint64_t sign_bit(enum gv_number_type type)
{
    return UINT64_C(1) << (gv_bits_of(type) - 1);
}

/* Of any magnitude. */
static uint64_t draw_integer(const struct drawing *drawing)
{
    uint64_t bits = gv_random64(drawing->random);
    uint64_t small =
        bits & (2 * sign_bit(drawing->type) - 1) >> (bits >> 32) % gv_bits_of(drawing->type);
    return gv_widen(drawing->type, bits >> 63 ? ~small : small);
}

/* `outer` is the row of a or the column of b. */
static uint64_t draw_integer_factor(const struct drawing *drawing, uint32_t outer)
{
    uint64_t sign = sign_bit(drawing->type);
    uint64_t bits = gv_random64(drawing->random);
    if (drawing->style & 1) {
        bits = (bits & 4 ? sign : 0) + (bits & 3) - 2;
    }
    /* The terms of an element then have one sign, so a unit may saturate after each. */
    if (drawing->test->shape.saturates && gv_is_signed(drawing->type)) {
        bits =
            (bits & ~sign) | (gv_mix32(drawing->style + 2 * outer + drawing->slot) & 1 ? sign : 0);
    }
    return bits;
}

/* Half are so close to a limit that the sum may pass it. NVIDIA's form is not taken that far. */
static uint64_t draw_integer_addend(const struct drawing *drawing)
{
    uint64_t bits = gv_random64(drawing->random);
    if (drawing->test->shape.form == GV_FEATURE_NV_MATRIX) {
        return gv_widen(drawing->type, bits & ~UINT64_C(0x1fffffff)) >> 3 | (bits & 0x3ffffff);
    }
    uint64_t limit = gv_is_signed(drawing->type) ? sign_bit(drawing->type) : 0;
    return bits >> 63 ? bits : limit + (bits & 0x3ffff) - 0x20000;
}

/* Small whole numbers have one sum in any order and at any precision. */
static uint64_t draw_float_term(const struct drawing *drawing)
{
    bool is_addend = drawing->slot == GV_MATRIX_C;
    if (drawing->style & 1 || drawing->test->op == GV_MATRIX_ACCUMULATE) {
        uint32_t most = is_addend ? 63 : 3;
        return gv_float_bits(drawing->type,
                             (double)(gv_random32(drawing->random) % (2 * most + 1)) - most);
    }
    return gv_draw_normal_float(drawing->type, drawing->random, -2, is_addend ? 3 : 1);
}

/* Within the range of the type that it becomes. */
static uint64_t draw_converted_float(const struct drawing *drawing)
{
    enum gv_number_type other = drawing->test->shape.types[GV_MATRIX_C - drawing->slot];
    if (gv_is_float(other)) {
        return gv_draw_normal_float(drawing->type, drawing->random, -14, 14);
    }
    uint64_t bits =
        gv_draw_normal_float(drawing->type, drawing->random, -2, 31 - gv_is_signed(other));
    return gv_is_signed(other) ? bits : bits & ~sign_bit(drawing->type);
}

static uint64_t draw_float(const struct drawing *drawing)
{
    int most = gv_number_formats[drawing->type].layout.max_exponent;
    switch (drawing->test->op) {
    case GV_MATRIX_PRODUCT:
    case GV_MATRIX_ACCUMULATE:
        return draw_float_term(drawing);
    case GV_MATRIX_CONVERT:
        return draw_converted_float(drawing);
    case GV_MATRIX_COPY:
    case GV_MATRIX_ELEMENTS:
    case GV_MATRIX_NEGATE:
    case GV_MATRIX_FILL:
        return gv_draw_normal_float(drawing->type, drawing->random, 1 - most, most);
    default:
        return gv_draw_normal_float(drawing->type, drawing->random, -4, 4);
    }
}

static uint64_t draw(const struct drawing *drawing, uint32_t row, uint32_t column)
{
    enum gv_matrix_op op = drawing->test->op;
    if (gv_is_float(drawing->type)) {
        return draw_float(drawing);
    }
    if (gv_matrix_op_multiplies(op)) {
        return drawing->slot == GV_MATRIX_C
                   ? draw_integer_addend(drawing)
                   : draw_integer_factor(drawing, drawing->slot == GV_MATRIX_A ? row : column);
    }
    if (op == GV_MATRIX_CONVERT) {
        return draw_integer(drawing);
    }
    if (op == GV_MATRIX_DIV && drawing->is_second) {
        uint64_t divisor = draw_integer(drawing);
        return divisor == 0 || divisor == UINT64_MAX ? 3 : divisor;
    }
    return gv_random64(drawing->random);
}

void gv_matrix_inputs(const struct gv_matrix_test *test, uint64_t *random,
                      const struct gv_matrix operands[GV_MATRIX_OPERANDS])
{
    uint32_t style = gv_random32(random);
    bool has_second = test->op != GV_MATRIX_PRODUCT && test->op != GV_MATRIX_COPY;
    for (uint32_t i = 0; i < (has_second ? GV_MATRIX_OPERANDS : GV_MATRIX_SLOTS); i++) {
        const struct gv_matrix *matrix = &operands[i];
        struct drawing drawing = {
            test, random, style, matrix->type, i % GV_MATRIX_SLOTS, i >= GV_MATRIX_SLOTS};
        for (uint32_t element = 0; element < matrix->rows * matrix->columns; element++) {
            uint32_t row = element / matrix->columns;
            uint32_t column = element % matrix->columns;
            struct gv_element_place place = gv_element_place(matrix, row, column);
            uint64_t bits = draw(&drawing, row, column) & (2 * sign_bit(matrix->type) - 1);
            matrix->words[place.line * matrix->stride + place.word] |= (uint32_t)bits
                                                                       << place.shift;
        }
    }
}
