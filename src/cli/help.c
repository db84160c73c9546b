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

static const char run_usage[] = "Usage: gpuvet [options] [MiB [passes]]\n"
                                "       gpuvet report [output options] FILE...\n"
                                "\n"
                                "Tests a GPU's memory and logic through Vulkan, and tells whether "
                                "it can be\ntrusted. With no arguments, it gives every GPU the "
                                "standard test.\n";

static const char run_examples[] =
    "\n"
    "Examples:\n"
    "  gpuvet --html card.html                   test the GPU, and keep the proof\n"
    "  gpuvet --profile stress --duration 10m    try out a memory or core clock\n"
    "  gpuvet --shader-test='int.i64.*'          check a driver's 64-bit integers\n"
    "  gpuvet -g 1 2048 3                        2048 MiB of GPU 1, 3 classic passes\n";

static const char report_usage[] =
    "Usage: gpuvet report [output options] FILE...\n"
    "\n"
    "Shows saved JSON reports, or folders of them, in any format. Of several reports\n"
    "it gives a fleet view, worst first. It needs no GPU.\n";

static const char exit_statuses[] =
    "\n"
    "Exit status: 0 pass, 1 fail, 2 usage error, 3 not tested, 4 device error, or\n"
    "128 plus the signal that interrupted the run. 'man gpuvet' has the details.\n";

static void print(struct gv_console *console, const char *text)
{
    gv_console_write(console, text, strlen(text));
}

static void print_option(struct gv_console *console, const struct gv_option *option)
{
    char letter[] = {'-', option->letter, ',', '\0'};
    bool optional = option->kind == GV_OPTION_OPTIONAL_LIST;
    char names[64];
    snprintf(names, sizeof names, "  %3s --%s%s%s%s", option->letter ? letter : "", option->name,
             optional ? "[=" : " ", option->value ? option->value : "", optional ? "]" : "");
    for (const char *rest = option->help; *rest; names[0] = '\0') {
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
    print(console, request->report_command ? report_usage : run_usage);
    for (size_t i = 0; i < gv_option_count; i++) {
        const struct gv_option *option = &gv_options[i];
        if (request->report_command && !option->for_report) {
            continue;
        }
        if (option->heading) {
            print(console, "\n");
            gv_console_print(console, GV_STYLE_PLAIN, "%s:", option->heading);
        }
        print_option(console, option);
    }
    print(console, request->report_command ? "" : run_examples);
    print(console, exit_statuses);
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
