#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/option_table.h"

#include <stdio.h>
#include <string.h>

enum {
    HELP_COLUMN = 28,
    HELP_WIDTH = 80,
};

static const char license[] =
#include "license.inc"
    ;

static void print(struct gv_console *console, const char *text)
{
    gv_console_write(console, text, strlen(text));
}

static void print_option(struct gv_console *console, const struct gv_option *option,
                         const char *help)
{
    char letter[] = {'-', option->letter, ',', '\0'};
    bool optional = option->kind == GV_OPTION_OPTIONAL_LIST;
    char names[64];
    snprintf(names, sizeof names, "  %3s --%s%s%s%s", option->letter ? letter : "", option->name,
             optional ? "[=" : " ", option->value ? option->value : "", optional ? "]" : "");
    for (const char *rest = help; *rest; names[0] = '\0') {
        size_t length = strlen(rest);
        if (length > HELP_WIDTH - HELP_COLUMN - 1) {
            length = HELP_WIDTH - HELP_COLUMN - 1;
            while (length > 1 && rest[length] != ' ') {
                length--;
            }
        }
        gv_console_print(console, GV_STYLE_PLAIN, "%-*s %.*s", HELP_COLUMN, names, (int)length,
                         rest);
        rest += length + (rest[length] == ' ');
    }
}

int gv_command_help(const struct gv_request *request, struct gv_console *console)
{
    console->reader_may_leave = true;
    const struct gv_subcommand_row *row = &gv_subcommands[request->subcommand];
    gv_console_print(console, GV_STYLE_PLAIN, "Usage: %s", row->synopsis);
    for (size_t i = 1; i < GV_SUBCOMMAND_COUNT && request->subcommand == GV_SUBCOMMAND_NONE; i++) {
        gv_console_print(console, GV_STYLE_PLAIN, "       %s", gv_subcommands[i].synopsis);
    }
    print(console, "\n");
    print(console, row->description);
    const char *heading = NULL;
    for (size_t i = 0; i < gv_option_count; i++) {
        const struct gv_option *option = &gv_options[i];
        const char *help = gv_option_help(option, request->subcommand);
        heading = option->heading ? option->heading : heading;
        if (help && heading) {
            print(console, "\n");
            gv_console_print(console, GV_STYLE_PLAIN, "%s:", heading);
            heading = NULL;
        }
        if (help) {
            print_option(console, option, help);
        }
    }
    print(console, "\n");
    print(console, row->closing);
    return gv_exit_for_text(console->failure);
}

int gv_command_version(struct gv_console *console)
{
    gv_console_print(console, GV_STYLE_PLAIN, "gpuvet %s", gpuvet_version());
    return gv_exit_for_text(console->failure);
}

int gv_command_license(struct gv_console *console)
{
    console->reader_may_leave = true;
    print(console, license);
    return gv_exit_for_text(console->failure);
}
