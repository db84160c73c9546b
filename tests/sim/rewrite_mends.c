/* A healthy simulated GPU conforms, so these work round the defects of lavapipe 22.3. */
#include "rewrite_module.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LANES = 16 /* of lavapipe's subgroups */
};

static uint32_t emit_subgroup_count(struct sim_module *module, uint32_t group_size,
                                    uint32_t subgroup_size_variable)
{
    uint32_t type = sim_type_id(module, SIM_WORD);
    uint32_t one = sim_constant(module, SIM_WORD, 1);
    uint32_t invocations = one;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t side = SIM_EMIT(module, SpvOpCompositeExtract, type, group_size, axis);
        invocations = SIM_EMIT(module, SpvOpIMul, type, invocations, side);
    }
    uint32_t lanes = SIM_EMIT(module, SpvOpLoad, type, subgroup_size_variable);
    uint32_t last_invocation = SIM_EMIT(module, SpvOpISub, type, invocations, one);
    uint32_t last_subgroup = SIM_EMIT(module, SpvOpUDiv, type, last_invocation, lanes);
    return SIM_EMIT(module, SpvOpIAdd, type, last_subgroup, one);
}

void sim_mend_subgroup_count(struct sim_words *code)
{
    uint32_t variable = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInNumSubgroups);
    uint32_t subgroup_size = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInSubgroupSize);
    uint32_t group_size = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInWorkgroupSize);
    if (!variable || !subgroup_size || !group_size) {
        return;
    }
    struct sim_module module;
    sim_module_open(&module, code);
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_instruction instruction = sim_decode(code->data + at);
        if (instruction.operation == SpvOpLoad && instruction.operands[0] == variable) {
            uint32_t count = emit_subgroup_count(&module, group_size, subgroup_size);
            sim_emit(&module, SpvOpCopyObject, instruction.type, instruction.id, &count, 1);
        } else {
            sim_words_append(&module.functions, code->data + at, instruction.length);
        }
        at += instruction.length;
    }
    sim_module_close(&module, code);
}

/* Part by part, since lavapipe refuses some. NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t emit_logical_copy(struct sim_module *module, uint32_t value, uint32_t from,
                                  uint32_t to)
{
    if (from == to) {
        return value;
    }
    struct sim_instruction source = sim_definition(module, from);
    struct sim_instruction target = sim_definition(module, to);
    bool is_array = target.operation == SpvOpTypeArray;
    size_t count =
        is_array ? sim_definition(module, target.operands[1]).operands[0] : target.operand_count;
    struct sim_words parts = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t type = source.operands[is_array ? 0 : i];
        uint32_t part = SIM_EMIT(module, SpvOpCompositeExtract, type, value, i);
        part = emit_logical_copy(module, part, type, target.operands[is_array ? 0 : i]);
        sim_words_append(&parts, &part, 1);
    }
    uint32_t copy = sim_emit(module, SpvOpCompositeConstruct, to, sim_fresh_id(module), parts.data,
                             parts.count);
    free(parts.data);
    return copy;
}

/* Halves the size of level 0, since lavapipe takes the level from one lane for all. */
static uint32_t emit_level_size(struct sim_module *module, const struct sim_instruction *query)
{
    struct sim_type type = sim_describe(module, query->type);
    struct sim_instruction image =
        sim_definition(module, sim_definition(module, query->operands[0]).type);
    uint32_t level = query->operands[1];
    uint32_t level_type = sim_definition(module, level).type;
    uint32_t zero = sim_declare(module, SpvOpConstantNull, level_type, NULL, 0);
    if (type.lanes > 1) {
        uint32_t levels[] = {level, level, level};
        levels[type.lanes - 1] = image.operands[3] ? zero : level; /* an array keeps its layers */
        struct sim_type vector = sim_describe(module, level_type);
        vector.lanes = type.lanes;
        level = sim_emit(module, SpvOpCompositeConstruct, sim_type_id(module, vector),
                         sim_fresh_id(module), levels, type.lanes);
    }
    uint32_t size = SIM_EMIT(module, SpvOpImageQuerySizeLod, query->type, query->operands[0], zero);
    size = SIM_EMIT(module, SpvOpShiftRightLogical, query->type, size, level);
    /* Not UMax: a reproducer's shader may import no extended instructions. */
    uint32_t is_zero = SIM_EMIT(module, SpvOpIEqual, sim_type_id(module, SIM_TRUTHS(type.lanes)),
                                size, sim_constant(module, type, 0));
    return SIM_EMIT(module, SpvOpSelect, query->type, is_zero, sim_constant(module, type, 1), size);
}

