/* From what was typed to an option of the table. */
#ifndef GV_CLI_FIND_OPTION_H
#define GV_CLI_FIND_OPTION_H

#include "cli/option_table.h"

/* By its name if `argument` begins with "--", else by `letter`; or NULL. Only a whole name counts:
 * an abbreviation in a script would break when options are added. */
const struct gv_option *gv_find_option(const char *argument, int letter);

/* The usage error for an argument that is no option, with the nearest that `subcommand` takes. */
gpuvet_status gv_refuse_unknown(const char *argument, enum gv_subcommand subcommand,
                                gpuvet_error *error);

#endif
