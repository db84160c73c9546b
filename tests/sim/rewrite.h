/* Rewriting SPIR-V, as a wrong compiler or a bad core would. */
#ifndef SIM_REWRITE_H
#define SIM_REWRITE_H

#include "spec.h"

/* The settings that every rewriting fault takes. */
#define SIM_REWRITE_FILTERS "type,operand-type,lanes,function,site"

struct sim_words {
    uint32_t *data;
    size_t count;
    size_t capacity;
};

void sim_words_append(struct sim_words *words, const uint32_t *data, size_t count);

/* False if `kind` is not a rewriting fault. The lists are comma-separated. */
bool sim_rewrite_settings(const char *kind, const char **required, const char **optional);

/* Gives up if the item names an instruction that does not exist. */
void sim_check_operations(const struct sim_item *item);

/* The bits that `set`, `clear` and `xor` can change in a value that passes `match`. */
uint64_t sim_changeable_bits(const struct sim_item *item);

/* Of the instructions that a fault chose. */
struct sim_sites {
    unsigned altered;
    unsigned unaltered; /* it has no way to, or not with its settings */
};

struct sim_sites sim_rewrite(struct sim_words *code, const struct sim_item *item);

enum {
    SIM_CORE_SHIFT_BIT = 22,
    SIM_MAX_CORES = 1 << (32 - SIM_CORE_SHIFT_BIT),
};

/* Derives NVIDIA's or Arm's core id, which lavapipe lacks, from the work group's id. Call it last.
 * With `rotates`, a dispatch whose first z is N << SIM_CORE_SHIFT_BIT moves each group on by N
 * cores, and the shader sees ids that start at 0. */
void sim_rewrite_core_ids(struct sim_words *code, uint32_t cores, bool rotates);

/* A bit for each binding. */
struct sim_buffer_use {
    uint32_t read;
    uint32_t written;
};

struct sim_buffer_use sim_find_buffer_use(const struct sim_words *code);

/* Makes gl_NumSubgroups count a partly filled subgroup, which lavapipe 22.3 leaves out: a healthy
 * simulated GPU conforms. For shaders that read gl_SubgroupSize too. */
void sim_mend_subgroup_count(struct sim_words *code);

/* The same for the instructions that it gets wrong; call it after the faults. A
 * generated program also runs one lane at a time, since lavapipe 22.3 overwrites the values of a
 * lane that has left a loop before the others. */
void sim_mend_results(struct sim_words *code, bool is_generated);

/* Whether `id`, or anything if that is 0, has this name. A function's omits its parameters. */
bool sim_module_names(const struct sim_words *code, const char *name, uint32_t id);

/* Makes a one-dimensional shader read its number of work groups from its group id's y, so that
 * each group can be dispatched alone and still see the size of the whole dispatch. */
void sim_rewrite_group_count(struct sim_words *code);

#endif
