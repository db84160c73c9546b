/* Which units of the chip were checked, on which cores, and with what result. */
#ifndef GV_REPORT_COMMON_UNIT_MAP_H
#define GV_REPORT_COMMON_UNIT_MAP_H

#include "model/traits.h"
#include "report/common/phrases.h"

enum {
    GV_UNIT_ROWS = 32
};

/* In the order in which a summary tells of them. */
enum gv_unit_state {
    GV_UNIT_WRONG,
    GV_UNIT_IN_WRONG_BLEND, /* it ran only among others, and one of them was wrong */
    GV_UNIT_UNFINISHED,
    GV_UNIT_RIGHT,
    GV_UNIT_IN_RIGHT_BLEND,
    GV_UNIT_SKIPPED,
    GV_UNIT_NOT_RUN,
    GV_UNIT_NOT_SELECTED,
};

struct gv_unit_row {
    const char *name;  /* of the test */
    const char *title; /* the part of the chip; of a blend, its name again */
    enum gv_unit_state state;
    const struct gv_test_result *test;       /* its own, or NULL */
    const struct gv_test_result *blended_in; /* set in the two states of a blend */
    /* Both are empty unless it is right or wrong, and has core ids. */
    struct gv_core_set cores;
    struct gv_core_set wrong_cores;
    bool has_unplaced_errors; /* counted on no core, so any of `cores` may have made them */
};

struct gv_unit_map {
    /* One for each unit in the table of traits; then one for each test that blends units, since
     * its cores and errors are not told apart by unit. */
    struct gv_unit_row rows[GV_UNIT_ROWS];
    size_t unit_count;
    size_t row_count;
    bool has_results;         /* some unit ran or was skipped */
    struct gv_core_set cores; /* all that any test saw */
    uint32_t core_count;      /* with those that the device has and no test saw */
};

/* The map points into `device`. */
void gv_map_units(struct gv_unit_map *map, const struct gv_device_result *device);

/* Whether it came to a result, alone or in a blend. */
bool gv_unit_was_checked(const struct gv_unit_row *row);
bool gv_unit_reached_all_cores(const struct gv_unit_map *map, const struct gv_unit_row *row);

/* "right on all 132 cores", "wrong on cores 3, 8-9 (3 of 132)", "skipped (needs shaderFloat64)". */
struct gv_phrase gv_describe_unit(const struct gv_unit_map *map, const struct gv_unit_row *row);

/* "int, f32, matrix.f16": that row and all with the same description. "" unless it is the first. */
struct gv_phrase gv_list_units_alike(const struct gv_unit_map *map, size_t row);

#endif
