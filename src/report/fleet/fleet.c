#include "report/fleet/fleet.h"

#include "base/sized.h"
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"

#include <stdlib.h>
#include <string.h>

static const char *const standing_list[GV_STANDING_COUNT] = {
    "failed", "device-error", "not-tested", "unfinished", "slow",
    "warned", "injected",     "software",   "healthy",
};
const struct gv_names gv_standing_names = {standing_list, GV_COUNT_OF(standing_list)};

static const char *const subject_list[] = {"device", "run", "file"};
const struct gv_names gv_subject_names = {subject_list, GV_COUNT_OF(subject_list)};

/* Rows outlive the parser's many small objects. Allocated one by one among those, their strings
 * would break up the heap, and each report would be slower to read than the one before. */
struct gv_string_block {
    struct gv_string_block *older;
    size_t used;
    char bytes[256 * GV_KIB];
};

gpuvet_status gpuvet_fleet_create(gpuvet_fleet **fleet, gpuvet_error *error)
{
    if (!fleet) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the place for the fleet is NULL");
    }
    *fleet = calloc(1, sizeof **fleet);
    return *fleet ? GPUVET_OK : gv_fail_out_of_memory(error);
}

gpuvet_status gpuvet_fleet_create_with(const gpuvet_fleet_options *options, gpuvet_fleet **fleet,
                                       gpuvet_error *error)
{
    gpuvet_fleet_options ours = {.struct_size = sizeof ours};
    if (!gv_import_sized(&ours, sizeof ours, options)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the options are NULL or have no struct_size");
    }
    gpuvet_status status = gpuvet_fleet_create(fleet, error);
    if (status == GPUVET_OK) {
        (*fleet)->strict = ours.strict;
    }
    return status;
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
    free(fleet->visited);
    gpuvet_report_destroy(fleet->only_report);
    free(fleet);
}

/* A copy of bounded length, so that no report can make its row large. */
static const char *keep(struct gpuvet_fleet *fleet, const char *text)
{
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
    return copy;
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

static void add_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row)
{
    const char **optional[] = {&row->host,    &row->host_model, &row->host_system, &row->host_id,
                               &row->started, &row->profile,    &row->label,       &row->name,
                               &row->pci,     &row->uuid,       &row->driver,      &row->advice,
                               &row->replay,  &row->speed_test, &row->warning};
    for (size_t i = 0; i < GV_COUNT_OF(optional); i++) {
        *optional[i] = *optional[i] ? *optional[i] : "";
    }
    fleet->rows =
        gv_fleet_grow(fleet, fleet->rows, sizeof *row, fleet->row_count, &fleet->row_capacity);
    if (!fleet->out_of_memory) {
        fleet->rows[fleet->row_count++] = *row;
    }
}

void gv_fleet_add_unreadable(struct gpuvet_fleet *fleet, const char *file, const char *cause)
{
    fleet->unreadable_count++;
    add_row(fleet, &(struct gv_fleet_row){
                       .subject = GV_SUBJECT_FILE,
                       .standing = GV_STANDING_NOT_TESTED,
                       .verdict = GPUVET_VERDICT_NOT_TESTED,
                       .file = keep(fleet, file),
                       .detail = keep(fleet, cause),
                       .reason = keep(fleet, cause),
                   });
}

static enum gv_standing standing_of(gpuvet_verdict verdict)
{
    switch (verdict) {
    case GPUVET_VERDICT_PASS:
        return GV_STANDING_HEALTHY;
    case GPUVET_VERDICT_FAIL:
        return GV_STANDING_FAILED;
    case GPUVET_VERDICT_DEVICE_ERROR:
        return GV_STANDING_DEVICE_ERROR;
    case GPUVET_VERDICT_INTERRUPTED:
    case GPUVET_VERDICT_RUNNING:
        return GV_STANDING_UNFINISHED;
    default:
        return GV_STANDING_NOT_TESTED;
    }
}

