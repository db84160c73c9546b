/* Which GPUs of the reports are compared with which. */
#include "base/text_buffer.h"
#include "report/common/queries.h"
#include "report/compare/steps.h"
#include "report/fleet/filter.h"

#include <inttypes.h>
#include <string.h>

struct candidate {
    size_t run;
    const struct gpuvet_report *report;
    const struct gv_device_result *device;
    size_t group; /* the place of the group's first candidate */
};

struct pairing {
    struct gpuvet_comparison *comparison;
    const gpuvet_comparison_options *options;
    struct candidate *candidates; /* by run */
    size_t count;
};

static bool match(const char *text, const char *other)
{
    return text[0] && strcmp(text, other) == 0;
}

static bool have_same_uuid(const struct candidate *a, const struct candidate *b)
{
    const struct gv_identity *identity = &a->device->identity;
    const char *serial = a->device->card.serial;
    const char *other_serial = b->device->card.serial;
    bool is_same_host = strcmp(a->report->host, b->report->host) == 0 &&
                        strcmp(a->report->host_id, b->report->host_id) == 0;
    return match(identity->uuid, b->device->identity.uuid) &&
           (is_same_host || gv_has_card_uuid(identity)) &&
           (!serial[0] || !other_serial[0] || match(serial, other_serial));
}

static bool have_same_serial(const struct candidate *a, const struct candidate *b)
{
    return match(a->device->card.serial, b->device->card.serial);
}

static bool have_same_slot(const struct candidate *a, const struct candidate *b)
{
    return match(a->device->identity.pci, b->device->identity.pci);
}

static bool have_same_model(const struct candidate *a, const struct candidate *b)
{
    return match(a->device->identity.name, b->device->identity.name);
}

static bool share_a_run(const struct pairing *pairing, size_t group, size_t other)
{
    uint32_t runs[2] = {0};
    for (size_t i = 0; i < pairing->count; i++) {
        const struct candidate *candidate = &pairing->candidates[i];
        runs[0] |= (uint32_t)(candidate->group == group) << candidate->run;
        runs[1] |= (uint32_t)(candidate->group == other) << candidate->run;
    }
    return (runs[0] & runs[1]) != 0;
}

static void join(struct pairing *pairing, size_t group, size_t other)
{
    for (size_t i = 0; i < pairing->count; i++) {
        if (pairing->candidates[i].group == GV_MAX(group, other)) {
            pairing->candidates[i].group = GV_MIN(group, other);
        }
    }
}

/* A group never gets two GPUs of one run. */
static void join_those_that(struct pairing *pairing,
                            bool (*belong)(const struct candidate *, const struct candidate *))
{
    for (size_t i = 0; i < pairing->count; i++) {
        for (size_t j = i + 1; j < pairing->count; j++) {
            const struct candidate *a = &pairing->candidates[i];
            const struct candidate *b = &pairing->candidates[j];
            if (a->run != b->run && a->group != b->group && belong(a, b) &&
                !share_a_run(pairing, a->group, b->group)) {
                join(pairing, a->group, b->group);
            }
        }
    }
}

static size_t count_in_run(const struct pairing *pairing, size_t run)
{
    size_t count = 0;
    for (size_t i = 0; i < pairing->count; i++) {
        count += pairing->candidates[i].run == run;
    }
    return count;
}

static void form_groups(struct pairing *pairing)
{
    size_t most_in_a_run = 0;
    for (size_t run = 0; run < pairing->options->report_count; run++) {
        size_t count = count_in_run(pairing, run);
        most_in_a_run = GV_MAX(most_in_a_run, count);
    }
    join_those_that(pairing, have_same_uuid);
    join_those_that(pairing, have_same_serial);
    bool is_first_elsewhere = false;
    for (size_t i = 1; i < pairing->count; i++) {
        is_first_elsewhere |= pairing->candidates[i].group == 0;
    }
    /* The second case is one known good card, against all those of another machine. */
    if (most_in_a_run == 1 || (count_in_run(pairing, 0) == 1 && !is_first_elsewhere)) {
        for (size_t i = 0; i < pairing->count; i++) {
            pairing->candidates[i].group = 0;
        }
    }
    join_those_that(pairing, have_same_slot);
    join_those_that(pairing, have_same_model);
}

