#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/process_signals.h"
#include "os/signals.h"

#include <inttypes.h>
#include <stdio.h>

struct listing {
    const struct gv_request *request;
    struct gv_console *console;
    size_t count;
};

static void print_test(void *user, const gpuvet_test_info *test)
{
    struct listing *listing = user;
    if (listing->console->failure) {
        return;
    }
    if (listing->request->verbosity == GV_QUIET) {
        gv_console_print(listing->console, GV_STYLE_PLAIN, "%s", test->name);
    } else {
        gv_console_print(listing->console, GV_STYLE_PLAIN, "%-26s %s", test->name, test->summary);
    }
}

int gv_command_list_tests(const struct gv_request *request, struct gv_console *console)
{
    struct listing listing = {.request = request, .console = console};
    gpuvet_error error;
    console->reader_may_leave = true;
    gpuvet_status status = gpuvet_list_tests(&request->options, print_test, &listing, &error);
    if (status != GPUVET_OK) {
        gv_console_error(console, "%s", error.message);
        return gv_exit_for_status(status);
    }
    return gv_exit_for_text(console->failure);
}

static void print_device(void *user, const gpuvet_device_info *device)
{
    struct listing *listing = user;
    struct gv_console *console = listing->console;
    listing->count++;
    double mebibytes = (double)device->heap_bytes / 0x1p20;
    char heap[32];
    snprintf(heap, sizeof heap, mebibytes < 1024 ? "%.0f MiB" : "%.1f GiB",
             mebibytes < 1024 ? mebibytes : mebibytes / 1024);
    gv_console_print(console, GV_STYLE_PLAIN, "%-2" PRIu32 " %s (%s, %s)", device->index,
                     device->name, gpuvet_device_type_name(device->type), heap);
    if (listing->request->verbosity == GV_QUIET) {
        return;
    }
    gv_console_print(console, GV_STYLE_PLAIN, "   PCI %s, UUID %s",
                     *device->pci ? device->pci : "unknown",
                     *device->uuid ? device->uuid : "unknown");
    gv_console_print(console, GV_STYLE_PLAIN, "   driver %s %s, Vulkan %s", device->driver_id,
                     device->driver_version, device->api_version);
}

static void print_warning(void *user, gpuvet_log_level level, const char *line)
{
    struct listing *listing = user;
    if (level >= GPUVET_LOG_WARNING || listing->request->verbosity == GV_VERBOSE) {
        gv_console_error(listing->console, "%s", line);
    }
}

static gpuvet_cancel on_cancel(void *user)
{
    (void)user;
    return gv_process_signals_poll();
}

int gv_command_list_devices(const struct gv_request *request, struct gv_console *console,
                            double started)
{
    struct listing listing = {.request = request, .console = console};
    gpuvet_options options = request->options;
    options.user = &listing;
    options.log = print_warning;
    options.cancel = on_cancel;
    console->reader_may_leave = true;
    if (!gv_process_signals_start(console, &options, started)) {
        return GV_EXIT_NOT_TESTED;
    }
    gpuvet_error error;
    gpuvet_status called = gpuvet_list_devices(&options, print_device, &listing, &error);
    int status = gv_exit_for_text(console->failure);
    if (called != GPUVET_OK) {
        gv_console_error(console, "%s", error.message);
        int stop_signal = gv_signals_stop_signal();
        status = stop_signal ? GV_EXIT_SIGNAL + stop_signal : gv_exit_for_status(called);
    } else if (listing.count == 0) {
        gv_console_error(console, "Vulkan lists no device");
        status = GV_EXIT_NOT_TESTED;
    }
    return gv_process_signals_finish(console, status, called == GPUVET_ERROR_DEVICE);
}
