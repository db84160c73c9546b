/* A SPIR-V module that has been read, and can be edited in place. An instruction is known by the
 * index of its first word. */
#ifndef GV_SPIRV_MODULE_H
#define GV_SPIRV_MODULE_H

#include "spirv/builder.h"

struct gv_module {
    uint32_t *words;
    size_t count;
    uint32_t bound; /* above every id */
    /* For each word its letter in the grammar, or '+' if it continues an operand. 0 for an
     * instruction's first word, and from the first operand on that the grammar lacks. */
    char *letters;
    uint32_t *definitions; /* by id: its instruction, or 0 */
    bool is_known;         /* the grammar has all of it */
};

/* Copies the words. Returns NULL, or why they are no module. This checks their form, not that they
 * are valid. The module can be finished either way. */
const char *gv_module_read(struct gv_module *module, const uint32_t *words, size_t count);
void gv_module_finish(struct gv_module *module);

static inline uint32_t gv_spirv_minor_version(const struct gv_module *module)
{
    return module->words[1] >> 8 & 0xff;
}

static inline uint32_t gv_length_at(const struct gv_module *module, size_t at)
{
    return module->words[at] >> 16;
}

/* GV_OP_Nop at 0, so that it can be asked of any definition. */
static inline uint32_t gv_opcode_at(const struct gv_module *module, size_t at)
{
    return at ? module->words[at] & 0xffff : GV_OP_Nop;
}

/* Word `word` of an instruction, or 0 if it has none. */
static inline uint32_t gv_word_at(const struct gv_module *module, size_t at, size_t word)
{
    return at && word < gv_length_at(module, at) ? module->words[at + word] : 0;
}

static inline size_t gv_definition(const struct gv_module *module, uint32_t id)
{
    return id < module->bound ? module->definitions[id] : 0;
}

static inline bool gv_is_id(char letter)
{
    return letter == 't' || letter == 'r' || letter == 'i';
}

#define GV_FOR_EACH_INSTRUCTION(module, at)                                                        \
    for (size_t at = GV_SPIRV_HEADER_WORDS; (at) < (module)->count;                                \
         (at) += gv_length_at(module, at))

/* 0 if it has none. */
uint32_t gv_result_at(const struct gv_module *module, size_t at);

/* The instruction that declares a value's type. */
size_t gv_type_of(const struct gv_module *module, uint32_t id);

/* Puts an instruction that is no longer in the place of one, and fills the rest with GV_OP_Nop.
 * `operands` may be its own. GV_OP_Nop itself removes it. */
void gv_module_replace(struct gv_module *module, size_t at, enum gv_opcode opcode,
                       const uint32_t *operands, size_t count);

static inline void gv_module_remove(struct gv_module *module, size_t at)
{
    gv_module_replace(module, at, GV_OP_Nop, NULL, 0);
}

/* A copy of a known module without GV_OP_Nop, whose ids are numbered in the order in which they
 * first appear, as spirv-as numbers them. It has no words if memory ran out. */
struct gv_words gv_module_compact(const struct gv_module *module);

#endif
