#include "report/common/phrases.h"

#include "report/common/queries.h"

#include <inttypes.h>
#include <string.h>

static char upper_case(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

enum gv_tone gv_tone_of(gpuvet_verdict verdict)
{
    if (verdict == GPUVET_VERDICT_FAIL || verdict == GPUVET_VERDICT_DEVICE_ERROR) {
        return GV_TONE_BAD;
    }
    return verdict == GPUVET_VERDICT_PASS ? GV_TONE_GOOD : GV_TONE_DOUBTFUL;
}

struct gv_figure gv_verdict_word(gpuvet_verdict verdict)
{
    struct gv_figure word;
    GV_FORMAT(word.text, "%s", gpuvet_verdict_name(verdict));
    for (char *c = word.text; *c; c++) {
        *c = upper_case(*c);
    }
    return word;
}

struct gv_figure gv_verdict_and_cause(gpuvet_verdict verdict, gpuvet_cause cause)
{
    struct gv_figure words = gv_verdict_word(verdict);
    if (cause != GPUVET_CAUSE_NONE) {
        GV_APPEND(words.text, " (%s)", gpuvet_cause_name(cause));
    }
    return words;
}

const char *gv_status_word(gpuvet_test_status status)
{
    switch (status) {
    case GPUVET_TEST_WARN:
        return "WARN";
    case GPUVET_TEST_FAIL:
        return "FAIL";
    case GPUVET_TEST_ERROR:
        return "ERROR";
    default:
        return gpuvet_test_status_name(status);
    }
}

const char *gv_qualifiers(bool injected, bool software)
{
    static const char *const qualifiers[2][2] = {{"", " [software]"},
                                                 {" [injected]", " [injected] [software]"}};
    return qualifiers[injected][software];
}

struct gv_figure gv_device_tag(const struct gv_identity *identity)
{
    struct gv_figure tag;
    GV_FORMAT(tag.text, "%s %" PRIu32, gv_is_software(identity) ? "Device" : "GPU",
              identity->index);
    return tag;
}

struct gv_phrase gv_device_title(const struct gv_identity *identity)
{
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s: %s", gv_device_tag(identity).text, identity->name);
    if (identity->pci[0]) {
        GV_APPEND(title.text, " (%s)", identity->pci);
    }
    return title;
}

struct gv_phrase gv_sentence(const char *text)
{
    struct gv_phrase sentence;
    bool open = text[0] && !strchr(".?!", text[strlen(text) - 1]);
    GV_FORMAT(sentence.text, "%s%s", text, open ? "." : "");
    /* Only a plain word takes a capital: "memory.address" and "vkQueueSubmit" are names. */
    char after_word = text[strspn(text, "abcdefghijklmnopqrstuvwxyz")];
    if (strchr(" ,", after_word) && strncmp(text, "gpuvet", strlen("gpuvet")) != 0) {
        sentence.text[0] = upper_case(sentence.text[0]);
    }
    return sentence;
}

static const struct {
    const char *verdict;
    const char *next_step;
} cause_words[GPUVET_CAUSE_IO + 1] = {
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
                               "load."},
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
};

static const char *plain_outcome(const struct gv_outcome *outcome)
{
    if (outcome->verdict == GPUVET_VERDICT_PASS) {
        return "No errors were found.";
    }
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

const char *gv_plain_verdict(const struct gpuvet_report *report,
                             const struct gv_device_result *device)
{
    gpuvet_verdict verdict = device->outcome.verdict;
    if (report->injected && device->outcome.cause == GPUVET_CAUSE_WRONG_DATA) {
        return "Errors were found, as expected when they are injected.";
    }
    if (report->injected && verdict == GPUVET_VERDICT_PASS) {
        return "No errors were found, so no selected test met the injected one.";
    }
    if (gv_is_software(&device->identity) && verdict == GPUVET_VERDICT_PASS) {
        return "No errors were found on this software device. No GPU was tested.";
    }
    if (gv_is_software(&device->identity) && verdict == GPUVET_VERDICT_FAIL) {
        return "This software device failed the test. No GPU was tested.";
    }
    if (verdict == GPUVET_VERDICT_PASS &&
        (device->warnings.count || gv_first_warned_test(device))) {
        return "No errors were found, but read the warnings.";
    }
    return plain_outcome(&device->outcome);
}

struct gv_phrase gv_plain_run_verdict(const struct gpuvet_report *report)
{
    struct gv_phrase phrase = {""};
    if (gv_run_has_own_trouble(report)) {
        GV_FORMAT(phrase.text, "%s%s%s", plain_outcome(&report->outcome),
                  report->outcome.reason[0] ? " " : "", gv_sentence(report->outcome.reason).text);
        return phrase;
    }
    if (report->device_count == 1) {
        return gv_sentence(gv_plain_verdict(report, &report->devices[0]));
    }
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
    return gv_sentence(phrase.text);
}

const char *gv_next_step(gpuvet_cause cause)
{
    return cause_words[cause].next_step ? cause_words[cause].next_step : "";
}
