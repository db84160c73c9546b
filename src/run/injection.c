#include "run/injection.h"

/* Copies carry the flipped bit to other offsets. */
static bool is_injected(const struct gv_test_result *test, const struct gv_word_error *word,
                        const struct gv_parameters *parameters)
{
    return test->kind != GV_KIND_LINK &&
           (word->expected ^ word->actual) == UINT32_C(1) << parameters->inject_bit &&
           (test->kind == GV_KIND_BANDWIDTH || word->offset == parameters->inject_offset);
}

/* The samples may hold only the injected word. The evidence counts them all. */
static bool has_other_evidence(const struct gv_test_result *test,
                               const struct gv_parameters *parameters)
{
    const struct gv_evidence *evidence = &test->details->evidence;
    uint64_t offset = parameters->inject_offset;
    bool has_other = false;
    for (uint32_t bit = 0; bit < GV_COUNT_OF(evidence->rose); bit++) {
        has_other |= bit != parameters->inject_bit && (evidence->rose[bit] || evidence->fell[bit]);
    }
    if (test->kind == GV_KIND_BANDWIDTH) {
        return has_other;
    }
    for (uint32_t i = 0; i < GV_BURST_WORDS; i++) {
        has_other |= evidence->words_by_burst_position[i] && i != offset / 4 % GV_BURST_WORDS;
    }
    for (uint32_t i = 0; i < evidence->bin_count; i++) {
        has_other |= evidence->density[i] && i != offset / evidence->bin_bytes;
    }
    return has_other;
}

void gv_judge_injection(struct gv_device_result *device, const struct gv_parameters *parameters,
                        bool is_running)
{
    bool was_found = false;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        device->has_own_errors |=
            test->wrong_cases > 0 || (test->details && has_other_evidence(test, parameters));
        for (uint32_t j = 0; test->details && j < test->details->word_count; j++) {
            bool injected = is_injected(test, &test->details->words[j], parameters);
            was_found |= injected;
            device->has_own_errors |= !injected;
        }
    }
    if (!was_found && !is_running && !device->has_own_errors) {
        gv_warnings_add(&device->notes, "--inject had no effect: no test that ran checked that "
                                        "word after writing it");
    }
}
