#include "spirv/constants.h"

static struct gv_known known(uint32_t value)
{
    return (struct gv_known){true, value};
}

static bool is_word(const struct gv_module *module, size_t type)
{
    return gv_opcode_at(module, type) == GV_OP_TypeInt && gv_word_at(module, type, 2) == 32;
}

struct gv_known gv_constant_value(const struct gv_module *module, uint32_t id)
{
    size_t at = gv_definition(module, id);
    uint32_t opcode = gv_opcode_at(module, at);
    if (opcode == GV_OP_ConstantTrue || opcode == GV_OP_ConstantFalse) {
        return known(opcode == GV_OP_ConstantTrue);
    }
    return (struct gv_known){opcode == GV_OP_Constant && is_word(module, gv_type_of(module, id)),
                             gv_word_at(module, at, 3)};
}

static struct gv_known fold_comparison(uint32_t opcode, uint32_t a, uint32_t b)
{
    /* Each signed comparison follows the unsigned one. */
    if (opcode > GV_OP_UGreaterThan && (opcode - GV_OP_UGreaterThan) % 2) {
        a ^= UINT32_C(1) << 31;
        b ^= UINT32_C(1) << 31;
        opcode--;
    }
    switch (opcode) {
    case GV_OP_IEqual:
        return known(a == b);
    case GV_OP_INotEqual:
        return known(a != b);
    case GV_OP_UGreaterThan:
        return known(a > b);
    case GV_OP_UGreaterThanEqual:
        return known(a >= b);
    case GV_OP_ULessThan:
        return known(a < b);
    default:
        return known(a <= b);
    }
}

struct gv_known gv_fold(uint32_t opcode, struct gv_known a, struct gv_known b)
{
    if (opcode == GV_OP_LogicalNot) {
        return (struct gv_known){a.is_known, !a.value};
    }
    if (!a.is_known || !b.is_known) {
        return (struct gv_known){0};
    }
    if (opcode >= GV_OP_IEqual && opcode <= GV_OP_SLessThanEqual) {
        return fold_comparison(opcode, a.value, b.value);
    }
    switch (opcode) {
    case GV_OP_IAdd:
        return known(a.value + b.value);
    case GV_OP_ISub:
        return known(a.value - b.value);
    case GV_OP_IMul:
        return known(a.value * b.value);
    case GV_OP_UDiv:
        return (struct gv_known){b.value > 0, a.value / GV_MAX(b.value, 1)};
    case GV_OP_UMod:
        return (struct gv_known){b.value > 0, a.value % GV_MAX(b.value, 1)};
    case GV_OP_ShiftRightLogical:
        return (struct gv_known){b.value < 32, a.value >> b.value % 32};
    case GV_OP_ShiftLeftLogical:
        return (struct gv_known){b.value < 32, a.value << b.value % 32};
    case GV_OP_BitwiseAnd:
    case GV_OP_LogicalAnd:
        return known(a.value & b.value);
    case GV_OP_BitwiseOr:
    case GV_OP_LogicalOr:
        return known(a.value | b.value);
    default:
        return (struct gv_known){0};
    }
}

static void make_constant(struct gv_module *module, size_t at, uint32_t value)
{
    const uint32_t operands[] = {gv_word_at(module, at, 1), gv_word_at(module, at, 2), value};
    if (gv_opcode_at(module, gv_definition(module, operands[0])) == GV_OP_TypeBool) {
        gv_module_replace(module, at, value ? GV_OP_ConstantTrue : GV_OP_ConstantFalse, operands,
                          2);
    } else if (gv_length_at(module, at) > GV_COUNT_OF(operands)) {
        gv_module_replace(module, at, GV_OP_Constant, operands, GV_COUNT_OF(operands));
    }
}

static void set_opcode(struct gv_module *module, size_t at, enum gv_opcode opcode)
{
    gv_module_replace(module, at, opcode, &module->words[at + 1], gv_length_at(module, at) - 1);
}

