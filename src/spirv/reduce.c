#include "spirv/reduce.h"

#include "spirv/branches.h"

#include <stdlib.h>

struct uses {
    const struct gv_module *module;
    bool *is_used;     /* by id */
    uint32_t *pending; /* used ids whose definitions are still to be looked at */
    size_t pending_count;
};

static void use_id(struct uses *uses, uint32_t id)
{
    if (!uses->is_used[id]) {
        uses->is_used[id] = true;
        uses->pending[uses->pending_count++] = id;
    }
}

static void use_operands(struct uses *uses, size_t at)
{
    const struct gv_module *module = uses->module;
    /* An entry point uses its function, but not the variables that it lists. */
    size_t length = gv_opcode_at(module, at) == GV_OP_EntryPoint ? 3 : gv_length_at(module, at);
    for (size_t i = at + 1; at && i < at + length; i++) {
        if (gv_is_id(module->letters[i])) {
            use_id(uses, module->words[i]);
        }
    }
}

static bool has_effect(const struct gv_module *module, size_t at)
{
    uint32_t opcode = gv_opcode_at(module, at);
    uint32_t glsl = opcode == GV_OP_ExtInst ? gv_word_at(module, at, 4) : GV_GLSL_NONE;
    return !gv_result_at(module, at) || opcode == GV_OP_Label ||
           opcode == GV_OP_FunctionParameter || opcode == GV_OP_FunctionCall ||
           (opcode >= GV_OP_AtomicLoad && opcode <= GV_OP_AtomicXor) ||
           opcode == GV_OP_AtomicFMinEXT || opcode == GV_OP_AtomicFMaxEXT ||
           opcode == GV_OP_AtomicFAddEXT || glsl == GV_GLSL_Modf || glsl == GV_GLSL_Frexp;
}

static bool is_store_needed(const struct uses *uses, uint32_t pointer)
{
    const struct gv_module *module = uses->module;
    while (gv_opcode_at(module, gv_definition(module, pointer)) == GV_OP_AccessChain) {
        pointer = gv_word_at(module, gv_definition(module, pointer), 3);
    }
    return uses->is_used[pointer] || !gv_is_own_variable(module, pointer);
}

/* `function` is the one that holds the instruction, or 0. */
static bool is_needed(const struct uses *uses, size_t at, uint32_t function)
{
    const struct gv_module *module = uses->module;
    switch (gv_opcode_at(module, at)) {
    case GV_OP_Nop:
    case GV_OP_Source:
    case GV_OP_SourceExtension:
    case GV_OP_ModuleProcessed:
        return false;
    case GV_OP_Decorate:
        return uses->is_used[module->words[at + 1]] ||
               (gv_word_at(module, at, 2) == GV_DECORATION_BUILT_IN &&
                gv_word_at(module, at, 3) == GV_BUILT_IN_WORKGROUP_SIZE);
    case GV_OP_Name:
    case GV_OP_MemberName:
    case GV_OP_MemberDecorate:
    case GV_OP_DecorateId:
    case GV_OP_TypeForwardPointer:
        return uses->is_used[module->words[at + 1]];
    case GV_OP_Store:
        return uses->is_used[function] && is_store_needed(uses, module->words[at + 1]);
    default:
        return uses->is_used[gv_result_at(module, at)] ||
               ((!function || uses->is_used[function]) && has_effect(module, at));
    }
}

static uint32_t function_at(const struct gv_module *module, size_t at, uint32_t before)
{
    return gv_opcode_at(module, at) == GV_OP_Function ? gv_result_at(module, at) : before;
}

/* Returns whether it has found any. */
static bool find_more_uses(struct uses *uses)
{
    const struct gv_module *module = uses->module;
    bool has_found = false;
    uint32_t function = 0;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        function = function_at(module, at, function);
        if (is_needed(uses, at, function)) {
            use_operands(uses, at);
        }
        has_found |= uses->pending_count > 0;
        while (uses->pending_count > 0) {
            use_operands(uses, gv_definition(module, uses->pending[--uses->pending_count]));
        }
    }
    return has_found;
}

static void prune_interface(struct gv_module *module, size_t at, const bool *is_used)
{
    size_t kept = 1;
    for (size_t i = at + 1; i < at + gv_length_at(module, at); i++) {
        if (module->letters[i] != 'i' || is_used[module->words[i]]) {
            module->words[at + kept++] = module->words[i];
        }
    }
    gv_module_replace(module, at, GV_OP_EntryPoint, &module->words[at + 1], kept - 1);
}

/* Stores go first: whether one is needed is told from the definition of its pointer. */
static void remove_unneeded(struct gv_module *module, const struct uses *uses, bool stores)
{
    uint32_t function = 0;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        function = function_at(module, at, function);
        uint32_t opcode = gv_opcode_at(module, at);
        if (opcode == GV_OP_EntryPoint) {
            prune_interface(module, at, uses->is_used);
        } else if ((opcode == GV_OP_Store) == stores && !is_needed(uses, at, function)) {
            gv_module_remove(module, at);
        }
    }
}

static bool remove_unused(struct gv_module *module)
{
    struct uses uses = {module, calloc(module->bound, sizeof *uses.is_used),
                        calloc(module->bound, sizeof *uses.pending), 0};
    bool has_memory = uses.is_used && uses.pending;
    if (has_memory) {
        while (find_more_uses(&uses)) {
        }
        remove_unneeded(module, &uses, true);
        remove_unneeded(module, &uses, false);
    }
    free(uses.is_used);
    free(uses.pending);
    return has_memory;
}

/* What goes may have been all that kept a value from being known. */
static bool simplify(struct gv_module *module, struct gv_push_word push)
{
    for (bool has_changed = true; has_changed;) {
        struct gv_known *known = gv_propagate(module, push);
        if (!known) {
            return false;
        }
        has_changed = gv_decide_branches(module, known);
        free(known);
        if (!gv_remove_unreachable_blocks(module) || !remove_unused(module)) {
            return false;
        }
    }
    return true;
}

struct gv_words gv_reduce(const uint32_t *words, size_t count, const uint32_t *constants,
                          size_t constant_count, struct gv_push_word push)
{
    struct gv_module module;
    struct gv_words reduced = {0};
    if (!gv_module_read(&module, words, count) && module.is_known) {
        gv_specialize(&module, constants, constant_count);
        if (simplify(&module, push)) {
            reduced = gv_module_compact(&module);
        }
    }
    gv_module_finish(&module);
    return reduced;
}
