#include "report/fleet/rows.h"

#include "base/hash.h"
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"

#include <string.h>

struct gv_fleet_row gv_untested_row(struct gpuvet_fleet *fleet, const char *file, const char *cause)
{
    const char *reason = gv_fleet_keep(fleet, cause);
    return (struct gv_fleet_row){
        .subject = GV_SUBJECT_FILE,
        .own = {GV_STANDING_NOT_TESTED, GPUVET_VERDICT_NOT_TESTED, .reason = reason},
        .file = gv_fleet_keep(fleet, file),
        .detail = reason,
    };
}

void gv_fleet_add_unreadable(struct gpuvet_fleet *fleet, const char *file, const char *cause)
{
    fleet->unreadable_count++;
    struct gv_fleet_row row = gv_untested_row(fleet, file, cause);
    gv_fleet_add_row(fleet, &row);
}

enum gv_reach gv_reach_of(const struct gpuvet_report *report)
{
    static const char *const spellings[] = {"--device", "--gpu", "-d", "-g"};
    const char *list = "all";
    for (size_t i = 1; i < report->command_count; i++) {
        for (size_t s = 0; s < GV_COUNT_OF(spellings); s++) {
            size_t length = strlen(spellings[s]);
            if (strncmp(report->command[i], spellings[s], length) == 0) {
                const char *rest = report->command[i] + length;
                bool is_apart = !rest[0] && i + 1 < report->command_count;
                list = is_apart ? report->command[i + 1] : rest + (rest[0] == '=');
            }
        }
    }
    if (strcmp(list, "all") == 0) {
        return GV_REACH_ALL;
    }
    return strcmp(list, "visible") == 0 ? GV_REACH_VISIBLE : GV_REACH_NAMED;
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
        .own.standing = standing_of(outcome->verdict),
        .own.verdict = running ? GPUVET_VERDICT_NOT_TESTED : outcome->verdict,
        .own.cause = outcome->cause,
        .injected = report->injected,
        .file = gv_fleet_keep(fleet, file),
        .host = gv_fleet_keep(fleet, report->host),
        .host_model = gv_fleet_keep(fleet, report->host_model),
        .host_system = gv_fleet_keep(fleet, report->host_system),
        .host_id = gv_fleet_keep(fleet, report->host_id),
        .started = gv_fleet_keep(fleet, report->started),
        .profile = gv_fleet_keep(fleet, report->profile),
        .label = gv_fleet_keep(fleet, report->label),
        .time = gv_unix_time(report->started),
        .seconds = report->seconds,
        .reach = gv_reach_of(report),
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
    bool passed = row->own.verdict == GPUVET_VERDICT_PASS;
    row->own.warning = gv_fleet_keep(fleet, device_warning(device).text);
    bool has_verdict = passed || row->own.verdict == GPUVET_VERDICT_FAIL;
    if (device->finding_count && (has_verdict || gv_suspects_only_driver(device))) {
        reason = device->findings[0].summary;
        advice = device->findings[0].advice;
    } else if (passed) {
        reason = row->own.warning;
    }
    if (passed && row->own.warning[0]) {
        row->own.standing = GV_STANDING_WARNED;
    }
    /* A lost device, or an error of its own, is real trouble whatever was injected. */
    if (row->software || (row->injected && passed) || gv_failed_by_injection(report, device)) {
        row->own.standing = row->injected ? GV_STANDING_INJECTED : GV_STANDING_SOFTWARE;
        row->own.verdict = passed ? GPUVET_VERDICT_NOT_TESTED : row->own.verdict;
    }
    /* No diagnosis holds where errors were planted, or where there is no GPU. */
    if (row->software || (row->injected && (passed || row->own.cause == GPUVET_CAUSE_WRONG_DATA))) {
        reason = plain.text;
        advice = "";
    }
    row->own.reason = gv_fleet_keep(fleet, gv_sentence(reason).text);
    row->advice = gv_fleet_keep(fleet, gv_sentence(advice).text);
}

