#include "suites/shader/int_steps.h"

#include "base/macros.h"

struct value {
    struct gv_value_type type;
    uint64_t lanes[4];
};

/* Works through an operator, and explains the instruction whose number is `wanted`. */
struct walk {
    uint32_t wanted;
    uint32_t count;
    uint32_t wrong_lane;
    struct gv_explanation *explanation;
};

static const struct {
    const char *if_unsigned;
    const char *if_signed;
} names[GV_INT_OP_COUNT] = {
    [GV_INT_ADD] = {"IAdd", "IAdd"},
    [GV_INT_SUB] = {"ISub", "ISub"},
    [GV_INT_MUL] = {"IMul", "IMul"},
    [GV_INT_DIV] = {"UDiv", "SDiv"},
    [GV_INT_REM] = {"UMod", "SMod"},
    [GV_INT_AND] = {"BitwiseAnd", "BitwiseAnd"},
    [GV_INT_OR] = {"BitwiseOr", "BitwiseOr"},
    [GV_INT_XOR] = {"BitwiseXor", "BitwiseXor"},
    [GV_INT_SHR] = {"ShiftRightLogical", "ShiftRightArithmetic"},
    [GV_INT_SHL] = {"ShiftLeftLogical", "ShiftLeftLogical"},
    [GV_INT_NOT] = {"Not", "Not"},
    [GV_INT_LAND] = {"LogicalAnd", NULL},
    [GV_INT_LOR] = {"LogicalOr", NULL},
    [GV_INT_LT] = {"ULessThan", "SLessThan"},
    [GV_INT_GT] = {"UGreaterThan", "SGreaterThan"},
    [GV_INT_LE] = {"ULessThanEqual", "SLessThanEqual"},
    [GV_INT_GE] = {"UGreaterThanEqual", "SGreaterThanEqual"},
    [GV_INT_EQ] = {"IEqual", "IEqual"},
    [GV_INT_NE] = {"INotEqual", "INotEqual"},
    [GV_INT_LNOT] = {"LogicalNot", NULL},
};

enum gv_number_type gv_int_number_type(uint32_t bits, bool is_signed)
{
    enum gv_number_type type = is_signed ? GV_I8 : GV_U8;
    while (gv_bits_of(type) < bits) {
        type += GV_I16 - GV_I8;
    }
    return type;
}

static struct value filled(struct gv_value_type type, uint64_t bits)
{
    bits = gv_widen(type.number, bits);
    return (struct value){type, {bits, bits, bits, bits}};
}

static struct value add_step(struct walk *walk, const char *name, struct value result,
                             const struct value *operands, size_t count)
{
    if (walk->count++ != walk->wanted) {
        return result;
    }
    struct gv_explanation *explanation = walk->explanation;
    *explanation = (struct gv_explanation){
        .type = result.type.number,
        .instruction = {name, .results = {result.type}},
        .component = result.type.lanes > 1 ? walk->wrong_lane : 0,
    };
    gv_allow(&explanation->allowed, result.lanes[explanation->component]);
    for (size_t i = 0; i < count; i++) {
        explanation->instruction.operands[i] = operands[i].type;
        memcpy(explanation->values.operands[i], operands[i].lanes, sizeof operands[i].lanes);
    }
    return result;
}

/* An operator that is one instruction. Those from GV_INT_LAND on give a bool. */
static struct value apply(struct walk *walk, enum gv_int_op op, struct value a, struct value b)
{
    enum gv_number_type number = a.type.number;
    struct gv_int_form form = {op, GV_MAX(gv_bits_of(number), 8), gv_is_signed(number), 2};
    struct value result = {.type = {op >= GV_INT_LAND ? GV_BOOL : number, a.type.lanes, 0}};
    for (uint32_t lane = 0; lane < a.type.lanes; lane++) {
        uint64_t mask = gv_int_mask(form.bits);
        struct gv_int_operands operands = {.a = a.lanes[lane] & mask, .b = b.lanes[lane] & mask};
        result.lanes[lane] = gv_widen(result.type.number, gv_int_reference(&form, &operands));
    }
    return add_step(walk, form.is_signed ? names[op].if_signed : names[op].if_unsigned, result,
                    (struct value[]){a, b}, op == GV_INT_NOT || op == GV_INT_LNOT ? 1 : 2);
}

