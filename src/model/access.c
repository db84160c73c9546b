/* The public, read-only view of a report. */
#include "base/sized.h"
#include "model/wrong_words.h"

gpuvet_verdict gpuvet_report_verdict(const gpuvet_report *report)
{
    return report ? report->outcome.verdict : GPUVET_VERDICT_NOT_TESTED;
}

gpuvet_cause gpuvet_report_cause(const gpuvet_report *report)
{
    return report ? report->outcome.cause : GPUVET_CAUSE_NONE;
}

const char *gpuvet_report_reason(const gpuvet_report *report)
{
    return report ? report->outcome.reason : "";
}

size_t gpuvet_report_device_count(const gpuvet_report *report)
{
    return report ? report->device_count : 0;
}

static const struct gv_device_result *device_at(const gpuvet_report *report, size_t device)
{
    return device < gpuvet_report_device_count(report) ? &report->devices[device] : NULL;
}

static const struct gv_test_result *test_at(const gpuvet_report *report, size_t device, size_t test)
{
    const struct gv_device_result *owner = device_at(report, device);
    return owner && test < owner->test_count ? &owner->tests[test] : NULL;
}

static gpuvet_status hand_over(void *sized, const void *ours, size_t our_size)
{
    return gv_export_sized(sized, ours, our_size) ? GPUVET_OK : GPUVET_ERROR_USAGE;
}

gpuvet_status gpuvet_report_get_device_info(const gpuvet_report *report, size_t device,
                                            gpuvet_device_info *info)
{
    const struct gv_device_result *found = device_at(report, device);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_device_info view = gv_identity_info(&found->identity);
    return hand_over(info, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_device(const gpuvet_report *report, size_t device,
                                       gpuvet_device_result *result)
{
    const struct gv_device_result *found = device_at(report, device);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_device_result view = {
        .verdict = found->outcome.verdict,
        .cause = found->outcome.cause,
        .reason = found->outcome.reason,
        .diagnosis = found->finding_count ? found->findings[0].summary : "",
        .advice = found->finding_count ? found->findings[0].advice : "",
        .replay = found->replay,
        .passes = found->passes,
        .tested_bytes = found->tested_bytes,
        .test_count = found->test_count,
        .seconds = found->seconds,
        .ended_early = found->ended_early,
        .host_bytes = found->host_bytes,
        .wrong_words = gv_device_wrong_words(found),
        .listed_words = gv_visit_known_words(found, NULL, NULL),
        .channels = found->channels.count,
    };
    return hand_over(result, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_test(const gpuvet_report *report, size_t device, size_t test,
                                     gpuvet_test_result *result)
{
    const struct gv_test_result *found = test_at(report, device, test);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_test_result view = {
        .name = found->name,
        .status = found->status,
        .reason = found->reason,
        .seconds = found->seconds,
        .bytes_written = found->bytes_written,
        .bytes_verified = found->bytes_verified,
        .bit_errors = found->bit_errors,
        .word_errors = found->word_errors,
        .cases = found->cases,
        .wrong_cases = found->wrong_cases,
        .bytes_per_second = found->bytes_per_second,
        .word_error_samples = found->details ? found->details->word_count : 0,
    };
    return hand_over(result, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_word_error(const gpuvet_report *report, size_t device, size_t test,
                                           size_t sample, gpuvet_word_error *word)
{
    const struct gv_test_result *found = test_at(report, device, test);
    if (!found || !found->details || sample >= found->details->word_count) {
        return GPUVET_ERROR_USAGE;
    }
    const struct gv_word_error *wrong = &found->details->words[sample];
    gpuvet_word_error view = {
        .offset = wrong->offset,
        .expected = wrong->expected,
        .actual = wrong->actual,
        .pass = wrong->pass,
    };
    return hand_over(word, &view, sizeof view);
}