static void add_device(struct gpuvet_fleet *fleet, const char *file,
                       const struct gpuvet_report *report, const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    struct gv_fleet_row row = start_row(fleet, file, report, &device->outcome);
    row.subject = GV_SUBJECT_DEVICE;
    row.software = gv_is_software(identity);
    row.index = identity->index;
    row.name = gv_fleet_keep(fleet, identity->name);
    row.pci = gv_fleet_keep(fleet, identity->pci);
    row.uuid = gv_fleet_keep(fleet, identity->uuid);
    row.driver = gv_fleet_keep(fleet, gv_describe_driver(identity).text);
    row.detail = gv_fleet_keep(fleet, gv_brief_detail(report, device, 0).text);
    row.replay = gv_fleet_keep(fleet, device->replay);
    row.errors = gv_device_totals(device).errors;
    row.tested_bytes = device->tested_bytes;
    row.host_bytes = device->host_bytes;
    row.heap_bytes = identity->heap_bytes;
    row.serial = gv_fleet_keep(fleet, device->card.serial);
    row.vbios = gv_fleet_keep(fleet, device->card.vbios);
    row.pci_ids = identity->vendor_id << 16 ^ identity->device_id;
    row.driver_hash = gv_hash_text(0, identity->driver_id);
    row.has_card_uuid = gv_has_card_uuid(identity);
    row.has_warning = gv_warning_count(device) > 0;
    row.is_wanted = gv_filter_wants_device(&fleet->filter, report, device);
    row.was_shared = device->was_shared;
    row.passes = device->passes;
    row.tests = gv_test_set_of(&fleet->test_names, device);
    const struct gv_test_result *timed = gv_bandwidth_test(device);
    row.speed_test = gv_fleet_keep(fleet, timed ? timed->name : "");
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        row.samples[aspect] = gv_take_sample(report, device, aspect, false);
    }
    explain_row(fleet, &row, report, device);
    gv_fleet_add_row(fleet, &row);
}

static void add_problem(struct gpuvet_fleet *fleet, const char *file,
                        const struct gpuvet_report *report, const struct gv_outcome *problem)
{
    struct gv_fleet_row row = start_row(fleet, file, report, problem);
    row.subject = GV_SUBJECT_RUN;
    row.is_wanted = gv_filter_names_host(&fleet->filter, report);
    row.own.reason = gv_fleet_keep(fleet, gv_plain_problem(problem).text);
    row.detail = gv_fleet_keep(fleet, problem->reason);
    row.advice = gv_fleet_keep(fleet, gv_next_step(row.own.cause));
    gv_fleet_add_row(fleet, &row);
}

/* They get a row of their own where the run's rows would all look healthy or be hidden. Else they
 * join the worst of its rows, which begin at `first_row`. */
static void add_run_warnings(struct gpuvet_fleet *fleet, const char *file,
                             const struct gpuvet_report *report, size_t first_row)
{
    struct gv_phrase warning = run_warning(report);
    struct gv_fleet_row *worst = NULL;
    for (size_t i = first_row; i < fleet->row_count; i++) {
        struct gv_fleet_row *row = &fleet->rows[i];
        if (row->own.verdict != GPUVET_VERDICT_PASS &&
            (row->is_wanted || fleet->filter.count == 0) &&
            (!worst || row->own.standing < worst->own.standing)) {
            worst = row;
        }
    }
    if (worst) {
        add_sentence(&warning, GV_TOPIC_WARNING, worst->own.warning);
        worst->own.warning = gv_fleet_keep(fleet, warning.text);
        return;
    }
    struct gv_fleet_row row =
        start_row(fleet, file, report, &(struct gv_outcome){.verdict = GPUVET_VERDICT_PASS});
    row.subject = GV_SUBJECT_RUN;
    row.own.standing = GV_STANDING_WARNED;
    row.has_warning = row.reach == GV_REACH_ALL;
    row.own.warning = gv_fleet_keep(fleet, warning.text);
    row.own.reason = row.own.warning;
    row.detail = row.own.warning;
    gv_fleet_add_row(fleet, &row);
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
