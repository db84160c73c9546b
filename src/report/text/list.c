/* The text formats of a list. */
#include "report/common/shader_support.h"
#include "report/text/render.h"

#include <inttypes.h>

static void print_fact(void *printer, const char *title, const char *text)
{
    if (text[0]) {
        gv_print_line(printer, GV_TONE_PLAIN, "   %s: %s", title, text);
    }
}

static void print_device(const struct gv_printer *printer, const struct gv_identity *device,
                         bool briefly)
{
    bool is_small = device->heap_bytes < GV_GIB;
    double size = (double)device->heap_bytes / (double)(is_small ? GV_MIB : GV_GIB);
    gv_print_line(printer, GV_TONE_PLAIN, "%-2" PRIu32 " %s (%s, %s %s)", device->index,
                  device->name, gpuvet_device_type_name(device->type),
                  gv_decimal(size, !is_small).text, is_small ? "MiB" : "GiB");
    if (!briefly) {
        gv_print_line(printer, GV_TONE_PLAIN, "   PCI %s, UUID %s",
                      device->pci[0] ? device->pci : "unknown",
                      device->uuid[0] ? device->uuid : "unknown");
        gv_print_line(printer, GV_TONE_PLAIN, "   driver %s %s, Vulkan %s", device->driver_id,
                      device->driver_version, device->api_version);
    }
    if (printer->verbose) {
        struct gv_printer lines = *printer;
        print_fact(&lines, "Subgroups", gv_describe_subgroups(&device->shaders).text);
        gv_visit_feature_lists(&device->shaders, print_fact, &lines);
    }
}

static void print_list(const struct gv_printer *printer, const struct gpuvet_list *list,
                       bool briefly)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->devices) {
            print_device(printer, &list->devices[i], briefly);
        } else if (briefly) {
            gv_print_line(printer, GV_TONE_PLAIN, "%s", list->tests[i].name);
        } else {
            gv_print_line(printer, GV_TONE_PLAIN, "%-26s %s", list->tests[i].name,
                          list->tests[i].summary);
        }
    }
}

void gv_render_list_text(const struct gv_printer *printer, const struct gpuvet_list *list)
{
    print_list(printer, list, false);
}

void gv_render_list_brief(const struct gv_printer *printer, const struct gpuvet_list *list)
{
    print_list(printer, list, true);
}

void gv_render_list_warnings(const struct gv_printer *printer, const struct gpuvet_list *list)
{
    for (uint32_t i = 0; i < list->warnings.count; i++) {
        gv_print_brief_warning(printer, "", list->warnings.text[i]);
    }
}
