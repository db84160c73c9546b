/* Whether each run is better or worse than the reference, and in what. */
#include "report/common/queries.h"
#include "report/common/totals.h"
#include "report/compare/steps.h"
#include "report/compare/wording.h"

#include <string.h>

enum {
    FAR_MORE_ERRORS = 100 /* times as many, from about as much work */
};

struct weighing {
    struct gv_table *table;
    size_t index;
    const struct gv_run_column *first;
    struct gv_run_column *later;
    bool is_better;
    bool is_worse;
    bool is_unproven; /* the later run could have missed the fault that the first one found */
};

/* The tone tells which way it counts. */
GV_PRINTF(3)
static void remark(struct weighing *weighing, enum gv_tone tone, const char *format, ...)
{
    struct gv_phrase text;
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(text.text, sizeof text.text, format, arguments);
    va_end(arguments);
    gv_add_line(weighing->table, &weighing->later->remarks, "", tone, text.text);
    weighing->is_better |= tone == GV_TONE_GOOD;
    weighing->is_worse |= tone == GV_TONE_BAD;
    weighing->is_unproven |= tone == GV_TONE_DOUBTFUL;
}

/* A failure by a limit that the user set counts as a pass here: the other run may have had no such
 * limit, so the figures have to decide. Nor may a baseline decide: a failure that it excuses is
 * still a failure. */
static bool has_passed(const struct gv_run_column *column)
{
    const struct gv_outcome *outcome = &column->device->outcome;
    bool is_by_limit = outcome->cause == GPUVET_CAUSE_SLOW ||
                       outcome->cause == GPUVET_CAUSE_WARNING ||
                       outcome->cause == GPUVET_CAUSE_BASELINE;
    return gv_device_totals(column->device).known_failures == 0 &&
           (outcome->verdict == GPUVET_VERDICT_PASS ||
            (is_by_limit && !strstr(outcome->reason, GV_ALSO)));
}

/* What keeps a run from being weighed against `other`, or NULL. Two software devices can be: they
 * are two drivers. */
static const char *obstacle(const struct gv_run_column *column, const struct gv_run_column *other)
{
    if (!column->device) {
        return "has no result for this GPU";
    }
    if (column->report->injected) {
        return "had errors injected";
    }
    if (other->device && gv_is_software(&column->device->identity) &&
        !gv_is_software(&other->device->identity)) {
        return "tested a software device, not a GPU";
    }
    switch (column->device->outcome.verdict) {
    case GPUVET_VERDICT_RUNNING:
    case GPUVET_VERDICT_INTERRUPTED:
        return "did not finish";
    case GPUVET_VERDICT_NOT_TESTED:
        return "did not test the GPU";
    default:
        return NULL;
    }
}

struct test_changes {
    struct gv_test_list broken;
    struct gv_test_list fixed;
    struct gv_test_list unchecked; /* failed in the first run, and have no result in the later */
    struct gv_test_list untried;   /* the other way round */
    struct gv_test_list lost;      /* the later run's device or driver lacks what they need */
    struct gv_test_list gained;
};

static struct gv_test_list *list_for(struct test_changes *changes,
                                     const struct gv_test_result *first,
                                     const struct gv_test_result *later)
{
    bool first_ran = gv_has_result(first);
    bool later_ran = gv_has_result(later);
    if (gv_has_failed(first) && gv_has_failed(later)) {
        return NULL;
    }
    if (gv_has_failed(later)) {
        return first_ran ? &changes->broken : &changes->untried;
    }
    if (gv_has_failed(first)) {
        return later_ran ? &changes->fixed : &changes->unchecked;
    }
    if (first_ran && later && later->status == GPUVET_TEST_SKIP) {
        return &changes->lost;
    }
    return later_ran && first && first->status == GPUVET_TEST_SKIP ? &changes->gained : NULL;
}

static struct test_changes find_test_changes(const struct weighing *weighing)
{
    const struct gv_table *table = weighing->table;
    struct test_changes changes = {0};
    for (const struct gv_row *row = table->sections[GV_SECTION_TESTS].first; row; row = row->next) {
        struct gv_test_list *list =
            list_for(&changes, row->cells[table->reference].test, row->cells[weighing->index].test);
        if (list) {
            gv_list_test(list, row->name);
        }
    }
    return changes;
}

static void remark_on_tests(struct weighing *weighing, enum gv_tone tone, const char *verb,
                            const struct gv_test_list *list, const char *in_first)
{
    if (list->count) {
        remark(weighing, tone, "%s %s that %s %s: %s", verb, gv_count_of(list->count, "test").text,
               weighing->first->name, in_first, gv_listed_names(list).text);
    }
}

