#include "model/wrong_words.h"

static bool lists_test(const struct gv_word_list *list, size_t test)
{
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->words[i].test == test) {
            return true;
        }
    }
    return false;
}

uint64_t gv_visit_known_words(const struct gv_device_result *device, gv_word_visitor *visit,
                              void *user)
{
    const struct gv_word_list *list = &device->word_list;
    uint64_t count = list->count;
    for (uint32_t i = 0; visit && i < list->count; i++) {
        visit(user, &device->tests[list->words[i].test], &list->words[i].word);
    }
    for (size_t test = 0; test < device->test_count; test++) {
        const struct gv_error_details *details = device->tests[test].details;
        if (!details || details->word_count == 0 || lists_test(list, test)) {
            continue;
        }
        count += details->word_count;
        for (uint32_t i = 0; visit && i < details->word_count; i++) {
            visit(user, &device->tests[test], &details->words[i]);
        }
    }
    return count;
}

uint64_t gv_device_wrong_words(const struct gv_device_result *device)
{
    uint64_t words = device->following.wrong_words;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        words = gv_sum(words, GV_OR_DEFAULT(test->word_errors, test->host_word_errors));
    }
    return words;
}
