/* Follows known values through a module's variables and calls. */
#ifndef GV_SPIRV_PROPAGATE_H
#define GV_SPIRV_PROPAGATE_H

#include "spirv/constants.h"

/* A push constant that is known. */
struct gv_push_word {
    uint32_t offset; /* in bytes */
    uint32_t value;
};

/* Returns a heap array of what is known of each id, or NULL when out of memory. */
struct gv_known *gv_propagate(const struct gv_module *module, struct gv_push_word push);

/* Whether it is a variable that only its own invocation can see. */
bool gv_is_own_variable(const struct gv_module *module, uint32_t id);

#endif
