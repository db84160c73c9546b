/* Makes a program smaller, one edit at a time, for as long as it keeps a property. */
#ifndef GV_SUITES_SHADER_PROGRAM_SHRINKER_H
#define GV_SUITES_SHADER_PROGRAM_SHRINKER_H

#include "suites/shader/program/tree.h"

enum gv_trial {
    GV_TRIAL_KEEP,
    GV_TRIAL_UNDO,
    GV_TRIAL_STOP, /* undo, and try no more */
};

/* Each program that `trial` gets can be compiled. It may be undefined or endless when it is run. */
void gv_shrink(struct gv_program *program,
               enum gv_trial (*trial)(void *user, const struct gv_program *program), void *user);

#endif
