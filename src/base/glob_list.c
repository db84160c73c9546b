#include "base/glob_list.h"

#include <string.h>

bool gv_next_term(const char **list, struct gv_term *term)
{
    if (!*list) {
        return false;
    }
    const char *start = *list + strspn(*list, " ");
    size_t length = strcspn(start, ",");
    *list = start[length] ? start + length + 1 : NULL;
    while (length > 0 && start[length - 1] == ' ') {
        length--;
    }
    *term = (struct gv_term){start, length};
    return true;
}

/* fnmatch() is not on every platform. Only the last star ever needs to take more text. */
bool gv_glob_matches(struct gv_term glob, const char *name)
{
    size_t at = 0;
    size_t after_star = 0;
    const char *star_end = NULL;
    while (*name) {
        if (at < glob.length && glob.text[at] == '*') {
            after_star = ++at;
            star_end = name;
        } else if (at < glob.length && (glob.text[at] == '?' || glob.text[at] == *name)) {
            at++;
            name++;
        } else if (star_end) {
            at = after_star;
            name = ++star_end;
        } else {
            return false;
        }
    }
    while (at < glob.length && glob.text[at] == '*') {
        at++;
    }
    return at == glob.length;
}

bool gv_any_glob_matches(const char *list, const char *name)
{
    struct gv_term glob;
    while (gv_next_term(&list, &glob)) {
        if (gv_glob_matches(glob, name)) {
            return true;
        }
    }
    return false;
}
