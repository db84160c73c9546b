/* The kinds of rewriting fault. A new one is a row in sim_rules, and a row in the manual. */
#ifndef SIM_REWRITE_RULES_H
#define SIM_REWRITE_RULES_H

#include "rewrite_site.h"

struct sim_rule {
    const char *kind;
    const char *required; /* settings, comma-separated */
    const char *optional;
    /* Optional. Narrows the instructions that `op` and the filters have chosen. */
    bool (*chooses)(const struct sim_site *site);
    /* Optional. Whether it has a way to alter one of those. */
    bool (*can_alter)(const struct sim_site *site);
    /* Emits what takes the instruction's place, and defines its result id. */
    void (*apply)(const struct sim_site *site);
};

/* Ends with a row whose kind is NULL. */
extern const struct sim_rule sim_rules[];

/* The operation called `name`, such as "SDiv" or "GLSL.Length". */
uint32_t sim_operation(const char *name);

#endif
