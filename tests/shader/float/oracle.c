#include "oracle.h"

#include "support/unit.h"

enum {
    STACK_DEPTH = 12
};

typedef int (*unary_function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
typedef int (*binary_function)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);

/* Programs are in postfix notation:
 *   a b c   that operand's component      + - * / < =  as usual; a comparison gives 0 or 1
 *   0 to 9  that number                   n x          minimum, maximum
 *   P       pi / 180                      ?            condition, then, else
 *   D E     dot(a, b), dot(b, c)          f g          the row's unary and binary function
 *   M       a matrix operation, or cross  ~ d          negation, a copy of the top
 *   e       the exponent of frexp         R Q          rounding to the type, and quantizing
 * A second result's program follows a comma. */
// clang-format off
static const struct definition {
    const char *name;
    const char *program;
    unary_function unary;
    binary_function binary;
} definitions[] = {
    {"add", .program = "ab+"}, {"sub", .program = "ab-"}, {"mul", .program = "ab*"},
    {"div", .program = "ab/"}, {"negate", .program = "a~"}, {"times-scalar", .program = "ab*"},
    {"rem", "abg", .binary = mpfr_fmod}, {"mod", "abg0=0abg0<b0<=abgabgb+??", .binary = mpfr_fmod},
    {"quantize", .program = "aQ"}, {"no-contraction", .program = "ab*Rc+"},
    {"no-reassociation", .program = "ab+Ra-"}, {"cross", .program = "M"}, {"dot", .program = "D"},
    {"from-i32", .program = "a"}, {"from-u32", .program = "a"}, {"narrow", .program = "a"},
    {"widen", .program = "a"}, {"is-nan", .program = "1aa=-"}, {"is-inf", "af10/=", .unary = mpfr_abs},
    {"ord-eq", .program = "ab="}, {"unord-eq", .program = "1ab<-ba<-"},
    {"ord-ne", .program = "ab<ba<+"}, {"unord-ne", .program = "1ab=-"},
    {"ord-lt", .program = "ab<"}, {"unord-lt", .program = "1ba<-ab=-"},
    {"ord-gt", .program = "ba<"}, {"unord-gt", .program = "1ab<-ab=-"},
    {"ord-le", .program = "ab<ab=+"}, {"unord-le", .program = "1ba<-"},
    {"ord-ge", .program = "ba<ab=+"}, {"unord-ge", .program = "1ab<-"},
    {"round", "af", .unary = mpfr_rint_round}, {"round-even", "af", .unary = mpfr_rint_roundeven},
    {"trunc", "af", .unary = mpfr_rint_trunc}, {"floor", "af", .unary = mpfr_rint_floor},
    {"ceil", "af", .unary = mpfr_rint_ceil}, {"fract", "aaf-", .unary = mpfr_rint_floor},
    {"abs", "af", .unary = mpfr_abs}, {"sign", .program = "0a<a0<-"},
    {"sqrt", "af", .unary = mpfr_sqrt}, {"inverse-sqrt", "af", .unary = mpfr_rec_sqrt},
    {"min", .program = "abn"}, {"max", .program = "abx"}, {"clamp", .program = "abxcn"},
    {"nmin", .program = "abn"}, {"nmax", .program = "abx"}, {"nclamp", .program = "abxcn"},
    {"mix", .program = "a1c-*bc*+"}, {"step", .program = "1ba<-"},
    {"smooth-step", .program = "ca-ba-/0x1nd2*~3+ca-ba-/0x1n**"}, {"fma", .program = "ab*c+"},
    {"face-forward", .program = "E0<aa~?"}, {"reflect", .program = "a2D*b*-"},
    {"refract", "1cc*1DD*-*-0<0ca*cD*1cc*1DD*-*-f+b*-?", .unary = mpfr_sqrt},
    {"ldexp", "abf*", .unary = mpfr_exp2},
    {"modf", "aaf-,af", .unary = mpfr_rint_trunc},
    {"modf-struct", "aaf-,af", .unary = mpfr_rint_trunc},
    {"frexp", "aaef/,ae", .unary = mpfr_exp2}, {"frexp-struct", "aaef/,ae", .unary = mpfr_exp2},
    {"radians", .program = "aP*"}, {"degrees", .program = "aP/"},
    {"sin", "af", .unary = mpfr_sin}, {"cos", "af", .unary = mpfr_cos},
    {"tan", "af", .unary = mpfr_tan}, {"asin", "af", .unary = mpfr_asin},
    {"acos", "af", .unary = mpfr_acos}, {"atan", "af", .unary = mpfr_atan},
    {"sinh", "af", .unary = mpfr_sinh}, {"cosh", "af", .unary = mpfr_cosh},
    {"tanh", "af", .unary = mpfr_tanh}, {"asinh", "af", .unary = mpfr_asinh},
    {"acosh", "af", .unary = mpfr_acosh}, {"atanh", "af", .unary = mpfr_atanh},
    {"exp", "af", .unary = mpfr_exp}, {"exp2", "af", .unary = mpfr_exp2},
    {"log", "af", .unary = mpfr_log}, {"log2", "af", .unary = mpfr_log2},
    {"atan2", "abg", .binary = mpfr_atan2}, {"atan2-zero", "abg", .binary = mpfr_atan2},
    {"pow", "abg", .binary = mpfr_pow},
    {"matrix-times-scalar", .program = "ab*"}, {"matrix-times-vector", .program = "M"},
    {"vector-times-matrix", .program = "M"}, {"matrix-times-matrix", .program = "M"},
    {"outer-product", .program = "M"}, {"transpose", .program = "M"},
    {"determinant", .program = "M"}, {"inverse", .program = "M"},
};
// clang-format on

