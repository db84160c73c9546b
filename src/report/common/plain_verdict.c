#include "report/common/plain_verdict.h"

#include "model/outcomes.h"
#include "model/traits.h"
#include "report/common/queries.h"
#include "report/common/totals.h"

#include <string.h>

#define DRIVER_IS_SUSPECTED "The driver, not the card, is suspected"

static const struct {
    const char *verdict;
    const char *next_step;
} cause_words[GPUVET_CAUSE_BASELINE + 1] = {
    [GPUVET_CAUSE_WRONG_DATA] =
        {"This GPU gave wrong results. Do not trust it as it is set up now.",
         "Return the card to its stock clocks, check its cooling, and "
         "test it again."},
    [GPUVET_CAUSE_ECC] = {"This GPU's memory had errors that ECC could not correct.",
                          "Take the card out of service and contact its vendor."},
    [GPUVET_CAUSE_SLOW] = {"This GPU's memory is slower than was required.",
                           "Check that nothing else uses the card, and check its clocks and "
                           "cooling."},
    [GPUVET_CAUSE_WARNING] = {"This GPU showed warning signs, which --strict makes a failure.",
                              NULL},
    [GPUVET_CAUSE_LOST] = {"The device stopped working during the test.",
                           "Read the system log, check power and cooling, return to stock clocks, "
                           "and try another driver."},
    [GPUVET_CAUSE_HUNG] = {"The device stopped answering during the test.",
                           "Read the system log and restart the machine; then test again at stock "
                           "clocks, or with another driver."},
    [GPUVET_CAUSE_WORK_NOT_DONE] = {"The device did not do all the work that it was given.",
                                    "Test again at stock clocks, and with another driver."},
    [GPUVET_CAUSE_MISSING_DEVICE] = {"A GPU that should be here is missing.", NULL},
    [GPUVET_CAUSE_OVERHEAT] = {"The device became too hot, and the test was stopped.",
                               "Check the fans, the heat sink and the airflow before any more "
                               "load. Let a phone cool, out of its case."},
    [GPUVET_CAUSE_NO_DRIVER] = {"No GPU was tested: there is no working Vulkan driver.", NULL},
    [GPUVET_CAUSE_NO_GPU] = {"No GPU was tested: none was found.", NULL},
    [GPUVET_CAUSE_BUSY] = {"The device is in use, so it was not tested.",
                           "Stop what is using it, or test what is free with --size max."},
    [GPUVET_CAUSE_OUT_OF_MEMORY] = {"There was not enough memory to test the device.",
                                    "Free some memory, or ask for less with --size."},
    [GPUVET_CAUSE_UNSUPPORTED] = {"The device cannot run the selected tests.", NULL},
    [GPUVET_CAUSE_DEADLINE] = {"Time ran out before the first pass was complete.",
                               "Allow more time with --deadline, or use --profile quick."},
    [GPUVET_CAUSE_IO] = {"A report could not be written.", NULL},
    [GPUVET_CAUSE_BASELINE] =
        {"No test has a new failure, but the results differ from the baseline.",
         "If the change is intended, save the baseline again."},
};

static const char *plain_outcome(const struct gv_outcome *outcome)
{
    if (cause_words[outcome->cause].verdict) {
        return cause_words[outcome->cause].verdict;
    }
    switch (outcome->verdict) {
    case GPUVET_VERDICT_FAIL:
        return "This GPU failed the test.";
    case GPUVET_VERDICT_DEVICE_ERROR:
        return "The device did not do its work.";
    case GPUVET_VERDICT_INTERRUPTED:
        return "The test was stopped early, with nothing found so far. This is not a pass.";
    case GPUVET_VERDICT_RUNNING:
        return "The test had not finished when this report was saved. This is not a pass.";
    default:
        return "This run says nothing about the hardware.";
    }
}

struct gv_phrase gv_describe_early_end(const struct gv_device_result *device)
{
    struct gv_phrase phrase = {""};
    if (!device->ended_early) {
        return phrase;
    }
    GV_FORMAT(phrase.text, "the run ended early, after ");
    if (device->planned_passes) {
        GV_APPEND(phrase.text, "%s of %s%s", gv_count(device->passes).text,
                  gv_count_of(device->planned_passes, "pass").text,
                  device->planned_seconds > 0 ? " and " : "");
    }
    if (device->planned_seconds > 0 || !device->planned_passes) {
        GV_APPEND(phrase.text, "%s of %s", gv_duration(device->seconds).text,
                  gv_duration(device->planned_seconds).text);
    }
    return phrase;
}

