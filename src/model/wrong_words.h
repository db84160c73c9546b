/* A device's wrong words: how many there were, and those of which more is known. */
#ifndef GV_MODEL_WRONG_WORDS_H
#define GV_MODEL_WRONG_WORDS_H

#include "model/report.h"

typedef void gv_word_visitor(void *user, const struct gv_test_result *test,
                             const struct gv_word_error *word);

/* Visits the device's list, and then the samples of each test that has no word in it. Returns how
 * many words those are. `visit` may be NULL. */
uint64_t gv_visit_known_words(const struct gv_device_result *device, gv_word_visitor *visit,
                              void *user);

/* All that were counted, by its tests and in a followed range. */
uint64_t gv_device_wrong_words(const struct gv_device_result *device);

#endif
