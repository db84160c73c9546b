/* What each run came to, taken alone. */
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/host.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"
#include "report/compare/steps.h"
#include "report/compare/wording.h"

static gpuvet_verdict worse_of(gpuvet_verdict verdict, gpuvet_verdict other)
{
    other = other == GPUVET_VERDICT_RUNNING ? GPUVET_VERDICT_NOT_TESTED : other;
    return gv_worse_verdict(verdict, other);
}

static gpuvet_verdict counted_verdict(const struct gv_run_column *column)
{
    const struct gv_device_result *device = column->device;
    gpuvet_verdict verdict = GPUVET_VERDICT_NOT_TESTED;
    if (device) {
        bool is_evidence = !column->report->injected && !gv_is_software(&device->identity);
        verdict = worse_of(GPUVET_VERDICT_PASS, device->outcome.verdict);
        verdict =
            verdict == GPUVET_VERDICT_PASS && !is_evidence ? GPUVET_VERDICT_NOT_TESTED : verdict;
    }
    struct gv_problem_list problems = gv_run_problems(column->report);
    for (size_t i = 0; i < problems.count; i++) {
        verdict = worse_of(verdict, problems.items[i]->verdict);
    }
    return verdict;
}

struct fact_sink {
    const struct gv_table *table;
    struct gv_run_column *column;
};

static void add_fact(const struct fact_sink *sink, const char *title, enum gv_tone tone,
                     const char *text)
{
    gv_add_line(sink->table, &sink->column->facts, title, tone, text);
}

/* The rest of a device's summary is in the tables, or is for its own report. */
static void add_topic(void *user, enum gv_topic topic, const char *text)
{
    if (topic == GV_TOPIC_REASON || topic == GV_TOPIC_DURING || topic == GV_TOPIC_DIAGNOSIS ||
        topic == GV_TOPIC_ALTERNATIVE) {
        add_fact(user, gv_topic_title(topic), GV_TONE_PLAIN, text);
    } else if (topic == GV_TOPIC_WARNING) {
        add_fact(user, GV_WARNING_TITLE, GV_TONE_DOUBTFUL, text);
    }
}

static struct gv_phrase describe_run(const struct gpuvet_report *report)
{
    struct gv_phrase run = gv_describe_host(report->host_model, report->host_id, "");
    if (!run.text[0]) {
        GV_FORMAT(run.text, "%s", report->host);
    }
    GV_APPEND(run.text, "%s%s", run.text[0] && report->started[0] ? ", " : "", report->started);
    return run;
}

static void add_facts(const struct gv_table *table, struct gv_run_column *column)
{
    struct fact_sink sink = {table, column};
    const struct gpuvet_report *report = column->report;
    const struct gv_device_result *device = column->device;
    if (device) {
        add_fact(&sink, "Device", GV_TONE_PLAIN, gv_device_title(&device->identity).text);
    }
    add_fact(&sink, "Run", GV_TONE_PLAIN, describe_run(report).text);
    struct gv_phrase result = {"This report has no result for the GPU."};
    if (device) {
        GV_FORMAT(result.text, "%s%s. %s",
                  gv_verdict_and_cause(device->outcome.verdict, device->outcome.cause).text,
                  gv_qualifiers(report->injected, gv_is_software(&device->identity)),
                  gv_plain_verdict(report, device).text);
    }
    add_fact(&sink, "Result", gv_tone_of(column->verdict), result.text);
    if (device) {
        gv_summarize_device(report, device, &(struct gv_summary_sink){add_topic, &sink});
    }
    struct gv_problem_list problems = gv_run_problems(report);
    for (size_t i = 0; i < problems.count; i++) {
        add_fact(&sink, "Problem", gv_tone_of(problems.items[i]->verdict),
                 gv_plain_problem(problems.items[i]).text);
    }
    for (uint32_t i = 0; i < report->warnings.count; i++) {
        add_topic(&sink, GV_TOPIC_WARNING, gv_sentence(report->warnings.text[i]).text);
    }
}

static uint64_t count_errors(const struct gv_run_column *column)
{
    return gv_sum(gv_device_totals(column->device).errors, column->device->following.wrong_words);
}

static uint64_t count_failed_tests(const struct gv_run_column *column)
{
    struct gv_totals totals = gv_device_totals(column->device);
    return totals.with_status[GPUVET_TEST_FAIL] + totals.with_status[GPUVET_TEST_ERROR];
}

static uint64_t count_passed_tests(const struct gv_run_column *column)
{
    return gv_device_totals(column->device).with_status[GPUVET_TEST_PASS];
}

static uint64_t count_passes(const struct gv_run_column *column)
{
    return column->device->passes;
}

static uint64_t count_covered_bytes(const struct gv_run_column *column)
{
    return gv_covered_bytes(column->device);
}

static uint64_t count_milliseconds(const struct gv_run_column *column)
{
    return (uint64_t)GV_MIN(GV_OR_DEFAULT(column->device->seconds, 0) * 1000, 1e18);
}

static struct gv_figure milliseconds_text(uint64_t milliseconds)
{
    return gv_duration((double)milliseconds / 1000);
}

static const struct count {
    const char *name;
    const char *title;
    uint64_t (*of)(const struct gv_run_column *column);
    struct gv_figure (*text)(uint64_t count);
    enum gv_tone unless_zero;
} counts[] = {
    {"errors", "errors", count_errors, gv_count, GV_TONE_BAD},
    {"failed_tests", "failed tests", count_failed_tests, gv_count, GV_TONE_BAD},
    {"passed_tests", "passed tests", count_passed_tests, gv_count, GV_TONE_PLAIN},
    {"warnings", "warnings", gv_column_warnings, gv_count, GV_TONE_DOUBTFUL},
    {"covered_bytes", "memory tested", count_covered_bytes, gv_size_text, GV_TONE_PLAIN},
    {"passes", "complete passes", count_passes, gv_count, GV_TONE_PLAIN},
    {"milliseconds", "time", count_milliseconds, milliseconds_text, GV_TONE_PLAIN},
};

static void add_count(struct gv_table *table, const struct count *count)
{
    struct gv_row *row = gv_table_row(table, count->name, count->title);
    if (!row) {
        return;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].device) {
            uint64_t value = count->of(&table->columns[i]);
            row->cells[i].value = (double)value;
            row->cells[i].text = gv_table_text(table, "%s", count->text(value).text);
            row->cells[i].tone = value ? count->unless_zero : GV_TONE_PLAIN;
        }
    }
    gv_rows_append(&table->sections[GV_SECTION_RESULTS], row);
}

void gv_compare_results(struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        table->columns[i].verdict = counted_verdict(&table->columns[i]);
        add_facts(table, &table->columns[i]);
    }
    for (size_t i = 0; i < GV_COUNT_OF(counts) && gv_reference(table)->device; i++) {
        add_count(table, &counts[i]);
    }
}
