/* For shaders that are made at run time: what shaders/include/cases.glsl is for the others, with
 * words of 32 bits. */
#ifndef GV_SPIRV_CASE_SHADER_H
#define GV_SPIRV_CASE_SHADER_H

#include "spirv/builder.h"

/* The words of the push constants. */
enum {
    GV_PUSH_NONCE,
    GV_PUSH_OPERATION,
    GV_PUSH_COUNT,
    GV_PUSH_ARGUMENTS, /* the first of them */
    GV_PUSH_WORDS = GV_PUSH_ARGUMENTS + 7,
};

/* Ids. */
struct gv_case_shader {
    struct gv_builder *builder;
    uint32_t push;
    uint32_t inputs;
    uint32_t outputs;
    uint32_t receipts;
    uint32_t invocation;
};

/* Declares the interface. The functions below add code to whichever function is open. */
struct gv_case_shader gv_case_shader_declare(struct gv_builder *builder);

/* Values are the ids of a u32; `word` and `plane` are plain numbers. */
uint32_t gv_case_load_push(const struct gv_case_shader *shader, uint32_t word);
uint32_t gv_case_load_input(const struct gv_case_shader *shader, uint32_t plane);
void gv_case_store_output(const struct gv_case_shader *shader, uint32_t plane, uint32_t value);
void gv_case_leave_receipt(const struct gv_case_shader *shader, uint32_t work);

/* A storage buffer in set 0, which is an array of the type `element`. */
uint32_t gv_spirv_buffer(struct gv_builder *builder, uint32_t binding, const char *name,
                         uint32_t element, uint32_t stride);

/* In such a buffer of u32, a pointer to the word whose index has the id `index`. */
uint32_t gv_spirv_word_at(struct gv_builder *builder, uint32_t buffer, uint32_t index);

/* A built-in input. */
uint32_t gv_spirv_built_in(struct gv_builder *builder, uint32_t built_in, uint32_t type);

#endif