static struct value choose(struct walk *walk, struct value condition, struct value a,
                           struct value b)
{
    struct value result = a;
    for (uint32_t lane = 0; lane < a.type.lanes; lane++) {
        result.lanes[lane] = condition.lanes[lane] ? a.lanes[lane] : b.lanes[lane];
    }
    return add_step(walk, "Select", result, (struct value[]){condition, a, b}, 3);
}

static void walk_shift(struct walk *walk, enum gv_int_op op, struct value a, struct value count)
{
    if (a.type.lanes == 1 && gv_bits_of(a.type.number) < 32) {
        a.type.number = gv_int_number_type(32, gv_is_signed(a.type.number));
        count.type = a.type;
    }
    struct value mask = filled(a.type, gv_bits_of(a.type.number) - 1);
    apply(walk, op, a, apply(walk, GV_INT_AND, count, mask));
}

static void walk_signed_remainder(struct walk *walk, struct value a, struct value b)
{
    struct value zero = filled(a.type, 0);
    struct value quotient = apply(walk, GV_INT_DIV, a, b);
    struct value difference = apply(walk, GV_INT_SUB, a, apply(walk, GV_INT_MUL, quotient, b));
    struct value is_plain = apply(walk, GV_INT_GE, apply(walk, GV_INT_OR, a, b), zero);
    struct value dividend = choose(walk, is_plain, a, zero);
    struct value divisor = choose(walk, is_plain, b, filled(a.type, 1));
    choose(walk, is_plain, apply(walk, GV_INT_REM, dividend, divisor), difference);
}

static void walk_truth(struct walk *walk, enum gv_int_op op, struct value a, struct value b)
{
    struct value zero = filled(a.type, 0);
    struct value truth = filled(a.type, a.type.lanes > 1 ? UINT64_MAX : 1);
    if (op == GV_INT_LAND || op == GV_INT_LOR || op == GV_INT_LNOT) {
        a = apply(walk, GV_INT_NE, a, zero);
        b = op == GV_INT_LNOT ? a : apply(walk, GV_INT_NE, b, zero);
    }
    choose(walk, apply(walk, op, a, b), truth, zero);
}

bool gv_explain_int_step(const struct gv_int_form *form, const struct gv_int_piece *piece,
                         uint32_t step, struct gv_explanation *explanation)
{
    struct gv_value_type scalar = {gv_int_number_type(form->bits, form->is_signed), 1, 0};
    struct gv_value_type type = {scalar.number, (uint8_t)GV_MIN(form->width, 4), 0};
    struct value a = {.type = type};
    struct value b = {.type = type};
    for (uint32_t lane = 0; lane < type.lanes; lane++) {
        const struct gv_int_operands *operands = &piece->lanes[lane];
        a.lanes[lane] = gv_widen(type.number, operands->a);
        b.lanes[lane] =
            gv_widen(type.number, gv_int_defined_operand(form, operands->a, operands->b));
    }
    struct walk walk = {step, 0, piece->wrong_lane, explanation};
    enum gv_int_op op = form->op;
    if (op == GV_INT_SHR || op == GV_INT_SHL) {
        walk_shift(&walk, op, a, b);
    } else if (op == GV_INT_SHR_SCALAR || op == GV_INT_SHL_SCALAR) {
        walk_shift(&walk, op == GV_INT_SHR_SCALAR ? GV_INT_SHR : GV_INT_SHL, a,
                   filled(type, piece->lanes[0].b0));
    } else if (op == GV_INT_SELECT) {
        struct value is_less = apply(&walk, GV_INT_LT, filled(scalar, piece->lanes[0].a0),
                                     filled(scalar, piece->lanes[0].b0));
        choose(&walk, filled((struct gv_value_type){GV_BOOL, type.lanes, 0}, is_less.lanes[0]), a,
               b);
    } else if (op == GV_INT_REM && form->is_signed) {
        walk_signed_remainder(&walk, a, b);
    } else if (op >= GV_INT_LAND) {
        walk_truth(&walk, op, a, b);
    } else {
        apply(&walk, op, a, b);
    }
    return step < walk.count;
}
