/* The groups in which the tests of large families are shown. */
#ifndef GV_REPORT_COMMON_GROUPS_H
#define GV_REPORT_COMMON_GROUPS_H

#include "model/test_result.h"

/* "shader.int.i8" for "shader.int.i8.add.w1". The families that run only on request are so many
 * that each is one group. Outside the large families, the test's own name. */
struct gv_group_name {
    char text[GV_NAME_SIZE];
};
struct gv_group_name gv_group_of(const struct gv_test_result *test);

/* How many of `count` tests, from the first on, are in the first one's group. */
size_t gv_group_size(const struct gv_test_result *tests, size_t count);

#endif
