#include "report/junit/render.h"

#include "model/names.h"
#include "report/common/comparison.h"
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/list_table.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"
#include "report/common/run_log.h"
#include "report/fleet/wording.h"

#include <inttypes.h>

enum ending {
    PASSED,
    FAILURE,
    IN_ERROR,
    SKIPPED,
    ENDING_COUNT,
};

/* An element's counts stand before its children, so these are gathered first. */
struct element {
    struct gv_text children;
    size_t with_ending[ENDING_COUNT];
    double seconds;
};

struct test_case {
    const char *class_name;
    const char *name;
    double seconds;
    enum ending ending;
    const char *type;
    const char *message;
    const struct gv_text *body; /* already escaped */
};

static void add_attribute(struct gv_text *text, const char *name, const char *value)
{
    gv_text_printf(text, " %s=\"", name);
    gv_text_escape(text, GV_ESCAPE_MARKUP, value);
    gv_text_add(text, "\"");
}

static void add_time(struct gv_text *text, double seconds)
{
    add_attribute(text, "time", gv_decimal(seconds > 0 && seconds < 1e12 ? seconds : 0, 3).text);
}

static void add_case(struct element *suite, const struct test_case *test)
{
    static const char *const tags[] = {"system-out", "failure", "error", "skipped"};
    struct gv_text *text = &suite->children;
    suite->with_ending[test->ending]++;
    text->failed |= test->body->failed;
    gv_text_add(text, "    <testcase");
    add_attribute(text, "classname", test->class_name);
    add_attribute(text, "name", test->name);
    add_time(text, test->seconds);
    if (test->ending == PASSED && test->body->count == 0) {
        gv_text_add(text, "/>\n");
        return;
    }
    gv_text_printf(text, ">\n      <%s", tags[test->ending]);
    if (test->ending != PASSED) {
        add_attribute(text, "message", test->message);
    }
    if (test->ending == FAILURE || test->ending == IN_ERROR) {
        add_attribute(text, "type", test->type);
    }
    gv_text_printf(text, ">%s</%s>\n    </testcase>\n", gv_text_string(test->body),
                   tags[test->ending]);
}

static void open_element(struct gv_text *text, const char *tag, const char *name,
                         const struct element *element)
{
    const size_t *counts = element->with_ending;
    gv_text_add(text, tag);
    add_attribute(text, "name", name);
    gv_text_printf(text, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                   counts[PASSED] + counts[FAILURE] + counts[IN_ERROR] + counts[SKIPPED],
                   counts[FAILURE], counts[IN_ERROR]);
    add_time(text, element->seconds);
}

static void close_element(struct gv_text *text, const char *end_tag, struct element *element)
{
    text->failed |= element->children.failed;
    gv_text_add(text, ">\n");
    gv_text_add(text, gv_text_string(&element->children));
    gv_text_add(text, end_tag);
    gv_text_finish(&element->children);
}

/* `report` may be NULL. */
static void add_suite(struct element *root, const char *name, struct element *suite,
                      const struct gpuvet_report *report)
{
    struct gv_text *text = &root->children;
    open_element(text, "  <testsuite", name, suite);
    gv_text_printf(text, " skipped=\"%zu\"", suite->with_ending[SKIPPED]);
    if (report && report->host[0]) {
        add_attribute(text, "hostname", report->host);
    }
    if (report && gv_unix_time(report->started) >= 0) {
        /* Ant's schema, which others follow, allows no time zone. */
        gv_text_printf(text, " timestamp=\"%.19s\"", report->started);
    }
    close_element(text, "  </testsuite>\n", suite);
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        root->with_ending[i] += suite->with_ending[i];
    }
}

static void add_root(struct gv_text *text, struct element *root)
{
    gv_text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    open_element(text, "<testsuites", "gpuvet", root);
    close_element(text, "</testsuites>\n", root);
}

static struct test_case verdict_case(gpuvet_verdict verdict, gpuvet_cause cause)
{
    enum ending trouble = verdict == GPUVET_VERDICT_FAIL ? FAILURE : IN_ERROR;
    return (struct test_case){
        .name = "verdict",
        .ending = verdict == GPUVET_VERDICT_PASS ? PASSED : trouble,
        .type = cause ? gpuvet_cause_name(cause) : gpuvet_verdict_name(verdict),
    };
}

static void add_line(struct gv_text *body, const char *title, const char *line)
{
    if (line[0]) {
        gv_text_escapef(body, GV_ESCAPE_MARKUP, "%s%s%s", title, title[0] ? ": " : "", line);
        gv_text_add(body, "\n");
    }
}

