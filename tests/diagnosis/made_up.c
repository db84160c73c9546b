#include "diagnosis/made_up.h"

#include "base/bits.h"
#include "model/names.h"
#include "support/evidence.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TESTS = 16,
    BINS = 64,
};

int create_device(void **state)
{
    struct gv_device_result *device = malloc(sizeof *device);
    *state = device;
    if (!device || !gv_device_result_init(device)) {
        return -1;
    }
    device->identity.type = GPUVET_DEVICE_DISCRETE;
    device->tested_bytes = REGION_BYTES;
    device->tests = calloc(MAX_TESTS, sizeof *device->tests);
    return device->tests ? 0 : -1;
}

int destroy_device(void **state)
{
    gv_device_result_finish(*state);
    free(*state);
    return 0;
}

struct gv_test_result *add_test(struct gv_device_result *device, const char *name,
                                enum gv_test_kind kind)
{
    assert_true(device->test_count < MAX_TESTS);
    struct gv_test_result *test = &device->tests[device->test_count++];
    *test = (struct gv_test_result){.kind = kind, .status = GPUVET_TEST_PASS};
    GV_FORMAT(test->name, "%s", name);
    if (kind == GV_KIND_COMPUTE || kind == GV_KIND_SHADER) {
        test->cases = 1000;
    } else {
        test->bytes_verified = 2 * device->tested_bytes;
    }
    return test;
}

void add_wrong_word(struct gv_test_result *test, struct gv_word_error word)
{
    test->status = GPUVET_TEST_FAIL;
    if (word.recheck == GV_RECHECK_STUCK && !word.rose_in_recheck && !word.fell_in_recheck) {
        word.rose_in_recheck = word.actual & ~word.expected;
        word.fell_in_recheck = word.expected & ~word.actual;
    }
    gv_test_sample_word(test, &word);
    if (word.seen_by_host) {
        test->host_word_errors++;
        return;
    }
    uint32_t bits = gv_count_bits(word.expected ^ word.actual);
    test->word_errors++;
    test->word_errors_after_pause += word.after_pause;
    test->bit_errors += bits;

    struct gv_evidence *evidence = &test->details->evidence;
    for (uint32_t bit = 0; bit < 32; bit++) {
        evidence->rose[bit] += (word.actual & ~word.expected) >> bit & 1;
        evidence->fell[bit] += (word.expected & ~word.actual) >> bit & 1;
    }
    evidence->words_by_burst_position[word.offset / 4 % GV_BURST_WORDS]++;
    evidence->words_by_burst_word[word.offset / 4 % GV_LONG_BURST_WORDS]++;
    evidence->words_by_weight[weight_class_of(bits)]++;
    evidence->bin_count = BINS;
    evidence->bin_bytes = test->bytes_verified / 2 / BINS;
    evidence->density[word.offset / evidence->bin_bytes]++;
}

void add_wrong_cases(struct gv_test_result *test, uint64_t count, enum gv_repeat repeats)
{
    test->status = GPUVET_TEST_FAIL;
    test->wrong_cases += count;
    gv_test_sample_case(test, &(struct gv_case_error){.repeats = repeats, .core = GV_NO_CORE});
}

static void assert_whole_sentences(const char *text)
{
    assert_in_range(strlen(text), 10, GV_REASON_SIZE - 2);
    assert_int_equal(text[strlen(text) - 1], '.');
}

void assert_diagnosis(struct gv_device_result *device, const char *kinds)
{
    gv_diagnose(device);
    char found[256] = "";
    for (uint32_t i = 0; i < device->finding_count; i++) {
        const struct gv_finding *finding = &device->findings[i];
        GV_APPEND(found, "%s%s", i ? "," : "", gv_name_of(&gv_finding_names, finding->kind));
        assert_whole_sentences(finding->summary);
        assert_whole_sentences(finding->evidence);
        assert_whole_sentences(finding->advice);
        assert_null(strstr(finding->summary, ". "));
    }
    assert_string_equal(found, kinds);
}

void assert_mentions(const char *text, const char *part)
{
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in \"%s\"", part, text);
    }
}
