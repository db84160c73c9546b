#include "report/common/card_sheet.h"

#include "report/common/tuning.h"

#include <inttypes.h>
#include <math.h>

/* Adds nothing if `text` is empty. */
static void add(struct gv_phrase *phrase, const char *separator, const char *before,
                const char *text, const char *after)
{
    if (text[0]) {
        GV_APPEND(phrase->text, "%s%s%s%s", phrase->text[0] ? separator : "", before, text, after);
    }
}

struct gv_phrase gv_describe_card(const struct gv_device_result *device)
{
    const struct gv_card *card = &device->card;
    struct gv_phrase phrase = {""};
    add(&phrase, "", "", card->vendor, "");
    add(&phrase, " ", "", card->board, "");
    if (card->subsystem_vendor_id) {
        char ids[24];
        GV_FORMAT(ids, "%04" PRIx32 ":%04" PRIx32, card->subsystem_vendor_id, card->subsystem_id);
        add(&phrase, ", ", "board ", ids, "");
    }
    add(&phrase, ", ", "part ", card->part_number, "");
    add(&phrase, ", ", "serial ", card->serial, "");
    add(&phrase, ", ", "VBIOS ", card->vbios, "");
    add(&phrase, ", ", "",
        device->compute_units ? gv_count_of(device->compute_units, "compute unit").text : "", "");
    add(&phrase, ", ", "", card->memory_maker, " memory");
    add(&phrase, ", ", "", card->bus_bits ? gv_decimal(card->bus_bits, 0).text : "", "-bit bus");
    const struct gv_sensor_limits *limits = &device->readings.limits;
    add(&phrase, ", ", "", gv_link_text(limits->max_link_generation, limits->max_link_width).text,
        "");
    return phrase;
}

struct gv_figure gv_describe_share(double measured, double claimed)
{
    struct gv_figure share = {""};
    if (measured > 0 && claimed > 0) {
        share = gv_decimal(floor(100 * measured / claimed), 0);
        GV_APPEND(share.text, "%%");
    }
    return share;
}

struct gv_phrase gv_describe_speed(const struct gv_device_result *device, enum gv_measure measure)
{
    double measured = gv_measure(device, measure).value;
    struct gv_claim claim = gv_claim(device, measure);
    struct gv_phrase phrase = {""};
    if (measured > 0) {
        GV_FORMAT(phrase.text, "%s", gv_measure_text(measure, measured).text);
    }
    if (measured > 0 && claim.value > 0) {
        GV_APPEND(phrase.text, ", %s of %s (%s)", gv_describe_share(measured, claim.value).text,
                  gv_measure_text(measure, claim.value).text, claim.basis);
    }
    return phrase;
}

struct gv_phrase gv_describe_clock_readings(const struct gv_device_result *device)
{
    const struct gv_readings *readings = &device->readings;
    struct gv_clocks loaded = {readings->series[GV_QUANTITY_CORE_MHZ].under_load,
                               readings->series[GV_QUANTITY_MEMORY_MHZ].under_load};
    struct gv_clocks rated = {device->card.max_core_mhz, device->card.max_memory_mhz};
    struct gv_phrase phrase = {""};
    add(&phrase, "", "clocks under load: ", gv_describe_clocks(loaded).text, "");
    add(&phrase, "; ",
        phrase.text[0] ? "rated: " : "rated clocks: ", gv_describe_clocks(rated).text, "");
    return phrase;
}

struct gv_phrase gv_describe_sensors(const struct gv_readings *readings)
{
    static const struct {
        const char *before;
        const char *after;
        enum gv_quantity quantity;
        int places;
    } peaks[] = {
        {"up to ", " C", .quantity = GV_QUANTITY_CELSIUS},
        {"hotspot up to ", " C", .quantity = GV_QUANTITY_HOTSPOT_CELSIUS},
        {"memory up to ", " C", .quantity = GV_QUANTITY_MEMORY_CELSIUS},
        {"up to ", " W", .quantity = GV_QUANTITY_WATTS},
        {"up to ", " V", GV_QUANTITY_VOLTS, .places = 2},
        {"core up to ", " MHz", .quantity = GV_QUANTITY_CORE_MHZ},
        {"memory up to ", " MHz", .quantity = GV_QUANTITY_MEMORY_MHZ},
        {"fan up to ", " rpm", .quantity = GV_QUANTITY_FAN_RPM},
        {"fan set to at most ", "%", .quantity = GV_QUANTITY_FAN_PERCENT},
        {"link replays: ", "", .quantity = GV_QUANTITY_LINK_REPLAYS},
        {"new ECC errors: ", " corrected", .quantity = GV_QUANTITY_ECC_CORRECTED},
        {"", " uncorrected", .quantity = GV_QUANTITY_ECC_UNCORRECTED},
    };
    struct gv_phrase phrase = {""};
    for (size_t i = 0; i < GV_COUNT_OF(peaks); i++) {
        enum gv_quantity quantity = peaks[i].quantity;
        const struct gv_series *series = &readings->series[quantity];
        bool is_clock = quantity == GV_QUANTITY_CORE_MHZ || quantity == GV_QUANTITY_MEMORY_MHZ;
        /* Clocks under load have a line of their own. */
        if (series->count && !(is_clock && series->under_load > 0)) {
            add(&phrase, ", ", peaks[i].before, gv_decimal(series->max, peaks[i].places).text,
                peaks[i].after);
        }
    }
    double others = gv_peak(readings, GV_QUANTITY_PROGRAMS) - 1;
    if (others >= 1) {
        add(&phrase, "; ", "", gv_decimal(others, 0).text,
            others > 1 ? " other programs had the GPU open" : " other program had the GPU open");
    }
    return phrase;
}

static struct gv_phrase describe_ecc(uint64_t corrected, uint64_t uncorrected, const char *when)
{
    struct gv_phrase phrase = {""};
    if (corrected || uncorrected) {
        GV_FORMAT(phrase.text, "%s corrected and %s uncorrected ECC errors %s",
                  gv_count(corrected).text, gv_count(uncorrected).text, when);
    }
    return phrase;
}

struct gv_phrase gv_describe_history(const struct gv_memory_history *history)
{
    struct gv_phrase phrase =
        describe_ecc(history->corrected, history->uncorrected, "since the driver was loaded");
    add(&phrase, "; ", "",
        describe_ecc(history->lifetime_corrected, history->lifetime_uncorrected, "in its life")
            .text,
        "");
    add(&phrase, "", "", history->has_ecc_counts && !phrase.text[0] ? "no earlier ECC errors" : "",
        "");
    add(&phrase, "; ", "",
        history->remapped_rows ? gv_count_of(history->remapped_rows, "remapped row").text : "", "");
    add(&phrase, "; ", "",
        history->retired_pages ? gv_count_of(history->retired_pages, "retired page").text : "", "");
    bool has_repairs = history->remapped_rows || history->retired_pages || history->repair_failed;
    add(&phrase, "; ", "",
        history->has_repair_counts && !has_repairs ? "no memory taken out of use" : "", "");
    add(&phrase, "; ", "", history->repair_pending ? "a repair is pending" : "", "");
    add(&phrase, "; ", "", history->repair_failed ? "a repair has failed" : "", "");
    return phrase;
}
