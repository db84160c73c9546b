#define SPV_ENABLE_UTILITY_CODE
#include "rewrite_module.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERSION_WORD = 1,
    BOUND_WORD = 3,
    LISTS_ALL_GLOBALS = 0x10400, /* from this version on, an entry point does */
};

/* The header has only an inline definition. NOLINTNEXTLINE(readability-redundant-declaration) */
extern inline void SpvHasResultAndType(SpvOp opcode, bool *hasResult, bool *hasResultType);

void sim_words_append(struct sim_words *words, const uint32_t *data, size_t count)
{
    if (count == 0) {
        return;
    }
    if (!words->data || words->count + count > words->capacity) {
        words->capacity = 2 * (words->count + count);
        words->data = sim_resize(words->data, words->capacity * sizeof *data);
    }
    memcpy(words->data + words->count, data, count * sizeof *data);
    words->count += count;
}

struct sim_instruction sim_decode(const uint32_t *words)
{
    struct sim_instruction instruction = {.operation = words[0] & SpvOpCodeMask,
                                          .length = words[0] >> SpvWordCountShift};
    bool has_id = false;
    bool has_type = false;
    SpvHasResultAndType((SpvOp)instruction.operation, &has_id, &has_type);
    has_type |= instruction.operation == SIM_MATRIX_LOAD ||
                instruction.operation == SIM_MATRIX_MUL_ADD ||
                instruction.operation == SIM_MATRIX_LENGTH;
    has_id |= has_type || instruction.operation == SIM_MATRIX_TYPE;
    size_t at = 1;
    instruction.type = has_type ? words[at++] : 0;
    instruction.id = has_id ? words[at++] : 0;
    if (instruction.operation == SpvOpExtInst) {
        instruction.operation = SIM_GLSL + words[at + 1];
        at += 2;
    }
    instruction.operands = words + at;
    instruction.operand_count = instruction.length - at;
    return instruction;
}

static void encode(struct sim_words *words, uint32_t opcode, uint32_t type, uint32_t id,
                   const uint32_t *operands, size_t count)
{
    size_t length = 1 + (size_t)(type != 0) + (size_t)(id != 0) + count;
    sim_words_append(words, SIM_OPERANDS((uint32_t)length << SpvWordCountShift | opcode));
    sim_words_append(words, &type, type != 0);
    sim_words_append(words, &id, id != 0);
    sim_words_append(words, operands, count);
}

/* Adds to the instruction that begins at `start` and ends the words. */
static void extend(struct sim_words *words, size_t start, const uint32_t *operands, size_t count)
{
    sim_words_append(words, operands, count);
    words->data[start] += (uint32_t)count << SpvWordCountShift;
}

void sim_module_open(struct sim_module *module, const struct sim_words *code)
{
    uint32_t bound = code->data[BOUND_WORD];
    *module = (struct sim_module){.source = code, .next_id = bound};
    module->definitions = sim_zeroed(bound * sizeof *module->definitions);
    struct sim_words *section = &module->preamble;
    for (size_t at = SIM_HEADER_WORDS; at < code->count;) {
        struct sim_instruction instruction = sim_decode(code->data + at);
        if (instruction.id) {
            module->definitions[instruction.id] = code->data + at;
        }
        if (instruction.operation == SpvOpExtInstImport) {
            module->glsl = instruction.id;
        } else if (instruction.operation == SpvOpEntryPoint) {
            module->stage = instruction.operands[0];
        } else if (instruction.operation >= SpvOpTypeVoid &&
                   instruction.operation <= SpvOpTypeForwardPointer) {
            section = &module->globals;
        } else if (instruction.operation == SpvOpFunction && section) {
            module->first_function = at;
            section = NULL;
        }
        if (section) {
            sim_words_append(section, code->data + at, instruction.length);
        }
        at += instruction.length;
    }
}

static void copy_entry_point(const struct sim_module *module, const uint32_t *words, size_t length,
                             struct sim_words *out)
{
    size_t start = out->count;
    size_t interface = 3 + strlen((const char *)(words + 3)) / sizeof *words + 1;
    encode(out, SpvOpEntryPoint, 0, 0, words + 1, interface - 1);
    for (size_t i = interface; i < length; i++) {
        extend(out, start, words + i, words[i] != module->removed_id);
    }
    extend(out, start, module->interface.data, module->interface.count);
}

