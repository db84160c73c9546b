#include "report/common/groups.h"

#include "report/common/queries.h"

#include <string.h>

struct gv_group_name gv_group_of(const struct gv_test_result *test)
{
    struct gv_group_name group;
    memcpy(group.text, test->name, sizeof group.text);
    if (gv_starts_with(test->name, "shader.") || gv_starts_with(test->name, "exhaustive.")) {
        /* At the third dot, or else at the second. */
        char *second = strchr(strchr(group.text, '.') + 1, '.');
        char *third = second ? strchr(second + 1, '.') : NULL;
        if (second) {
            *(third ? third : second) = '\0';
        }
    }
    return group;
}

size_t gv_group_size(const struct gv_test_result *tests, size_t count)
{
    struct gv_group_name group = gv_group_of(&tests[0]);
    size_t size = 1;
    while (size < count && strcmp(gv_group_of(&tests[size]).text, group.text) == 0) {
        size++;
    }
    return size;
}
