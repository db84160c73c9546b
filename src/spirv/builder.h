/* Builds a compute shader in SPIR-V 1.3. Start from zeros, add its parts in any order, and finish.
 * No call fails: a lack of memory is remembered, and gv_spirv_finish() tells of it.
 *
 * C leaves the order of a call's arguments open. So that a module is the same from every compiler,
 * let no more than one of a call's arguments add to the builder. */
#ifndef GV_SPIRV_BUILDER_H
#define GV_SPIRV_BUILDER_H

#include "base/number_type.h"
#include "spirv/grammar.h"

/* On the heap. */
struct gv_words {
    uint32_t *words;
    size_t count;
};

/* In the order of a module. */
enum gv_section {
    GV_SECTION_CAPABILITIES,
    GV_SECTION_EXTENSIONS,
    GV_SECTION_IMPORTS,
    GV_SECTION_ENTRY_POINT,
    GV_SECTION_MODES,
    GV_SECTION_NAMES,
    GV_SECTION_DECORATIONS,
    GV_SECTION_DECLARATIONS,
    GV_SECTION_FUNCTIONS, /* up to the open function's last variable */
    GV_SECTION_CODE,      /* the rest of the open function */
    GV_SECTION_COUNT,
};

struct gv_builder {
    struct gv_words sections[GV_SECTION_COUNT];
    size_t capacities[GV_SECTION_COUNT];
    uint32_t last_id;
    uint32_t glsl; /* the import of GLSL.std.450, once it is used */
    bool out_of_memory;
};

/* Two arguments: an array of these words, and their count. */
#define GV_WORDS(...)                                                                              \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

/* A new id, such as that of a label or a function which is used before it is defined. */
uint32_t gv_spirv_id(struct gv_builder *builder);

/* Any instruction, with all its operands. */
void gv_spirv_add(struct gv_builder *builder, enum gv_section section, enum gv_opcode opcode,
                  const uint32_t *operands, size_t count);

/* Each of these is made once, however often it is asked for. A number type brings its capability,
 * and is a bool, an integer, or GV_F16 to GV_F64. One lane is a scalar. */
void gv_spirv_capability(struct gv_builder *builder, uint32_t capability);
void gv_spirv_extension(struct gv_builder *builder, const char *name);
uint32_t gv_spirv_type(struct gv_builder *builder, enum gv_number_type number, uint32_t lanes);
uint32_t gv_spirv_void(struct gv_builder *builder);
uint32_t gv_spirv_pointer(struct gv_builder *builder, uint32_t storage_class, uint32_t type);
uint32_t gv_spirv_array(struct gv_builder *builder, uint32_t element, uint32_t length);
uint32_t gv_spirv_constant(struct gv_builder *builder, enum gv_number_type number, uint64_t bits);
uint32_t gv_spirv_u32(struct gv_builder *builder, uint32_t value);
/* Any other type or constant. `operands` leave out the result, and begin with a constant's type. */
uint32_t gv_spirv_declare(struct gv_builder *builder, enum gv_opcode opcode,
                          const uint32_t *operands, size_t count);

/* Returns a new variable's pointer. One of GV_STORAGE_CLASS_FUNCTION is the open function's. */
uint32_t gv_spirv_variable(struct gv_builder *builder, uint32_t storage_class, uint32_t type);

/* Returns `id`. */
uint32_t gv_spirv_name(struct gv_builder *builder, uint32_t id, const char *name);

/* Opens the function `id` and its first block, whose label it returns, and fills `parameters`.
 * `types` are the result's and then the parameters'. One function is open at a time. */
uint32_t gv_spirv_begin_function(struct gv_builder *builder, uint32_t id, const uint32_t *types,
                                 size_t type_count, uint32_t *parameters);
/* Its last block must have ended. */
void gv_spirv_end_function(struct gv_builder *builder);

/* Code in the open function: an instruction with a new result, and one of GLSL.std.450. */
uint32_t gv_spirv_value(struct gv_builder *builder, enum gv_opcode opcode, uint32_t type,
                        const uint32_t *operands, size_t count);
uint32_t gv_spirv_glsl(struct gv_builder *builder, enum gv_glsl_instruction instruction,
                       uint32_t type, const uint32_t *operands, size_t count);

/* sum = GV_VALUE(builder, GV_OP_IAdd, u32, a, b);  GV_CODE(builder, GV_OP_Store, pointer, sum); */
#define GV_VALUE(builder, opcode, type, ...)                                                       \
    gv_spirv_value(builder, opcode, type, GV_WORDS(__VA_ARGS__))
#define GV_CODE(builder, opcode, ...)                                                              \
    gv_spirv_add(builder, GV_SECTION_CODE, opcode, GV_WORDS(__VA_ARGS__))
#define GV_BARE_CODE(builder, opcode) gv_spirv_add(builder, GV_SECTION_CODE, opcode, NULL, 0)
#define GV_DECORATE(builder, ...)                                                                  \
    gv_spirv_add(builder, GV_SECTION_DECORATIONS, GV_OP_Decorate, GV_WORDS(__VA_ARGS__))

/* Makes `function` the entry point "main", for groups of `group_size` along x, and frees the
 * builder. The module has no words if memory ran out. */
struct gv_words gv_spirv_finish(struct gv_builder *builder, uint32_t function, uint32_t group_size);

#endif
