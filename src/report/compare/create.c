/* The public functions that make and judge a comparison. */
#include "base/sized.h"
#include "report/compare/steps.h"

#include <stdlib.h>

enum {
    MAX_REPORTS = 'Z' - 'A' + 1
};

static gpuvet_status check_reports(const gpuvet_comparison_options *options, gpuvet_error *error)
{
    if (options->report_count < 2 || options->report_count > MAX_REPORTS) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "a comparison takes from 2 to %d reports, not %s; the fleet view of 'gpuvet "
                       "report' takes any number",
                       MAX_REPORTS, gv_count(options->report_count).text);
    }
    for (size_t i = 0; i < options->report_count; i++) {
        if (!options->reports || !options->reports[i]) {
            return gv_fail(error, GPUVET_ERROR_USAGE, "a report to compare is NULL");
        }
    }
    return GPUVET_OK;
}

static gpuvet_status fill(struct gpuvet_comparison *comparison,
                          const gpuvet_comparison_options *options, gpuvet_error *error)
{
    static void (*const steps[])(struct gv_table *) = {
        gv_compare_results, gv_compare_set_up, gv_compare_speeds, gv_compare_readings,
        gv_compare_tests,   gv_conclude,       gv_apply_strict,
    };
    comparison->report_count = options->report_count;
    comparison->strict = options->strict;
    gpuvet_status status = gv_pair_devices(comparison, options, error);
    for (struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < GV_COUNT_OF(steps) && !comparison->out_of_memory; i++) {
            steps[i](table);
        }
    }
    return comparison->out_of_memory ? gv_fail_out_of_memory(error) : status;
}

gpuvet_status gpuvet_comparison_create(const gpuvet_comparison_options *options,
                                       gpuvet_comparison **comparison, gpuvet_error *error)
{
    if (!comparison) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the place for the comparison is NULL");
    }
    *comparison = NULL;
    gpuvet_comparison_options ours = {.struct_size = sizeof ours};
    if (!gv_import_sized(&ours, sizeof ours, options)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the options are NULL or have no struct_size");
    }
    gpuvet_status status = check_reports(&ours, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gpuvet_comparison *made = calloc(1, sizeof *made);
    status = made ? fill(made, &ours, error) : gv_fail_out_of_memory(error);
    if (status == GPUVET_OK) {
        *comparison = made;
    } else {
        gpuvet_comparison_destroy(made);
    }
    return status;
}

void gpuvet_comparison_destroy(gpuvet_comparison *comparison)
{
    if (comparison) {
        gv_comparison_release(comparison);
        free(comparison);
    }
}

gpuvet_verdict gpuvet_comparison_verdict(const gpuvet_comparison *comparison)
{
    if (!comparison) {
        return GPUVET_VERDICT_NOT_TESTED;
    }
    gpuvet_verdict worst = comparison->tables->columns[0].verdict;
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < table->column_count; i++) {
            worst = gv_worse_verdict(worst, table->columns[i].verdict);
        }
    }
    return worst;
}

gpuvet_change gpuvet_comparison_change(const gpuvet_comparison *comparison)
{
    if (!comparison) {
        return GPUVET_CHANGE_UNKNOWN;
    }
    bool has[GPUVET_CHANGE_MIXED + 1] = {0};
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < table->column_count; i++) {
            has[table->columns[i].change] |= i != table->reference;
        }
    }
    if (has[GPUVET_CHANGE_MIXED] || (has[GPUVET_CHANGE_WORSE] && has[GPUVET_CHANGE_BETTER])) {
        return GPUVET_CHANGE_MIXED;
    }
    if (has[GPUVET_CHANGE_WORSE]) {
        return GPUVET_CHANGE_WORSE;
    }
    if (has[GPUVET_CHANGE_UNKNOWN]) {
        return GPUVET_CHANGE_UNKNOWN;
    }
    return has[GPUVET_CHANGE_BETTER] ? GPUVET_CHANGE_BETTER : GPUVET_CHANGE_SAME;
}
