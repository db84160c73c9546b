/* The --device of a run. */
#ifndef GV_SELECT_SELECTOR_H
#define GV_SELECT_SELECTOR_H

#include "model/selector.h"

/* Checks the form of each term of `list`, which may be NULL. */
gpuvet_status gv_check_selectors(const char *list, gpuvet_error *error);

#endif