/* A pass clears a fault only if the run gave it as much chance to show. */
static void doubt_weaker_run(struct weighing *weighing, const struct test_changes *changes)
{
    const struct gv_device_result *first = weighing->first->device;
    const struct gv_device_result *later = weighing->later->device;
    const char *name = weighing->first->name;
    struct gv_totals totals = gv_device_totals(first);
    if (has_passed(weighing->later) || changes->fixed.count) {
        /* A card's free memory varies a little from run to run. */
        if ((totals.word_errors || totals.host_word_errors) &&
            gv_covered_bytes(later) < gv_covered_bytes(first) / 10 * 9) {
            remark(weighing, GV_TONE_DOUBTFUL,
                   "tested only %s where %s tested %s, so it may have missed the fault",
                   gv_size_text(gv_covered_bytes(later)).text, name,
                   gv_size_text(gv_covered_bytes(first)).text);
        }
        if ((!has_passed(weighing->first) || changes->fixed.count) &&
            later->passes < first->passes && later->seconds < first->seconds / 2) {
            remark(weighing, GV_TONE_DOUBTFUL,
                   "ran for only %s where %s ran for %s, so it may have missed the fault",
                   gv_duration(later->seconds).text, name, gv_duration(first->seconds).text);
        }
        if (changes->fixed.count &&
            strcmp(gv_describe_parameters(first).text, gv_describe_parameters(later).text) != 0) {
            remark(weighing, GV_TONE_DOUBTFUL,
                   "gave its tests other options than %s, so it may have missed the fault", name);
        }
    }
    remark_on_tests(weighing, GV_TONE_DOUBTFUL, "has no result for", &changes->unchecked, "failed");
    if (!has_passed(weighing->first) && !changes->unchecked.count &&
        gv_find_test(first, first->running_test) &&
        !gv_has_result(gv_find_test(later, first->running_test))) {
        remark(weighing, GV_TONE_DOUBTFUL, "has no result for %s, in which %s was stopped",
               first->running_test, name);
    }
}

static void weigh_results(struct weighing *weighing)
{
    const struct gv_run_column *first = weighing->first;
    const struct gv_run_column *later = weighing->later;
    struct test_changes changes = find_test_changes(weighing);
    if (gv_device_totals(later->device).known_failures > 0) {
        remark(weighing, GV_TONE_PLAIN, "has failed tests that its baseline excuses");
    } else if (has_passed(first) && !has_passed(later)) {
        remark(weighing, GV_TONE_BAD, "does not pass (%s), where %s did",
               gpuvet_cause_name(later->device->outcome.cause), first->name);
    }
    remark_on_tests(weighing, GV_TONE_BAD, "fails", &changes.broken, "passed");
    doubt_weaker_run(weighing, &changes);
    enum gv_tone gain = weighing->is_unproven ? GV_TONE_PLAIN : GV_TONE_GOOD;
    if (!has_passed(first) && has_passed(later)) {
        bool is_pass = later->device->outcome.verdict == GPUVET_VERDICT_PASS;
        remark(weighing, gain, "%s where %s did not", is_pass ? "passes" : "gives right results",
               first->name);
    } else if (!has_passed(first) && later->device->outcome.verdict != GPUVET_VERDICT_PASS) {
        remark(weighing, GV_TONE_PLAIN, "does not pass either");
    }
    remark_on_tests(weighing, gain, "passes", &changes.fixed, "failed");
    remark_on_tests(weighing, changes.fixed.count ? GV_TONE_DOUBTFUL : GV_TONE_PLAIN, "fails",
                    &changes.untried, "has no result for");
    remark_on_tests(weighing, GV_TONE_BAD, "skips", &changes.lost, "ran");
    remark_on_tests(weighing, GV_TONE_PLAIN, "runs", &changes.gained, "skipped");

    uint64_t errors = gv_device_totals(later->device).errors;
    uint64_t first_errors = gv_device_totals(first->device).errors;
    if (errors && first_errors && errors != first_errors) {
        bool is_far_worse =
            errors / FAR_MORE_ERRORS >= first_errors && !changes.untried.count &&
            later->device->passes <= first->device->passes &&
            gv_covered_bytes(later->device) / 2 <= gv_covered_bytes(first->device) &&
            later->device->seconds / 2 <= first->device->seconds + 1;
        remark(weighing, is_far_worse ? GV_TONE_BAD : GV_TONE_PLAIN, "%s, where %s had %s",
               gv_count_of(errors, "error").text, first->name, gv_count(first_errors).text);
    }
}

/* Returns whether any of those figures stands out. */
static bool weigh_figures(struct weighing *weighing, enum gv_section section, bool main_ones)
{
    bool has_any = false;
    for (const struct gv_row *row = weighing->table->sections[section].first; row;
         row = row->next) {
        const struct gv_cell *cell = &row->cells[weighing->index];
        if (cell->tone != GV_TONE_PLAIN && row->is_main == main_ones) {
            remark(weighing, cell->tone, "%s %s", row->title, cell->change);
            has_any = true;
        }
    }
    return has_any;
}

