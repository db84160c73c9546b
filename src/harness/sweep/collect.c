/* Checks receipts, and turns what the groups left behind into results. */
#include "harness/sweep/sweeper_private.h"

#include "base/bits.h"
#include "harness/result_sink.h"
#include "model/word_samples.h"
#include "os/clock.h"

#include <inttypes.h>

enum {
    /* Of a dispatch's failing spans, about this many give their samples. */
    SAMPLED_SPANS = 16,
    /* In a span's average wrong word. Foreign data has 16, and two dead byte lanes 8. */
    MIN_FOREIGN_BITS = 12,
};

struct gv_word_error gv_sweep_word_error(const struct gv_script_run *run,
                                         const struct gv_sweep *sweep, uint64_t offset,
                                         uint32_t difference)
{
    uint32_t expected = 0;
    gv_sweep_expect(sweep, offset, &expected, 1);
    return (struct gv_word_error){
        .offset = offset,
        .expected = expected,
        .actual = expected ^ difference,
        .pass = run->test->pass,
        .sweep = sweep->number,
        .after_pause = sweep->after_pause,
    };
}

/* The kept words among the first `words` of a dispatch. */
static uint32_t kept_before(const struct gv_sweep_push *push, uint32_t words)
{
    return (words + push->modulus - 1 - push->first_kept) / push->modulus;
}

static uint32_t work_of_span(const struct gv_sweep_dispatch *dispatch, uint32_t span,
                             uint32_t group_size)
{
    switch (dispatch->sweep.action) {
    case GV_ACTION_WRITE_KEPT:
    case GV_ACTION_VERIFY_KEPT:
        return kept_before(&dispatch->push, (span + 1) * GV_SPAN_WORDS) -
               kept_before(&dispatch->push, span * GV_SPAN_WORDS);
    case GV_ACTION_WRITE_OTHERS:
        return GV_SPAN_WORDS;
    case GV_ACTION_FLIP:
        return 1;
    default:
        return GV_SPAN_VECTORS + dispatch->sweep.generator.steps * group_size;
    }
}

static inline bool has_receipt(const struct gv_dispatch_output *output, uint32_t span,
                               uint32_t group_size)
{
    struct gv_group_result group = output->groups[span];
    uint32_t work = work_of_span(output->dispatch, span, group_size);
    return group.receipt == gv_group_receipt(&group, output->dispatch->push.nonce, span, work);
}

/* Counts without a receipt may be left over from earlier work. */
static bool groups_agree(const struct gv_dispatch_output *output, uint32_t a, uint32_t b,
                         uint32_t group_size)
{
    bool is_valid = has_receipt(output, a, group_size);
    return is_valid == has_receipt(output, b, group_size) &&
           (!is_valid || (output->groups[a].wrong_bits == output->groups[b].wrong_bits &&
                          output->groups[a].wrong_words == output->groups[b].wrong_words));
}

/* Adds up the counts, and returns how many receipts are missing. The device idles while this runs
 * on a test's last submission, so it works on copies, which the compiler can keep in registers. */
static uint32_t read_groups(struct gv_dispatch_output *output, uint32_t group_size)
{
    const struct gv_sweep_dispatch dispatch = *output->dispatch;
    struct gv_dispatch_output totals = *output;
    totals.dispatch = &dispatch;
    uint32_t bad = 0;
    for (uint32_t span = 0; span < dispatch.spans; span++) {
        bad += !has_receipt(&totals, span, group_size);
        gv_add_to_totals(&totals, span);
    }
    totals.dispatch = output->dispatch;
    *output = totals;
    return bad;
}

