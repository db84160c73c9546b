#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/output_paths.h"
#include "cli/parser.h"
#include "os/clock.h"
#include "os/file.h"

#include <stdio.h>

enum {
    PATH_SIZE = 4096
};

struct default_paths {
    char json[PATH_SIZE + 64];
    char html[PATH_SIZE + 64];
};

/* A run started by a double click has no options, and nobody to redirect its text. */
static void save_reports_by_default(struct gv_request *request, struct gv_console *console,
                                    struct default_paths *paths)
{
    char stamp[32];
    gv_utc_timestamp(stamp, sizeof stamp);
    for (char *character = stamp; *character; character++) {
        if (*character == ':') {
            *character = '-';
        }
    }
    char folder[PATH_SIZE];
    for (unsigned choice = 0; gv_terminal_report_folder(choice, folder, sizeof folder); choice++) {
        char separator = folder[0] == '/' ? '/' : '\\';
        snprintf(paths->json, sizeof paths->json, "%s%cgpuvet-%s.json", folder, separator, stamp);
        snprintf(paths->html, sizeof paths->html, "%s%cgpuvet-%s.html", folder, separator, stamp);
        if (gv_file_check_writable(paths->json) == 0) {
            request->paths[GV_FILE_JSON] = paths->json;
            request->paths[GV_FILE_HTML] = paths->html;
            gv_console_print(console, GV_STYLE_PLAIN, "The reports are saved as the test goes:");
            gv_console_print(console, GV_STYLE_PLAIN, "  %s", paths->html);
            gv_console_print(console, GV_STYLE_PLAIN, "  %s", paths->json);
            return;
        }
    }
    gv_console_error(console, "no folder can be written to, so no report will be saved");
}

static int perform(const struct gv_request *request, struct gv_console *console, double started)
{
    switch (request->kind) {
    case GV_REQUEST_SUBCOMMAND:
        return request->subcommand == GV_SUBCOMMAND_COMPARE ? gv_command_compare(request, console)
                                                            : gv_command_report(request, console);
    case GV_REQUEST_LIST_DEVICES:
        return gv_command_list_devices(request, console, started);
    case GV_REQUEST_LIST_TESTS:
        return gv_command_list_tests(request, console);
    case GV_REQUEST_HELP:
        return gv_command_help(request, console);
    case GV_REQUEST_VERSION:
        return gv_command_version(console);
    case GV_REQUEST_LICENSE:
        return gv_command_license(console);
    default:
        return gv_command_run(request, console, started);
    }
}

int main(int argc, char **argv)
{
    double started = gv_now();
    gv_terminal_start(&argc, &argv);

    struct gv_request request;
    gpuvet_error error;
    gpuvet_status parsed = gv_request_init(&request, argc, argv, &error);
    struct gv_console console;
    gv_console_init(&console, gv_text_stream(&request));
    struct default_paths paths;
    if (argc == 1 && gv_terminal_is_own_window()) {
        console.hold_window = true;
        save_reports_by_default(&request, &console, &paths);
    }

    int status = gv_exit_for_status(parsed);
    if (parsed == GPUVET_OK) {
        status = perform(&request, &console, started);
    } else {
        gv_console_error(&console, "%s", error.message);
    }
    gv_request_finish(&request);
    return status;
}
