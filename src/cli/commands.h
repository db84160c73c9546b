/* What the command can do. Each function returns the exit status; `started` is the gv_now() time
 * from which --deadline counts. */
#ifndef GV_CLI_COMMANDS_H
#define GV_CLI_COMMANDS_H

#include "cli/console.h"
#include "cli/request.h"

int gv_command_run(const struct gv_request *request, struct gv_console *console, double started);
int gv_command_report(const struct gv_request *request, struct gv_console *console);
int gv_command_compare(const struct gv_request *request, struct gv_console *console);
int gv_command_list_devices(const struct gv_request *request, struct gv_console *console,
                            double started);
int gv_command_list_tests(const struct gv_request *request, struct gv_console *console);
int gv_command_help(const struct gv_request *request, struct gv_console *console);
int gv_command_version(struct gv_console *console);
int gv_command_license(struct gv_console *console);

#endif