static struct gv_fleet_row start_row(struct gpuvet_fleet *fleet, const char *file,
                                     const struct gpuvet_report *report,
                                     const struct gv_outcome *outcome)
{
    bool running = outcome->verdict == GPUVET_VERDICT_RUNNING;
    return (struct gv_fleet_row){
        .standing = standing_of(outcome->verdict),
        .verdict = running ? GPUVET_VERDICT_NOT_TESTED : outcome->verdict,
        .cause = outcome->cause,
        .injected = report->injected,
        .file = keep(fleet, file),
        .host = keep(fleet, report->host),
        .host_model = keep(fleet, report->host_model),
        .host_system = keep(fleet, report->host_system),
        .host_id = keep(fleet, report->host_id),
        .started = keep(fleet, report->started),
        .profile = keep(fleet, report->profile),
        .label = keep(fleet, report->label),
        .seconds = report->seconds,
    };
}

static void add_sentence(void *user, enum gv_topic topic, const char *text)
{
    (void)topic;
    struct gv_phrase *phrase = user;
    if (text[0]) {
        GV_APPEND(phrase->text, "%s%s", phrase->text[0] ? " " : "", gv_sentence(text).text);
    }
}

/* Such as a GPU on the bus that Vulkan cannot see. */
static struct gv_phrase run_warning(const struct gpuvet_report *report)
{
    struct gv_phrase warning = {""};
    for (uint32_t i = 0; i < report->warnings.count; i++) {
        add_sentence(&warning, GV_TOPIC_WARNING, report->warnings.text[i]);
    }
    return warning;
}

static struct gv_phrase device_warning(const struct gv_device_result *device)
{
    struct gv_phrase warning = {""};
    if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
        add_sentence(&warning, GV_TOPIC_WARNING, gv_describe_early_end(device).text);
        add_sentence(&warning, GV_TOPIC_WARNING, gv_describe_most_skipped(device).text);
    }
    gv_summarize_warnings(device, &(struct gv_summary_sink){add_sentence, &warning});
    return warning;
}

static void explain_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row,
                        const struct gpuvet_report *report, const struct gv_device_result *device)
{
    struct gv_phrase plain = gv_plain_verdict(report, device);
    const char *reason = device->outcome.reason[0] ? device->outcome.reason : plain.text;
    const char *advice = gv_next_step_for(device);
    bool passed = row->verdict == GPUVET_VERDICT_PASS;
    row->warning = keep(fleet, device_warning(device).text);
    bool has_verdict = passed || row->verdict == GPUVET_VERDICT_FAIL;
    if (device->finding_count && (has_verdict || gv_suspects_only_driver(device))) {
        reason = device->findings[0].summary;
        advice = device->findings[0].advice;
    } else if (passed) {
        reason = row->warning;
    }
    if (passed && row->warning[0]) {
        row->standing = GV_STANDING_WARNED;
    }
    /* A lost device, or an error of its own, is real trouble whatever was injected. */
    if (row->software || (row->injected && passed) || gv_failed_by_injection(report, device)) {
        row->standing = row->injected ? GV_STANDING_INJECTED : GV_STANDING_SOFTWARE;
        row->verdict = passed ? GPUVET_VERDICT_NOT_TESTED : row->verdict;
    }
    /* No diagnosis holds where errors were planted, or where there is no GPU. */
    if (row->software || (row->injected && (passed || row->cause == GPUVET_CAUSE_WRONG_DATA))) {
        reason = plain.text;
        advice = "";
    }
    row->reason = keep(fleet, gv_sentence(reason).text);
    row->advice = keep(fleet, gv_sentence(advice).text);
}

