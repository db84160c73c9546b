#include "spirv/branches.h"

#include <stdlib.h>

struct block {
    bool is_reached;
    bool is_named;   /* as a merge block or continue target, by a block that is reached */
    uint32_t header; /* of the loop that it continues */
    size_t branch;   /* its last instruction */
};

static bool is_branch(uint32_t opcode)
{
    return opcode == GV_OP_Branch || opcode == GV_OP_BranchConditional || opcode == GV_OP_Switch;
}

static bool ends_block(uint32_t opcode)
{
    return opcode >= GV_OP_Branch && opcode <= GV_OP_Unreachable;
}

static bool branches_to(const struct gv_module *module, size_t at, uint32_t label)
{
    for (size_t i = 1; is_branch(gv_opcode_at(module, at)) && i < gv_length_at(module, at); i++) {
        if (module->letters[at + i] == 'i' && module->words[at + i] == label) {
            return true;
        }
    }
    return false;
}

/* The switch stays, with only a default, because its cases may break out of it. */
static bool decide_switch(struct gv_module *module, size_t at, uint32_t value)
{
    uint32_t length = gv_length_at(module, at);
    uint32_t target = module->words[at + 2];
    for (size_t word = 3; word + 1 < length; word += 2) {
        if (module->words[at + word] == value) {
            target = module->words[at + word + 1];
        }
    }
    gv_module_replace(module, at, GV_OP_Switch, GV_WORDS(module->words[at + 1], target));
    return length > 3;
}

/* A selection must stay if a branch inside it leaves it early. */
static bool decide_selection(struct gv_module *module, size_t merge, size_t branch, uint32_t value)
{
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (at != branch && gv_opcode_at(module, at) != GV_OP_Branch &&
            branches_to(module, at, module->words[merge + 1])) {
            return false;
        }
    }
    gv_module_remove(module, merge);
    gv_module_replace(module, branch, GV_OP_Branch,
                      GV_WORDS(module->words[branch + (value ? 2 : 3)]));
    return true;
}

bool gv_decide_branches(struct gv_module *module, const struct gv_known *known)
{
    bool has_changed = false;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (gv_opcode_at(module, at) != GV_OP_SelectionMerge) {
            continue;
        }
        size_t branch = at + gv_length_at(module, at);
        struct gv_known choice = known[gv_word_at(module, branch, 1)];
        if (choice.is_known) {
            has_changed |= gv_opcode_at(module, branch) == GV_OP_Switch
                               ? decide_switch(module, branch, choice.value)
                               : decide_selection(module, at, branch, choice.value);
        }
    }
    return has_changed;
}

/* Returns whether the instruction, in a block that is reached, leads to one that was not. */
static bool follow(const struct gv_module *module, size_t at, uint32_t label, struct block *blocks)
{
    uint32_t opcode = gv_opcode_at(module, at);
    if (opcode == GV_OP_SelectionMerge || opcode == GV_OP_LoopMerge) {
        blocks[module->words[at + 1]].is_named = true;
    }
    if (opcode == GV_OP_LoopMerge) {
        blocks[module->words[at + 2]].is_named = true;
        blocks[module->words[at + 2]].header = label;
    }
    bool has_found = false;
    size_t first = opcode == GV_OP_Branch ? 1 : 2;
    for (size_t i = first; is_branch(opcode) && i < gv_length_at(module, at); i++) {
        if (module->letters[at + i] == 'i') {
            has_found |= !blocks[module->words[at + i]].is_reached;
            blocks[module->words[at + i]].is_reached = true;
        }
    }
    return has_found;
}

static bool reach_further(const struct gv_module *module, struct block *blocks)
{
    bool has_found = false;
    uint32_t label = 0;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        uint32_t opcode = gv_opcode_at(module, at);
        if (opcode == GV_OP_FunctionEnd) {
            label = 0;
        } else if (opcode == GV_OP_Label) {
            blocks[module->words[at + 1]].is_reached |= label == 0;
            label = module->words[at + 1];
        } else if (blocks[label].is_reached) {
            has_found |= follow(module, at, label, blocks);
            blocks[label].branch = ends_block(opcode) ? at : blocks[label].branch;
        }
    }
    return has_found;
}

static void prune_phi(struct gv_module *module, size_t at, uint32_t label,
                      const struct block *blocks)
{
    uint32_t *words = &module->words[at];
    size_t kept = 3;
    for (size_t i = 3; i + 1 < gv_length_at(module, at); i += 2) {
        const struct block *parent = &blocks[words[i + 1]];
        if (parent->is_reached ? branches_to(module, parent->branch, label)
                               : parent->header == label) {
            words[kept] = parent->is_reached ? words[i] : words[2];
            words[kept + 1] = words[i + 1];
            kept += 2;
        }
    }
    gv_module_replace(module, at, GV_OP_Phi, &words[1], kept - 1);
}

/* SPIR-V wants a block that is named to stay, even if nothing leads to it. */
static void empty_block(struct gv_module *module, size_t at, const struct block *block)
{
    uint32_t opcode = gv_opcode_at(module, at);
    if (!block->is_named || (opcode != GV_OP_Label && !ends_block(opcode))) {
        gv_module_remove(module, at);
    } else if (opcode != GV_OP_Label && block->header) {
        gv_module_replace(module, at, GV_OP_Branch, &block->header, 1);
    } else if (opcode != GV_OP_Label) {
        gv_module_replace(module, at, GV_OP_Unreachable, NULL, 0);
    }
}

bool gv_remove_unreachable_blocks(struct gv_module *module)
{
    struct block *blocks = calloc(module->bound, sizeof *blocks);
    if (!blocks) {
        return false;
    }
    while (reach_further(module, blocks)) {
    }
    uint32_t label = 0;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        uint32_t opcode = gv_opcode_at(module, at);
        if (opcode == GV_OP_Label || opcode == GV_OP_FunctionEnd) {
            label = gv_result_at(module, at);
        }
        if (label && !blocks[label].is_reached) {
            empty_block(module, at, &blocks[label]);
        } else if (opcode == GV_OP_Phi) {
            prune_phi(module, at, label, blocks);
        }
    }
    free(blocks);
    return true;
}