static void copy_declarations(const struct sim_module *module, const struct sim_words *section,
                              struct sim_words *out)
{
    for (size_t at = 0; at < section->count;) {
        const uint32_t *words = section->data + at;
        struct sim_instruction instruction = sim_decode(words);
        bool annotates =
            instruction.operation == SpvOpName || instruction.operation == SpvOpDecorate;
        uint32_t subject = annotates ? words[1] : instruction.id;
        if (instruction.operation == SpvOpEntryPoint) {
            copy_entry_point(module, words, instruction.length, out);
        } else if (!subject || subject != module->removed_id) {
            sim_words_append(out, words, instruction.length);
        }
        at += instruction.length;
    }
}

void sim_module_release(struct sim_module *module)
{
    free(module->interface.data);
    free(module->capabilities.data);
    free(module->preamble.data);
    free(module->globals.data);
    free(module->functions.data);
    free(module->definitions);
}

void sim_module_close(struct sim_module *module, struct sim_words *code)
{
    struct sim_words out = {0};
    sim_words_append(&out, code->data, SIM_HEADER_WORDS);
    out.data[BOUND_WORD] = module->next_id;
    copy_declarations(module, &module->capabilities, &out);
    copy_declarations(module, &module->preamble, &out);
    copy_declarations(module, &module->globals, &out);
    sim_words_append(&out, module->functions.data, module->functions.count);
    sim_module_release(module);
    free(code->data);
    *code = out;
}

uint32_t sim_fresh_id(struct sim_module *module)
{
    return module->next_id++;
}

uint32_t sim_emit(struct sim_module *module, uint32_t operation, uint32_t type, uint32_t id,
                  const uint32_t *operands, size_t count)
{
    struct sim_words *out = &module->functions;
    if (operation >= SIM_GLSL) {
        size_t start = out->count;
        encode(out, SpvOpExtInst, type, id, SIM_OPERANDS(module->glsl, operation - SIM_GLSL));
        extend(out, start, operands, count);
    } else {
        encode(out, operation, type, id, operands, count);
    }
    return id;
}

struct sim_instruction sim_definition(const struct sim_module *module, uint32_t id)
{
    bool known = id < module->source->data[BOUND_WORD] && module->definitions[id];
    return known ? sim_decode(module->definitions[id]) : (struct sim_instruction){0};
}

struct sim_type sim_describe(const struct sim_module *module, uint32_t type)
{
    struct sim_instruction declaration = sim_definition(module, type);
    uint32_t lanes = 1;
    if (declaration.operation == SpvOpTypeVector) {
        lanes = declaration.operands[1];
        declaration = sim_definition(module, declaration.operands[0]);
    }
    switch (declaration.operation) {
    case SpvOpTypeInt:
        return (struct sim_type){SpvOpTypeInt, declaration.operands[0], lanes,
                                 declaration.operands[1] != 0};
    case SpvOpTypeFloat:
        return (struct sim_type){SpvOpTypeFloat, declaration.operands[0], lanes, true};
    case SpvOpTypeBool:
        return (struct sim_type){SpvOpTypeBool, 1, lanes, false};
    default:
        return (struct sim_type){0};
    }
}

uint32_t sim_declare(struct sim_module *module, uint32_t opcode, uint32_t type,
                     const uint32_t *operands, size_t count)
{
    for (size_t at = 0; at < module->globals.count;) {
        struct sim_instruction old = sim_decode(module->globals.data + at);
        if (old.operation == opcode && old.type == type && old.operand_count == count &&
            (count == 0 || memcmp(old.operands, operands, count * sizeof *operands) == 0)) {
            return old.id;
        }
        at += old.length;
    }
    uint32_t id = sim_fresh_id(module);
    encode(&module->globals, opcode, type, id, operands, count);
    return id;
}

static void require_capability(struct sim_module *module, struct sim_type type)
{
    static const struct {
        uint32_t kind;
        uint32_t bits;
        uint32_t capability;
    } optional[] = {
        {SpvOpTypeInt, 8, SpvCapabilityInt8},       {SpvOpTypeInt, 16, SpvCapabilityInt16},
        {SpvOpTypeInt, 64, SpvCapabilityInt64},     {SpvOpTypeFloat, 16, SpvCapabilityFloat16},
        {SpvOpTypeFloat, 64, SpvCapabilityFloat64},
    };
    for (size_t i = 0; i < SIM_COUNT(optional); i++) {
        if (optional[i].kind == type.kind && optional[i].bits == type.bits) {
            encode(&module->capabilities, SpvOpCapability, 0, 0, &optional[i].capability, 1);
        }
    }
}

