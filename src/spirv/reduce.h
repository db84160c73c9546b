/* Cuts a shader down to what one pipeline does with one push constant. */
#ifndef GV_SPIRV_REDUCE_H
#define GV_SPIRV_REDUCE_H

#include "spirv/propagate.h"

/* Specializes a valid module, and removes the branches that are then never taken and all that is
 * unused. The result has no words if the grammar lacks some of the module, or memory ran out. */
struct gv_words gv_reduce(const uint32_t *words, size_t count, const uint32_t *constants,
                          size_t constant_count, struct gv_push_word push);

#endif
