#include "spirv/builder.h"

#include <stdlib.h>
#include <string.h>

uint32_t gv_spirv_id(struct gv_builder *builder)
{
    return ++builder->last_id;
}

static void append(struct gv_builder *builder, enum gv_section section, const uint32_t *words,
                   size_t count)
{
    struct gv_words *to = &builder->sections[section];
    if (builder->out_of_memory || count == 0) {
        return;
    }
    if (to->count + count > builder->capacities[section]) {
        size_t capacity = 2 * (to->count + count) + 64;
        uint32_t *grown = realloc(to->words, capacity * sizeof *grown);
        if (!grown) {
            builder->out_of_memory = true;
            return;
        }
        to->words = grown;
        builder->capacities[section] = capacity;
    }
    memcpy(to->words + to->count, words, count * sizeof *words);
    to->count += count;
}

/* An instruction is added in parts, between these two. */
static size_t begin(struct gv_builder *builder, enum gv_section section, enum gv_opcode opcode)
{
    size_t start = builder->sections[section].count;
    append(builder, section, GV_WORDS(opcode));
    return start;
}

static void end(struct gv_builder *builder, enum gv_section section, size_t start)
{
    struct gv_words *in = &builder->sections[section];
    if (!builder->out_of_memory) {
        in->words[start] |= (uint32_t)(in->count - start) << 16;
    }
}

static void append_string(struct gv_builder *builder, enum gv_section section, const char *text)
{
    size_t length = strlen(text);
    for (size_t first = 0; first <= length; first += 4) {
        uint32_t word = 0;
        for (size_t i = first; i < length && i < first + 4; i++) {
            word |= (uint32_t)(unsigned char)text[i] << (i % 4 * 8);
        }
        append(builder, section, &word, 1);
    }
}

void gv_spirv_add(struct gv_builder *builder, enum gv_section section, enum gv_opcode opcode,
                  const uint32_t *operands, size_t count)
{
    size_t start = begin(builder, section, opcode);
    append(builder, section, operands, count);
    end(builder, section, start);
}

/* Ends an instruction, and takes it back if there is an earlier one that differs only in the word
 * `result`, or with 0 in none. Returns that word of the one that stays. */
static uint32_t end_once(struct gv_builder *builder, enum gv_section section, size_t start,
                         size_t result)
{
    end(builder, section, start);
    if (builder->out_of_memory) {
        return 0;
    }
    struct gv_words *in = &builder->sections[section];
    uint32_t *added = &in->words[start];
    for (const uint32_t *old = in->words; old < added; old += *old >> 16) {
        size_t same = 0;
        while (same < *added >> 16 && (old[same] == added[same] || (same && same == result))) {
            same++;
        }
        if (same == *added >> 16) {
            in->count = start;
            return old[result];
        }
    }
    if (result) {
        added[result] = gv_spirv_id(builder);
    }
    return added[result];
}

void gv_spirv_capability(struct gv_builder *builder, uint32_t capability)
{
    size_t start = begin(builder, GV_SECTION_CAPABILITIES, GV_OP_Capability);
    append(builder, GV_SECTION_CAPABILITIES, &capability, 1);
    end_once(builder, GV_SECTION_CAPABILITIES, start, 0);
}

void gv_spirv_extension(struct gv_builder *builder, const char *name)
{
    size_t start = begin(builder, GV_SECTION_EXTENSIONS, GV_OP_Extension);
    append_string(builder, GV_SECTION_EXTENSIONS, name);
    end_once(builder, GV_SECTION_EXTENSIONS, start, 0);
}

uint32_t gv_spirv_declare(struct gv_builder *builder, enum gv_opcode opcode,
                          const uint32_t *operands, size_t count)
{
    size_t before = count > 0 && gv_find_opcode(opcode)->operands[0] == 't';
    size_t start = begin(builder, GV_SECTION_DECLARATIONS, opcode);
    append(builder, GV_SECTION_DECLARATIONS, operands, before);
    append(builder, GV_SECTION_DECLARATIONS, GV_WORDS(0));
    if (count > before) {
        append(builder, GV_SECTION_DECLARATIONS, operands + before, count - before);
    }
    return end_once(builder, GV_SECTION_DECLARATIONS, start, 1 + before);
}