static enum gv_status check_receipts(struct gv_script_run *run, struct gv_dispatch_output *output)
{
    struct gv_test_context *test = run->test;
    const struct gv_sweep_dispatch *dispatch = output->dispatch;
    uint32_t group_size = gv_kernel_group_size(&dispatch->sweep, gv_gpu_capabilities(test->gpu));
    uint32_t bad = read_groups(output, group_size);
    for (uint32_t span = 0; run->alike_spans > 0 && span < dispatch->spans; span++) {
        run->groups_disagree |=
            span % run->alike_spans > 0 && !groups_agree(output, span, span - 1, group_size);
    }
    GV_TRY(gv_require_receipts(test, bad, dispatch->spans, "work group"));
    /* Neither count may hide the other: a single wrong operation could zero one of them. */
    if (gv_sweep_verifies(&dispatch->sweep) && (output->wrong_bits < output->wrong_words ||
                                                output->wrong_bits > 32 * output->wrong_words)) {
        return gv_fail_test(test, GV_WORK_NOT_DONE,
                            "in sweep %" PRIu32 ", the device's error counts contradict each other",
                            dispatch->sweep.number);
    }
    return GV_OK;
}

static void count_traffic(const struct gv_sweep_dispatch *dispatch, struct gv_script_run *run)
{
    const struct gv_sweep *sweep = &dispatch->sweep;
    uint64_t bytes = dispatch->spans * GV_SPAN_BYTES;
    if (sweep->modulus > 0) {
        uint64_t kept = UINT64_C(4) * kept_before(&dispatch->push, dispatch->spans * GV_SPAN_WORDS);
        bytes = gv_sweep_touched(sweep, bytes, kept);
    }
    uint64_t written = gv_sweep_writes(sweep) ? bytes : 0;
    uint64_t verified = gv_sweep_verifies(sweep) ? bytes : 0;
    run->found.bytes_written += written;
    run->found.bytes_verified += verified;
    if (sweep->timed) {
        run->timed_bytes += written + (sweep->action == GV_ACTION_COPY ? bytes : verified);
    }
}

static void count_generator(const struct gv_dispatch_output *output, struct gv_script_run *run)
{
    uint32_t group_size =
        gv_kernel_group_size(&output->dispatch->sweep, gv_gpu_capabilities(run->test->gpu));
    for (uint32_t span = 0; span < output->dispatch->spans; span++) {
        const struct gv_group_result *group = &output->groups[span];
        gv_core_set_add(&run->test->cores, group->detail);
        if (group->wrong_words > 0 && group->detail < GV_CORE_ID_LIMIT) {
            gv_test_count_on_core(&run->found, group->detail, group->wrong_words);
        }
    }
    run->found.cases += (uint64_t)output->dispatch->spans * group_size;
    run->found.wrong_cases += output->wrong_words;
}

static uint64_t sum_of(const uint32_t *counts, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += counts[i];
    }
    return sum;
}

static void add_counts(uint64_t *totals, const uint32_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        totals[i] += counts[i];
    }
}

static bool adds_up(const struct gv_dispatch_output *output)
{
    const struct gv_breakdown *counts = output->breakdown;
    for (size_t i = 0; i < GV_COUNTED_BITS; i++) {
        if ((uint64_t)counts->address_set[i] + counts->address_clear[i] != output->wrong_words) {
            return false;
        }
    }
    return sum_of(counts->rose, 32) + sum_of(counts->fell, 32) == output->wrong_bits &&
           sum_of(counts->burst, GV_LONG_BURST_WORDS) == output->wrong_words &&
           sum_of(counts->weight, GV_WEIGHT_CLASSES) == output->wrong_words;
}

static void add_breakdown(const struct gv_dispatch_output *output, struct gv_evidence *evidence)
{
    const struct gv_breakdown *counts = output->breakdown;
    add_counts(evidence->rose, counts->rose, 32);
    add_counts(evidence->fell, counts->fell, 32);
    add_counts(evidence->words_by_weight, counts->weight, GV_WEIGHT_CLASSES);
    add_counts(evidence->words_by_burst_word, counts->burst, GV_LONG_BURST_WORDS);
    /* An address is that of a word in its burst, of that burst in its span, and of the span. */
    for (uint64_t word = 0; word < GV_LONG_BURST_WORDS; word++) {
        evidence->words_by_burst_position[word % GV_BURST_WORDS] += counts->burst[word];
        gv_evidence_count_address(evidence, 4 * word, counts->burst[word]);
    }
    add_counts(&evidence->words_by_address_bit[GV_FIRST_COUNTED_BIT], counts->address_set,
               GV_COUNTED_BITS);
    for (uint32_t span = 0; span < output->dispatch->spans; span++) {
        if (output->groups[span].wrong_words > 0) {
            gv_evidence_count_address(evidence, output->dispatch->offset + span * GV_SPAN_BYTES,
                                      output->groups[span].wrong_words);
        }
    }
}

