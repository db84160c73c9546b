/* The text formats of one run. */
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"
#include "report/common/run_log.h"
#include "report/text/render.h"
#include "report/text/several.h"
#include "report/text/table.h"

static void print_topic(void *user, enum gv_topic topic, const char *text)
{
    gv_print_topic(user, topic, text);
}

static void print_each_summary(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    struct gv_printer lines = *printer;
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_device_result *device = &report->devices[i];
        gv_print_line(printer, GV_TONE_STRONG, "%s%s", gv_device_title(&device->identity).text,
                      gv_qualifiers(report->injected, gv_is_software(&device->identity)));
        if (report->device_count > 1 || gv_run_problems(report).count > 0) {
            gv_print_device_verdict(printer, report, device);
        }
        gv_summarize_device(report, device, &(struct gv_summary_sink){print_topic, &lines});
        gv_text_add(printer->text, "\n");
    }
}

void gv_render_summary(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    if (report->device_count > 1 && !printer->verbose) {
        gv_print_merged_summaries(printer, report);
    } else {
        print_each_summary(printer, report);
    }
    if (report->device_count > 1) {
        gv_print_device_table(printer, report);
    }
    bool shows_offsets = false;
    for (size_t i = 0; i < report->device_count; i++) {
        shows_offsets |= gv_device_totals(&report->devices[i]).word_errors > 0;
    }
    if (shows_offsets) {
        gv_print_line(printer, GV_TONE_PLAIN, GV_OFFSET_NOTICE);
    }
    for (uint32_t i = 0; i < report->warnings.count; i++) {
        gv_print_line(printer, GV_TONE_DOUBTFUL, "Warning: %s",
                      gv_sentence(report->warnings.text[i]).text);
    }
    if (report->injected) {
        gv_print_line(printer, GV_TONE_DOUBTFUL, GV_INJECTED_NOTICE);
    }
    gv_print_line(printer, gv_tone_of(report->outcome.verdict), "%s%s: %s",
                  gv_verdict_and_cause(report->outcome.verdict, report->outcome.cause).text,
                  gv_qualifiers(report->injected, gv_has_software(report)),
                  gv_plain_run_verdict(report).text);
}

static void print_log_line(void *user, gpuvet_log_level level, const char *line)
{
    static const enum gv_tone tones[] = {
        [GPUVET_LOG_DETAIL] = GV_TONE_PLAIN,
        [GPUVET_LOG_INFO] = GV_TONE_PLAIN,
        [GPUVET_LOG_WARNING] = GV_TONE_DOUBTFUL,
        [GPUVET_LOG_ERROR] = GV_TONE_BAD,
    };
    const struct gv_printer *printer = user;
    if (level != GPUVET_LOG_DETAIL || printer->verbose) {
        gv_print_line(printer, tones[level], "%s", line);
    }
}

void gv_render_text(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    struct gv_printer lines = *printer;
    struct gv_logger logger = {.say = print_log_line, .user = &lines};
    logger.name_device = report->device_count > 1 && !printer->verbose;
    gv_log_run(&logger, report);
    gv_print_line(printer, GV_TONE_PLAIN, "Host %s, started %s, ran for %s", report->host,
                  report->started, gv_duration(report->seconds).text);
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_device_result *device = &report->devices[i];
        gv_text_add(printer->text, i == 0 || !logger.name_device ? "\n" : "");
        gv_log_device(&logger, device);
        if (printer->verbose) {
            gv_log_each_test(&logger, device);
        } else {
            gv_log_tests(&logger, device, device->tests, device->test_count, false);
        }
    }
    gv_text_add(printer->text, "\n");
    gv_render_summary(printer, report);
}

static void print_brief_device(const struct gv_printer *printer, const struct gpuvet_report *report,
                               const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    struct gv_phrase detail = gv_brief_detail(report, device, report->warnings.count);
    struct gv_phrase line;
    GV_FORMAT(line.text, "%s%s %s%s%s%s%s",
              gv_verdict_and_cause(device->outcome.verdict, device->outcome.cause).text,
              gv_qualifiers(report->injected, gv_is_software(identity)),
              gv_device_tag(identity).text, identity->pci[0] ? " " : "", identity->pci,
              detail.text[0] ? ": " : "", detail.text);
    gv_print_brief(printer, gv_tone_of(device->outcome.verdict), line.text, identity->name);
}

static void print_brief_problem(const struct gv_printer *printer,
                                const struct gpuvet_report *report,
                                const struct gv_outcome *problem)
{
    struct gv_phrase line;
    GV_FORMAT(line.text, "%s%s: %s", gv_verdict_and_cause(problem->verdict, problem->cause).text,
              gv_qualifiers(report->injected, false), problem->reason);
    gv_print_brief(printer, gv_tone_of(problem->verdict), line.text, "");
}

/* The worst comes first, so that the first line alone explains the exit status. */
void gv_render_brief(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    struct gv_problem_list problems = gv_run_problems(report);
    for (int rank = gv_verdict_rank(GPUVET_VERDICT_FAIL); rank >= 0; rank--) {
        for (size_t i = 0; i < problems.count; i++) {
            if (gv_verdict_rank(problems.items[i]->verdict) == rank) {
                print_brief_problem(printer, report, problems.items[i]);
            }
        }
        for (size_t i = 0; i < report->device_count; i++) {
            if (gv_verdict_rank(report->devices[i].outcome.verdict) == rank) {
                print_brief_device(printer, report, &report->devices[i]);
            }
        }
    }
}

struct warned_device {
    const struct gv_printer *printer;
    struct gv_figure tag;
};

static void print_warning(void *user, enum gv_topic topic, const char *text)
{
    (void)topic;
    const struct warned_device *device = user;
    gv_print_brief_warning(device->printer, device->tag.text, text);
}

void gv_render_warnings(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    for (uint32_t i = 0; i < report->warnings.count; i++) {
        gv_print_brief_warning(printer, "", report->warnings.text[i]);
    }
    for (size_t i = 0; i < report->device_count; i++) {
        struct warned_device warned = {printer, gv_device_tag(&report->devices[i].identity)};
        gv_summarize_warnings(&report->devices[i],
                              &(struct gv_summary_sink){print_warning, &warned});
    }
}
