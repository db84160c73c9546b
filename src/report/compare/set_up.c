/* What differs in the cards, their drivers and the way that they were tested. */
#include "report/common/describe.h"
#include "report/compare/steps.h"

#include <string.h>

enum source {
    OF_REPORT,
    OF_DEVICE,
};

#define REPORT_TEXT(member) OF_REPORT, offsetof(struct gpuvet_report, member), NULL
#define DEVICE_TEXT(member) OF_DEVICE, offsetof(struct gv_device_result, member), NULL

static struct gv_phrase describe_driver(const struct gv_device_result *device)
{
    return gv_describe_driver(&device->identity);
}

static struct gv_phrase describe_heap(const struct gv_device_result *device)
{
    struct gv_phrase heap;
    GV_FORMAT(heap.text, "%s", gv_size_text(device->identity.heap_bytes).text);
    return heap;
}

static struct gv_phrase describe_region(const struct gv_device_result *device)
{
    struct gv_phrase region;
    GV_FORMAT(region.text, "%s",
              device->tested_bytes ? gv_size_text(device->tested_bytes).text : "none");
    return region;
}

struct gv_phrase gv_describe_parameters(const struct gv_device_result *device)
{
    /* The device, the seed and the size come first in a replay command. */
    const char *seed = strstr(device->replay_base, " --seed ");
    const char *size = strstr(device->replay_base, " --size ");
    const char *rest = seed ? strstr((size ? size : seed) + 1, " --") : NULL;
    struct gv_phrase parameters;
    GV_FORMAT(parameters.text, "%s", rest ? rest + 1 : "the defaults");
    return parameters;
}

static const struct item {
    const char *name;
    const char *title;
    enum source source;
    size_t offset; /* of its text, unless there is a function */
    struct gv_phrase (*describe)(const struct gv_device_result *device);
} items[] = {
    {"name", "Model", DEVICE_TEXT(identity.name)},
    {"heap", "Memory", .describe = describe_heap},
    {"vendor", "Maker", DEVICE_TEXT(card.vendor)},
    {"board", "Board", DEVICE_TEXT(card.board)},
    {"part_number", "Part", DEVICE_TEXT(card.part_number)},
    {"memory_maker", "Chips by", DEVICE_TEXT(card.memory_maker)},
    {"serial", "Serial", DEVICE_TEXT(card.serial)},
    {"uuid", "UUID", DEVICE_TEXT(identity.uuid)},
    {"vbios", "VBIOS", DEVICE_TEXT(card.vbios)},
    {"driver", "Driver", .describe = describe_driver},
    {"api_version", "Vulkan", DEVICE_TEXT(identity.api_version)},
    {"host", "Host", REPORT_TEXT(host)},
    {"host_model", "Host model", REPORT_TEXT(host_model)},
    {"host_system", "System", REPORT_TEXT(host_system)},
    {"pci", "Slot", DEVICE_TEXT(identity.pci)},
    {"profile", "Profile", REPORT_TEXT(profile)},
    {"size", "Size", .describe = describe_region},
    {"parameters", "Options", .describe = gv_describe_parameters},
    {"baseline", "Baseline", DEVICE_TEXT(baseline)},
    {"version", "gpuvet", REPORT_TEXT(tool_version)},
};

static const char *text_of(const struct gv_table *table, const struct gv_run_column *column,
                           const struct item *item)
{
    if (item->describe) {
        return gv_table_text(table, "%s", item->describe(column->device).text);
    }
    const char *source =
        item->source == OF_REPORT ? (const char *)column->report : (const char *)column->device;
    return source + item->offset;
}

void gv_compare_set_up(struct gv_table *table)
{
    for (const struct item *item = items; item < items + GV_COUNT_OF(items); item++) {
        struct gv_row *row = gv_table_row(table, item->name, item->title);
        const char *first = NULL;
        bool differs = false;
        for (size_t i = 0; row && i < table->column_count; i++) {
            /* What a report does not tell is no difference: an older version may have made it. */
            const struct gv_run_column *column = &table->columns[i];
            const char *text = column->device ? text_of(table, column, item) : "";
            if (text[0]) {
                row->cells[i].text = text;
                first = first ? first : text;
                differs |= strcmp(first, text) != 0;
            }
        }
        if (differs) {
            gv_rows_append(&table->set_up, row);
        }
    }
}
