#include "rewrite_corrupt.h"

#include "rewrite_where.h"

#include <stdlib.h>
#include <string.h>

/* Applies `set`, `clear`, `xor` and `match` to an unsigned value. */
static uint32_t corrupt_bits(const struct sim_site *site, struct sim_type type, uint32_t good)
{
    struct sim_module *module = site->module;
    const struct sim_item *item = site->item;
    uint32_t id = sim_type_id(module, type);
    uint32_t set = sim_constant(module, type, sim_number(item, "set", 0));
    uint32_t kept = sim_constant(module, type, ~sim_number(item, "clear", 0));
    uint32_t flipped = sim_constant(module, type, sim_number(item, "xor", 0));
    uint32_t bad = SIM_EMIT(module, SpvOpBitwiseAnd, id, good, kept);
    bad = SIM_EMIT(module, SpvOpBitwiseOr, id, bad, set);
    bad = SIM_EMIT(module, SpvOpBitwiseXor, id, bad, flipped);

    uint64_t mask = 0;
    uint64_t value = 0;
    if (sim_pair(item, "match", &mask, &value)) {
        uint32_t truths = sim_type_id(module, SIM_TRUTHS(type.lanes));
        uint32_t mask_id = sim_constant(module, type, mask);
        uint32_t value_id = sim_constant(module, type, value);
        uint32_t masked = SIM_EMIT(module, SpvOpBitwiseAnd, id, good, mask_id);
        uint32_t equal = SIM_EMIT(module, SpvOpIEqual, truths, masked, value_id);
        bad = SIM_EMIT(module, SpvOpSelect, id, equal, bad, good);
    }
    return bad;
}

/* `bad` in the chosen components if `condition` holds, else `good`. */
static uint32_t choose(const struct sim_site *site, struct sim_type type, uint32_t condition,
                       uint32_t bad, uint32_t good)
{
    struct sim_module *module = site->module;
    if (type.lanes > 1) {
        uint32_t never =
            sim_declare(module, SpvOpConstantFalse, sim_type_id(module, SIM_TRUTHS(1)), NULL, 0);
        uint32_t lanes[4];
        for (uint32_t i = 0; i < SIM_COUNT(lanes); i++) {
            lanes[i] = sim_number(site->item, "component", i) == i ? condition : never;
        }
        uint32_t truths = sim_type_id(module, SIM_TRUTHS(type.lanes));
        condition = sim_emit(module, SpvOpCompositeConstruct, truths, sim_fresh_id(module), lanes,
                             type.lanes);
    }
    return SIM_EMIT(module, SpvOpSelect, sim_type_id(module, type), condition, bad, good);
}

static uint32_t reinterpret(struct sim_module *module, uint32_t value, uint32_t from, uint32_t to)
{
    return from == to ? value : SIM_EMIT(module, SpvOpBitcast, to, value);
}

/* The chain that leads to the accessed element; all zero if the access is of a whole variable. */
static struct sim_instruction access_chain(const struct sim_site *site)
{
    struct sim_instruction chain = sim_definition(site->module, site->instruction.operands[0]);
    return chain.operation == SpvOpAccessChain ? chain : (struct sim_instruction){0};
}

/* Corrupts the site's value where the filters pass. A truth value counts as the word 0 or 1. */
static uint32_t corrupt(const struct sim_site *site, uint32_t value)
{
    struct sim_module *module = site->module;
    uint32_t passes = sim_emit_passes(site);
    if (sim_has(site->item, "index")) {
        struct sim_instruction chain = sim_definition(module, site->instruction.operands[0]);
        passes = sim_emit_and_equal(module, passes, chain.operands[chain.operand_count - 1],
                                    sim_number(site->item, "index", 0));
    }
    uint32_t type_id = sim_value_type(site);
    struct sim_type type = sim_describe(module, type_id);
    bool truth = type.kind == SpvOpTypeBool;
    struct sim_type bits = {SpvOpTypeInt, truth ? 32 : type.bits, type.lanes, false};
    uint32_t bits_id = sim_type_id(module, bits);
    uint32_t zero = sim_constant(module, bits, 0);
    uint32_t one = sim_constant(module, bits, 1);
    uint32_t good = truth ? SIM_EMIT(module, SpvOpSelect, bits_id, value, one, zero)
                          : reinterpret(module, value, type_id, bits_id);
    uint32_t chosen = choose(site, bits, passes, corrupt_bits(site, bits, good), good);
    return truth ? SIM_EMIT(module, SpvOpINotEqual, type_id, chosen, zero)
                 : reinterpret(module, chosen, bits_id, type_id);
}

uint64_t sim_changeable_bits(const struct sim_item *item)
{
    uint64_t mask = 0;
    uint64_t value = 0;
    sim_pair(item, "match", &mask, &value);
    const uint64_t extremes[] = {value, value | ~mask};
    uint64_t changed = 0;
    for (size_t i = 0; i < SIM_COUNT(extremes); i++) {
        uint64_t forced =
            (extremes[i] & ~sim_number(item, "clear", 0)) | sim_number(item, "set", 0);
        changed |= forced ^ sim_number(item, "xor", 0) ^ extremes[i];
    }
    return changed;
}

