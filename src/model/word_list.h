/* The wrong words of a device in the order in which they were found, far beyond a test's sample. */
#ifndef GV_MODEL_WORD_LIST_H
#define GV_MODEL_WORD_LIST_H

#include "model/test_result.h"

enum {
    GV_MAX_LISTED_WORDS = 100000
};

struct gv_listed_word {
    struct gv_word_error word;
    uint32_t test; /* its place among the device's */
};

/* Starts zeroed, and is in no saved report. */
struct gv_word_list {
    struct gv_listed_word *words; /* owned */
    uint32_t count;
    uint32_t capacity;
};

/* Does nothing if the list is full, or memory has run out. */
void gv_word_list_add(struct gv_word_list *list, uint32_t test, const struct gv_word_error *word);

/* Overwrites `to`. False when out of memory. */
bool gv_word_list_copy(struct gv_word_list *to, const struct gv_word_list *from);

#endif
