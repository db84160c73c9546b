/* An instruction that a fault rewrites, and the ways to emit it again. */
#ifndef SIM_REWRITE_SITE_H
#define SIM_REWRITE_SITE_H

#include "rewrite_module.h"

struct sim_site {
    struct sim_module *module;
    const struct sim_item *item;
    struct sim_instruction instruction;
};

/* Which operand holds the value that the instruction stores; 0 if it is not a store. */
size_t sim_stored_operand(const struct sim_site *site);

/* The type of the item's `member` of a struct, an array or a matrix; else 0. */
uint32_t sim_member_type(const struct sim_site *site, uint32_t type);

/* The type of what the instruction stores, or else of its result or that result's member. */
uint32_t sim_value_type(const struct sim_site *site);

/* Gives the instruction's result id to `value`. */
void sim_define_as(const struct sim_site *site, uint32_t value);

/* Emits the instruction with one or two operands changed. */
void sim_emit_with(const struct sim_site *site, size_t first, uint32_t first_value, size_t second,
                   uint32_t second_value);

/* Emits the instruction under a fresh id, and gives that id. */
uint32_t sim_emit_renamed(const struct sim_site *site);

#endif
