#include "report/common/groups.h"

#include "model/traits.h"

#include <string.h>

struct gv_group_name gv_group_of(const struct gv_test_result *test)
{
    struct gv_group_name group;
    memcpy(group.text, test->name, sizeof group.text);
    unsigned flags = gv_traits_of(test->name).flags;
    if (flags & GV_TRAIT_GROUPED) {
        /* At the third dot, or else at the second. */
        char *first = strchr(group.text, '.');
        char *second = first ? strchr(first + 1, '.') : NULL;
        char *third = second && !(flags & GV_TRAIT_ON_REQUEST) ? strchr(second + 1, '.') : NULL;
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