mpfr_prec_t oracle_precision(enum gv_number_type type)
{
    return type == GV_F64 ? 4352 : type == GV_F32 ? 576 : 128;
}

double oracle_round(const struct gv_float_format *format, mpfr_t exact, mpfr_rnd_t direction)
{
    if (!mpfr_regular_p(exact)) {
        return mpfr_get_d(exact, MPFR_RNDN);
    }
    long unit = GV_MAX(mpfr_get_exp(exact) - 1, 1 - format->max_exponent) - format->fraction_bits;
    mpfr_t rounded;
    mpfr_init2(rounded, mpfr_get_prec(exact));
    mpfr_mul_2si(rounded, exact, -unit, MPFR_RNDN);
    mpfr_rint(rounded, rounded, direction);
    mpfr_mul_2si(rounded, rounded, unit, MPFR_RNDN);
    bool overflows = !mpfr_zero_p(rounded) && mpfr_get_exp(rounded) > format->max_exponent + 1;
    double value = mpfr_get_d(rounded, MPFR_RNDN);
    mpfr_clear(rounded);
    return overflows ? copysign(HUGE_VAL, value) : value;
}

static void set_dot(mpfr_t sum, const double *a, size_t a_step, const double *b, size_t count)
{
    MPFR_DECL_INIT(product, 128);
    mpfr_set_zero(sum, -1);
    for (size_t i = 0; i < count; i++) {
        mpfr_set_d(product, a[i * a_step], MPFR_RNDN);
        mpfr_mul_d(product, product, b[i], MPFR_RNDN);
        mpfr_add(sum, sum, product, MPFR_RNDN);
    }
}

/* By elimination with pivoting, beside the identity. Gives the determinant, or an element of the
 * inverse. */
static void eliminate(const struct oracle_case *x, bool wants_inverse, mpfr_t result)
{
    uint32_t size = x->form->lanes;
    mpfr_t m[4][8];
    MPFR_DECL_INIT(factor, 256);
    MPFR_DECL_INIT(term, 256);
    for (uint32_t i = 0; i < 32; i++) {
        uint32_t row = i / 8;
        uint32_t column = i % 8;
        mpfr_init2(m[row][column], 256);
        bool is_element = row < size && column < size;
        double value = is_element ? x->operands[0][column * size + row] : column % 4 == row;
        mpfr_set_d(m[row][column], value, MPFR_RNDN);
    }
    mpfr_set_ui(result, 1, MPFR_RNDN);
    for (uint32_t k = 0; k < 4; k++) {
        for (uint32_t row = k + 1; row < 4; row++) {
            bool swaps = mpfr_cmpabs(m[row][k], m[k][k]) > 0;
            for (uint32_t column = 0; column < 8 && swaps; column++) {
                mpfr_swap(m[row][column], m[k][column]);
            }
            mpfr_mul_si(result, result, swaps ? -1 : 1, MPFR_RNDN);
        }
        mpfr_mul(result, result, m[k][k], MPFR_RNDN);
        for (uint32_t row = 0; row < 4; row++) {
            mpfr_div(factor, m[row][k], m[k][k], MPFR_RNDN);
            for (uint32_t column = 0; column < 8 && row != k; column++) {
                mpfr_mul(term, factor, m[k][column], MPFR_RNDN);
                mpfr_sub(m[row][column], m[row][column], term, MPFR_RNDN);
            }
        }
    }
    if (wants_inverse) {
        uint32_t row = x->component % size;
        mpfr_div(result, m[row][4 + x->component / size], m[row][row], MPFR_RNDN);
    }
    for (uint32_t i = 0; i < 32; i++) {
        mpfr_clear(m[i / 8][i % 8]);
    }
}

