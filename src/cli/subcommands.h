/* The words that may come first on the command line. Each subcommand reads saved reports. */
#ifndef GV_CLI_SUBCOMMANDS_H
#define GV_CLI_SUBCOMMANDS_H

#include <stddef.h>

enum gv_subcommand {
    GV_SUBCOMMAND_NONE,
    GV_SUBCOMMAND_REPORT,
    GV_SUBCOMMAND_COMPARE,
    GV_SUBCOMMAND_COUNT,
};

struct gv_subcommand_row {
    const char *name;
    const char *synopsis;
    const char *description; /* in --help, before the options */
    const char *closing;     /* and after them */
    size_t min_operands;
    const char *operands; /* what they are, to follow "needs" */
};

/* The row of GV_SUBCOMMAND_NONE describes a run, and its name is "". */
extern const struct gv_subcommand_row gv_subcommands[GV_SUBCOMMAND_COUNT];

enum gv_subcommand gv_find_subcommand(const char *word);

#endif
