/* Every suite. */
#ifndef GV_SUITES_CATALOG_H
#define GV_SUITES_CATALOG_H

#include "harness/suite.h"

/* In running order: those most likely to find a fault, for the time they take, come first. */
const struct gv_suite *const *gv_suites(size_t *count);

#endif