static void add_evidence(const struct gv_dispatch_output *output, uint64_t region_bytes,
                         struct gv_evidence *evidence)
{
    if (adds_up(output)) {
        add_breakdown(output, evidence);
    } else {
        evidence->incomplete = true;
    }

    uint64_t region_spans = region_bytes / GV_SPAN_BYTES;
    uint64_t bin_spans = (region_spans + GV_DENSITY_BINS - 1) / GV_DENSITY_BINS;
    evidence->bin_bytes = bin_spans * GV_SPAN_BYTES;
    evidence->bin_count = (uint32_t)((region_spans + bin_spans - 1) / bin_spans);
    uint64_t first_span = output->dispatch->offset / GV_SPAN_BYTES;
    for (uint32_t span = 0; span < output->dispatch->spans; span++) {
        evidence->density[(first_span + span) / bin_spans] += output->groups[span].wrong_words;
    }
}

/* Finds where in the region the wrong data of an address pattern belongs, if anywhere. */
static void trace_source(const struct gv_pattern *pattern, uint64_t region_bytes,
                         const uint32_t pair_difference[2], struct gv_word_error *word)
{
    uint64_t pair = word->offset / 8 * 8;
    uint64_t index = gv_pattern_decode(pattern, gv_pattern_word(pattern, pair) ^ pair_difference[0],
                                       gv_pattern_word(pattern, pair + 4) ^ pair_difference[1]);
    if (pattern->kind == GV_PATTERN_ADDRESS && pattern->origin == 0 && index < region_bytes / 8) {
        word->has_source = true;
        word->source_offset = index * 8 + word->offset % 8;
    }
}

/* Only this thread changes the list, so it may read it without the lock. */
static bool lists_words(const struct gv_script_run *run)
{
    return (!run->is_private || run->script->follows_errors) &&
           run->test->parameters->list_errors &&
           run->test->sink->result.word_list.count < GV_MAX_LISTED_WORDS;
}

static void list_word(struct gv_script_run *run, const struct gv_word_error *word)
{
    struct gv_result_sink *sink = run->test->sink;
    struct gv_word_error timed = *word;
    timed.at = gv_now() - sink->started;
    gv_lock_acquire(sink->lock);
    gv_word_list_add(&sink->result.word_list, (uint32_t)run->test->result_index, &timed);
    gv_lock_release(sink->lock);
}

/* Among billions of words of foreign data, some are nearly right by chance. The search for the
 * lightest vector finds just those, and they would look like upsets of single bits. */
static bool is_light_by_chance(const struct gv_group_result *group, const struct gv_sample *sample,
                               size_t part)
{
    bool is_all_wrong = true;
    for (size_t i = 0; i < 4; i++) {
        is_all_wrong &= sample->difference[i] != 0;
    }
    return is_all_wrong && !gv_is_noise(sample->difference[part]) &&
           group->wrong_bits > (uint64_t)MIN_FOREIGN_BITS * group->wrong_words;
}

enum destination {
    TO_SAMPLE,
    TO_LIST, /* of --errors */
};