static void set_matrix_result(const struct oracle_case *x, mpfr_t result)
{
    const char *name = x->form->row->name;
    const double *a = x->operands[0];
    const double *b = x->operands[1];
    size_t rows = x->instruction.operands[0].lanes;
    size_t row = x->component % x->instruction.results[0].lanes;
    size_t column = x->component / x->instruction.results[0].lanes;
    if (strcmp(name, "cross") == 0) {
        const double left[] = {a[(row + 1) % 3], -a[(row + 2) % 3]};
        const double right[] = {b[(row + 2) % 3], b[(row + 1) % 3]};
        set_dot(result, left, 1, right, 2);
    } else if (strcmp(name, "vector-times-matrix") == 0) {
        set_dot(result, a, 1, b + row * rows, rows);
    } else if (strcmp(name, "outer-product") == 0) {
        set_dot(result, a + row, 1, b + column, 1);
    } else if (strcmp(name, "transpose") == 0) {
        mpfr_set_d(result, a[row * rows + column], MPFR_RNDN);
    } else if (strstr(name, "times")) {
        size_t inner = x->instruction.operands[1].lanes;
        set_dot(result, a + row, rows, b + column * inner, inner);
    } else {
        eliminate(x, strcmp(name, "inverse") == 0, result);
    }
}

static bool push_value(const struct oracle_case *x, char token, mpfr_t top)
{
    if (token >= 'a' && token <= 'c') {
        bool is_scalar = gv_component_count(x->instruction.operands[token - 'a']) == 1;
        mpfr_set_d(top, x->operands[token - 'a'][is_scalar ? 0 : x->component], MPFR_RNDN);
    } else if (token >= '0' && token <= '9') {
        mpfr_set_si(top, token - '0', MPFR_RNDN);
    } else if (token == 'D' || token == 'E') {
        set_dot(top, x->operands[token - 'D'], 1, x->operands[token - 'D' + 1], x->form->lanes);
    } else if (token == 'P') {
        mpfr_const_pi(top, MPFR_RNDN);
        mpfr_div_ui(top, top, 180, MPFR_RNDN);
    } else if (token == 'M') {
        set_matrix_result(x, top);
    } else {
        return false;
    }
    return true;
}

static bool change_top(const struct oracle_case *x, const struct definition *definition, char token,
                       mpfr_t top)
{
    if (token == 'f') {
        definition->unary(top, top, MPFR_RNDN);
    } else if (token == '~') {
        mpfr_neg(top, top, MPFR_RNDN);
    } else if (token == 'e') {
        mpfr_set_si(top, mpfr_regular_p(top) ? mpfr_get_exp(top) : 0, MPFR_RNDN);
    } else if (token == 'R' || token == 'Q') {
        double value = oracle_round(
            &gv_number_formats[token == 'R' ? x->form->type : GV_F16].layout, top, MPFR_RNDN);
        mpfr_set_d(top, token == 'Q' && fabs(value) < 0x1p-14 ? 0 : value, MPFR_RNDN);
    } else {
        return false;
    }
    return true;
}

static void combine(const struct definition *definition, char token, mpfr_t a, mpfr_t b)
{
    static const char tokens[] = "+-*/nxg";
    const binary_function functions[] = {mpfr_add, mpfr_sub, mpfr_mul,          mpfr_div,
                                         mpfr_min, mpfr_max, definition->binary};
    if (token == '<' || token == '=') {
        mpfr_set_si(a, (token == '<' ? mpfr_less_p(a, b) : mpfr_equal_p(a, b)) != 0, MPFR_RNDN);
    } else {
        functions[strchr(tokens, token) - tokens](a, a, b, MPFR_RNDN);
    }
}

static const struct definition *definition_of(const char *name)
{
    size_t i = 0;
    while (i + 1 < GV_COUNT_OF(definitions) && strcmp(definitions[i].name, name) != 0) {
        i++;
    }
    assert_string_equal(definitions[i].name, name);
    return &definitions[i];
}

void oracle_compute(const struct oracle_case *x, mpfr_t exact)
{
    const struct definition *definition = definition_of(x->form->row->name);
    const char *token = x->result ? strchr(definition->program, ',') + 1 : definition->program;
    mpfr_t stack[STACK_DEPTH];
    for (size_t i = 0; i < STACK_DEPTH; i++) {
        mpfr_init2(stack[i], x->form->table == GV_FLOAT_ELEMENTARY ? 128 : mpfr_get_prec(exact));
    }
    mpfr_t *next = stack;
    for (; *token && *token != ','; token++) {
        if (push_value(x, *token, *next)) {
            next++;
        } else if (*token == 'd') {
            mpfr_set(next[0], next[-1], MPFR_RNDN);
            next++;
        } else if (*token == '?') {
            next -= 2;
            mpfr_swap(next[-1], mpfr_zero_p(next[-1]) ? next[1] : next[0]);
        } else if (!change_top(x, definition, *token, next[-1])) {
            next--;
            combine(definition, *token, next[-1], next[0]);
        }
    }
    assert_ptr_equal(next, stack + 1);
    mpfr_set(exact, stack[0], MPFR_RNDN);
    for (size_t i = 0; i < STACK_DEPTH; i++) {
        mpfr_clear(stack[i]);
    }
}
