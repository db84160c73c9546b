#include "rewrite_site.h"

#include <stdlib.h>

size_t sim_stored_operand(const struct sim_site *site)
{
    switch (site->instruction.operation) {
    case SpvOpStore:
        return 1;
    case SpvOpImageWrite:
        return 2;
    case SpvOpAtomicStore:
        return 3;
    default:
        return 0;
    }
}

uint32_t sim_member_type(const struct sim_site *site, uint32_t type)
{
    struct sim_instruction declaration = sim_definition(site->module, type);
    uint64_t member = sim_number(site->item, "member", 0);
    switch (declaration.operation) {
    case SpvOpTypeStruct:
        return member < declaration.operand_count ? declaration.operands[member] : 0;
    case SpvOpTypeArray: {
        /* A length that is specialised is not known here. */
        struct sim_instruction length = sim_definition(site->module, declaration.operands[1]);
        bool is_beyond = length.operation == SpvOpConstant && member >= length.operands[0];
        return is_beyond ? 0 : declaration.operands[0];
    }
    case SpvOpTypeMatrix:
        return member < declaration.operands[1] ? declaration.operands[0] : 0;
    case SIM_MATRIX_TYPE:
        return declaration.operands[0];
    default:
        return 0;
    }
}

uint32_t sim_value_type(const struct sim_site *site)
{
    bool is_chosen = sim_is(site->item, "operand");
    size_t operand = is_chosen ? sim_number(site->item, "operand", 0) : sim_stored_operand(site);
    if (is_chosen || operand) {
        return operand < site->instruction.operand_count
                   ? sim_definition(site->module, site->instruction.operands[operand]).type
                   : 0;
    }
    uint32_t member = sim_member_type(site, site->instruction.type);
    return member ? member : site->instruction.type;
}

void sim_define_as(const struct sim_site *site, uint32_t value)
{
    sim_emit(site->module, SpvOpCopyObject, site->instruction.type, site->instruction.id, &value,
             1);
}

void sim_emit_with(const struct sim_site *site, size_t first, uint32_t first_value, size_t second,
                   uint32_t second_value)
{
    const struct sim_instruction *old = &site->instruction;
    struct sim_words operands = {0};
    sim_words_append(&operands, old->operands, old->operand_count);
    operands.data[first] = first_value;
    operands.data[second] = second_value;
    sim_emit(site->module, old->operation, old->type, old->id, operands.data, operands.count);
    free(operands.data);
}

uint32_t sim_emit_renamed(const struct sim_site *site)
{
    const struct sim_instruction *old = &site->instruction;
    uint32_t id = sim_fresh_id(site->module);
    /* Decorations follow: without NoContraction, results that the fault spares could change. */
    struct sim_words *preamble = &site->module->preamble;
    for (size_t at = 0; at < preamble->count; at += preamble->data[at] >> SpvWordCountShift) {
        uint32_t *words = preamble->data + at;
        if ((words[0] & SpvOpCodeMask) == SpvOpDecorate && words[1] == old->id) {
            words[1] = id;
        }
    }
    return sim_emit(site->module, old->operation, old->type, id, old->operands, old->operand_count);
}
