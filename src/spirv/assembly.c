#include "spirv/assembly.h"

#include "spirv/constants.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    NAME_SIZE = 64,
    MAX_STEM = 48, /* leaves room for an id */
    RESULT_COLUMNS = 16,
};

struct name {
    char text[NAME_SIZE];
};

struct listing {
    struct gv_text *text;
    const struct gv_module *module;
    struct name *names; /* by id; empty for one that goes by its number */
};

/* 0 from the string's end on. */
static char letter_of_string(const struct gv_module *module, size_t first, size_t index)
{
    size_t word = first + index / 4;
    bool is_inside = word == first || (word < module->count && module->letters[word] == '+');
    return (char)(is_inside ? module->words[word] >> index % 4 * 8 & 0xff : 0);
}

/* In hex but for small whole numbers. Infinity and NaN have the exponent after the largest. */
static struct name float_text(const struct gv_float_format *format, uint64_t bits)
{
    struct name name;
    const char *sign = bits >> (format->bits - 1) & 1 ? "-" : "";
    double size = fabs(gv_float_decode(format, bits));
    if (size < 1e6 && size == floor(size)) {
        GV_FORMAT(name.text, "%s%d", sign, (int)size);
        return name;
    }
    uint64_t one = UINT64_C(1) << format->fraction_bits;
    uint64_t fraction = bits & (one - 1);
    int exponent = (int)(bits >> format->fraction_bits & (2 * (uint64_t)format->max_exponent + 1));
    if (exponent == 0) {
        for (exponent = 1; fraction < one; exponent--) {
            fraction <<= 1;
        }
    }
    int digits = (format->fraction_bits + 3) / 4;
    GV_FORMAT(name.text, "%s0x1.%0*" PRIx64 "p%+d", sign, digits,
              (fraction & (one - 1)) << (4 * digits - format->fraction_bits),
              exponent - format->max_exponent);
    return name;
}

/* Of the number at word `first`, whose type is declared at `type`. */
static struct name number_text(const struct gv_module *module, size_t type, size_t first)
{
    uint32_t width = gv_word_at(module, type, 2);
    uint64_t bits = module->words[first];
    bits |= width > 32 ? (uint64_t)module->words[first + 1] << 32 : 0;
    uint64_t sign = UINT64_C(1) << (width > 32 ? 63 : 31);
    struct name name;
    if (gv_opcode_at(module, type) == GV_OP_TypeInt) {
        bool is_negative = gv_word_at(module, type, 3) && (bits & sign);
        GV_FORMAT(name.text, "%s%" PRIu64, is_negative ? "-" : "",
                  is_negative ? 2 * sign - bits : bits);
    } else if (gv_length_at(module, type) > 3) {
        GV_FORMAT(name.text, "!0x%" PRIx64, bits); /* of an encoding other than IEEE's */
    } else {
        name = float_text(width == 16   ? &gv_float16
                          : width == 32 ? &gv_float32
                                        : &gv_float64,
                          bits);
    }
    return name;
}

static struct name name_of(const struct listing *listing, uint32_t id)
{
    struct name name = listing->names[id];
    if (!name.text[0]) {
        GV_FORMAT(name.text, "%" PRIu32, id);
    }
    return name;
}

static bool is_taken(const struct listing *listing, const char *name)
{
    for (uint32_t id = 1; id < listing->module->bound; id++) {
        if (listing->names[id].text[0] == name[0] && strcmp(listing->names[id].text, name) == 0) {
            return true;
        }
    }
    return false;
}

/* An id keeps its number if it can have no name of its own. */
static void give_name(const struct listing *listing, uint32_t id, struct name name)
{
    name.text[MAX_STEM] = '\0';
    name.text[strcspn(name.text, "(")] = '\0'; /* glslang adds a function's parameters */
    for (char *letter = name.text; *letter; letter++) {
        char lower = (char)(*letter | 0x20);
        if ((lower < 'a' || lower > 'z') && (*letter < '0' || *letter > '9')) {
            *letter = *letter == '-' ? 'n' : '_';
        }
    }
    if (name.text[0] <= '9' || listing->names[id].text[0]) {
        return;
    }
    if (is_taken(listing, name.text)) {
        GV_APPEND(name.text, "_%" PRIu32, id);
    }
    if (!is_taken(listing, name.text)) {
        listing->names[id] = name;
    }
}

static struct name type_name(const struct listing *listing, size_t at)
{
    const struct gv_module *module = listing->module;
    uint32_t second = gv_word_at(module, at, 2);
    uint32_t third = gv_word_at(module, at, 3);
    struct name name = {""};
    switch (gv_opcode_at(module, at)) {
    case GV_OP_TypeVoid:
        return (struct name){"void"};
    case GV_OP_TypeBool:
        return (struct name){"bool"};
    case GV_OP_TypeInt:
        GV_FORMAT(name.text, "%c%" PRIu32, third ? 'i' : 'u', second);
        break;
    case GV_OP_TypeFloat:
        GV_FORMAT(name.text, "f%" PRIu32, second);
        break;
    case GV_OP_TypeVector:
    case GV_OP_TypeMatrix:
        GV_FORMAT(name.text, "%sx%" PRIu32, name_of(listing, second).text, third);
        break;
    case GV_OP_TypeArray:
        GV_FORMAT(name.text, "array%" PRIu32 "_%s", gv_constant_value(module, third).value,
                  name_of(listing, second).text);
        break;
    case GV_OP_TypeRuntimeArray:
        GV_FORMAT(name.text, "array_%s", name_of(listing, second).text);
        break;
    case GV_OP_TypeStruct:
        return (struct name){"struct"};
    case GV_OP_TypePointer:
        GV_FORMAT(name.text, "ptr_%s_%s", gv_find_enumerant('S', second)->name,
                  name_of(listing, third).text);
        break;
    default:
        break;
    }
    return name;
}

