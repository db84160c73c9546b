#include "rewrite_module.h"

void sim_rewrite_group_count(struct sim_words *code)
{
    uint32_t count = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInNumWorkgroups);
    uint32_t group = sim_find_builtin(code, SIM_HEADER_WORDS, SpvBuiltInWorkgroupId);
    if (!count || !group) {
        return;
    }
    struct sim_module module;
    sim_module_open(&module, code);
    uint32_t y = sim_constant(&module, SIM_WORD, 1);
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_instruction old = sim_decode(code->data + at);
        if (old.operation == SpvOpAccessChain && old.operands[0] == count) {
            sim_emit(&module, SpvOpAccessChain, old.type, old.id, SIM_OPERANDS(group, y));
        } else {
            sim_words_append(&module.functions, code->data + at, old.length);
        }
        at += old.length;
    }
    sim_module_close(&module, code);
}
