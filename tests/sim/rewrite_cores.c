#include "rewrite_site.h"

#include <stdlib.h>

static bool asks_for_core_ids(const struct sim_instruction *instruction)
{
    if (instruction->operation == SpvOpExtension) {
        return sim_listed("SPV_NV_shader_sm_builtins,SPV_ARM_core_builtins",
                          (const char *)instruction->operands);
    }
    return instruction->operation == SpvOpCapability &&
           (instruction->operands[0] == SpvCapabilityShaderSMBuiltinsNV ||
            instruction->operands[0] == SpvCapabilityCoreBuiltinsARM);
}

static void remove_extension(struct sim_words *preamble)
{
    struct sim_words kept = {0};
    for (size_t at = 0; at < preamble->count;) {
        struct sim_instruction instruction = sim_decode(preamble->data + at);
        if (!asks_for_core_ids(&instruction)) {
            sim_words_append(&kept, preamble->data + at, instruction.length);
        }
        at += instruction.length;
    }
    free(preamble->data);
    *preamble = kept;
}

#define Z_MASK ((UINT32_C(1) << SIM_CORE_SHIFT_BIT) - 1)

static uint32_t compute_core(struct sim_module *module, uint32_t cores)
{
    uint32_t word = sim_type_id(module, SIM_WORD);
    uint32_t group = sim_emit_builtin(module, SpvBuiltInWorkgroupId, SIM_WORDS(3));
    uint32_t z = SIM_EMIT(module, SpvOpCompositeExtract, word, group, 2);
    uint32_t mask = sim_constant(module, SIM_WORD, Z_MASK);
    uint32_t shift_bit = sim_constant(module, SIM_WORD, SIM_CORE_SHIFT_BIT);
    uint32_t shift = SIM_EMIT(module, SpvOpShiftRightLogical, word, z, shift_bit);
    uint32_t sum = SIM_EMIT(module, SpvOpBitwiseAnd, word, z, mask);
    sum = SIM_EMIT(module, SpvOpIAdd, word, sum, shift);
    for (uint32_t axis = 0; axis < 2; axis++) {
        uint32_t part = SIM_EMIT(module, SpvOpCompositeExtract, word, group, axis);
        sum = SIM_EMIT(module, SpvOpIAdd, word, sum, part);
    }
    uint32_t count = sim_constant(module, SIM_WORD, cores);
    return SIM_EMIT(module, SpvOpUMod, word, sum, count);
}

/* For a load of an id, or of one of its components through `chain`. */
static void hide_shift(const struct sim_site *site, struct sim_instruction chain)
{
    struct sim_module *module = site->module;
    uint32_t type = site->instruction.type;
    uint32_t all = sim_constant(module, SIM_WORD, UINT32_MAX);
    uint32_t z = sim_constant(module, SIM_WORD, Z_MASK);
    uint32_t mask = sim_declare(module, SpvOpConstantComposite, sim_type_id(module, SIM_WORDS(3)),
                                SIM_OPERANDS(all, all, z));
    if (chain.operation == SpvOpAccessChain) {
        mask = SIM_EMIT(module, SpvOpVectorExtractDynamic, type, mask, chain.operands[1]);
    }
    uint32_t loaded = sim_emit_renamed(site);
    sim_define_as(site, SIM_EMIT(module, SpvOpBitwiseAnd, type, loaded, mask));
}

void sim_rewrite_core_ids(struct sim_words *code, uint32_t cores, bool rotates)
{
    uint32_t core = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInSMIDNV);
    if (!core) {
        core = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInCoreIDARM);
    }
    if (!core && !rotates) {
        return;
    }
    uint32_t group = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInWorkgroupId);
    uint32_t invocation = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInGlobalInvocationId);
    struct sim_module module;
    sim_module_open(&module, code);
    module.removed_id = core;
    remove_extension(&module.preamble);
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_site site = {.module = &module, .instruction = sim_decode(code->data + at)};
        bool loads = site.instruction.operation == SpvOpLoad;
        struct sim_instruction source =
            sim_definition(&module, loads ? site.instruction.operands[0] : 0);
        uint32_t variable = source.operation == SpvOpAccessChain ? source.operands[0] : source.id;
        if (loads && variable == core) {
            sim_define_as(&site, compute_core(&module, cores));
        } else if (loads && rotates && (variable == group || variable == invocation)) {
            hide_shift(&site, source);
        } else {
            sim_words_append(&module.functions, code->data + at, site.instruction.length);
        }
        at += site.instruction.length;
    }
    sim_module_close(&module, code);
}
