#include "report/common/shader_support.h"

#include "base/glob_list.h"

#include <inttypes.h>

struct gv_phrase gv_describe_subgroups(const struct gv_shader_support *support)
{
    struct gv_phrase phrase = {""};
    if (support->subgroup_size) {
        GV_FORMAT(phrase.text, "%s", gv_count_of(support->subgroup_size, "lane").text);
    }
    const char *joint = "; a pipeline can require ";
    for (uint32_t left = support->subgroup_sizes; left && phrase.text[0];) {
        uint32_t size = left & (~left + 1);
        left -= size;
        GV_APPEND(phrase.text, "%s%" PRIu32, joint, size);
        joint = left & (left - 1) ? ", " : " or ";
    }
    return phrase;
}

void gv_visit_feature_lists(const struct gv_shader_support *support,
                            void (*visit)(void *user, const char *title, const char *items),
                            void *user)
{
    const char *const lists[][2] = {
        {"Features", support->features},
        {"f16 controls", support->float_controls[0]},
        {"f32 controls", support->float_controls[1]},
        {"f64 controls", support->float_controls[2]},
    };
    for (size_t i = 0; i < GV_COUNT_OF(lists); i++) {
        char items[2 * sizeof support->features] = "";
        const char *rest = lists[i][1];
        for (struct gv_term item; gv_next_term(&rest, &item);) {
            GV_APPEND(items, "%s%.*s", items[0] ? ", " : "", GV_TERM_ARGUMENTS(item));
        }
        if (items[0]) {
            visit(user, lists[i][0], items);
        }
    }
}
