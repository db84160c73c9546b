/* The order of stores is ignored: a variable is known if all of them store one value. glslang
 * passes arguments in variables, so a variable and the parameters that point to it are one place.
 */
#include "spirv/propagate.h"

#include <stdlib.h>

struct place {
    uint32_t same_as; /* another id of the place, or 0 for the one that stands for it */
    bool is_stored;
    bool varies;
    uint32_t value;
};

struct analysis {
    const struct gv_module *module;
    struct gv_push_word push;
    struct gv_known *known;
    struct place *places;
};

bool gv_is_own_variable(const struct gv_module *module, uint32_t id)
{
    size_t at = gv_definition(module, id);
    uint32_t storage_class = gv_word_at(module, at, 3);
    return gv_opcode_at(module, at) == GV_OP_Variable &&
           (storage_class == GV_STORAGE_CLASS_FUNCTION ||
            storage_class == GV_STORAGE_CLASS_PRIVATE);
}

static uint32_t root_of(const struct analysis *analysis, uint32_t id)
{
    while (analysis->places[id].same_as) {
        id = analysis->places[id].same_as;
    }
    return id;
}

static void store(const struct analysis *analysis, uint32_t id, struct gv_known value)
{
    struct place *place = &analysis->places[root_of(analysis, id)];
    place->varies |= !value.is_known || (place->is_stored && place->value != value.value);
    place->is_stored = true;
    place->value = value.value;
}

static struct gv_known content_of(const struct analysis *analysis, uint32_t id)
{
    const struct place *place = &analysis->places[root_of(analysis, id)];
    return (struct gv_known){place->is_stored && !place->varies, place->value};
}

static bool is_pointer(const struct gv_module *module, uint32_t id)
{
    return gv_opcode_at(module, gv_type_of(module, id)) == GV_OP_TypePointer;
}

/* The parameter that gets word `word` of a call. */
static uint32_t parameter_of(const struct gv_module *module, size_t call, size_t word)
{
    size_t at = gv_definition(module, gv_word_at(module, call, 3));
    for (size_t i = 3; i < word; i++) {
        at += gv_length_at(module, at);
    }
    return gv_result_at(module, at);
}

static void join_arguments(const struct analysis *analysis, size_t call)
{
    const struct gv_module *module = analysis->module;
    for (size_t word = 4; word < gv_length_at(module, call); word++) {
        uint32_t argument = root_of(analysis, module->words[call + word]);
        uint32_t parameter = root_of(analysis, parameter_of(module, call, word));
        if (is_pointer(module, argument) && argument != parameter) {
            analysis->places[argument].same_as = parameter;
        }
    }
}

static void note_arguments(const struct analysis *analysis, size_t call)
{
    const struct gv_module *module = analysis->module;
    for (size_t word = 4; word < gv_length_at(module, call); word++) {
        uint32_t argument = module->words[call + word];
        if (!is_pointer(module, argument)) {
            store(analysis, parameter_of(module, call, word), analysis->known[argument]);
        }
    }
}

/* Any use of a pointer but a load, a store or a call may change what it points to. */
static void note_stores(const struct analysis *analysis, size_t at)
{
    const struct gv_module *module = analysis->module;
    uint32_t opcode = gv_opcode_at(module, at);
    uint32_t result = gv_result_at(module, at);
    if (opcode == GV_OP_Store) {
        store(analysis, gv_word_at(module, at, 1), analysis->known[gv_word_at(module, at, 2)]);
    } else if (opcode == GV_OP_FunctionCall) {
        note_arguments(analysis, at);
    }
    if (gv_is_own_variable(module, result)) {
        if (gv_word_at(module, at, 4)) {
            store(analysis, result, analysis->known[gv_word_at(module, at, 4)]);
        }
    } else if (result && opcode != GV_OP_FunctionParameter) {
        store(analysis, result, (struct gv_known){0});
    }
    bool is_harmless = opcode == GV_OP_Load || opcode == GV_OP_FunctionCall ||
                       opcode == GV_OP_Name || opcode == GV_OP_Decorate ||
                       opcode == GV_OP_EntryPoint;
    for (size_t i = 1 + (opcode == GV_OP_Store); !is_harmless && i < gv_length_at(module, at);
         i++) {
        if (module->letters[at + i] == 'i' && is_pointer(module, module->words[at + i])) {
            store(analysis, module->words[at + i], (struct gv_known){0});
        }
    }
}

