#include "cli/find_option.h"

#include "cli/refusal.h"

#include <string.h>

enum {
    MAX_NAME_LENGTH = 32
};

/* The edits that turn the first `length` characters of `typed` into `name`. */
static size_t edit_distance(const char *typed, size_t length, const char *name)
{
    size_t row[MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= length; i++) {
        row[i] = i;
    }
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (typed[i - 1] != *name);
            size_t resized = (row[i] < row[i - 1] ? row[i] : row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = replaced < resized ? replaced : resized;
        }
    }
    return row[length];
}

gpuvet_status gv_refuse_unknown(const char *argument, enum gv_subcommand subcommand,
                                gpuvet_error *error)
{
    const char *typed = argument + strspn(argument, "-");
    size_t length = strcspn(typed, "=");
    const char *nearest = NULL;
    size_t min_distance = 3;
    for (size_t i = 0; i < gv_option_count && length >= 3 && length <= MAX_NAME_LENGTH; i++) {
        const char *name = gv_options[i].name;
        size_t distance =
            strncmp(name, typed, length) == 0 ? 1 : edit_distance(typed, length, name);
        if (distance < min_distance && gv_option_help(&gv_options[i], subcommand)) {
            nearest = name;
            min_distance = distance;
        }
    }
    if (nearest) {
        return gv_refuse(error, "unknown option '%.200s'; did you mean --%s?", argument, nearest);
    }
    return gv_refuse(error, "unknown option '%.200s'; 'gpuvet %s%s--help' lists them", argument,
                     gv_subcommands[subcommand].name, subcommand == GV_SUBCOMMAND_NONE ? "" : " ");
}

const struct gv_option *gv_find_option(const char *argument, int letter)
{
    bool is_long = strncmp(argument, "--", 2) == 0;
    for (size_t i = 0; i < gv_option_count; i++) {
        const struct gv_option *option = &gv_options[i];
        size_t length = strlen(option->name);
        if (is_long ? strcspn(argument + 2, "=") == length &&
                          strncmp(argument + 2, option->name, length) == 0
                    : option->letter && option->letter == letter) {
            return option;
        }
    }
    return NULL;
}
