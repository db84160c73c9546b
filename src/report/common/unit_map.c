#include "report/common/unit_map.h"

#include "model/names.h"
#include "report/common/describe.h"

#include <inttypes.h>
#include <string.h>

static enum gv_unit_state state_of(const struct gv_test_result *test)
{
    if (test->status == GPUVET_TEST_FAIL || gv_test_error_count(test) || test->wrong_groups) {
        return GV_UNIT_WRONG;
    }
    /* One that only warns had a part refused. */
    if (test->status == GPUVET_TEST_PASS) {
        return GV_UNIT_RIGHT;
    }
    if (test->status == GPUVET_TEST_SKIP) {
        return GV_UNIT_SKIPPED;
    }
    return test->status == GPUVET_TEST_NOT_RUN ? GV_UNIT_NOT_RUN : GV_UNIT_UNFINISHED;
}

static void take_result(struct gv_unit_row *row, const struct gv_test_result *test)
{
    row->test = test;
    row->state = state_of(test);
    if (row->state == GV_UNIT_RIGHT || row->state == GV_UNIT_WRONG) {
        row->cores = test->cores;
    }
    if (row->state != GV_UNIT_WRONG) {
        return;
    }
    uint64_t placed = 0;
    for (uint32_t i = 0; test->details && i < test->details->core_count; i++) {
        const struct gv_core_errors *wrong = &test->details->cores[i];
        gv_core_set_add(&row->wrong_cores, wrong->core);
        placed = gv_sum(placed, wrong->core < GV_CORE_ID_LIMIT ? wrong->errors : 0);
    }
    gv_core_set_join(&row->cores, &row->wrong_cores);
    row->has_unplaced_errors = placed == 0 || placed < test->wrong_cases;
}

static bool is_in_blend(const char *blend, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = blend; (at = strstr(at, name)) != NULL; at++) {
        if ((at == blend || at[-1] == ',') && (at[length] == ',' || !at[length])) {
            return true;
        }
    }
    return false;
}

/* A unit's own test says more of it than a blend does. */
static void add_blend(struct gv_unit_map *map, const struct gv_test_result *test)
{
    struct gv_unit_row *whole = &map->rows[map->row_count++];
    *whole = (struct gv_unit_row){.name = test->name, .title = test->name};
    take_result(whole, test);
    for (struct gv_unit_row *row = map->rows; row < map->rows + map->unit_count; row++) {
        if (row->state >= GV_UNIT_IN_RIGHT_BLEND && gv_unit_was_checked(whole) &&
            is_in_blend(test->blend, row->name)) {
            row->blended_in = test;
            row->state =
                whole->state == GV_UNIT_RIGHT ? GV_UNIT_IN_RIGHT_BLEND : GV_UNIT_IN_WRONG_BLEND;
        }
    }
}

static void add_unit(struct gv_unit_map *map, const struct gv_traits_row *unit,
                     const struct gv_device_result *device)
{
    struct gv_unit_row *row = &map->rows[map->row_count++];
    *row = (struct gv_unit_row){
        .name = unit->prefix, .title = unit->unit, .state = GV_UNIT_NOT_SELECTED};
    const struct gv_test_result *test = gv_find_test(device, row->name);
    if (test) {
        take_result(row, test);
    }
}

void gv_map_units(struct gv_unit_map *map, const struct gv_device_result *device)
{
    memset(map, 0, sizeof *map);
    for (const struct gv_traits_row *unit = gv_traits_table; unit->prefix; unit++) {
        if (unit->unit && map->row_count < GV_UNIT_ROWS) {
            add_unit(map, unit, device);
        }
    }
    map->unit_count = map->row_count;
    for (size_t i = 0; i < device->test_count; i++) {
        gv_core_set_join(&map->cores, &device->tests[i].cores);
        if (device->tests[i].blend[0] && map->row_count < GV_UNIT_ROWS) {
            add_blend(map, &device->tests[i]);
        }
    }
    for (size_t i = 0; i < map->row_count; i++) {
        gv_core_set_join(&map->cores, &map->rows[i].cores);
        map->has_results |= map->rows[i].state < GV_UNIT_NOT_RUN;
    }
    map->core_count = GV_MAX(map->cores.count, device->core_count);
}