static bool loads_push_word(const struct analysis *analysis, size_t load)
{
    const struct gv_module *module = analysis->module;
    size_t chain = gv_definition(module, gv_word_at(module, load, 3));
    size_t pointer = gv_type_of(module, gv_word_at(module, chain, 3));
    size_t type = gv_definition(module, gv_word_at(module, load, 1));
    if (gv_opcode_at(module, chain) != GV_OP_AccessChain || gv_length_at(module, chain) != 5 ||
        gv_word_at(module, pointer, 2) != GV_STORAGE_CLASS_PUSH_CONSTANT ||
        gv_opcode_at(module, type) != GV_OP_TypeInt || gv_word_at(module, type, 2) != 32) {
        return false;
    }
    uint32_t member = gv_constant_value(module, gv_word_at(module, chain, 4)).value;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (gv_opcode_at(module, at) == GV_OP_MemberDecorate &&
            gv_word_at(module, at, 1) == gv_word_at(module, pointer, 3) &&
            gv_word_at(module, at, 2) == member &&
            gv_word_at(module, at, 3) == GV_DECORATION_OFFSET) {
            return gv_word_at(module, at, 4) == analysis->push.offset;
        }
    }
    return false;
}

static struct gv_known operand_at(const struct analysis *analysis, size_t at, size_t word)
{
    const struct gv_module *module = analysis->module;
    bool is_id = word < gv_length_at(module, at) && module->letters[at + word] == 'i';
    return analysis->known[is_id ? module->words[at + word] : 0];
}

static struct gv_known evaluate(const struct analysis *analysis, size_t at, uint32_t result)
{
    const struct gv_module *module = analysis->module;
    uint32_t opcode = gv_opcode_at(module, at);
    if (opcode == GV_OP_Load) {
        return loads_push_word(analysis, at) ? (struct gv_known){true, analysis->push.value}
                                             : content_of(analysis, gv_word_at(module, at, 3));
    }
    if (opcode == GV_OP_FunctionParameter && !is_pointer(module, result)) {
        return content_of(analysis, result);
    }
    struct gv_known constant = gv_constant_value(module, result);
    return constant.is_known
               ? constant
               : gv_fold(opcode, operand_at(analysis, at, 3), operand_at(analysis, at, 4));
}

/* Returns whether it has learnt anything. */
static bool learn(const struct analysis *analysis)
{
    const struct gv_module *module = analysis->module;
    for (uint32_t id = 0; id < module->bound; id++) {
        analysis->places[id] = (struct place){.same_as = analysis->places[id].same_as};
    }
    GV_FOR_EACH_INSTRUCTION (module, at) {
        note_stores(analysis, at);
    }
    bool has_learnt = false;
    GV_FOR_EACH_INSTRUCTION (module, at) {
        uint32_t result = gv_result_at(module, at);
        if (result && !analysis->known[result].is_known) {
            analysis->known[result] = evaluate(analysis, at, result);
            has_learnt |= analysis->known[result].is_known;
        }
    }
    return has_learnt;
}

struct gv_known *gv_propagate(const struct gv_module *module, struct gv_push_word push)
{
    struct analysis analysis = {module, push, calloc(module->bound, sizeof *analysis.known),
                                calloc(module->bound, sizeof *analysis.places)};
    if (!analysis.known || !analysis.places) {
        free(analysis.known);
        free(analysis.places);
        return NULL;
    }
    GV_FOR_EACH_INSTRUCTION (module, at) {
        if (gv_opcode_at(module, at) == GV_OP_FunctionCall) {
            join_arguments(&analysis, at);
        }
    }
    while (learn(&analysis)) {
    }
    free(analysis.places);
    return analysis.known;
}
