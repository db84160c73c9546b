/* What is kept of each report. */
#include "report/fleet.h"

#include <stdlib.h>
#include <string.h>

static const char *const standing_list[GV_STANDING_COUNT] = {
    "failed", "device-error", "not-tested", "unfinished", "slow",
    "warned", "injected",     "software",   "healthy",
};
const struct gv_names gv_standing_names = {standing_list, GV_COUNT_OF(standing_list)};

static const char *const subject_list[] = {"device", "run", "file"};
static const struct gv_names subject_names = {subject_list, GV_COUNT_OF(subject_list)};

#define GV_OWNER struct gv_fleet_row
const struct gv_field gv_row_fields[] = {
    GV_NAME_FIELD("subject", subject_names, ALWAYS, subject),
    GV_NAME_FIELD("standing", gv_standing_names, ALWAYS, standing),
    GV_NAME_FIELD("verdict", gv_verdict_names, ALWAYS, verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, cause),
    GV_FIELD("reason", OWNED_TEXT, ALWAYS, reason),
    GV_FIELD("advice", OWNED_TEXT, ALWAYS, advice),
    GV_FIELD("file", OWNED_TEXT, ALWAYS, file),
    GV_FIELD("host", OWNED_TEXT, ALWAYS, host),
    GV_FIELD("started", OWNED_TEXT, ALWAYS, started),
    GV_FIELD("profile", OWNED_TEXT, ALWAYS, profile),
    GV_FIELD("label", OWNED_TEXT, ALWAYS, label),
    GV_FIELD("injected", BOOL, ALWAYS, injected),
    {0},
};

const struct gv_field gv_row_device_fields[] = {
    GV_FIELD("software", BOOL, ALWAYS, software),
    GV_FIELD("index", COUNT, ALWAYS, index),
    GV_FIELD("name", OWNED_TEXT, ALWAYS, name),
    GV_FIELD("pci", OWNED_TEXT, ALWAYS, pci),
    GV_FIELD("uuid", OWNED_TEXT, ALWAYS, uuid),
    GV_FIELD("driver", OWNED_TEXT, ALWAYS, driver),
    GV_FIELD("error_count", COUNT, ALWAYS, errors),
    GV_FIELD("tested_bytes", COUNT, ALWAYS, tested_bytes),
    GV_FIELD("heap_bytes", COUNT, ALWAYS, heap_bytes),
    GV_FIELD("speed_test", OWNED_TEXT, ALWAYS, speed_test),
    GV_FIELD("bytes_per_second", REAL, IF_SET, bytes_per_second),
    GV_FIELD("median_bytes_per_second", REAL, IF_SET, median_bytes_per_second),
    GV_FIELD("replay", OWNED_TEXT, ALWAYS, replay),
    {0},
};

/* Rows outlive the parser's many small objects. Allocated one by one among those, their strings
 * would break up the heap, and each report would be slower to read than the one before. */
struct gv_string_block {
    struct gv_string_block *older;
    size_t used;
    char bytes[256 * GV_KIB];
};

void gv_fleet_free_rows(struct gpuvet_fleet *fleet)
{
    while (fleet->strings) {
        struct gv_string_block *older = fleet->strings->older;
        free(fleet->strings);
        fleet->strings = older;
    }
    free(fleet->rows);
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

static void add_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row)
{
    const char **optional[] = {&row->host,   &row->started, &row->profile,   &row->label,
                               &row->name,   &row->pci,     &row->uuid,      &row->driver,
                               &row->advice, &row->replay,  &row->speed_test};
    for (size_t i = 0; i < GV_COUNT_OF(optional); i++) {
        *optional[i] = *optional[i] ? *optional[i] : "";
    }
    if (fleet->row_count == fleet->row_capacity) {
        size_t capacity = fleet->row_capacity * 2 + 64;
        struct gv_fleet_row *rows = realloc(fleet->rows, capacity * sizeof *rows);
        if (rows) {
            fleet->rows = rows;
            fleet->row_capacity = capacity;
        }
        fleet->out_of_memory |= !rows;
    }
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
        .started = keep(fleet, report->started),
        .profile = keep(fleet, report->profile),
        .label = keep(fleet, report->label),
        .seconds = report->seconds,
    };
}

static const char *first_warning(const struct gv_device_result *device)
{
    if (device->warnings.count) {
        return device->warnings.text[0];
    }
    const struct gv_test_result *test = gv_first_warned_test(device);
    return test ? test->reason : NULL;
}

static void explain_row(struct gpuvet_fleet *fleet, struct gv_fleet_row *row,
                        const struct gpuvet_report *report, const struct gv_device_result *device)
{
    const char *warning = first_warning(device);
    const char *reason =
        device->outcome.reason[0] ? device->outcome.reason : gv_plain_verdict(report, device);
    const char *advice = gv_next_step(row->cause);
    bool passed = row->verdict == GPUVET_VERDICT_PASS;
    if (device->finding_count && (passed || row->verdict == GPUVET_VERDICT_FAIL)) {
        reason = device->findings[0].summary;
        advice = device->findings[0].advice;
    } else if (passed) {
        reason = warning ? warning : "";
    }
    row->warned = warning != NULL;
    if (passed && warning) {
        row->standing = GV_STANDING_WARNED;
    }
    /* A lost device is real trouble whatever was injected. */
    if (row->software || (row->injected && (passed || row->cause == GPUVET_CAUSE_WRONG_DATA))) {
        row->standing = row->injected ? GV_STANDING_INJECTED : GV_STANDING_SOFTWARE;
        row->verdict = passed ? GPUVET_VERDICT_NOT_TESTED : row->verdict;
        reason = gv_plain_verdict(report, device);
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
    row.detail = keep(fleet, gv_brief_detail(device).text);
    row.replay = keep(fleet, device->replay);
    row.errors = gv_device_totals(device).errors;
    row.tested_bytes = device->tested_bytes;
    row.heap_bytes = identity->heap_bytes;
    const struct gv_test_result *timed = gv_bandwidth_test(device);
    if (timed) {
        row.speed_test = keep(fleet, timed->name);
        row.bytes_per_second = gv_test_speed(timed);
    }
    explain_row(fleet, &row, report, device);
    add_row(fleet, &row);
}

void gv_fleet_add_report(struct gpuvet_fleet *fleet, const char *file,
                         const struct gpuvet_report *report)
{
    fleet->report_count++;
    if (gv_run_has_own_trouble(report)) {
        struct gv_fleet_row row = start_row(fleet, file, report, &report->outcome);
        row.subject = GV_SUBJECT_RUN;
        row.reason = keep(fleet, gv_plain_run_verdict(report).text);
        row.detail = keep(fleet, report->outcome.reason);
        row.advice = keep(fleet, gv_next_step(row.cause));
        add_row(fleet, &row);
    } else if (report->warnings.count && report->outcome.verdict == GPUVET_VERDICT_PASS &&
               !report->injected && !gv_has_software(report)) {
        /* Such as a GPU on the bus that Vulkan cannot see, which has no row of its own. */
        struct gv_fleet_row row = start_row(fleet, file, report, &report->outcome);
        row.subject = GV_SUBJECT_RUN;
        row.standing = GV_STANDING_WARNED;
        row.reason = keep(fleet, gv_sentence(report->warnings.text[0]).text);
        row.detail = keep(fleet, report->warnings.text[0]);
        add_row(fleet, &row);
    }
    for (size_t i = 0; i < report->device_count; i++) {
        add_device(fleet, file, report, &report->devices[i]);
    }
}
