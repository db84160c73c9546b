/* The width, generation and replays of the PCIe link. */
#include "diagnosis/rules.h"
#include "model/traits.h"

/* Each change of the link's speed may cost a few replays. */
#define MIN_REPLAYS 80
#define MIN_REPLAYS_PER_MINUTE 8

static bool has_transferred(const struct gv_device_result *device)
{
    for (const struct gv_test_result *test = device->tests;
         test < device->tests + device->test_count; test++) {
        if (test->bytes_verified > 0 && gv_has_trait(test->name, GV_TRAIT_CROSSES_LINK)) {
            return true;
        }
    }
    return false;
}

/* Cards narrow and slow their link to save power, so only its best state counts. */
static void assess_state(struct gv_device_result *device)
{
    const struct gv_sensor_limits *limits = &device->readings.limits;
    char text[GV_REASON_SIZE];
    /* Many cards and slots have fewer lanes by design, so this is no warning. */
    double width = gv_peak(&device->readings, GV_QUANTITY_LINK_WIDTH);
    if (width > 0 && width < limits->max_link_width) {
        GV_FORMAT(text,
                  "The PCIe link used %.0f of %.0f lanes. Unless the card, slot or riser is built "
                  "that way, reseat the card.",
                  width, limits->max_link_width);
        gv_warnings_add(&device->notes, text);
    }
    /* Riser cables and some laptops are set to one generation less on purpose. */
    double generation = gv_peak(&device->readings, GV_QUANTITY_LINK_GENERATION);
    if (generation > 0 && generation < limits->max_link_generation) {
        GV_FORMAT(
            text,
            "The PCIe link ran at generation %.0f, though the card and its slot can do %.0f. Check "
            "the firmware's setting, the power plan and any riser, and reseat the card.",
            generation, limits->max_link_generation);
        bool is_far_below = generation + 2 <= limits->max_link_generation &&
                            gv_was_read_under_load(device, GV_QUANTITY_LINK_GENERATION);
        gv_warnings_add(is_far_below ? &device->warnings : &device->notes, text);
    }
}

void gv_assess_link(struct gv_device_result *device)
{
    if (has_transferred(device)) {
        assess_state(device);
    }
    double replays = gv_peak(&device->readings, GV_QUANTITY_LINK_REPLAYS);
    if (replays >= MIN_REPLAYS && replays > MIN_REPLAYS_PER_MINUTE * device->seconds / 60) {
        char text[GV_REASON_SIZE];
        GV_FORMAT(text,
                  "The PCIe link had to send %.0f packets again, which means a poor signal. Reseat "
                  "the card, and take out any riser.",
                  replays);
        gv_warnings_add(&device->warnings, text);
    }
}