static void add_log_line(void *body, gpuvet_log_level level, const char *line)
{
    (void)level;
    add_line(body, "", line);
}

static void add_topic(void *body, enum gv_topic topic, const char *text)
{
    add_line(body, gv_topic_title(topic), text);
}

static void add_warnings(struct gv_text *body, const struct gv_warnings *warnings)
{
    for (uint32_t i = 0; i < warnings->count; i++) {
        add_topic(body, GV_TOPIC_WARNING, warnings->text[i]);
    }
}

static void add_test(struct element *suite, const char *class_name,
                     const struct gv_device_result *device, const struct gv_test_result *test)
{
    static const enum ending endings[] = {
        [GPUVET_TEST_NOT_RUN] = SKIPPED, [GPUVET_TEST_PASS] = PASSED,
        [GPUVET_TEST_WARN] = PASSED,     [GPUVET_TEST_FAIL] = FAILURE,
        [GPUVET_TEST_SKIP] = SKIPPED,    [GPUVET_TEST_ERROR] = IN_ERROR,
    };
    struct gv_phrase message = gv_describe_test(test);
    enum ending ending = endings[test->status];
    const char *type = gpuvet_test_status_name(test->status);
    if (test->comparison != GV_UNREMARKABLE) {
        GV_FORMAT(message.text, "%s: %s", gv_comparison_noun(test->comparison),
                  gv_describe_test(test).text);
    }
    if (gv_is_known_failure(test)) {
        ending = SKIPPED;
    } else if (test->comparison == GV_UNEXPECTED_PASS || test->comparison == GV_LOST_FEATURE) {
        ending = FAILURE;
        type = gv_name_of(&gv_comparison_names, test->comparison);
    }
    struct gv_text body = {0};
    if (gv_test_has_trouble(test)) {
        add_line(&body, gv_status_word(test->status), message.text);
        gv_log_details(&(struct gv_logger){.say = add_log_line, .user = &body}, device, test,
                       GV_CASE_SAMPLES);
    } else {
        add_line(&body, "Rate", gv_describe_rate(test).text);
    }
    add_case(suite, &(struct test_case){
                        .class_name = class_name,
                        .name = test->name,
                        .seconds = test->seconds,
                        .ending = ending,
                        .type = type,
                        .message = message.text[0] ? message.text : type,
                        .body = &body,
                    });
    gv_text_finish(&body);
}

static void add_properties(struct gv_text *text, const struct gpuvet_report *report,
                           const struct gv_device_result *device)
{
    char seed[24];
    GV_FORMAT(seed, "0x%016" PRIx64, report->seed);
    struct gv_phrase driver = gv_describe_driver(&device->identity);
    const char *const properties[][2] = {
        {"version", report->tool_version},
        {"profile", report->profile},
        {"label", report->label},
        {"seed", seed},
        {"injected", report->injected ? "true" : "false"},
        {"type", gpuvet_device_type_name(device->identity.type)},
        {"uuid", device->identity.uuid},
        {"driver", driver.text},
        {"replay", device->replay},
    };
    gv_text_add(text, "    <properties>\n");
    for (size_t i = 0; i < GV_COUNT_OF(properties); i++) {
        gv_text_add(text, "      <property");
        add_attribute(text, "name", properties[i][0]);
        add_attribute(text, "value", properties[i][1]);
        gv_text_add(text, "/>\n");
    }
    gv_text_add(text, "    </properties>\n");
}

static void add_device(struct element *root, const struct gpuvet_report *report,
                       const struct gv_device_result *device)
{
    bool software = gv_is_software(&device->identity);
    char class_name[64];
    GV_FORMAT(class_name, "gpuvet.%s%" PRIu32 "%s", software ? "software" : "gpu",
              device->identity.index, report->injected ? "-injected" : "");
    struct element suite = {.seconds = gv_device_totals(device).seconds};
    add_properties(&suite.children, report, device);

    struct gv_text body = {0};
    struct gv_phrase message = gv_plain_verdict(report, device);
    struct test_case verdict = verdict_case(device->outcome.verdict, device->outcome.cause);
    verdict.class_name = class_name;
    verdict.message = message.text;
    verdict.body = &body;
    add_line(&body, "", report->injected ? GV_INJECTED_NOTICE : "");
    add_line(&body, "", software ? GV_SOFTWARE_NOTICE : "");
    gv_summarize_device(report, device, &(struct gv_summary_sink){add_topic, &body});
    add_warnings(&body, &report->warnings);
    add_case(&suite, &verdict);
    gv_text_finish(&body);

    for (size_t i = 0; i < device->test_count; i++) {
        add_test(&suite, class_name, device, &device->tests[i]);
    }
    struct gv_phrase name = gv_device_title(&device->identity);
    GV_APPEND(name.text, "%s", gv_qualifiers(report->injected, software));
    add_suite(root, name.text, &suite, report);
}

