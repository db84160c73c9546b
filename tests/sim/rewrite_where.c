#include "rewrite_where.h"

static uint32_t emit_group(struct sim_module *module)
{
    uint32_t word = sim_type_id(module, SIM_WORD);
    uint32_t group = sim_emit_builtin(module, SpvBuiltInWorkgroupId, SIM_WORDS(3));
    uint32_t counts = sim_emit_builtin(module, SpvBuiltInNumWorkgroups, SIM_WORDS(3));
    uint32_t flat = SIM_EMIT(module, SpvOpCompositeExtract, word, group, 2);
    for (uint32_t axis = 2; axis-- > 0;) {
        uint32_t count = SIM_EMIT(module, SpvOpCompositeExtract, word, counts, axis);
        uint32_t part = SIM_EMIT(module, SpvOpCompositeExtract, word, group, axis);
        flat = SIM_EMIT(module, SpvOpIMul, word, flat, count);
        flat = SIM_EMIT(module, SpvOpIAdd, word, flat, part);
    }
    return flat;
}

static uint32_t emit_invocation(struct sim_module *module)
{
    return sim_emit_builtin(module, SpvBuiltInLocalInvocationIndex, SIM_WORD);
}

static uint32_t emit_turn(struct sim_module *module)
{
    uint32_t word = sim_type_id(module, SIM_WORD);
    if (!module->turns) {
        module->turns = sim_add_variable(module, SpvStorageClassPrivate, word);
    }
    uint32_t one = sim_constant(module, SIM_WORD, 1);
    uint32_t past = SIM_EMIT(module, SpvOpLoad, word, module->turns);
    uint32_t turn = SIM_EMIT(module, SpvOpIAdd, word, past, one);
    sim_emit(module, SpvOpStore, 0, 0, SIM_OPERANDS(module->turns, turn));
    return turn;
}

static uint32_t emit_pixel(struct sim_module *module, uint32_t axis)
{
    uint32_t position = sim_emit_builtin(module, SpvBuiltInFragCoord,
                                         (struct sim_type){SpvOpTypeFloat, 32, 4, true});
    uint32_t words = sim_type_id(module, SIM_WORDS(4));
    uint32_t word = sim_type_id(module, SIM_WORD);
    uint32_t pixel = SIM_EMIT(module, SpvOpConvertFToU, words, position);
    return SIM_EMIT(module, SpvOpCompositeExtract, word, pixel, axis);
}

static const struct {
    const char *key;
    uint32_t (*emit)(struct sim_module *module);
    bool needs_compute;
} filters[] = {
    {"core", sim_emit_core, true},
    {"group", emit_group, true},
    {"invocation", emit_invocation, true},
    {"turn", emit_turn, false},
};

bool sim_suits_stage(const struct sim_site *site)
{
    uint32_t stage = site->module->stage;
    for (size_t i = 0; i < SIM_COUNT(filters); i++) {
        if (filters[i].needs_compute && stage != SpvExecutionModelGLCompute &&
            sim_has(site->item, filters[i].key)) {
            return false;
        }
    }
    return stage == SpvExecutionModelFragment || !sim_has(site->item, "pixel");
}

uint32_t sim_emit_and_equal(struct sim_module *module, uint32_t condition, uint32_t word,
                            uint64_t wanted)
{
    uint32_t truth = sim_type_id(module, SIM_TRUTHS(1));
    uint32_t constant = sim_constant(module, SIM_WORD, wanted);
    uint32_t equal = SIM_EMIT(module, SpvOpIEqual, truth, word, constant);
    return SIM_EMIT(module, SpvOpLogicalAnd, truth, condition, equal);
}

uint32_t sim_emit_passes(const struct sim_site *site)
{
    struct sim_module *module = site->module;
    uint32_t passes =
        sim_declare(module, SpvOpConstantTrue, sim_type_id(module, SIM_TRUTHS(1)), NULL, 0);
    for (size_t i = 0; i < SIM_COUNT(filters); i++) {
        if (sim_has(site->item, filters[i].key)) {
            passes = sim_emit_and_equal(module, passes, filters[i].emit(module),
                                        sim_number(site->item, filters[i].key, 0));
        }
    }
    uint64_t pixel[2] = {0};
    if (sim_pair(site->item, "pixel", &pixel[0], &pixel[1])) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            passes = sim_emit_and_equal(module, passes, emit_pixel(module, axis), pixel[axis]);
        }
    }
    return passes;
}