static struct gv_known fold_operation(const struct gv_module *module, size_t at)
{
    uint32_t opcode = gv_word_at(module, at, 3);
    uint32_t first = gv_word_at(module, at, 4);
    uint32_t second = gv_word_at(module, at, 5);
    size_t composite = gv_definition(module, first);
    if (opcode == GV_OP_CompositeExtract &&
        gv_opcode_at(module, composite) == GV_OP_ConstantComposite) {
        return gv_constant_value(module, gv_word_at(module, composite, 3 + (size_t)second));
    }
    return gv_fold(opcode, gv_constant_value(module, first), gv_constant_value(module, second));
}

static bool has_plain_parts(const struct gv_module *module, size_t at)
{
    for (size_t word = 3; word < gv_length_at(module, at); word++) {
        uint32_t opcode = gv_opcode_at(module, gv_definition(module, module->words[at + word]));
        if (opcode == GV_OP_SpecConstantOp || opcode == GV_OP_SpecConstantComposite) {
            return false;
        }
    }
    return true;
}

/* An operation that is not folded here stays, with plain constants as its operands. */
static void freeze(struct gv_module *module, size_t at)
{
    uint32_t opcode = gv_opcode_at(module, at);
    if (opcode == GV_OP_SpecConstantTrue || opcode == GV_OP_SpecConstantFalse) {
        set_opcode(module, at,
                   opcode == GV_OP_SpecConstantTrue ? GV_OP_ConstantTrue : GV_OP_ConstantFalse);
    } else if (opcode == GV_OP_SpecConstant) {
        set_opcode(module, at, GV_OP_Constant);
    } else if (opcode == GV_OP_SpecConstantComposite && has_plain_parts(module, at)) {
        set_opcode(module, at, GV_OP_ConstantComposite);
    } else if (opcode == GV_OP_SpecConstantOp) {
        struct gv_known result = fold_operation(module, at);
        if (result.is_known) {
            make_constant(module, at, result.value);
        }
    }
}

static bool is_decoration(const struct gv_module *module, size_t at, uint32_t decoration)
{
    return gv_opcode_at(module, at) == GV_OP_Decorate && gv_word_at(module, at, 2) == decoration;
}

static size_t find_local_size(const struct gv_module *module)
{
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (gv_opcode_at(module, at) == GV_OP_ExecutionMode && gv_length_at(module, at) == 6 &&
            gv_word_at(module, at, 2) == GV_EXECUTION_MODE_LOCAL_SIZE) {
            return at;
        }
    }
    return 0;
}

void gv_find_group_size(const struct gv_module *module, uint32_t size[3])
{
    size_t mode = find_local_size(module);
    size_t built_in = 0; /* which overrides the mode */
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (is_decoration(module, at, GV_DECORATION_BUILT_IN) &&
            gv_word_at(module, at, 3) == GV_BUILT_IN_WORKGROUP_SIZE) {
            built_in = gv_definition(module, gv_word_at(module, at, 1));
        }
    }
    for (size_t axis = 0; axis < 3; axis++) {
        size[axis] = built_in
                         ? gv_constant_value(module, gv_word_at(module, built_in, 3 + axis)).value
                         : gv_word_at(module, mode, 3 + axis);
    }
}

void gv_specialize(struct gv_module *module, const uint32_t *values, size_t count)
{
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (!is_decoration(module, at, GV_DECORATION_SPEC_ID)) {
            freeze(module, at);
            continue;
        }
        size_t constant = gv_definition(module, gv_word_at(module, at, 1));
        uint32_t id = gv_word_at(module, at, 3);
        if (id < count && gv_word_at(module, constant, 2)) {
            make_constant(module, constant, values[id]);
        }
        gv_module_remove(module, at);
    }
    size_t mode = find_local_size(module);
    if (mode) {
        gv_find_group_size(module, &module->words[mode + 3]);
    }
}
