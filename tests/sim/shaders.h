/* Shader modules, and which of the build's shaders each one is. */
#ifndef SIM_SHADERS_H
#define SIM_SHADERS_H

#include "trigger.h"

/* For sim_objects_add(), with storage that begins with a struct sim_program. */
void sim_release_program(void *storage);

/* Whether one of the build's shaders matches the globs, and has a function, variable or block
 * called `name`, unless that is NULL. */
bool sim_build_has_shader(const char *globs, const char *name);

/* Whether it sweeps the region: one row of work groups, each of which handles 128 KiB. */
bool sim_is_sweep(const struct sim_program *program);

#endif