uint32_t sim_type_id(struct sim_module *module, struct sim_type type)
{
    const uint32_t operands[] = {type.bits, type.is_signed};
    size_t count = (size_t)(type.kind != SpvOpTypeBool) + (size_t)(type.kind == SpvOpTypeInt);
    uint32_t first_new = module->next_id;
    uint32_t scalar = sim_declare(module, type.kind, 0, operands, count);
    if (scalar >= first_new) {
        require_capability(module, type);
    }
    return type.lanes == 1
               ? scalar
               : sim_declare(module, SpvOpTypeVector, 0, SIM_OPERANDS(scalar, type.lanes));
}

uint32_t sim_constant(struct sim_module *module, struct sim_type type, uint64_t value)
{
    struct sim_type scalar = type;
    scalar.lanes = 1;
    value &= UINT64_MAX >> (64 - type.bits);
    if (type.is_signed && value >> (type.bits - 1)) {
        value |= ~(UINT64_MAX >> (64 - type.bits)); /* SPIR-V sign-extends narrow literals */
    }
    const uint32_t halves[] = {(uint32_t)value, (uint32_t)(value >> 32)};
    uint32_t lane = sim_declare(module, SpvOpConstant, sim_type_id(module, scalar), halves,
                                type.bits > 32 ? 2 : 1);
    const uint32_t lanes[] = {lane, lane, lane, lane};
    return type.lanes == 1 ? lane
                           : sim_declare(module, SpvOpConstantComposite, sim_type_id(module, type),
                                         lanes, type.lanes);
}

uint32_t sim_find_builtin(const struct sim_words *words, size_t from, uint32_t builtin)
{
    for (size_t at = from; at < words->count;) {
        struct sim_instruction instruction = sim_decode(words->data + at);
        if (instruction.operation == SpvOpDecorate &&
            instruction.operands[1] == SpvDecorationBuiltIn && instruction.operands[2] == builtin) {
            return instruction.operands[0];
        }
        at += instruction.length;
    }
    return 0;
}

uint32_t sim_add_variable(struct sim_module *module, uint32_t storage, uint32_t type)
{
    bool is_input = storage == SpvStorageClassInput;
    uint32_t pointer = sim_declare(module, SpvOpTypePointer, 0, SIM_OPERANDS(storage, type));
    const uint32_t operands[] = {
        storage, is_input ? 0 : sim_declare(module, SpvOpConstantNull, type, NULL, 0)};
    uint32_t variable = sim_fresh_id(module);
    encode(&module->globals, SpvOpVariable, pointer, variable, operands, is_input ? 1 : 2);
    if (is_input || module->source->data[VERSION_WORD] >= LISTS_ALL_GLOBALS) {
        sim_words_append(&module->interface, &variable, 1);
    }
    return variable;
}

uint32_t sim_emit_builtin(struct sim_module *module, uint32_t builtin, struct sim_type type)
{
    uint32_t type_id = sim_type_id(module, type);
    uint32_t variable = sim_find_builtin(&module->preamble, 0, builtin);
    if (!variable) {
        variable = sim_add_variable(module, SpvStorageClassInput, type_id);
        encode(&module->preamble, SpvOpDecorate, 0, 0,
               SIM_OPERANDS(variable, SpvDecorationBuiltIn, builtin));
    }
    return SIM_EMIT(module, SpvOpLoad, type_id, variable);
}

uint32_t sim_emit_core(struct sim_module *module)
{
    bool is_arm = sim_find_builtin(&module->preamble, 0, SpvBuiltInCoreIDARM) != 0;
    return sim_emit_builtin(module, is_arm ? SpvBuiltInCoreIDARM : SpvBuiltInSMIDNV, SIM_WORD);
}

bool sim_module_names(const struct sim_words *code, const char *name, uint32_t id)
{
    size_t length = strlen(name);
    for (size_t at = SIM_HEADER_WORDS; at < code->count;) {
        struct sim_instruction instruction = sim_decode(code->data + at);
        if (instruction.operation == SpvOpFunction) {
            break;
        }
        if (instruction.operation == SpvOpName && (!id || instruction.operands[0] == id)) {
            const char *text = (const char *)(instruction.operands + 1);
            if (strcspn(text, "(") == length && strncmp(text, name, length) == 0) {
                return true;
            }
        }
        at += instruction.length;
    }
    return false;
}
