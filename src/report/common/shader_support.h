/* The wording of what a device offers shaders. */
#ifndef GV_REPORT_COMMON_SHADER_SUPPORT_H
#define GV_REPORT_COMMON_SHADER_SUPPORT_H

#include "report/common/phrases.h"

/* "32 lanes; a pipeline can require 32 or 64", or "" if the report does not tell. */
struct gv_phrase gv_describe_subgroups(const struct gv_shader_support *support);

/* Visits the lists of features and of float controls that are not empty, with ", " between items.
 */
void gv_visit_feature_lists(const struct gv_shader_support *support,
                            void (*visit)(void *user, const char *title, const char *items),
                            void *user);

#endif
