/* The named sets of tests. */
#ifndef GV_RUN_PROFILES_H
#define GV_RUN_PROFILES_H

#include "base/format.h"

struct gv_profile {
    const char *name;
    const char *tests; /* globs, whose order is the running order; see GV_TRAIT_ON_REQUEST */
    const char *skip;
    bool open_ended;
    bool has_budget;    /* is shortened on a slow device */
    bool is_overlapped; /* checks data before writes, and compiles ahead */
    bool counts_channels;
    bool tracks_clocks;
    bool is_brief; /* gives each unit of the chip only a short turn */
};

/* NULL if there is none of that name. */
const struct gv_profile *gv_find_profile(const char *name);

/* "quick, standard, ..." */
void gv_list_profiles(char *text, size_t size);

#endif