static void name_ids(const struct listing *listing, size_t at)
{
    const struct gv_module *module = listing->module;
    uint32_t opcode = gv_opcode_at(module, at);
    uint32_t first = gv_word_at(module, at, 1);
    uint32_t id = gv_result_at(module, at);
    struct name name = type_name(listing, at);
    if (opcode == GV_OP_Name || opcode == GV_OP_EntryPoint) {
        size_t named = opcode == GV_OP_Name ? 1 : 2; /* the word before the string */
        id = gv_word_at(module, at, named);
        for (size_t i = 0; i < MAX_STEM; i++) {
            name.text[i] = letter_of_string(module, at + named + 1, i);
        }
    } else if (opcode == GV_OP_Decorate &&
               module->letters[at + gv_length_at(module, at) - 1] == 'B') {
        id = first;
        GV_FORMAT(name.text, "%s", gv_find_enumerant('B', gv_word_at(module, at, 3))->name);
    } else if (opcode == GV_OP_Constant) {
        GV_FORMAT(name.text, "%s_%s", name_of(listing, first).text,
                  number_text(module, gv_definition(module, first), at + 3).text);
    } else if (opcode == GV_OP_ConstantTrue || opcode == GV_OP_ConstantFalse) {
        GV_FORMAT(name.text, "%s", opcode == GV_OP_ConstantTrue ? "true" : "false");
    }
    give_name(listing, id, name);
}

static void add_string(const struct listing *listing, size_t first)
{
    gv_text_add(listing->text, "\"");
    for (size_t i = 0; letter_of_string(listing->module, first, i); i++) {
        char letter = letter_of_string(listing->module, first, i);
        gv_text_printf(listing->text, "%s%c", letter == '"' || letter == '\\' ? "\\" : "", letter);
    }
    gv_text_add(listing->text, "\"");
}

static void add_named(struct gv_text *text, char letter, uint32_t word)
{
    if (!gv_find_operand_kind(letter)->is_mask || word == 0) {
        gv_text_add(text, gv_find_enumerant(letter, word)->name);
        return;
    }
    for (uint32_t bit = 1; bit; bit <<= 1) {
        if (word & bit) {
            gv_text_printf(text, "%s%s", word & (bit - 1) ? "|" : "",
                           gv_find_enumerant(letter, bit)->name);
        }
    }
}

static void add_operand(const struct listing *listing, size_t at, size_t first)
{
    const struct gv_module *module = listing->module;
    struct gv_text *text = listing->text;
    char letter = module->letters[first];
    uint32_t word = module->words[first];
    gv_text_add(text, " ");
    if (gv_is_id(letter)) {
        gv_text_printf(text, "%%%s", name_of(listing, word).text);
    } else if (letter == 'n') {
        gv_text_printf(text, "%" PRIu32, word);
    } else if (letter == 's') {
        add_string(listing, first);
    } else if (letter == 'c') {
        /* That is a constant, or the selector of a switch. */
        uint32_t value = module->words[at + 1 + (module->letters[at + 1] == 't')];
        gv_text_add(text, number_text(module, gv_type_of(module, value), first).text);
    } else if (letter == 'x' || letter == 'o') {
        gv_text_add(text, letter == 'x' ? gv_glsl_name(word) : gv_find_opcode(word)->name);
    } else {
        add_named(text, letter, word);
    }
}

static void add_instruction(const struct listing *listing, size_t at)
{
    const struct gv_module *module = listing->module;
    uint32_t result = gv_result_at(module, at);
    char left[NAME_SIZE + 4] = "";
    if (result) {
        GV_FORMAT(left, "%%%s =", name_of(listing, result).text);
    }
    gv_text_printf(listing->text, "%*s Op%s", RESULT_COLUMNS, left,
                   gv_find_opcode(gv_opcode_at(module, at))->name);
    for (size_t i = at + 1; i < at + gv_length_at(module, at); i++) {
        if (module->letters[i] != 'r' && module->letters[i] != '+') {
            add_operand(listing, at, i);
        }
    }
    gv_text_add(listing->text, "\n");
}

void gv_disassemble(struct gv_text *text, const struct gv_module *module)
{
    struct listing listing = {text, module, calloc(module->bound, sizeof *listing.names)};
    if (!listing.names) {
        text->failed = true;
        return;
    }
    GV_FOR_EACH_INSTRUCTION (module, at) {
        name_ids(&listing, at);
    }
    GV_FOR_EACH_INSTRUCTION (module, at) {
        add_instruction(&listing, at);
    }
    free(listing.names);
}
