/* What the command line asks for. */
#ifndef GV_CLI_REQUEST_H
#define GV_CLI_REQUEST_H

#include "cli/subcommands.h"

#include <gpuvet/gpuvet.h>

enum gv_request_kind {
    GV_REQUEST_RUN,
    GV_REQUEST_SUBCOMMAND,
    GV_REQUEST_LIST_DEVICES,
    GV_REQUEST_LIST_TESTS,
    /* From here on, the rest of the command line is not read. */
    GV_REQUEST_HELP,
    GV_REQUEST_VERSION,
    GV_REQUEST_LICENSE,
};

enum gv_verbosity {
    GV_QUIET = -1,
    GV_NORMAL = 0,
    GV_VERBOSE = 1,
};

/* The format of the text that is a command's result. */
static inline gpuvet_format gv_text_format(enum gv_verbosity verbosity, gpuvet_format usual)
{
    return verbosity == GV_QUIET ? GPUVET_FORMAT_BRIEF : usual;
}

enum gv_report_file {
    GV_FILE_JSON,
    GV_FILE_JUNIT,
    GV_FILE_PROMETHEUS,
    GV_FILE_HTML,
    GV_FILE_ERRORS,
    GV_FILE_BASELINE,
    GV_FILE_COUNT,
};

struct gv_request {
    enum gv_request_kind kind;
    enum gv_subcommand subcommand;
    enum gv_verbosity verbosity;
    gpuvet_options options; /* without callbacks */
    const char *paths[GV_FILE_COUNT];
    char warning[160]; /* of arguments that may not mean what the user thinks, or "" */

    /* Owned: the comma-separated lists to which `options` point, and the other arguments. */
    char *devices;
    char *tests;
    char *skip;
    char *shader_tests;
    const char **operands;
    size_t operand_count;
};

#endif
