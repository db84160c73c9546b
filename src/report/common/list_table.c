#include "report/common/list_table.h"

#include "model/names.h"
#include "report/common/describe.h"

#include <inttypes.h>

const struct gv_list_table *gv_list_table(const struct gpuvet_list *list)
{
    static const struct gv_list_table of_devices = {
        "device", {"index", "name", "type", "memory", "pci", "uuid", "driver", "vulkan"}};
    static const struct gv_list_table of_tests = {"test", {"name", "kind", "summary"}};
    return list->devices ? &of_devices : &of_tests;
}

struct gv_list_row gv_list_row(const struct gpuvet_list *list, size_t position)
{
    struct gv_list_row row = {0};
    struct gv_phrase *cell = row.cells;
    if (list->devices) {
        const struct gv_identity *device = &list->devices[position];
        GV_FORMAT(cell[0].text, "%" PRIu32, device->index);
        GV_FORMAT(cell[1].text, "%s", device->name);
        GV_FORMAT(cell[2].text, "%s", gpuvet_device_type_name(device->type));
        GV_FORMAT(cell[3].text, "%s", gv_size_text(device->heap_bytes).text);
        GV_FORMAT(cell[4].text, "%s", device->pci);
        GV_FORMAT(cell[5].text, "%s", device->uuid);
        cell[6] = gv_describe_driver(device);
        GV_FORMAT(cell[7].text, "%s", device->api_version);
    } else {
        const struct gv_listed_test *test = &list->tests[position];
        GV_FORMAT(cell[0].text, "%s", test->name);
        GV_FORMAT(cell[1].text, "%s", gv_name_of(&gv_test_kind_names, test->kind));
        GV_FORMAT(cell[2].text, "%s", test->summary);
    }
    return row;
}
