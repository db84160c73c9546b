/* The rules that change bits of a value, in the parts that struct sim_rule has. */
#ifndef SIM_REWRITE_CORRUPT_H
#define SIM_REWRITE_CORRUPT_H

#include "rewrite_site.h"

bool sim_can_corrupt(const struct sim_site *site);

bool sim_can_corrupt_result(const struct sim_site *site);
void sim_corrupt_result(const struct sim_site *site);

/* Loads or stores, of the storage that the fault's kind names. */
bool sim_chooses_access(const struct sim_site *site);
void sim_corrupt_access(const struct sim_site *site);

bool sim_chooses_texel(const struct sim_site *site);

/* The operand that the fault names, or else the value that the instruction stores. */
bool sim_chooses_operand(const struct sim_site *site);
void sim_corrupt_operand(const struct sim_site *site);

#endif