bool sim_can_corrupt(const struct sim_site *site)
{
    /* What is neither a scalar nor a vector has no lanes. */
    struct sim_type type = sim_describe(site->module, sim_value_type(site));
    uint32_t bits = type.kind == SpvOpTypeBool ? 32 : type.bits;
    return sim_number(site->item, "component", 0) < type.lanes &&
           sim_changeable_bits(site->item) << (64 - bits) != 0;
}

bool sim_can_corrupt_result(const struct sim_site *site)
{
    uint32_t type = site->instruction.type;
    return type && (sim_member_type(site, type) || sim_number(site->item, "member", 0) == 0) &&
           sim_can_corrupt(site);
}

void sim_corrupt_result(const struct sim_site *site)
{
    uint32_t type = site->instruction.type;
    uint32_t member_type = sim_member_type(site, type);
    uint32_t good = sim_emit_renamed(site);
    if (!member_type) {
        sim_define_as(site, corrupt(site, good));
        return;
    }
    uint32_t member = (uint32_t)sim_number(site->item, "member", 0);
    uint32_t bad =
        corrupt(site, SIM_EMIT(site->module, SpvOpCompositeExtract, member_type, good, member));
    sim_define_as(site, SIM_EMIT(site->module, SpvOpCompositeInsert, type, bad, good, member));
}

bool sim_chooses_texel(const struct sim_site *site)
{
    return site->instruction.operation == SpvOpImageWrite && sim_suits_stage(site);
}

/* Not a constant, since the index of a struct's member must stay one. */
bool sim_chooses_operand(const struct sim_site *site)
{
    size_t position = sim_number(site->item, "operand", 0);
    return position < site->instruction.operand_count && sim_suits_stage(site) &&
           sim_definition(site->module, site->instruction.operands[position]).operation !=
               SpvOpConstant;
}

static bool is_merge(uint32_t word)
{
    return (word & SpvOpCodeMask) == SpvOpSelectionMerge ||
           (word & SpvOpCodeMask) == SpvOpLoopMerge;
}

void sim_corrupt_operand(const struct sim_site *site)
{
    /* A merge instruction must stay next to its branch. */
    struct sim_words *code = &site->module->functions;
    size_t last = 0;
    for (size_t at = 0; at < code->count; at += code->data[at] >> SpvWordCountShift) {
        last = at;
    }
    struct sim_words merge = {0};
    if (is_merge(code->data[last])) {
        sim_words_append(&merge, code->data + last, code->count - last);
        code->count = last;
    }
    size_t position = sim_number(site->item, "operand", sim_stored_operand(site));
    uint32_t bad = corrupt(site, site->instruction.operands[position]);
    if (merge.data) {
        sim_words_append(code, merge.data, merge.count);
        free(merge.data);
    }
    sim_emit_with(site, position, bad, position, bad);
}

static bool wants_loads(const struct sim_item *item)
{
    const char *usual = sim_is(item, "register") ? "load" : "store";
    return strcmp(sim_text(item, "access", usual), "load") == 0;
}

/* Whether the fault's kind covers a variable of that pointer type. */
static bool covers(const struct sim_site *site, struct sim_instruction pointer)
{
    switch (pointer.operands[0]) {
    case SpvStorageClassWorkgroup:
        return sim_is(site->item, "shared");
    case SpvStorageClassStorageBuffer:
        return sim_is(site->item, "buffer");
    case SpvStorageClassOutput:
        return sim_is(site->item, "output");
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        /* Only arrays: unoptimised SPIR-V keeps every loop counter in such a variable. */
        return sim_is(site->item, "register") &&
               sim_definition(site->module, pointer.operands[1]).operation == SpvOpTypeArray;
    default:
        return false;
    }
}

bool sim_chooses_access(const struct sim_site *site)
{
    const struct sim_module *module = site->module;
    uint32_t operation = site->instruction.operation;
    if (wants_loads(site->item) ? operation != SpvOpLoad && operation != SpvOpAtomicLoad
                                : operation != SpvOpStore && operation != SpvOpAtomicStore) {
        return false;
    }
    struct sim_instruction chain = access_chain(site);
    uint32_t variable = chain.id ? chain.operands[0] : site->instruction.operands[0];
    struct sim_instruction pointer = sim_definition(module, sim_definition(module, variable).type);
    const char *name = sim_text(site->item, "variable", NULL);
    return pointer.operation == SpvOpTypePointer && covers(site, pointer) &&
           (chain.id || !sim_has(site->item, "index")) &&
           (!name || sim_module_names(module->source, name, variable)) && sim_suits_stage(site);
}

void sim_corrupt_access(const struct sim_site *site)
{
    if (wants_loads(site->item)) {
        sim_corrupt_result(site);
    } else {
        sim_corrupt_operand(site);
    }
}
