/* The values that a module fixes before it runs. */
#ifndef GV_SPIRV_CONSTANTS_H
#define GV_SPIRV_CONSTANTS_H

#include "spirv/module.h"

/* Of a bool or a 32-bit integer. */
struct gv_known {
    bool is_known;
    uint32_t value;
};

struct gv_known gv_constant_value(const struct gv_module *module, uint32_t id);

/* The result of a scalar operator, where the operands decide it. */
struct gv_known gv_fold(uint32_t opcode, struct gv_known a, struct gv_known b);

/* Turns specialization constants into plain ones. `values` are by their ids, from 0. */
void gv_specialize(struct gv_module *module, const uint32_t *values, size_t count);

/* Of a specialized module; zeros if it has none. */
void gv_find_group_size(const struct gv_module *module, uint32_t size[3]);

#endif
