/* The instructions of shader.pack that put 32-bit floats into the fields of a word, and take them
 * out. A row's variant is the type of a field, and its details are the instruction's name. */
#ifndef GV_SUITES_SHADER_INTEGER_PACKED_FLOATS_H
#define GV_SUITES_SHADER_INTEGER_PACKED_FLOATS_H

#include "suites/shader/integer/table.h"

void gv_define_packing(const struct gv_table_test *test, struct gv_operation *operation);
void gv_define_unpacking(const struct gv_table_test *test, struct gv_operation *operation);

#endif
