#include "rewrite_module.h"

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
