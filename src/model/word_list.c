#include "model/word_list.h"

#include <stdlib.h>
#include <string.h>

void gv_word_list_add(struct gv_word_list *list, uint32_t test, const struct gv_word_error *word)
{
    if (list->count == GV_MAX_LISTED_WORDS) {
        return;
    }
    if (list->count == list->capacity) {
        uint32_t capacity = GV_MIN(list->capacity * 2 + 256, GV_MAX_LISTED_WORDS);
        struct gv_listed_word *grown = realloc(list->words, capacity * sizeof *grown);
        if (!grown) {
            return;
        }
        list->words = grown;
        list->capacity = capacity;
    }
    list->words[list->count++] = (struct gv_listed_word){*word, test};
}

bool gv_word_list_copy(struct gv_word_list *to, const struct gv_word_list *from)
{
    *to = (struct gv_word_list){0};
    if (from->count == 0) {
        return true;
    }
    to->words = malloc(from->count * sizeof *to->words);
    if (to->words) {
        memcpy(to->words, from->words, from->count * sizeof *to->words);
        to->count = to->capacity = from->count;
    }
    return to->words != NULL;
}