struct gv_phrase gv_describe_most_skipped(const struct gv_device_result *device)
{
    struct gv_phrase phrase = {""};
    if (gv_skipped_most(device)) {
        GV_FORMAT(phrase.text, "%s of %s were skipped",
                  gv_count(gv_device_totals(device).with_status[GPUVET_TEST_SKIP]).text,
                  gv_count_of(device->test_count, "test").text);
    }
    return phrase;
}

/* ", but A, and B; also read the warnings", as far as there are any. */
static struct gv_phrase join_caveats(const char *first, const char *second, bool has_warnings)
{
    struct gv_phrase caveats = {""};
    if (first[0] || second[0]) {
        GV_FORMAT(caveats.text, ", but %s%s%s", first, first[0] && second[0] ? ", and " : "",
                  second);
    }
    if (has_warnings) {
        GV_APPEND(caveats.text, "%s read the warnings", caveats.text[0] ? "; also" : ", but");
    }
    return caveats;
}

bool gv_suspects_only_driver(const struct gv_device_result *device)
{
    bool is_only_driver = device->finding_count > 0;
    for (uint32_t i = 0; i < device->finding_count; i++) {
        is_only_driver &= device->findings[i].kind == GV_FINDING_DRIVER;
    }
    return is_only_driver;
}

static struct gv_phrase plain_pass(const struct gpuvet_report *report,
                                   const struct gv_device_result *device)
{
    bool software = gv_is_software(&device->identity);
    bool has_warnings =
        gv_warning_count(device) > 0 || (report->warnings.count > 0 && report->device_count == 1);
    struct gv_phrase phrase;
    size_t known = gv_device_totals(device).known_failures;
    GV_FORMAT(phrase.text, "No %serrors were found%s%s.%s%s%s", known ? "new " : "",
              software ? " on this software device" : "",
              join_caveats(gv_describe_early_end(device).text,
                           gv_describe_most_skipped(device).text, has_warnings)
                  .text,
              gv_suspects_only_driver(device) && !software ? " " DRIVER_IS_SUSPECTED "." : "",
              report->injected ? " --inject had no effect: no selected test checks that word." : "",
              software ? " No GPU was tested." : "");
    if (known) {
        GV_APPEND(phrase.text, " The baseline excuses %s.", gv_count_of(known, "failed test").text);
    }
    return phrase;
}

/* In place of the usual words for a cause, which speak against the card. */
static struct gv_phrase plain_driver_fault(const struct gv_outcome *outcome)
{
    const char *what = "Not all tests could be run.";
    if (outcome->cause == GPUVET_CAUSE_WRONG_DATA) {
        what = "Some results were wrong.";
    } else if (outcome->cause == GPUVET_CAUSE_WARNING) {
        what = "There were warnings, which --strict makes a failure.";
    }
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s " DRIVER_IS_SUSPECTED ".", what);
    return phrase;
}

struct gv_phrase gv_plain_verdict(const struct gpuvet_report *report,
                                  const struct gv_device_result *device)
{
    if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
        return plain_pass(report, device);
    }
    if (device->outcome.cause == GPUVET_CAUSE_BASELINE) {
        return gv_sentence(plain_outcome(&device->outcome));
    }
    if (device->test_count == 1 && device->tests[0].status == GPUVET_TEST_FAIL &&
        gv_has_trait(device->tests[0].name, GV_TRAIT_RUNS_REPRODUCER)) {
        return gv_sentence("The reproducer still fails on this device and driver.");
    }
    if (gv_failed_by_injection(report, device)) {
        return gv_sentence("Errors were found, as expected when they are injected.");
    }
    if (report->injected && device->outcome.cause == GPUVET_CAUSE_WRONG_DATA) {
        return gv_sentence("There is trouble that the injected error does not explain. Run again "
                           "without --inject.");
    }
    if (gv_is_software(&device->identity) && device->outcome.verdict == GPUVET_VERDICT_FAIL) {
        return gv_sentence("This software device failed the test. No GPU was tested.");
    }
    if (gv_suspects_only_driver(device) && device->outcome.cause != GPUVET_CAUSE_NONE) {
        return plain_driver_fault(&device->outcome);
    }
    if (device->outcome.cause == GPUVET_CAUSE_BUSY && device->host_bytes > 0) {
        return gv_sentence("The driver seems to have put the test's memory on the host, so the "
                           "GPU's own was not tested.");
    }
    if (device->outcome.cause == GPUVET_CAUSE_NO_DRIVER) {
        return gv_sentence(
            "The driver lists this GPU but could not set it up, so it was not tested.");
    }
    return gv_sentence(plain_outcome(&device->outcome));
}

