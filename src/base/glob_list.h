/* Comma-separated lists, and the globs in them. */
#ifndef GV_BASE_GLOB_LIST_H
#define GV_BASE_GLOB_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* Part of a string, without the spaces around it. */
struct gv_term {
    const char *text;
    size_t length;
};

/* For "%.*s": at most as much of a term as a message can hold. */
#define GV_TERM_ARGUMENTS(term) (int)((term).length < 200 ? (term).length : 200), (term).text

/* Takes the next term, which may be empty, from `*list`. False at the end, or for a NULL list. */
bool gv_next_term(const char **list, struct gv_term *term);

/* `*` stands for any text, dots included, and `?` for one character. */
bool gv_glob_matches(struct gv_term glob, const char *name);

bool gv_any_glob_matches(const char *list, const char *name);

#endif