static uint32_t scalar_type(struct gv_builder *builder, enum gv_number_type number)
{
    static const uint32_t capabilities[GV_NUMBER_TYPE_COUNT] = {
        [GV_F16] = GV_CAPABILITY_FLOAT16, [GV_F64] = GV_CAPABILITY_FLOAT64,
        [GV_I8] = GV_CAPABILITY_INT8,     [GV_U8] = GV_CAPABILITY_INT8,
        [GV_I16] = GV_CAPABILITY_INT16,   [GV_U16] = GV_CAPABILITY_INT16,
        [GV_I64] = GV_CAPABILITY_INT64,   [GV_U64] = GV_CAPABILITY_INT64,
    };
    gv_spirv_capability(builder, GV_CAPABILITY_SHADER);
    if (capabilities[number]) {
        gv_spirv_capability(builder, capabilities[number]);
    }
    if (number == GV_BOOL) {
        return gv_spirv_declare(builder, GV_OP_TypeBool, NULL, 0);
    }
    if (gv_is_float(number)) {
        return gv_spirv_declare(builder, GV_OP_TypeFloat, GV_WORDS(gv_bits_of(number)));
    }
    return gv_spirv_declare(builder, GV_OP_TypeInt,
                            GV_WORDS(gv_bits_of(number), gv_is_signed(number)));
}

uint32_t gv_spirv_type(struct gv_builder *builder, enum gv_number_type number, uint32_t lanes)
{
    uint32_t scalar = scalar_type(builder, number);
    return lanes > 1 ? gv_spirv_declare(builder, GV_OP_TypeVector, GV_WORDS(scalar, lanes))
                     : scalar;
}

uint32_t gv_spirv_void(struct gv_builder *builder)
{
    return gv_spirv_declare(builder, GV_OP_TypeVoid, NULL, 0);
}

uint32_t gv_spirv_pointer(struct gv_builder *builder, uint32_t storage_class, uint32_t type)
{
    return gv_spirv_declare(builder, GV_OP_TypePointer, GV_WORDS(storage_class, type));
}

uint32_t gv_spirv_array(struct gv_builder *builder, uint32_t element, uint32_t length)
{
    return gv_spirv_declare(builder, GV_OP_TypeArray,
                            GV_WORDS(element, gv_spirv_u32(builder, length)));
}

uint32_t gv_spirv_constant(struct gv_builder *builder, enum gv_number_type number, uint64_t bits)
{
    uint32_t type = scalar_type(builder, number);
    if (number == GV_BOOL) {
        return gv_spirv_declare(builder, bits & 1 ? GV_OP_ConstantTrue : GV_OP_ConstantFalse, &type,
                                1);
    }
    bits = gv_widen(number, bits);
    const uint32_t operands[] = {type, (uint32_t)bits, (uint32_t)(bits >> 32)};
    return gv_spirv_declare(builder, GV_OP_Constant, operands, gv_bits_of(number) == 64 ? 3 : 2);
}

uint32_t gv_spirv_u32(struct gv_builder *builder, uint32_t value)
{
    return gv_spirv_constant(builder, GV_U32, value);
}

uint32_t gv_spirv_variable(struct gv_builder *builder, uint32_t storage_class, uint32_t type)
{
    uint32_t pointer = gv_spirv_pointer(builder, storage_class, type);
    uint32_t id = gv_spirv_id(builder);
    bool is_local = storage_class == GV_STORAGE_CLASS_FUNCTION;
    gv_spirv_add(builder, is_local ? GV_SECTION_FUNCTIONS : GV_SECTION_DECLARATIONS, GV_OP_Variable,
                 GV_WORDS(pointer, id, storage_class));
    return id;
}

uint32_t gv_spirv_name(struct gv_builder *builder, uint32_t id, const char *name)
{
    size_t start = begin(builder, GV_SECTION_NAMES, GV_OP_Name);
    append(builder, GV_SECTION_NAMES, &id, 1);
    append_string(builder, GV_SECTION_NAMES, name);
    end(builder, GV_SECTION_NAMES, start);
    return id;
}

uint32_t gv_spirv_begin_function(struct gv_builder *builder, uint32_t id, const uint32_t *types,
                                 size_t type_count, uint32_t *parameters)
{
    uint32_t type = gv_spirv_declare(builder, GV_OP_TypeFunction, types, type_count);
    gv_spirv_add(builder, GV_SECTION_FUNCTIONS, GV_OP_Function, GV_WORDS(types[0], id, 0, type));
    for (size_t i = 1; i < type_count; i++) {
        parameters[i - 1] = gv_spirv_id(builder);
        gv_spirv_add(builder, GV_SECTION_FUNCTIONS, GV_OP_FunctionParameter,
                     GV_WORDS(types[i], parameters[i - 1]));
    }
    uint32_t label = gv_spirv_id(builder);
    gv_spirv_add(builder, GV_SECTION_FUNCTIONS, GV_OP_Label, &label, 1);
    return label;
}