struct gv_phrase gv_plain_problem(const struct gv_outcome *problem)
{
    /* The usual words for these speak of one device. */
    bool is_drivers = problem->cause == GPUVET_CAUSE_LOST || problem->cause == GPUVET_CAUSE_HUNG;
    struct gv_phrase phrase;
    size_t prefix = strlen(GV_STRICT_REASON);
    if (problem->cause == GPUVET_CAUSE_WARNING &&
        strncmp(problem->reason, GV_STRICT_REASON, prefix) == 0) {
        GV_FORMAT(phrase.text, "The run gave a warning, which --strict makes a failure. %s",
                  gv_sentence(problem->reason + prefix).text);
        return phrase;
    }
    GV_FORMAT(phrase.text, "%s%s%s",
              is_drivers ? "The driver failed, and gpuvet cannot tell for which GPU."
                         : plain_outcome(problem),
              problem->reason[0] ? " " : "", gv_sentence(problem->reason).text);
    return phrase;
}

static struct gv_phrase caveats_of_several(const struct gpuvet_report *report)
{
    size_t ended_early = 0;
    size_t skipped_most = 0;
    size_t warnings = report->warnings.count;
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_device_result *device = &report->devices[i];
        if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
            ended_early += device->ended_early;
            skipped_most += gv_skipped_most(device);
            warnings += gv_warning_count(device);
        }
    }
    struct gv_figure early = {""};
    struct gv_figure skipped = {""};
    if (ended_early) {
        GV_FORMAT(early.text, "%zu of those ended early", ended_early);
    }
    if (skipped_most) {
        GV_FORMAT(skipped.text, "%zu of those skipped most tests", skipped_most);
    }
    return join_caveats(early.text, skipped.text, warnings > 0);
}

static struct gv_phrase plain_devices(const struct gpuvet_report *report)
{
    if (report->device_count == 1) {
        return gv_plain_verdict(report, &report->devices[0]);
    }
    struct gv_phrase phrase;
    static const struct {
        gpuvet_verdict verdict;
        const char *words;
    } endings[] = {
        {GPUVET_VERDICT_FAIL, "failed"},
        {GPUVET_VERDICT_DEVICE_ERROR, "had a device error"},
        {GPUVET_VERDICT_NOT_TESTED, "could not be tested"},
        {GPUVET_VERDICT_RUNNING, "had not finished"},
        {GPUVET_VERDICT_INTERRUPTED, "stopped early"},
        {GPUVET_VERDICT_PASS, "passed"},
    };
    GV_FORMAT(phrase.text, "Of %s", gv_count_of(report->device_count, "device").text);
    for (size_t e = 0; e < GV_COUNT_OF(endings); e++) {
        size_t count = 0;
        for (size_t i = 0; i < report->device_count; i++) {
            count += report->devices[i].outcome.verdict == endings[e].verdict;
        }
        if (count) {
            GV_APPEND(phrase.text, ", %zu %s", count, endings[e].words);
        }
    }
    GV_APPEND(phrase.text, "%s.", caveats_of_several(report).text);
    size_t troubled = 0;
    size_t by_driver = 0;
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_device_result *device = &report->devices[i];
        troubled += device->finding_count > 0 || device->outcome.cause != GPUVET_CAUSE_NONE;
        by_driver += gv_suspects_only_driver(device);
    }
    if (by_driver > 0 && by_driver == troubled) {
        GV_APPEND(phrase.text, " " DRIVER_IS_SUSPECTED ".");
    }
    return phrase;
}

struct gv_phrase gv_plain_run_verdict(const struct gpuvet_report *report)
{
    struct gv_phrase phrase = {""};
    if (gv_devices_explain_outcome(report)) {
        phrase = plain_devices(report);
    }
    struct gv_problem_list problems = gv_run_problems(report);
    for (size_t i = 0; i < problems.count; i++) {
        GV_APPEND(phrase.text, "%s%s", phrase.text[0] ? " " : "",
                  gv_plain_problem(problems.items[i]).text);
    }
    return phrase;
}

const char *gv_next_step_for(const struct gv_device_result *device)
{
    if (device->outcome.cause == GPUVET_CAUSE_NO_DRIVER) {
        return "Close the programs that use this GPU, and see that it is not reserved: NVIDIA's "
               "exclusive compute mode, or a job's or container's device limits. Then look in the "
               "system log for the driver's message about it, and restart the machine.";
    }
    return gv_next_step(device->outcome.cause);
}

const char *gv_next_step(gpuvet_cause cause)
{
    return cause_words[cause].next_step ? cause_words[cause].next_step : "";
}
