/* The one list of options. It drives the parser and --help, from which the completions are
 * generated and against which the manual is checked. */
#ifndef GV_CLI_OPTION_TABLE_H
#define GV_CLI_OPTION_TABLE_H

#include "cli/request.h"

/* How an option's value is read, and so what its field in struct gv_request is. */
enum gv_option_kind {
    GV_OPTION_REQUEST,       /* no value: `constant` is an enum gv_request_kind */
    GV_OPTION_VERBOSITY,     /* no value: `constant` is an enum gv_verbosity */
    GV_OPTION_FLAG,          /* no value: bool */
    GV_OPTION_TEXT,          /* const char *, which may be empty */
    GV_OPTION_NAME,          /* const char * */
    GV_OPTION_LIST,          /* char *, which grows each time the option is given */
    GV_OPTION_OPTIONAL_LIST, /* the same; "" stands for everything */
    GV_OPTION_INDEX,         /* uint32_t */
    GV_OPTION_COUNT,         /* uint32_t, from 1 */
    GV_OPTION_LONG_COUNT,    /* uint64_t, from 1 */
    GV_OPTION_TIME,          /* double */
    /* These know their fields. */
    GV_OPTION_SIZE,
    GV_OPTION_SEED,
    GV_OPTION_PATTERN,
    GV_OPTION_BANDWIDTH,
    GV_OPTION_TEMPERATURE,
    GV_OPTION_INJECT,
    GV_OPTION_SHARD,
};

struct gv_option {
    const char *heading; /* in --help, where a group begins */
    const char *name;
    const char *value; /* its name in --help, or NULL */
    const char *help;
    enum gv_option_kind kind;
    size_t field; /* an offset into struct gv_request */
    int constant;
    char letter;
    /* For each subcommand that takes it, the help there; "" if that is `help`. */
    const char *help_in[GV_SUBCOMMAND_COUNT];
};

enum {
    GV_MAX_OPTIONS = 64
};

extern const struct gv_option gv_options[];
extern const size_t gv_option_count;

/* NULL if the subcommand does not take the option. */
const char *gv_option_help(const struct gv_option *option, enum gv_subcommand subcommand);

#endif