static void add_problems(struct element *root, const struct gpuvet_report *report)
{
    struct gv_problem_list problems = gv_run_problems(report);
    if (problems.count == 0) {
        return;
    }
    struct element suite = {0};
    struct gv_text body = {0};
    add_line(&body, "", report->injected ? GV_INJECTED_NOTICE : "");
    add_warnings(&body, &report->warnings);
    for (size_t i = 0; i < problems.count; i++) {
        const struct gv_outcome *problem = problems.items[i];
        struct gv_phrase message = gv_plain_problem(problem);
        struct test_case verdict = verdict_case(problem->verdict, problem->cause);
        /* CI systems merge cases of one name. */
        char name[32];
        GV_FORMAT(name, "verdict-%zu", i + 1);
        verdict.name = i > 0 ? name : verdict.name;
        verdict.class_name = "gpuvet.run";
        verdict.message = message.text;
        verdict.body = &body;
        add_case(&suite, &verdict);
    }
    gv_text_finish(&body);
    add_suite(root, "run", &suite, report);
}

void gv_render_junit(struct gv_text *text, const struct gpuvet_report *report)
{
    struct element root = {.seconds = report->seconds};
    add_problems(&root, report);
    for (size_t i = 0; i < report->device_count; i++) {
        add_device(&root, report, &report->devices[i]);
    }
    add_root(text, &root);
}

static void add_row(struct element *suite, const struct gv_fleet_row *row)
{
    struct gv_phrase name = gv_row_place(row);
    GV_APPEND(name.text, "%s", gv_qualifiers(row->injected, row->software));
    /* CI systems merge cases of one name, and might keep the pass. */
    if (row->repeats && row->subject != GV_SUBJECT_FILE) {
        GV_APPEND(name.text, " (%s)", row->file);
    }
    if (row->repeats && row->subject == GV_SUBJECT_RUN) {
        GV_APPEND(name.text, " %s", gpuvet_cause_name(row->judged.cause));
    }
    struct gv_text body = {0};
    if (row->judged.standing != GV_STANDING_HEALTHY) {
        add_line(&body, "Device", row->name);
        add_line(&body, "Result", gv_row_detail(row).text);
        add_line(&body, "Warning", row->judged.warning);
        add_line(&body, "Advice", gv_row_advice(row));
        add_line(&body, "Report", row->file);
        add_line(&body, "Replay", row->replay);
    }
    struct test_case verdict = verdict_case(row->judged.verdict, row->judged.cause);
    verdict.class_name = "gpuvet.fleet";
    verdict.name = name.text;
    verdict.seconds = row->seconds;
    verdict.message = row->judged.reason;
    verdict.body = &body;
    add_case(suite, &verdict);
    gv_text_finish(&body);
}

void gv_render_fleet_junit(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    struct element root = {0};
    struct element suite = {0};
    for (size_t i = 0; i < fleet->shown_count; i++) {
        add_row(&suite, &fleet->rows[i]);
    }
    add_suite(&root, "fleet", &suite, NULL);
    add_root(text, &root);
}

/* Nothing ran, so no case passes. */
static void add_listed(struct element *suite, const char *name, const char *error,
                       struct gv_text *body)
{
    add_case(suite, &(struct test_case){
                        .class_name = "gpuvet.list",
                        .name = name,
                        .ending = error[0] ? IN_ERROR : SKIPPED,
                        .type = "error",
                        .message = error[0] ? error : "only listed",
                        .body = body,
                    });
    gv_text_finish(body);
}

void gv_render_list_junit(struct gv_text *text, const struct gpuvet_list *list)
{
    const struct gv_list_table *table = gv_list_table(list);
    struct element root = {0};
    struct element suite = {0};
    struct gv_text body = {0};
    add_line(&body, "Label", list->label);
    add_warnings(&body, &list->warnings);
    add_listed(&suite, "list", list->error.message, &body);
    for (size_t i = 0; i < list->count; i++) {
        struct gv_list_row row = gv_list_row(list, i);
        for (size_t column = 0; table->columns[column]; column++) {
            add_line(&body, table->columns[column], row.cells[column].text);
        }
        add_listed(&suite, row.cells[0].text, "", &body);
    }
    add_suite(&root, table->noun, &suite, NULL);
    add_root(text, &root);
}
