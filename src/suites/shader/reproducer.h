/* What --reproduce runs. It is in no catalog, since it is nothing without its file. */
#ifndef GV_SUITES_SHADER_REPRODUCER_H
#define GV_SUITES_SHADER_REPRODUCER_H

#include "harness/suite.h"

extern const struct gv_suite gv_suite_shader_reproducer;

#endif