/* In floats, since for halves lavapipe does not prefer a number to a NaN. */
static uint32_t emit_extreme_half(struct sim_module *module, const struct sim_instruction *old)
{
    struct sim_type type = sim_describe(module, old->type);
    type.bits = 32;
    uint32_t wide = sim_type_id(module, type);
    uint32_t operands[4] = {0};
    memcpy(operands, old->operands, old->operand_count * sizeof *operands);
    operands[2] = SIM_EMIT(module, SpvOpFConvert, wide, operands[2]);
    uint32_t extreme =
        sim_emit(module, old->operation, wide, sim_fresh_id(module), operands, old->operand_count);
    return SIM_EMIT(module, SpvOpFConvert, old->type, extreme);
}

/* lavapipe takes a NaN for equal to itself. */
static uint32_t emit_floats_equal(struct sim_module *module, const struct sim_instruction *old,
                                  uint32_t lanes)
{
    uint32_t value = old->operands[1];
    uint32_t is_number =
        SIM_EMIT(module, SpvOpFOrdEqual, sim_type_id(module, SIM_TRUTHS(lanes)), value, value);
    is_number = lanes > 1 ? SIM_EMIT(module, SpvOpAll, old->type, is_number) : is_number;
    uint32_t numbers =
        SIM_EMIT(module, SpvOpGroupNonUniformAll, old->type, old->operands[0], is_number);
    uint32_t equal = SIM_EMIT(module, old->operation, old->type, old->operands[0], value);
    return SIM_EMIT(module, SpvOpLogicalAnd, old->type, equal, numbers);
}

/* Emits the instruction's result in another way, and returns it; or 0 if it needs no mending. */
static uint32_t emit_mended(struct sim_module *module, const struct sim_instruction *old)
{
    switch (old->operation) {
    case SpvOpCopyLogical:
        return emit_logical_copy(module, old->operands[0],
                                 sim_definition(module, old->operands[0]).type, old->type);
    case SpvOpImageQuerySizeLod:
        return emit_level_size(module, old);
    case SpvOpGroupNonUniformFMin:
    case SpvOpGroupNonUniformFMax:
        return sim_describe(module, old->type).bits == 16 ? emit_extreme_half(module, old) : 0;
    case SpvOpGroupNonUniformAllEqual: {
        struct sim_type type = sim_describe(module, sim_definition(module, old->operands[1]).type);
        return type.kind == SpvOpTypeFloat ? emit_floats_equal(module, old, type.lanes) : 0;
    }
    default:
        return 0;
    }
}

