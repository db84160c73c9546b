/* Chooses the instructions that a fault changes. */
#include "rewrite_rules.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GLSL_PREFIX "GLSL."

struct name {
    const char *text;
    uint32_t number;
};

static const struct name opcodes[] = {
#include "opcodes.inc"
    {"CooperativeMatrixLoadKHR", SIM_MATRIX_LOAD},
    {"CooperativeMatrixMulAddKHR", SIM_MATRIX_MUL_ADD},
};

static const struct name glsl_instructions[] = {
#include "glsl_instructions.inc"
};

/* Adds the operations whose names match. Gives up if there is none. */
static void add_operations(struct sim_words *operations, const char *glob)
{
    bool extended = strncmp(glob, GLSL_PREFIX, strlen(GLSL_PREFIX)) == 0;
    const struct name *names = extended ? glsl_instructions : opcodes;
    size_t count = extended ? SIM_COUNT(glsl_instructions) : SIM_COUNT(opcodes);
    size_t before = operations->count;
    for (size_t i = 0; i < count; i++) {
        if (sim_listed(glob + (extended ? strlen(GLSL_PREFIX) : 0), names[i].text)) {
            sim_words_append(operations, SIM_OPERANDS(names[i].number + (extended ? SIM_GLSL : 0)));
        }
    }
    if (operations->count == before) {
        sim_give_up("unknown instruction \"%s\"", glob);
    }
}

uint32_t sim_operation(const char *name)
{
    struct sim_words operations = {0};
    add_operations(&operations, name);
    uint32_t operation = operations.data[0];
    free(operations.data);
    return operation;
}

static struct sim_words list_operations(const struct sim_item *item)
{
    struct sim_words operations = {0};
    char glob[96];
    for (const char *rest = sim_text(item, "op", ""); sim_next_element(&rest, glob, sizeof glob);) {
        add_operations(&operations, glob);
    }
    return operations;
}

void sim_check_operations(const struct sim_item *item)
{
    free(list_operations(item).data);
    if (sim_has(item, "with")) {
        (void)sim_operation(sim_text(item, "with", ""));
    }
}

static bool includes(const struct sim_words *operations, uint32_t operation)
{
    for (size_t i = 0; i < operations->count; i++) {
        if (operations->data[i] == operation) {
            return true;
        }
    }
    return operations->count == 0;
}

static const struct sim_rule *find_rule(const char *kind)
{
    for (const struct sim_rule *rule = sim_rules; rule->kind; rule++) {
        if (strcmp(rule->kind, kind) == 0) {
            return rule;
        }
    }
    return NULL;
}

bool sim_rewrite_settings(const char *kind, const char **required, const char **optional)
{
    const struct sim_rule *rule = find_rule(kind);
    if (rule) {
        *required = rule->required;
        *optional = rule->optional;
    }
    return rule != NULL;
}

static bool type_listed(const char *list, struct sim_type type)
{
    if (!list) {
        return true;
    }
    char name[16];
    switch (type.kind) {
    case SpvOpTypeInt:
        snprintf(name, sizeof name, "%c%u", type.is_signed ? 'i' : 'u', type.bits);
        return sim_listed(list, "int") || sim_listed(list, name);
    case SpvOpTypeFloat:
        snprintf(name, sizeof name, "f%u", type.bits);
        return sim_listed(list, "float") || sim_listed(list, name);
    case SpvOpTypeBool:
        return sim_listed(list, "bool");
    default:
        return false;
    }
}

static struct sim_type operand_type(const struct sim_site *site, size_t index)
{
    const struct sim_instruction *instruction = &site->instruction;
    uint32_t id = index < instruction->operand_count ? instruction->operands[index] : 0;
    return sim_describe(site->module, sim_definition(site->module, id).type);
}

static bool passes_filters(const struct sim_site *site, uint32_t function)
{
    struct sim_type type = sim_describe(site->module, sim_value_type(site));
    const char *function_name = sim_text(site->item, "function", NULL);
    return type_listed(sim_text(site->item, "type", NULL), type) &&
           type_listed(sim_text(site->item, "operand-type", NULL), operand_type(site, 0)) &&
           sim_number(site->item, "lanes", type.lanes) == type.lanes &&
           (!function_name || sim_module_names(site->module->source, function_name, function));
}

struct sim_sites sim_rewrite(struct sim_words *code, const struct sim_item *item)
{
    const struct sim_rule *rule = find_rule(item->kind);
    struct sim_sites sites = {0};
    if (!rule) {
        return sites;
    }
    struct sim_words operations = list_operations(item);
    struct sim_module module;
    sim_module_open(&module, code);
    uint32_t function = 0;
    unsigned matched = 0;
    for (size_t at = module.first_function; at < code->count;) {
        struct sim_site site = {&module, item, sim_decode(code->data + at)};
        if (site.instruction.operation == SpvOpFunction) {
            function = site.instruction.id;
        }
        bool is_chosen = includes(&operations, site.instruction.operation) &&
                         (!rule->chooses || rule->chooses(&site)) &&
                         passes_filters(&site, function);
        bool matches = is_chosen && (!rule->can_alter || rule->can_alter(&site));
        sites.unaltered += is_chosen && !matches;
        matched += matches;
        if (matches && sim_number(item, "site", matched) == matched) {
            rule->apply(&site);
            sites.altered++;
        } else {
            sim_words_append(&module.functions, code->data + at, site.instruction.length);
        }
        at += site.instruction.length;
    }
    sim_module_close(&module, code);
    free(operations.data);
    return sites;
}