/* Keeps the wrong words of the span's samples. */
static void read_samples(const struct gv_dispatch_output *output, uint32_t span,
                         uint64_t region_bytes, struct gv_script_run *run,
                         enum destination destination)
{
    const struct gv_sweep *sweep = &output->dispatch->sweep;
    for (size_t i = 0; i < GV_MIN(output->groups[span].detail, GV_SPAN_SAMPLES); i++) {
        struct gv_sample sample = output->samples[(size_t)span * GV_SPAN_SAMPLES + i];
        uint64_t offset =
            output->dispatch->offset + span * GV_SPAN_BYTES + UINT64_C(16) * sample.vector;
        for (size_t part = 0; sample.vector < GV_SPAN_VECTORS && part < 4; part++) {
            if (sample.difference[part] == 0) {
                continue;
            }
            struct gv_word_error word =
                gv_sweep_word_error(run, sweep, offset + 4 * part, sample.difference[part]);
            trace_source(&sweep->pattern, region_bytes, &sample.difference[part / 2 * 2], &word);
            if (destination == TO_LIST) {
                list_word(run, &word);
            } else if (!is_light_by_chance(&output->groups[span], &sample, part)) {
                gv_test_sample_word(&run->found, &word);
            }
        }
    }
}

/* The failing span that holds the vector with the fewest wrong bits. */
static uint32_t find_lightest_span(const struct gv_dispatch_output *output)
{
    uint32_t lightest = 0;
    uint32_t fewest = UINT32_MAX;
    for (uint32_t span = 0; span < output->dispatch->spans && fewest > 1; span++) {
        if (output->groups[span].wrong_words == 0) {
            continue;
        }
        uint32_t bits = 0;
        for (size_t part = 0; part < 4; part++) {
            bits += gv_count_bits(output->samples[(size_t)span * GV_SPAN_SAMPLES].difference[part]);
        }
        lightest = bits < fewest ? span : lightest;
        fewest = GV_MIN(bits, fewest);
    }
    return lightest;
}

static void count_mismatches(const struct gv_dispatch_output *output, uint64_t region_bytes,
                             struct gv_script_run *run)
{
    run->found.bit_errors += output->wrong_bits;
    run->found.word_errors += output->wrong_words;
    run->found.word_errors_after_pause +=
        output->dispatch->sweep.after_pause ? output->wrong_words : 0;
    struct gv_error_details *details = gv_test_details(&run->found);
    if (!details) {
        return;
    }
    add_evidence(output, region_bytes, &details->evidence);
    uint32_t every = (output->wrong_spans + SAMPLED_SPANS - 1) / SAMPLED_SPANS;
    uint32_t lightest = find_lightest_span(output);
    uint32_t seen = 0;
    for (uint32_t span = 0; span < output->dispatch->spans; span++) {
        if (output->groups[span].wrong_words > 0 && (seen++ % every == 0 || span == lightest)) {
            read_samples(output, span, region_bytes, run, TO_SAMPLE);
        }
    }
    for (uint32_t span = 0; span < output->dispatch->spans && lists_words(run); span++) {
        read_samples(output, span, region_bytes, run, TO_LIST);
    }
}

void gv_count_output(const struct gv_dispatch_output *output, uint64_t region_bytes,
                     struct gv_script_run *run)
{
    count_traffic(output->dispatch, run);
    if (output->dispatch->sweep.generator.steps > 0) {
        count_generator(output, run);
    } else if (output->wrong_spans > 0) {
        count_mismatches(output, region_bytes, run);
    }
    if (!run->is_private) {
        gv_record(run->test, &run->found);
    }
}

enum gv_status gv_collect_submission(const struct gv_region *region,
                                     const struct gv_sweep_submission *submission,
                                     struct gv_script_run *run)
{
    const struct gv_group_result *groups = gv_buffer_data(submission->groups);
    const struct gv_sample *samples = gv_buffer_data(submission->samples);
    const struct gv_breakdown *breakdowns = gv_buffer_data(submission->breakdowns_copy);
    for (uint32_t i = 0; i < submission->dispatch_count; i++) {
        const struct gv_sweep_dispatch *dispatch = &submission->dispatches[i];
        struct gv_dispatch_output output = {
            .dispatch = dispatch,
            .groups = &groups[dispatch->first_group],
            .samples = &samples[(size_t)dispatch->first_group * GV_SPAN_SAMPLES],
            .breakdown = &breakdowns[i],
        };
        GV_TRY(check_receipts(run, &output));
        gv_count_output(&output, region->bytes, run);
    }
    return GV_OK;
}
