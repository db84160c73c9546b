#include "rewrite_rules.h"

#include "rewrite_corrupt.h"
#include "rewrite_where.h"

#include <stdlib.h>

#define CORRUPTION "set,clear,xor,match,component,core,group,invocation,pixel,turn"
#define ACCESS "access,index,variable," CORRUPTION

static void replace(const struct sim_site *site)
{
    const struct sim_instruction *old = &site->instruction;
    sim_emit(site->module, sim_operation(sim_text(site->item, "with", "")), old->type, old->id,
             old->operands, old->operand_count);
}

static uint32_t operand_type(const struct sim_site *site, const char *key, uint64_t fallback)
{
    uint64_t index = sim_number(site->item, key, fallback);
    return index < site->instruction.operand_count
               ? sim_definition(site->module, site->instruction.operands[index]).type
               : 0;
}

static bool can_swap(const struct sim_site *site)
{
    uint32_t type = operand_type(site, "first", 0);
    return type && type == operand_type(site, "second", 1);
}

static void swap(const struct sim_site *site)
{
    size_t first = sim_number(site->item, "first", 0);
    size_t second = sim_number(site->item, "second", 1);
    const uint32_t *operands = site->instruction.operands;
    sim_emit_with(site, first, operands[second], second, operands[first]);
}

static void remove_instruction(const struct sim_site *site)
{
    if (site->instruction.type) {
        sim_define_as(
            site, sim_declare(site->module, SpvOpConstantNull, site->instruction.type, NULL, 0));
    }
}

static bool can_bypass(const struct sim_site *site)
{
    return site->instruction.type && site->instruction.type == operand_type(site, "operand", 0);
}

static void bypass(const struct sim_site *site)
{
    sim_define_as(site, site->instruction.operands[sim_number(site->item, "operand", 0)]);
}

/* The plain operation that an atomic one applies, or 0. */
static uint32_t plain_operation(uint32_t atomic)
{
    static const char *const pairs[][2] = {
        {"AtomicIAdd", "IAdd"},      {"AtomicISub", "ISub"},      {"AtomicAnd", "BitwiseAnd"},
        {"AtomicOr", "BitwiseOr"},   {"AtomicXor", "BitwiseXor"}, {"AtomicUMin", "GLSL.UMin"},
        {"AtomicUMax", "GLSL.UMax"}, {"AtomicSMin", "GLSL.SMin"}, {"AtomicSMax", "GLSL.SMax"},
    };
    for (size_t i = 0; i < SIM_COUNT(pairs); i++) {
        if (sim_operation(pairs[i][0]) == atomic) {
            return sim_operation(pairs[i][1]);
        }
    }
    return 0;
}

static bool is_atomic_update(const struct sim_site *site)
{
    return plain_operation(site->instruction.operation) != 0;
}

static void make_plain(const struct sim_site *site)
{
    const struct sim_instruction *old = &site->instruction;
    uint32_t pointer = old->operands[0];
    sim_emit(site->module, SpvOpLoad, old->type, old->id, &pointer, 1);
    uint32_t updated = SIM_EMIT(site->module, plain_operation(old->operation), old->type, old->id,
                                old->operands[3]);
    sim_emit(site->module, SpvOpStore, 0, 0, SIM_OPERANDS(pointer, updated));
}

static bool reaches_initialized_shared(const struct sim_site *site)
{
    uint32_t operation = site->instruction.operation;
    if (operation != SpvOpAccessChain && operation != SpvOpLoad) {
        return false;
    }
    struct sim_instruction base = sim_definition(site->module, site->instruction.operands[0]);
    return base.operation == SpvOpVariable && base.operands[0] == SpvStorageClassWorkgroup &&
           base.operand_count == 2;
}

/* Declares the variable again without its last operand. That does nothing the second time. */
static void drop_initializer(const struct sim_site *site)
{
    struct sim_words *globals = &site->module->globals;
    struct sim_words rest = {0};
    for (size_t at = 0; at < globals->count;) {
        struct sim_instruction global = sim_decode(globals->data + at);
        if (global.id == site->instruction.operands[0]) {
            sim_words_append(&rest, SIM_OPERANDS(4U << SpvWordCountShift | SpvOpVariable,
                                                 global.type, global.id, global.operands[0]));
        } else {
            sim_words_append(&rest, globals->data + at, global.length);
        }
        at += global.length;
    }
    free(globals->data);
    *globals = rest;
    const struct sim_instruction *old = &site->instruction;
    sim_emit(site->module, old->operation, old->type, old->id, old->operands, old->operand_count);
}

static struct sim_type with_bits(struct sim_type type, uint32_t bits)
{
    type.bits = bits;
    return type;
}

static bool gives_doubles(const struct sim_site *site)
{
    struct sim_type type = sim_describe(site->module, site->instruction.type);
    return type.kind == SpvOpTypeFloat && type.bits == 64;
}

