/* What the driver claims beside what was measured, and the clocks that were tried. */
#include "report/common/card_sheet.h"
#include "report/common/queries.h"
#include "report/common/totals.h"
#include "report/common/tuning.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <ctype.h>

static void add_row(struct gv_text *page, const char *title, const char *claimed, const char *basis,
                    const char *measured, const char *share)
{
    struct gv_figure name;
    GV_FORMAT(name.text, "%s", title);
    if (!isdigit((unsigned char)title[1])) {
        name.text[0] = (char)toupper((unsigned char)title[0]);
    }
    GV_HTML(page,
            "<tr><th scope='row'>$</th><td>$<small>$</small></td><td>$</td><td "
            "class='number'>$</td></tr>\n",
            name.text, claimed[0] ? claimed : "-", basis, measured[0] ? measured : "-", share);
}

static void add_measure(struct gv_text *page, enum gv_measure measure, struct gv_claim claim,
                        double measured)
{
    if (claim.value > 0 || measured > 0) {
        add_row(page, gv_measure_title(measure),
                claim.value > 0 ? gv_measure_text(measure, claim.value).text : "", claim.basis,
                measured > 0 ? gv_measure_text(measure, measured).text : "",
                gv_describe_share(measured, claim.value).text);
    }
}

void gv_html_sheet(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_totals totals = gv_device_totals(device);
    if (gv_is_software(&device->identity) || totals.judged == 0) {
        return;
    }
    gv_text_add(page, "<section class='sheet'>\n<h3>Claimed and measured</h3>\n"
                      "<p class='note'>A claimed speed is the most that the driver's own figures "
                      "allow. No card reaches it.</p>\n"
                      "<table class='figures'>\n<thead><tr><td></td><th "
                      "scope='col'>Claimed</th><th scope='col'>Measured</th>"
                      "<th scope='col' class='number'>Share</th></tr></thead>\n");
    uint64_t heap = device->identity.heap_bytes;
    uint64_t covered = totals.bytes_verified ? gv_covered_bytes(device) : 0;
    struct gv_figure tested = gv_size_text(covered);
    GV_APPEND(tested.text, " tested");
    add_row(page, "memory", gv_size_text(heap).text, "", covered ? tested.text : "",
            gv_describe_share((double)covered, (double)heap).text);
    add_measure(page, GV_MEASURE_CORES,
                (struct gv_claim){.value = gv_measure(device, GV_MEASURE_CORES).value},
                gv_cores_seen(device));
    struct gv_claim bus = {0};
    if (device->card.bus_bits) {
        GV_FORMAT(bus.basis, "a %s-bit bus", gv_decimal(device->card.bus_bits, 0).text);
    }
    add_measure(page, GV_MEASURE_CHANNELS, bus, device->channels.count);
    for (enum gv_measure measure = 0; measure <= GV_MEASURE_LINK; measure++) {
        add_measure(page, measure, gv_claim(device, measure), gv_measure(device, measure).value);
    }
    gv_text_add(page, "</table>\n</section>\n");
}

void gv_html_clock_steps(struct gv_text *page, const struct gv_device_result *device)
{
    const struct gv_clock_steps *steps = &device->clock_steps;
    if (steps->count == 0) {
        return;
    }
    GV_HTML(page,
            "<section class='steps'>\n<h3>Clock steps</h3>\n<p class='note'>$</p>\n<table "
            "class='figures'>\n<thead><tr>",
            gv_describe_fastest_step(steps).text);
    struct gv_step_row row = gv_step_row(steps, 0);
    for (size_t column = 0; column < GV_STEP_COLUMNS; column++) {
        GV_HTML(page, "<th scope='col'>$</th>", row.cells[column].text);
    }
    gv_text_add(page, "</tr></thead>\n");
    const struct gv_clock_step *fastest = gv_fastest_clean_step(steps);
    for (uint32_t i = 0; i < steps->count; i++) {
        const struct gv_clock_step *step = &steps->steps[i];
        const char *tone = step->errors || step->has_stopped ? "bad" : "doubtful";
        GV_HTML(page, "<tr class='$'>",
                step == fastest          ? "good"
                : gv_step_is_clean(step) ? ""
                                         : tone);
        row = gv_step_row(steps, i + 1);
        for (size_t column = 0; column < GV_STEP_COLUMNS; column++) {
            GV_HTML(page, "<td>$</td>", row.cells[column].text);
        }
        gv_text_add(page, "</tr>\n");
    }
    gv_text_add(page, "</table>\n</section>\n");
}
