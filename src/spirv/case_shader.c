#include "spirv/case_shader.h"

uint32_t gv_spirv_buffer(struct gv_builder *builder, uint32_t binding, const char *name,
                         uint32_t element, uint32_t stride)
{
    uint32_t array = gv_spirv_declare(builder, GV_OP_TypeRuntimeArray, &element, 1);
    uint32_t last_id = builder->last_id;
    uint32_t block = gv_spirv_declare(builder, GV_OP_TypeStruct, &array, 1);
    if (block > last_id) { /* it is new */
        GV_DECORATE(builder, array, GV_DECORATION_ARRAY_STRIDE, stride);
        GV_DECORATE(builder, block, GV_DECORATION_BLOCK);
        gv_spirv_add(builder, GV_SECTION_DECORATIONS, GV_OP_MemberDecorate,
                     GV_WORDS(block, 0, GV_DECORATION_OFFSET, 0));
    }
    uint32_t buffer = gv_spirv_variable(builder, GV_STORAGE_CLASS_STORAGE_BUFFER, block);
    GV_DECORATE(builder, buffer, GV_DECORATION_DESCRIPTOR_SET, 0);
    GV_DECORATE(builder, buffer, GV_DECORATION_BINDING, binding);
    return gv_spirv_name(builder, buffer, name);
}

uint32_t gv_spirv_word_at(struct gv_builder *builder, uint32_t buffer, uint32_t index)
{
    uint32_t pointer = gv_spirv_pointer(builder, GV_STORAGE_CLASS_STORAGE_BUFFER,
                                        gv_spirv_type(builder, GV_U32, 1));
    return GV_VALUE(builder, GV_OP_AccessChain, pointer, buffer, gv_spirv_u32(builder, 0), index);
}

uint32_t gv_spirv_built_in(struct gv_builder *builder, uint32_t built_in, uint32_t type)
{
    uint32_t variable = gv_spirv_variable(builder, GV_STORAGE_CLASS_INPUT, type);
    GV_DECORATE(builder, variable, GV_DECORATION_BUILT_IN, built_in);
    return variable;
}

/* Each word is a member: a program's own arrays then share no type with one that has a layout. */
static uint32_t declare_push(struct gv_builder *builder)
{
    uint32_t operands[1 + GV_PUSH_WORDS] = {gv_spirv_id(builder)};
    for (uint32_t word = 0; word < GV_PUSH_WORDS; word++) {
        operands[1 + word] = gv_spirv_type(builder, GV_U32, 1);
        gv_spirv_add(builder, GV_SECTION_DECORATIONS, GV_OP_MemberDecorate,
                     GV_WORDS(operands[0], word, GV_DECORATION_OFFSET, 4 * word));
    }
    gv_spirv_add(builder, GV_SECTION_DECLARATIONS, GV_OP_TypeStruct, operands,
                 GV_COUNT_OF(operands));
    uint32_t block = gv_spirv_name(builder, operands[0], "Push");
    GV_DECORATE(builder, block, GV_DECORATION_BLOCK);
    return gv_spirv_name(builder, gv_spirv_variable(builder, GV_STORAGE_CLASS_PUSH_CONSTANT, block),
                         "push");
}

struct gv_case_shader gv_case_shader_declare(struct gv_builder *builder)
{
    struct gv_case_shader shader = {.builder = builder, .push = declare_push(builder)};
    uint32_t u32 = gv_spirv_type(builder, GV_U32, 1);
    shader.inputs = gv_spirv_buffer(builder, 0, "inputs", u32, 4);
    shader.outputs = gv_spirv_buffer(builder, 1, "outputs", u32, 4);
    shader.receipts = gv_spirv_buffer(builder, 2, "receipts", u32, 4);
    shader.invocation = gv_spirv_built_in(builder, GV_BUILT_IN_GLOBAL_INVOCATION_ID,
                                          gv_spirv_type(builder, GV_U32, 3));
    gv_spirv_name(builder, shader.invocation, "gl_GlobalInvocationID");
    return shader;
}

static uint32_t load_member(struct gv_builder *builder, uint32_t storage_class, uint32_t variable,
                            uint32_t member)
{
    uint32_t u32 = gv_spirv_type(builder, GV_U32, 1);
    uint32_t type = gv_spirv_pointer(builder, storage_class, u32);
    uint32_t pointer =
        GV_VALUE(builder, GV_OP_AccessChain, type, variable, gv_spirv_u32(builder, member));
    return GV_VALUE(builder, GV_OP_Load, u32, pointer);
}

uint32_t gv_case_load_push(const struct gv_case_shader *shader, uint32_t word)
{
    return load_member(shader->builder, GV_STORAGE_CLASS_PUSH_CONSTANT, shader->push, word);
}

static uint32_t word_of_case(const struct gv_case_shader *shader, uint32_t buffer, uint32_t plane)
{
    struct gv_builder *builder = shader->builder;
    uint32_t u32 = gv_spirv_type(builder, GV_U32, 1);
    uint32_t index = load_member(builder, GV_STORAGE_CLASS_INPUT, shader->invocation, 0);
    if (plane > 0) {
        uint32_t count = gv_case_load_push(shader, GV_PUSH_COUNT);
        uint32_t first = GV_VALUE(builder, GV_OP_IMul, u32, gv_spirv_u32(builder, plane), count);
        index = GV_VALUE(builder, GV_OP_IAdd, u32, first, index);
    }
    return gv_spirv_word_at(builder, buffer, index);
}

uint32_t gv_case_load_input(const struct gv_case_shader *shader, uint32_t plane)
{
    uint32_t pointer = word_of_case(shader, shader->inputs, plane);
    return GV_VALUE(shader->builder, GV_OP_Load, gv_spirv_type(shader->builder, GV_U32, 1),
                    pointer);
}

void gv_case_store_output(const struct gv_case_shader *shader, uint32_t plane, uint32_t value)
{
    GV_CODE(shader->builder, GV_OP_Store, word_of_case(shader, shader->outputs, plane), value);
}

void gv_case_leave_receipt(const struct gv_case_shader *shader, uint32_t work)
{
    struct gv_builder *builder = shader->builder;
    uint32_t nonce = gv_case_load_push(shader, GV_PUSH_NONCE);
    uint32_t receipt =
        GV_VALUE(builder, GV_OP_IAdd, gv_spirv_type(builder, GV_U32, 1), nonce, work);
    GV_CODE(builder, GV_OP_Store, word_of_case(shader, shader->receipts, 0), receipt);
}