static void add_device(struct gpuvet_fleet *fleet, const char *file,
                       const struct gpuvet_report *report, const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    struct gv_fleet_row row = start_row(fleet, file, report, &device->outcome);
    row.subject = GV_SUBJECT_DEVICE;
    row.software = gv_is_software(identity);
    row.index = identity->index;
    row.name = keep(fleet, identity->name);
    row.pci = keep(fleet, identity->pci);
    row.uuid = keep(fleet, identity->uuid);
    row.driver = keep(fleet, gv_describe_driver(identity).text);
    row.detail = keep(fleet, gv_brief_detail(report, device, 0).text);
    row.replay = keep(fleet, device->replay);
    row.errors = gv_device_totals(device).errors;
    row.tested_bytes = device->tested_bytes;
    row.host_bytes = device->host_bytes;
    row.heap_bytes = identity->heap_bytes;
    const struct gv_test_result *timed = gv_bandwidth_test(device);
    if (timed) {
        row.speed_test = keep(fleet, timed->name);
        row.bytes_per_second = gv_test_speed(timed);
    }
    explain_row(fleet, &row, report, device);
    add_row(fleet, &row);
}

static void add_problem(struct gpuvet_fleet *fleet, const char *file,
                        const struct gpuvet_report *report, const struct gv_outcome *problem)
{
    struct gv_fleet_row row = start_row(fleet, file, report, problem);
    row.subject = GV_SUBJECT_RUN;
    row.reason = keep(fleet, gv_plain_problem(problem).text);
    row.detail = keep(fleet, problem->reason);
    row.advice = keep(fleet, gv_next_step(row.cause));
    add_row(fleet, &row);
}

/* They get a row of their own where the run's rows would all look healthy. Else they join the
 * worst of its rows, which begin at `first_row`. */
static void add_run_warnings(struct gpuvet_fleet *fleet, const char *file,
                             const struct gpuvet_report *report, size_t first_row)
{
    struct gv_phrase warning = run_warning(report);
    struct gv_fleet_row *worst = NULL;
    for (size_t i = first_row; i < fleet->row_count; i++) {
        struct gv_fleet_row *row = &fleet->rows[i];
        if (row->verdict != GPUVET_VERDICT_PASS && (!worst || row->standing < worst->standing)) {
            worst = row;
        }
    }
    if (worst) {
        add_sentence(&warning, GV_TOPIC_WARNING, worst->warning);
        worst->warning = keep(fleet, warning.text);
        return;
    }
    struct gv_fleet_row row = start_row(fleet, file, report, &report->outcome);
    row.subject = GV_SUBJECT_RUN;
    row.standing = GV_STANDING_WARNED;
    row.warning = keep(fleet, warning.text);
    row.reason = row.warning;
    row.detail = row.warning;
    add_row(fleet, &row);
}

void gv_fleet_add_report(struct gpuvet_fleet *fleet, const char *file,
                         const struct gpuvet_report *report)
{
    size_t first_row = fleet->row_count;
    fleet->report_count++;
    struct gv_problem_list problems = gv_run_problems(report);
    for (size_t i = 0; i < problems.count; i++) {
        add_problem(fleet, file, report, problems.items[i]);
    }
    for (size_t i = 0; i < report->device_count; i++) {
        add_device(fleet, file, report, &report->devices[i]);
    }
    if (report->warnings.count) {
        add_run_warnings(fleet, file, report, first_row);
    }
}

gpuvet_verdict gpuvet_fleet_verdict(const gpuvet_fleet *fleet)
{
    if (!fleet || fleet->row_count == 0) {
        return GPUVET_VERDICT_NOT_TESTED;
    }
    /* Its rows know which passes vouch for no GPU. */
    if (fleet->only_report && fleet->only_report->outcome.verdict != GPUVET_VERDICT_PASS) {
        gpuvet_verdict verdict = fleet->only_report->outcome.verdict;
        return verdict == GPUVET_VERDICT_RUNNING ? GPUVET_VERDICT_NOT_TESTED : verdict;
    }
    gpuvet_verdict worst = fleet->out_of_memory ? GPUVET_VERDICT_NOT_TESTED : GPUVET_VERDICT_PASS;
    for (size_t i = 0; i < fleet->row_count; i++) {
        if (fleet->strict && fleet->rows[i].standing == GV_STANDING_WARNED) {
            return GPUVET_VERDICT_FAIL;
        }
        if (gv_verdict_rank(fleet->rows[i].verdict) > gv_verdict_rank(worst)) {
            worst = fleet->rows[i].verdict;
        }
    }
    return worst;
}