bool gv_unit_was_checked(const struct gv_unit_row *row)
{
    return row->state < GV_UNIT_SKIPPED && row->state != GV_UNIT_UNFINISHED;
}

bool gv_unit_reached_all_cores(const struct gv_unit_map *map, const struct gv_unit_row *row)
{
    return row->cores.count > 0 && row->cores.count == map->core_count;
}

static struct gv_phrase describe_right(const struct gv_unit_map *map, const struct gv_unit_row *row)
{
    struct gv_phrase phrase = {"right, with no core ids"};
    if (gv_unit_reached_all_cores(map, row)) {
        GV_FORMAT(phrase.text, "right on %s%s", map->core_count > 1 ? "all " : "",
                  gv_count_of(map->core_count, "core").text);
    } else if (row->cores.count) {
        GV_FORMAT(phrase.text, "right on %" PRIu32 " of %s", row->cores.count,
                  gv_count_of(map->core_count, "core").text);
        struct gv_core_set missed = {0};
        for (uint32_t core = 0; core < GV_CORE_ID_LIMIT; core++) {
            if (gv_core_set_has(&map->cores, core) && !gv_core_set_has(&row->cores, core)) {
                gv_core_set_add(&missed, core);
            }
        }
        if (missed.count) {
            GV_APPEND(phrase.text, ", not run on %s", gv_name_cores(&missed).text);
        }
    }
    return phrase;
}

static struct gv_phrase describe_wrong(const struct gv_unit_row *row)
{
    struct gv_phrase phrase = {"wrong"};
    struct gv_figure share = gv_describe_wrong_groups(row->test);
    if (row->wrong_cores.count) {
        GV_APPEND(phrase.text, " on %s (%s%" PRIu32 " of the %" PRIu32 " that ran it)",
                  gv_name_cores(&row->wrong_cores).text,
                  row->has_unplaced_errors ? "at least " : "", row->wrong_cores.count,
                  row->cores.count);
    } else if (share.text[0]) {
        GV_APPEND(phrase.text, " in %s", share.text);
    }
    return phrase;
}

struct gv_phrase gv_describe_unit(const struct gv_unit_map *map, const struct gv_unit_row *row)
{
    struct gv_phrase phrase = {"not selected"};
    switch (row->state) {
    case GV_UNIT_RIGHT:
        return describe_right(map, row);
    case GV_UNIT_WRONG:
        return describe_wrong(row);
    case GV_UNIT_IN_RIGHT_BLEND:
        GV_FORMAT(phrase.text, "right as part of %s", row->blended_in->name);
        break;
    case GV_UNIT_IN_WRONG_BLEND:
        GV_FORMAT(phrase.text, "run only as part of %s, which had errors", row->blended_in->name);
        break;
    case GV_UNIT_UNFINISHED:
    case GV_UNIT_SKIPPED:
        GV_FORMAT(phrase.text, "%s", row->state == GV_UNIT_SKIPPED ? "skipped" : "not finished");
        if (row->test->reason[0]) {
            GV_APPEND(phrase.text, " (%s)", row->test->reason);
        }
        break;
    case GV_UNIT_NOT_RUN:
        GV_FORMAT(phrase.text, "not run");
        break;
    case GV_UNIT_NOT_SELECTED:
        break;
    }
    return phrase;
}

struct gv_phrase gv_list_units_alike(const struct gv_unit_map *map, size_t row)
{
    struct gv_phrase description = gv_describe_unit(map, &map->rows[row]);
    struct gv_phrase names = {""};
    for (size_t i = 0; i < map->row_count; i++) {
        if (strcmp(gv_describe_unit(map, &map->rows[i]).text, description.text) != 0) {
            continue;
        }
        if (i < row) {
            break;
        }
        const char *name = map->rows[i].name;
        GV_APPEND(names.text, "%s%s", names.text[0] ? ", " : "",
                  i < map->unit_count ? name + strcspn(name, ".") + 1 : name);
    }
    return names;
}