/* Those of single tests count only where no main speed has changed: they vary more. */
static void weigh_speeds(struct weighing *weighing)
{
    bool is_settled = weigh_figures(weighing, GV_SECTION_SPEEDS, true);
    struct gv_test_list slower = {0};
    struct gv_test_list faster = {0};
    for (const struct gv_row *row = weighing->table->sections[GV_SECTION_SPEEDS].first; row;
         row = row->next) {
        enum gv_tone tone = row->cells[weighing->index].tone;
        if (tone != GV_TONE_PLAIN && !row->is_main) {
            gv_list_test(tone == GV_TONE_BAD ? &slower : &faster, row->name);
        }
    }
    if (slower.count) {
        remark(weighing, is_settled ? GV_TONE_PLAIN : GV_TONE_BAD, "slower in %s",
               gv_listed_names(&slower).text);
    }
    if (faster.count) {
        remark(weighing, is_settled ? GV_TONE_PLAIN : GV_TONE_GOOD, "faster in %s",
               gv_listed_names(&faster).text);
    }
}

/* Fewer are no gain by themselves: the later run may have been too light to bring them out. */
static void weigh_warnings(struct weighing *weighing)
{
    uint64_t count = gv_column_warnings(weighing->later);
    uint64_t first_count = gv_column_warnings(weighing->first);
    if (count != first_count) {
        remark(weighing, count > first_count ? GV_TONE_BAD : GV_TONE_PLAIN, "%s, where %s had %s",
               gv_count_of(count, "warning").text, weighing->first->name,
               gv_count(first_count).text);
    }
}

/* So that nobody takes another card, or another driver, for a repair. */
static void name_set_up(struct weighing *weighing)
{
    const struct gv_table *table = weighing->table;
    struct gv_phrase titles = {""};
    for (const struct gv_row *row = table->set_up.first; row; row = row->next) {
        if (gv_has_both(table, row, weighing->index) &&
            strcmp(row->cells[weighing->index].text, row->cells[table->reference].text) != 0) {
            GV_APPEND(titles.text, "%s%s", titles.text[0] ? ", " : "", row->title);
        }
    }
    if (titles.text[0]) {
        remark(weighing, GV_TONE_PLAIN, "differs in its set-up: %s", titles.text);
    }
}

/* To have found no loss means something only where the runs could be compared. */
static void doubt_sameness(struct weighing *weighing)
{
    const struct gv_table *table = weighing->table;
    if (!weighing->later->shares_a_test) {
        remark(weighing, GV_TONE_DOUBTFUL, "has no test in common with %s", weighing->first->name);
        return;
    }
    for (const struct gv_row *row = table->sections[GV_SECTION_SPEEDS].first; row;
         row = row->next) {
        if (gv_is_uncompared(table, row, weighing->index)) {
            remark(weighing, GV_TONE_DOUBTFUL, "%s was not measured as in %s", row->title,
                   weighing->first->name);
        }
    }
}

static gpuvet_change weigh(struct weighing *weighing)
{
    const struct gv_run_column *first = weighing->first;
    const struct gv_run_column *later = weighing->later;
    const char *of_first = obstacle(first, later);
    const char *of_later = obstacle(later, first);
    if (of_first || of_later) {
        remark(weighing, GV_TONE_DOUBTFUL, "%s %s", of_later ? later->name : first->name,
               of_later ? of_later : of_first);
        return GPUVET_CHANGE_UNKNOWN;
    }
    weigh_results(weighing);
    bool has_better_results = weighing->is_better;
    weigh_speeds(weighing);
    weigh_figures(weighing, GV_SECTION_HARDWARE, false);
    weigh_figures(weighing, GV_SECTION_SENSORS, false);
    weigh_warnings(weighing);
    name_set_up(weighing);
    /* The verdict outweighs all figures. */
    if (has_passed(first) != has_passed(later)) {
        gpuvet_change gain = weighing->is_unproven ? GPUVET_CHANGE_UNKNOWN : GPUVET_CHANGE_BETTER;
        return has_passed(first) ? GPUVET_CHANGE_WORSE : gain;
    }
    /* Between two runs that fail, no gain in speed or temperature makes one the better. */
    weighing->is_better = has_passed(later) ? weighing->is_better : has_better_results;
    if (weighing->is_worse) {
        return weighing->is_better ? GPUVET_CHANGE_MIXED : GPUVET_CHANGE_WORSE;
    }
    if (!weighing->is_better || has_passed(later)) {
        doubt_sameness(weighing);
    }
    if (weighing->is_unproven) {
        return GPUVET_CHANGE_UNKNOWN;
    }
    return weighing->is_better ? GPUVET_CHANGE_BETTER : GPUVET_CHANGE_SAME;
}

void gv_conclude(struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        struct gv_run_column *column = &table->columns[i];
        if (i != table->reference) {
            column->change = weigh(&(struct weighing){
                .table = table, .index = i, .first = gv_reference(table), .later = column});
        }
    }
}
