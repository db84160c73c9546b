#include "report/common/comparison.h"

enum {
    TESTS_NAMED = 6
};

const char *gv_comparison_noun(enum gv_comparison comparison)
{
    static const char *const nouns[GV_COMPARISON_COUNT] = {
        [GV_UNREMARKABLE] = "",
        [GV_NEW_FAILURE] = "new failure",
        [GV_UNEXPECTED_PASS] = "unexpected pass",
        [GV_LOST_FEATURE] = "lost feature",
        [GV_KNOWN_FAILURE] = "known failure",
    };
    return nouns[comparison];
}

struct gv_phrase gv_list_compared(const struct gv_device_result *device,
                                  enum gv_comparison comparison)
{
    struct gv_phrase names = {""};
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].comparison == comparison && count++ < TESTS_NAMED) {
            GV_APPEND(names.text, "%s%s", count > 1 ? ", " : "", device->tests[i].name);
        }
    }
    if (count > TESTS_NAMED) {
        GV_APPEND(names.text, " and %s more", gv_count(count - TESTS_NAMED).text);
    }
    struct gv_phrase list = {""};
    if (count > 0) {
        GV_FORMAT(list.text, "%s: %s", gv_count_of(count, gv_comparison_noun(comparison)).text,
                  names.text);
    }
    return list;
}
