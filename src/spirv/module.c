#include "spirv/module.h"

#include "base/format.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BOUND = 0x3fffff, /* SPIR-V's own limit */
    BOUND_WORD = 3,
};

/* Where an instruction's operands have got to. */
struct pattern {
    const char *next;
    const char *repeated;
    char inserted[32]; /* the operands of the last named one, which come first */
    size_t taken;
};

/* 0 if no more may follow. */
static char next_letter(struct pattern *pattern)
{
    if (pattern->inserted[pattern->taken]) {
        return pattern->inserted[pattern->taken++];
    }
    if (*pattern->next == '*') {
        pattern->repeated = ++pattern->next;
    } else if (!*pattern->next && pattern->repeated) {
        pattern->next = pattern->repeated;
    }
    char letter = *pattern->next;
    pattern->next += letter != 0;
    return letter;
}

static bool insert_operands(struct pattern *pattern, char letter, uint32_t value)
{
    const struct gv_enumerant *enumerant = gv_find_enumerant(letter, value);
    if (enumerant) {
        GV_APPEND(pattern->inserted, "%s", enumerant->operands);
    }
    return enumerant != NULL;
}

/* Takes in what an operand says of those after it. False if the grammar lacks it. */
static bool follow(struct pattern *pattern, char letter, uint32_t word)
{
    if (letter == 'o') {
        const struct gv_opcode_row *row = gv_find_opcode(word);
        bool has_result = row && strncmp(row->operands, "tr", 2) == 0;
        pattern->next = has_result ? row->operands + 2 : "";
        return has_result;
    }
    if (letter == 'x') {
        return gv_glsl_name(word) != NULL;
    }
    const struct gv_operand_kind *kind = letter < 'a' ? gv_find_operand_kind(letter) : NULL;
    if (!kind || !kind->is_mask) {
        return !kind || insert_operands(pattern, letter, word);
    }
    for (uint32_t bit = 1; bit; bit <<= 1) {
        if ((word & bit) && !insert_operands(pattern, letter, bit)) {
            return false;
        }
    }
    return true;
}

static size_t operand_words(const struct gv_module *module, size_t at, size_t first, char letter)
{
    size_t left = gv_length_at(module, at) - first;
    size_t words = 1;
    if (letter == 's') {
        while (words < left && module->words[at + first + words - 1] >> 24) {
            words++;
        }
    } else if (letter == 'c') {
        uint32_t word = gv_word_at(module, at, 1);
        size_t type = gv_opcode_at(module, at) == GV_OP_Switch ? gv_type_of(module, word)
                                                               : gv_definition(module, word);
        words += gv_word_at(module, type, 2) > 32;
    }
    return GV_MIN(words, left);
}

static bool label_operands(struct gv_module *module, size_t at)
{
    const struct gv_opcode_row *row = gv_find_opcode(gv_opcode_at(module, at));
    if (!row) {
        return false;
    }
    struct pattern pattern = {.next = row->operands};
    for (size_t first = 1; first < gv_length_at(module, at);) {
        char letter = next_letter(&pattern);
        if (!letter || !follow(&pattern, letter, module->words[at + first])) {
            return false;
        }
        size_t words = operand_words(module, at, first, letter);
        memset(&module->letters[at + first], '+', words);
        module->letters[at + first] = letter;
        first += words;
    }
    return true;
}

static const char *read_instruction(struct gv_module *module, size_t at)
{
    size_t length = gv_length_at(module, at);
    if (length == 0 || length > module->count - at) {
        return length ? "it breaks off in an instruction" : "an instruction has no length";
    }
    module->is_known &= label_operands(module, at);
    for (size_t i = at + 1; i < at + length; i++) {
        uint32_t id = module->words[i];
        if (gv_is_id(module->letters[i]) && (id == 0 || id >= module->bound)) {
            return "an id is out of range";
        }
        if (module->letters[i] == 'r') {
            module->definitions[id] = (uint32_t)at;
        }
    }
    return NULL;
}

const char *gv_module_read(struct gv_module *module, const uint32_t *words, size_t count)
{
    *module = (struct gv_module){.is_known = true};
    if (count <= GV_SPIRV_HEADER_WORDS || words[0] != GV_SPIRV_MAGIC ||
        words[BOUND_WORD] > MAX_BOUND) {
        return "it does not begin as SPIR-V does";
    }
    module->bound = words[BOUND_WORD];
    module->words = malloc(count * sizeof *words);
    module->letters = calloc(count, 1);
    module->definitions = calloc(module->bound + 1, sizeof *module->definitions);
    if (!module->words || !module->letters || !module->definitions) {
        return "the host is out of memory";
    }
    memcpy(module->words, words, count * sizeof *words);
    module->count = count;
    size_t last = 0;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        const char *problem = read_instruction(module, at);
        if (problem) {
            return problem;
        }
        last = at;
    }
    return gv_opcode_at(module, last) == GV_OP_FunctionEnd ? NULL
                                                           : "it does not end with a function";
}

void gv_module_finish(struct gv_module *module)
{
    free(module->words);
    free(module->letters);
    free(module->definitions);
    *module = (struct gv_module){0};
}

uint32_t gv_result_at(const struct gv_module *module, size_t at)
{
    for (size_t word = 1; word <= 2 && word < gv_length_at(module, at); word++) {
        if (module->letters[at + word] == 'r') {
            return module->words[at + word];
        }
    }
    return 0;
}

size_t gv_type_of(const struct gv_module *module, uint32_t id)
{
    size_t at = gv_definition(module, id);
    return at && module->letters[at + 1] == 't' ? gv_definition(module, module->words[at + 1]) : 0;
}

void gv_module_replace(struct gv_module *module, size_t at, enum gv_opcode opcode,
                       const uint32_t *operands, size_t count)
{
    size_t length = gv_length_at(module, at);
    if (opcode == GV_OP_Nop) {
        module->definitions[gv_result_at(module, at)] = 0;
    }
    for (size_t i = 1; i < length; i++) {
        module->words[at + i] = i <= count ? operands[i - 1] : 1u << 16 | GV_OP_Nop;
        module->letters[at + i] = 0;
    }
    module->words[at] = (uint32_t)(count + 1) << 16 | opcode;
    label_operands(module, at);
}

struct gv_words gv_module_compact(const struct gv_module *module)
{
    uint32_t *ids = calloc(module->bound, sizeof *ids);
    struct gv_words copy = {ids ? malloc(module->count * sizeof *copy.words) : NULL, 0};
    if (!copy.words) {
        free(ids);
        return copy;
    }
    uint32_t last_id = 0;
    for (size_t i = 0; i < module->count; i++) {
        uint32_t word = module->words[i];
        if (gv_is_id(module->letters[i])) {
            ids[word] = ids[word] ? ids[word] : ++last_id;
            copy.words[copy.count++] = ids[word];
        } else if (i < GV_SPIRV_HEADER_WORDS || module->letters[i] ||
                   gv_opcode_at(module, i) != GV_OP_Nop) {
            copy.words[copy.count++] = word;
        }
    }
    copy.words[BOUND_WORD] = last_id + 1;
    free(ids);
    return copy;
}
