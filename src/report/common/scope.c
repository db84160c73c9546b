#include "report/common/scope.h"

#include "report/common/queries.h"
#include "report/common/totals.h"

#include <string.h>

/* An area of units is measured against all of its units; any other, against its selected tests. */
struct extent {
    size_t checked;
    size_t all;
    bool is_of_units;
    double seconds;
};

static struct extent extent_of_units(const struct gv_unit_map *units,
                                     const struct gv_traits_row *area)
{
    struct extent extent = {.is_of_units = true};
    for (size_t i = 0; i < units->unit_count; i++) {
        if (gv_traits_of(units->rows[i].name).area == area) {
            extent.all++;
            extent.checked += gv_unit_was_checked(&units->rows[i]);
        }
    }
    return extent;
}

static struct extent extent_of_tests(const struct gv_device_result *device,
                                     const struct gv_traits_row *area)
{
    struct gv_totals totals = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        struct gv_traits traits = gv_traits_of(device->tests[i].name);
        if (traits.area == area ||
            (traits.also_checks && strcmp(traits.also_checks, area->prefix) == 0)) {
            gv_totals_add(&totals, &device->tests[i]);
        }
    }
    return (struct extent){
        .checked = totals.judged, .all = totals.tests, .seconds = totals.seconds};
}

static void add_area(struct gv_phrase *list, const struct gv_traits_row *area, struct extent extent)
{
    GV_APPEND(list->text, "%s%s", list->text[0] ? ", " : "", area->area);
    if (extent.checked && extent.checked < extent.all) {
        GV_APPEND(list->text, " (%s of %s)", gv_count(extent.checked).text,
                  gv_count_of(extent.all, extent.is_of_units ? "kind" : "test").text);
    }
    if (extent.checked && area->flags & GV_TRAIT_TIMED_AREA) {
        GV_APPEND(list->text, " for %s", gv_duration(extent.seconds).text);
    }
}

struct gv_phrase gv_describe_checked(const struct gv_device_result *device,
                                     const struct gv_unit_map *units)
{
    struct gv_phrase checked = {""};
    struct gv_phrase left_out = {""};
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        if (!row->area) {
            continue;
        }
        struct extent extent = gv_has_trait(row->prefix, GV_TRAIT_TESTS_UNIT)
                                   ? extent_of_units(units, row)
                                   : extent_of_tests(device, row);
        if (extent.checked || !(row->flags & GV_TRAIT_OPTIONAL_AREA)) {
            add_area(extent.checked ? &checked : &left_out, row, extent);
        }
    }
    if (checked.text[0] && left_out.text[0]) {
        GV_APPEND(checked.text, ". Not checked: %s", left_out.text);
    }
    return checked;
}

static bool may_have_missed_cores(const struct gv_unit_map *units)
{
    for (const struct gv_unit_row *row = units->rows; row < units->rows + units->unit_count;
         row++) {
        if (gv_unit_was_checked(row) && !gv_unit_reached_all_cores(units, row)) {
            return true;
        }
    }
    return false;
}

struct gv_phrase gv_describe_limits(const struct gv_device_result *device,
                                    const struct gv_unit_map *units)
{
    struct gv_phrase limits = {"anything about a GPU"};
    if (gv_is_software(&device->identity)) {
        return limits;
    }
    bool counts_ecc = device->readings.series[GV_QUANTITY_ECC_CORRECTED].count > 0;
    GV_FORMAT(limits.text,
              "faults that need more time, more heat or other clocks; errors that %s corrected; "
              "faults in untested memory",
              counts_ecc ? "link retries" : "ECC or link retries");
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        struct extent extent = row->area ? extent_of_units(units, row) : (struct extent){0};
        if (extent.checked < extent.all) {
            GV_APPEND(limits.text, ", %s%s", extent.checked ? "the other " : "", row->area);
        }
    }
    GV_APPEND(limits.text, ", or the video and display units%s",
              may_have_missed_cores(units) ? "; that every unit ran on every core" : "");
    return limits;
}