static struct gv_run_column *add_column(const struct pairing *pairing, struct gv_table *table,
                                        size_t run, const struct gv_device_result *device)
{
    const char *const *files = pairing->options->files;
    struct gv_run_column *column = &table->columns[table->column_count++];
    *column = (struct gv_run_column){
        .name = {(char)('A' + run)},
        .file = gv_table_text(table, "%s", files && files[run] ? files[run] : ""),
        .report = pairing->options->reports[run],
        .device = device,
    };
    return column;
}

static void add_columns(const struct pairing *pairing, struct gv_table *table, size_t group,
                        size_t run)
{
    size_t first = table->column_count;
    for (size_t i = 0; i < pairing->count; i++) {
        const struct candidate *candidate = &pairing->candidates[i];
        if (candidate->run == run && candidate->group == group) {
            table->reference = i == group ? table->column_count : table->reference;
            add_column(pairing, table, run, candidate->device);
        }
    }
    for (size_t i = first; i < table->column_count && table->column_count > first + 1; i++) {
        GV_APPEND(table->columns[i].name, "%" PRIu32, table->columns[i].device->identity.index);
    }
    if (table->column_count == first) {
        add_column(pairing, table, run, NULL);
    }
}

/* Reports without any device still make one table. */
static void make_tables(const struct pairing *pairing)
{
    struct gpuvet_comparison *comparison = pairing->comparison;
    struct gv_table **end = &comparison->tables;
    for (size_t group = 0; group == 0 || group < pairing->count; group++) {
        if (group > 0 && pairing->candidates[group].group != group) {
            continue;
        }
        struct gv_table *table = gv_comparison_allocate(comparison, 1, sizeof *table);
        struct gv_run_column *columns = gv_comparison_allocate(
            comparison, comparison->report_count + pairing->count, sizeof *columns);
        if (!table || !columns) {
            return;
        }
        *table = (struct gv_table){.owner = comparison, .columns = columns};
        for (size_t run = 0; run < comparison->report_count; run++) {
            add_columns(pairing, table, group, run);
        }
        *end = table;
        end = &table->next;
    }
}

static gpuvet_status choose_candidates(struct pairing *pairing, struct gv_fleet_filter *filter,
                                       gpuvet_error *error)
{
    for (size_t run = 0; run < pairing->options->report_count; run++) {
        const struct gpuvet_report *report = pairing->options->reports[run];
        for (size_t i = 0; i < report->device_count; i++) {
            if (gv_filter_wants_device(filter, report, &report->devices[i])) {
                pairing->candidates[pairing->count] =
                    (struct candidate){run, report, &report->devices[i], pairing->count};
                pairing->count++;
            }
        }
    }
    for (size_t i = 0; i < filter->count; i++) {
        if (!filter->terms[i].has_matched) {
            return gv_fail_safely(error, GPUVET_ERROR_USAGE,
                                  "--device: '%.*s' matches no GPU in these reports",
                                  GV_TERM_ARGUMENTS(filter->terms[i].text));
        }
    }
    return GPUVET_OK;
}

gpuvet_status gv_pair_devices(struct gpuvet_comparison *comparison,
                              const gpuvet_comparison_options *options, gpuvet_error *error)
{
    size_t device_count = 0;
    for (size_t run = 0; run < options->report_count; run++) {
        device_count += options->reports[run]->device_count;
    }
    struct pairing pairing = {
        .comparison = comparison,
        .options = options,
        .candidates = gv_comparison_allocate(comparison, device_count, sizeof(struct candidate)),
    };
    if (!pairing.candidates) {
        return gv_fail_out_of_memory(error);
    }
    const char *devices = options->devices;
    struct gv_fleet_filter filter;
    gpuvet_status status = gv_filter_init(&filter, devices && devices[0] ? devices : NULL, error);
    if (status == GPUVET_OK) {
        status = choose_candidates(&pairing, &filter, error);
    }
    gv_filter_finish(&filter);
    if (status == GPUVET_OK) {
        form_groups(&pairing);
        make_tables(&pairing);
    }
    return status;
}