/* A new entry point with the old one's id, which calls `body` for one lane at a time. */
static void emit_lane_by_lane(struct sim_module *module, struct sim_instruction entry,
                              uint32_t body)
{
    uint32_t word = sim_type_id(module, SIM_WORD);
    uint32_t truth = sim_type_id(module, SIM_TRUTHS(1));
    uint32_t lanes = sim_constant(module, SIM_WORD, MAX_LANES);
    enum {
        START,
        HEADER,
        TEST,
        CALL,
        CALLED,
        NEXT,
        END,
        NEXT_TURN,
        ID_COUNT
    };
    uint32_t id[ID_COUNT];
    for (size_t i = 0; i < ID_COUNT; i++) {
        id[i] = sim_fresh_id(module);
    }
    sim_emit(module, SpvOpFunction, entry.type, entry.id, entry.operands, entry.operand_count);
    sim_emit(module, SpvOpLabel, 0, id[START], NULL, 0);
    uint32_t index = sim_emit_builtin(module, SpvBuiltInLocalInvocationIndex, SIM_WORD);
    uint32_t lane = SIM_EMIT(module, SpvOpUMod, word, index, lanes);
    sim_emit(module, SpvOpBranch, 0, 0, SIM_OPERANDS(id[HEADER]));
    sim_emit(module, SpvOpLabel, 0, id[HEADER], NULL, 0);
    uint32_t turn = SIM_EMIT(module, SpvOpPhi, word, sim_constant(module, SIM_WORD, 0), id[START],
                             id[NEXT_TURN], id[NEXT]);
    sim_emit(module, SpvOpLoopMerge, 0, 0,
             SIM_OPERANDS(id[END], id[NEXT], SpvLoopControlDontUnrollMask));
    sim_emit(module, SpvOpBranch, 0, 0, SIM_OPERANDS(id[TEST]));
    sim_emit(module, SpvOpLabel, 0, id[TEST], NULL, 0);
    uint32_t is_mine = SIM_EMIT(module, SpvOpIEqual, truth, turn, lane);
    sim_emit(module, SpvOpSelectionMerge, 0, 0, SIM_OPERANDS(id[CALLED], 0));
    sim_emit(module, SpvOpBranchConditional, 0, 0, SIM_OPERANDS(is_mine, id[CALL], id[CALLED]));
    sim_emit(module, SpvOpLabel, 0, id[CALL], NULL, 0);
    SIM_EMIT(module, SpvOpFunctionCall, entry.type, body);
    sim_emit(module, SpvOpBranch, 0, 0, SIM_OPERANDS(id[CALLED]));
    sim_emit(module, SpvOpLabel, 0, id[CALLED], NULL, 0);
    sim_emit(module, SpvOpBranch, 0, 0, SIM_OPERANDS(id[NEXT]));
    sim_emit(module, SpvOpLabel, 0, id[NEXT], NULL, 0);
    sim_emit(module, SpvOpIAdd, word, id[NEXT_TURN],
             SIM_OPERANDS(turn, sim_constant(module, SIM_WORD, 1)));
    uint32_t goes_on = SIM_EMIT(module, SpvOpULessThan, truth, id[NEXT_TURN], lanes);
    sim_emit(module, SpvOpBranchConditional, 0, 0, SIM_OPERANDS(goes_on, id[HEADER], id[END]));
    sim_emit(module, SpvOpLabel, 0, id[END], NULL, 0);
    sim_emit(module, SpvOpReturn, 0, 0, NULL, 0);
    sim_emit(module, SpvOpFunctionEnd, 0, 0, NULL, 0);
}

/* Its entry point if it has a loop, and its invocations never meet; else 0. */
static uint32_t find_independent_entry(const struct sim_words *code)
{
    uint32_t entry = 0;
    bool loops = false;
    for (size_t at = SIM_HEADER_WORDS; at < code->count;
         at += code->data[at] >> SpvWordCountShift) {
        uint32_t opcode = code->data[at] & SpvOpCodeMask;
        if (opcode == SpvOpControlBarrier ||
            (opcode == SpvOpCapability && code->data[at + 1] != SpvCapabilityShader)) {
            return 0;
        }
        entry = opcode == SpvOpEntryPoint ? code->data[at + 2] : entry;
        loops = loops || opcode == SpvOpLoopMerge;
    }
    return loops ? entry : 0;
}

void sim_mend_results(struct sim_words *code, bool is_generated)
{
    uint32_t entry = is_generated ? find_independent_entry(code) : 0;
    struct sim_module module;
    sim_module_open(&module, code);
    uint32_t body = sim_fresh_id(&module);
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_instruction old = sim_decode(code->data + at);
        uint32_t value = emit_mended(&module, &old);
        if (value) {
            sim_emit(&module, SpvOpCopyObject, old.type, old.id, &value, 1);
        } else if (entry && old.id == entry) {
            sim_emit(&module, SpvOpFunction, old.type, body, old.operands, old.operand_count);
        } else {
            sim_words_append(&module.functions, code->data + at, old.length);
        }
        at += old.length;
    }
    if (entry) {
        emit_lane_by_lane(&module, sim_definition(&module, entry), body);
    }
    sim_module_close(&module, code);
}
