#include "report/fleet/fleet.h"

#include "base/format.h"
#include "base/hash.h"
#include "base/sized.h"
#include "report/common/phrases.h"

#include <stdlib.h>
#include <string.h>

static const char *const standing_list[GV_STANDING_COUNT] = {
    "failed", "device-error", "not-tested", "unfinished", "slow",
    "warned", "injected",     "software",   "healthy",
};
const struct gv_names gv_standing_names = {standing_list, GV_COUNT_OF(standing_list)};

static const char *const subject_list[] = {"device", "run", "file"};
const struct gv_names gv_subject_names = {subject_list, GV_COUNT_OF(subject_list)};

static const char *const course_list[] = {
    "", "began-failing", "fails-again", "passes-lesser-test", "repaired", "replaced", "replacement",
};
const struct gv_names gv_course_names = {course_list, GV_COUNT_OF(course_list)};

/* Rows outlive the parser's many small objects. Allocated one by one among those, their strings
 * would break up the heap, and each report would be slower to read than the one before. */
struct gv_string_block {
    struct gv_string_block *older;
    size_t used;
    char bytes[256 * GV_KIB];
};

gpuvet_status gpuvet_fleet_create_with(const gpuvet_fleet_options *options, gpuvet_fleet **fleet,
                                       gpuvet_error *error)
{
    if (!fleet) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the place for the fleet is NULL");
    }
    *fleet = NULL;
    gpuvet_fleet_options ours = {.struct_size = sizeof ours};
    if (!gv_import_sized(&ours, sizeof ours, options)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the options are NULL or have no struct_size");
    }
    struct gpuvet_fleet *created = calloc(1, sizeof *created);
    if (!created) {
        return gv_fail_out_of_memory(error);
    }
    created->self = created;
    created->strict = ours.strict;
    gpuvet_status status = gv_filter_init(&created->filter, ours.devices, error);
    if (status != GPUVET_OK) {
        gpuvet_fleet_destroy(created);
        return status;
    }
    *fleet = created;
    return GPUVET_OK;
}

gpuvet_status gpuvet_fleet_create(gpuvet_fleet **fleet, gpuvet_error *error)
{
    gpuvet_fleet_options defaults = {.struct_size = sizeof defaults};
    return gpuvet_fleet_create_with(&defaults, fleet, error);
}

void gpuvet_fleet_destroy(gpuvet_fleet *fleet)
{
    if (!fleet) {
        return;
    }
    while (fleet->strings) {
        struct gv_string_block *older = fleet->strings->older;
        free(fleet->strings);
        fleet->strings = older;
    }
    free(fleet->rows);
    free(fleet->visits);
    free(fleet->entries);
    free(fleet->by_date);
    free(fleet->short_nodes);
    gv_filter_finish(&fleet->filter);
    gpuvet_report_destroy(fleet->only_report);
    free(fleet);
}

const char *gv_fleet_keep(struct gpuvet_fleet *fleet, const char *text)
{
    const char **recent =
        &fleet->recent_strings[gv_hash_text(0, text) % GV_COUNT_OF(fleet->recent_strings)];
    if (*recent && strcmp(*recent, text) == 0) {
        return *recent;
    }
    const size_t max_size = sizeof(struct gv_phrase);
    struct gv_string_block *block = fleet->strings;
    if (!block || sizeof block->bytes - block->used < max_size) {
        block = calloc(1, sizeof *block);
        if (!block) {
            fleet->out_of_memory = true;
            return "";
        }
        block->older = fleet->strings;
        fleet->strings = block;
    }
    char *copy = block->bytes + block->used;
    gv_format(copy, max_size, "%s", text);
    block->used += strlen(copy) + 1;
    *recent = copy;
    return copy;
}

void *gv_fleet_allocate(struct gpuvet_fleet *fleet, size_t count, size_t item_size)
{
    void *items = fleet->out_of_memory ? NULL : calloc(count + 1, item_size);
    fleet->out_of_memory = !items;
    return items;
}

void *gv_fleet_grow(struct gpuvet_fleet *fleet, void *items, size_t item_size, size_t count,
                    size_t *capacity)
{
    if (count < *capacity) {
        return items;
    }
    void *larger = realloc(items, (count * 2 + 64) * item_size);
    fleet->out_of_memory |= !larger;
    *capacity = larger ? count * 2 + 64 : count;
    return larger ? larger : items;
}

void gv_fleet_add_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row)
{
    const char **optional[] = {
        &row->host,    &row->host_model, &row->host_system, &row->host_id,    &row->started,
        &row->profile, &row->label,      &row->name,        &row->pci,        &row->uuid,
        &row->driver,  &row->advice,     &row->replay,      &row->speed_test, &row->own.warning,
        &row->serial,  &row->vbios,      &row->card,
    };
    for (size_t i = 0; i < GV_COUNT_OF(optional); i++) {
        *optional[i] = *optional[i] ? *optional[i] : "";
    }
    fleet->rows =
        gv_fleet_grow(fleet, fleet->rows, sizeof *row, fleet->row_count, &fleet->row_capacity);
    if (!fleet->out_of_memory) {
        row->judged = row->own;
        fleet->rows[fleet->row_count++] = *row;
    }
    fleet->is_ranked = false;
}