void gv_spirv_end_function(struct gv_builder *builder)
{
    struct gv_words *code = &builder->sections[GV_SECTION_CODE];
    GV_BARE_CODE(builder, GV_OP_FunctionEnd);
    append(builder, GV_SECTION_FUNCTIONS, code->words, code->count);
    code->count = 0;
}

/* `head` is the type, a place for the result, and any words that come before the operands. */
static uint32_t add_value(struct gv_builder *builder, enum gv_opcode opcode, uint32_t *head,
                          size_t head_count, const uint32_t *operands, size_t count)
{
    head[1] = gv_spirv_id(builder);
    size_t start = begin(builder, GV_SECTION_CODE, opcode);
    append(builder, GV_SECTION_CODE, head, head_count);
    append(builder, GV_SECTION_CODE, operands, count);
    end(builder, GV_SECTION_CODE, start);
    return head[1];
}

uint32_t gv_spirv_value(struct gv_builder *builder, enum gv_opcode opcode, uint32_t type,
                        const uint32_t *operands, size_t count)
{
    return add_value(builder, opcode, (uint32_t[]){type, 0}, 2, operands, count);
}

uint32_t gv_spirv_glsl(struct gv_builder *builder, enum gv_glsl_instruction instruction,
                       uint32_t type, const uint32_t *operands, size_t count)
{
    if (!builder->glsl) {
        builder->glsl = gv_spirv_id(builder);
        size_t start = begin(builder, GV_SECTION_IMPORTS, GV_OP_ExtInstImport);
        append(builder, GV_SECTION_IMPORTS, &builder->glsl, 1);
        append_string(builder, GV_SECTION_IMPORTS, "GLSL.std.450");
        end(builder, GV_SECTION_IMPORTS, start);
    }
    return add_value(builder, GV_OP_ExtInst, (uint32_t[]){type, 0, builder->glsl, instruction}, 4,
                     operands, count);
}

static void add_entry_point(struct gv_builder *builder, uint32_t function, uint32_t group_size)
{
    const enum gv_section section = GV_SECTION_ENTRY_POINT;
    gv_spirv_capability(builder, GV_CAPABILITY_SHADER);
    gv_spirv_add(builder, section, GV_OP_MemoryModel,
                 GV_WORDS(GV_ADDRESSING_MODEL_LOGICAL, GV_MEMORY_MODEL_GLSL450));
    size_t start = begin(builder, section, GV_OP_EntryPoint);
    append(builder, section, GV_WORDS(GV_EXECUTION_MODEL_GL_COMPUTE, function));
    append_string(builder, section, "main");
    const struct gv_words *globals = &builder->sections[GV_SECTION_DECLARATIONS];
    for (size_t at = 0; !builder->out_of_memory && at < globals->count;) {
        const uint32_t *words = &globals->words[at];
        if ((words[0] & 0xffff) == GV_OP_Variable && words[3] == GV_STORAGE_CLASS_INPUT) {
            append(builder, section, &words[2], 1);
        }
        at += words[0] >> 16;
    }
    end(builder, section, start);
    gv_spirv_add(builder, section, GV_OP_ExecutionMode,
                 GV_WORDS(function, GV_EXECUTION_MODE_LOCAL_SIZE, group_size, 1, 1));
}

struct gv_words gv_spirv_finish(struct gv_builder *builder, uint32_t function, uint32_t group_size)
{
    add_entry_point(builder, function, group_size);
    struct gv_builder joined = {.out_of_memory = builder->out_of_memory};
    append(&joined, GV_SECTION_CODE,
           GV_WORDS(GV_SPIRV_MAGIC, GV_SPIRV_1_3, 0, builder->last_id + 1, 0));
    for (size_t i = 0; i < GV_SECTION_COUNT; i++) {
        append(&joined, GV_SECTION_CODE, builder->sections[i].words, builder->sections[i].count);
        free(builder->sections[i].words);
    }
    *builder = (struct gv_builder){0};
    if (joined.out_of_memory) {
        free(joined.sections[GV_SECTION_CODE].words);
        return (struct gv_words){0};
    }
    return joined.sections[GV_SECTION_CODE];
}