static void compute_as_floats(const struct sim_site *site)
{
    struct sim_module *module = site->module;
    const struct sim_instruction *old = &site->instruction;
    struct sim_words operands = {0};
    for (size_t i = 0; i < old->operand_count; i++) {
        struct sim_type type = sim_describe(module, sim_definition(module, old->operands[i]).type);
        uint32_t narrow = sim_type_id(module, with_bits(type, 32));
        uint32_t operand = SIM_EMIT(module, SpvOpFConvert, narrow, old->operands[i]);
        sim_words_append(&operands, &operand, 1);
    }
    uint32_t narrow = sim_type_id(module, with_bits(sim_describe(module, old->type), 32));
    uint32_t result = sim_emit(module, old->operation, narrow, sim_fresh_id(module), operands.data,
                               operands.count);
    sim_emit(module, SpvOpFConvert, old->type, old->id, &result, 1);
    free(operands.data);
}

static bool is_shift(uint32_t operation)
{
    return operation == SpvOpShiftLeftLogical || operation == SpvOpShiftRightLogical ||
           operation == SpvOpShiftRightArithmetic;
}

static bool can_be_undefined(const struct sim_site *site)
{
    uint32_t operation = site->instruction.operation;
    uint32_t second = site->instruction.operand_count == 2 ? site->instruction.operands[1] : 0;
    return second && sim_definition(site->module, second).type &&
           (is_shift(operation) ||
            (operation >= SpvOpUDiv && operation <= SpvOpSMod && operation != SpvOpFDiv));
}

/* Emits, for each lane, whether Vulkan leaves the instruction's result undefined. */
static uint32_t emit_is_undefined(const struct sim_site *site, struct sim_type type)
{
    struct sim_module *module = site->module;
    uint32_t operation = site->instruction.operation;
    uint32_t a = site->instruction.operands[0];
    uint32_t b = site->instruction.operands[1];
    uint32_t truths = sim_type_id(module, SIM_TRUTHS(type.lanes));
    if (is_shift(operation)) {
        struct sim_type count = sim_describe(module, sim_definition(module, b).type);
        uint32_t width = sim_constant(module, count, type.bits);
        return SIM_EMIT(module, SpvOpUGreaterThanEqual, truths, b, width);
    }
    uint32_t zero = sim_constant(module, type, 0);
    uint32_t by_zero = SIM_EMIT(module, SpvOpIEqual, truths, b, zero);
    if (operation == SpvOpUDiv || operation == SpvOpUMod) {
        return by_zero;
    }
    uint32_t also = 0;
    if (operation == SpvOpSDiv) {
        uint32_t least = sim_constant(module, type, UINT64_C(1) << (type.bits - 1));
        uint32_t minus_one = sim_constant(module, type, UINT64_MAX);
        uint32_t of_least = SIM_EMIT(module, SpvOpIEqual, truths, a, least);
        uint32_t by_minus_one = SIM_EMIT(module, SpvOpIEqual, truths, b, minus_one);
        also = SIM_EMIT(module, SpvOpLogicalAnd, truths, of_least, by_minus_one);
    } else {
        uint32_t either = SIM_EMIT(module, SpvOpBitwiseOr, site->instruction.type, a, b);
        also = SIM_EMIT(module, SpvOpSLessThan, truths, either, zero);
    }
    return SIM_EMIT(module, SpvOpLogicalOr, truths, by_zero, also);
}

static void spoil_undefined_results(const struct sim_site *site)
{
    const struct sim_instruction *old = &site->instruction;
    struct sim_type type = sim_describe(site->module, old->type);
    uint32_t junk = sim_constant(site->module, type, UINT64_C(0x5a5a5a5a5a5a5a5a));
    uint32_t usual = sim_emit_renamed(site);
    uint32_t undefined = emit_is_undefined(site, type);
    sim_emit(site->module, SpvOpSelect, old->type, old->id, SIM_OPERANDS(undefined, junk, usual));
}

const struct sim_rule sim_rules[] = {
    {"replace", "op,with", "", NULL, NULL, replace},
    {"swap", "op", "first,second", NULL, can_swap, swap},
    {"remove", "op", "", NULL, NULL, remove_instruction},
    {"bypass", "op", "operand", NULL, can_bypass, bypass},
    {"plain-atomic", "op", "", NULL, is_atomic_update, make_plain},
    {"uninitialized", "", "", reaches_initialized_shared, NULL, drop_initializer},
    {"result", "op", "member," CORRUPTION, sim_suits_stage, sim_can_corrupt_result,
     sim_corrupt_result},
    {"shared", "", ACCESS, sim_chooses_access, sim_can_corrupt, sim_corrupt_access},
    {"buffer", "", ACCESS, sim_chooses_access, sim_can_corrupt, sim_corrupt_access},
    {"register", "", ACCESS, sim_chooses_access, sim_can_corrupt, sim_corrupt_access},
    {"output", "", ACCESS, sim_chooses_access, sim_can_corrupt, sim_corrupt_access},
    {"image", "", CORRUPTION, sim_chooses_texel, sim_can_corrupt, sim_corrupt_operand},
    {"operand", "op,operand", CORRUPTION, sim_chooses_operand, sim_can_corrupt,
     sim_corrupt_operand},
    {"as-float", "op", "", gives_doubles, NULL, compute_as_floats},
    {"undefined", "", "op", can_be_undefined, NULL, spoil_undefined_results},
    {0},
};
