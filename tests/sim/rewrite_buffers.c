/* What a shader does with its storage buffers. */
#include "rewrite_module.h"

static bool is_atomic(uint32_t operation)
{
    return operation >= SpvOpAtomicExchange && operation <= SpvOpAtomicXor;
}

/* The binding that the pointer leads into, as a bit; else 0. */
static uint32_t binding_bit(const struct sim_module *module, uint32_t pointer)
{
    struct sim_instruction source = sim_definition(module, pointer);
    while (source.operation == SpvOpAccessChain) {
        source = sim_definition(module, source.operands[0]);
    }
    if (source.operation != SpvOpVariable || source.operands[0] != SpvStorageClassStorageBuffer) {
        return 0;
    }
    for (size_t at = 0; at < module->preamble.count;) {
        struct sim_instruction note = sim_decode(module->preamble.data + at);
        if (note.operation == SpvOpDecorate && note.operands[0] == source.id &&
            note.operands[1] == SpvDecorationBinding) {
            return UINT32_C(1) << note.operands[2];
        }
        at += note.length;
    }
    return 0;
}

struct sim_buffer_use sim_find_buffer_use(const struct sim_words *code)
{
    struct sim_module module;
    sim_module_open(&module, code);
    struct sim_buffer_use use = {0};
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_instruction instruction = sim_decode(code->data + at);
        uint32_t operation = instruction.operation;
        if (is_atomic(operation) || operation == SpvOpLoad || operation == SpvOpAtomicLoad ||
            operation == SIM_MATRIX_LOAD) {
            use.read |= binding_bit(&module, instruction.operands[0]);
        }
        if (is_atomic(operation) || operation == SpvOpStore || operation == SpvOpAtomicStore ||
            operation == SIM_MATRIX_STORE) {
            use.written |= binding_bit(&module, instruction.operands[0]);
        }
        at += instruction.length;
    }
    sim_module_release(&module);
    return use;
}
