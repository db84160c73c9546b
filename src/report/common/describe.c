#include "report/common/describe.h"

#include "base/bits.h"
#include "model/names.h"
#include "model/traits.h"
#include "report/common/queries.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    SKIP_REASONS_SHOWN = 3,
    ROOM_FOR_OTHERS = 64, /* bytes for the clause that counts the rest */
};

static const char *comma(const struct gv_phrase *phrase)
{
    return phrase->text[0] ? ", " : "";
}

struct gv_phrase gv_describe_driver(const struct gv_identity *identity)
{
    struct gv_phrase driver;
    GV_FORMAT(driver.text, "%s%s%s", identity->driver_id,
              identity->driver_id[0] && identity->driver_version[0] ? " " : "",
              identity->driver_version);
    return driver;
}

struct gv_phrase gv_describe_coverage(const struct gv_device_result *device)
{
    struct gv_phrase phrase = {"none of the memory"};
    uint64_t heap = device->identity.heap_bytes;
    uint64_t covered = gv_covered_bytes(device);
    if (device->tested_bytes) {
        GV_FORMAT(phrase.text, "%s of %s (%s)", gv_size_text(covered).text, gv_size_text(heap).text,
                  gv_percent(covered, heap).text);
    }
    if (device->host_bytes) {
        GV_APPEND(phrase.text, ", not counting %s that was probably the host's memory",
                  gv_size_text(device->host_bytes).text);
    }
    return phrase;
}

struct gv_phrase gv_describe_statuses(const struct gv_totals *totals)
{
    static const struct {
        gpuvet_test_status status;
        const char *words;
    } order[] = {
        {GPUVET_TEST_FAIL, "failed"},  {GPUVET_TEST_ERROR, "could not finish"},
        {GPUVET_TEST_WARN, "warned"},  {GPUVET_TEST_PASS, "passed"},
        {GPUVET_TEST_SKIP, "skipped"}, {GPUVET_TEST_NOT_RUN, "not run"},
    };
    struct gv_phrase phrase = {""};
    for (size_t i = 0; i < GV_COUNT_OF(order); i++) {
        size_t count = totals->with_status[order[i].status];
        if (count) {
            GV_APPEND(phrase.text, "%s%s %s", comma(&phrase), gv_count(count).text, order[i].words);
        }
        if (order[i].status == GPUVET_TEST_ERROR && totals->known_failures) {
            GV_APPEND(phrase.text, " (%s known)", gv_count(totals->known_failures).text);
        }
    }
    return phrase;
}

struct gv_phrase gv_describe_errors(const struct gv_totals *totals)
{
    struct gv_phrase phrase = {""};
    if (totals->word_errors) {
        GV_FORMAT(phrase.text, "%s in %s", gv_count_of(totals->bit_errors, "wrong bit").text,
                  gv_count_of(totals->word_errors, "word").text);
    }
    if (totals->host_word_errors) {
        GV_APPEND(phrase.text, "%s%s that only the host saw", comma(&phrase),
                  gv_count_of(totals->host_word_errors, "wrong word").text);
    }
    if (totals->wrong_cases) {
        GV_APPEND(phrase.text, "%s%s", comma(&phrase),
                  gv_count_of(totals->wrong_cases, "wrong result").text);
    }
    return phrase;
}

struct gv_figure gv_describe_rate(const struct gv_test_result *test)
{
    double rate = gv_operation_rate(test);
    return rate > 0 ? gv_rate_text(rate, gv_traits_of(test->name).operation)
                    : (struct gv_figure){""};
}

struct gv_phrase gv_describe_results(const struct gv_totals *totals)
{
    struct gv_phrase phrase = gv_describe_errors(totals);
    if (totals->cases) {
        GV_APPEND(phrase.text, "%s%s", totals->wrong_cases ? " in " : comma(&phrase),
                  gv_count_of(totals->cases, gv_traits_of(totals->worst->name).case_noun).text);
    }
    if (totals->has_ulp) {
        GV_APPEND(phrase.text, "%sworst %s ULP", comma(&phrase),
                  gv_decimal(totals->worst_ulp, 2).text);
    }
    double speed = totals->tests == 1 && totals->judged ? gv_test_speed(totals->worst) : 0;
    if (speed > 0) {
        GV_APPEND(phrase.text, "%s%s", comma(&phrase), gv_speed(speed).text);
    }
    if (totals->tests == 1 && gv_operation_rate(totals->worst) > 0) {
        GV_APPEND(phrase.text, "%s%s", comma(&phrase), gv_describe_rate(totals->worst).text);
    }
    if (totals->cores_seen) {
        GV_APPEND(phrase.text, "%s%s", comma(&phrase),
                  gv_count_of(totals->cores_seen, "core").text);
    }
    return phrase;
}

static void add_clause(struct gv_phrase *phrase, const char *clause)
{
    if (clause[0]) {
        GV_APPEND(phrase->text, "%s%s", phrase->text[0] ? "; " : "", clause);
    }
}

struct gv_figure gv_describe_wrong_groups(const struct gv_test_result *test)
{
    struct gv_figure share = {""};
    if (test->wrong_groups && test->groups) {
        GV_FORMAT(share.text, "%s of the work groups",
                  gv_percent(test->wrong_groups, test->groups).text);
    }
    return share;
}

static struct gv_phrase describe_loads(const struct gv_test_result *test)
{
    struct gv_phrase phrase = {""};
    for (unsigned load = GV_LOAD_STEADY; load < GV_LOAD_COUNT; load++) {
        if (test->wrong_cases_by_load[load]) {
            GV_APPEND(phrase.text, "%s%s under %s load", comma(&phrase),
                      gv_count_of(test->wrong_cases_by_load[load], "error").text,
                      gv_name_of(&gv_load_names, load));
        }
    }
    return phrase;
}

struct gv_phrase gv_describe_test(const struct gv_test_result *test)
{
    struct gv_totals totals = gv_test_totals(test, 1);
    struct gv_phrase remarks = gv_describe_results(&totals);
    struct gv_figure share = gv_describe_wrong_groups(test);
    if (share.text[0] && test->cores_seen == 0) {
        GV_APPEND(remarks.text, "%swrong in %s", remarks.text[0] ? "; " : "", share.text);
    }
    add_clause(&remarks, describe_loads(test).text);
    /* The reason for a failure only repeats the counts, where there are any. */
    if (test->status != GPUVET_TEST_FAIL || totals.errors == 0) {
        add_clause(&remarks, test->reason);
    }
    return remarks;
}

static void add_skip_reasons(struct gv_phrase *remarks, const struct gv_test_result *tests,
                             size_t count)
{
    size_t shown = 0;
    size_t others = 0;
    for (const struct gv_test_result *test = tests; test < tests + count; test++) {
        if (test->status != GPUVET_TEST_SKIP || strstr(remarks->text, test->reason)) {
            continue;
        }
        bool fits =
            strlen(remarks->text) + strlen(test->reason) + ROOM_FOR_OTHERS < sizeof remarks->text;
        if (shown < SKIP_REASONS_SHOWN && fits) {
            add_clause(remarks, test->reason);
            shown++;
        } else {
            others++;
        }
    }
    if (others) {
        GV_APPEND(remarks->text, "; %s skipped for other reasons",
                  gv_count_of(others, "test").text);
    }
}

struct gv_phrase gv_describe_group(const struct gv_test_result *tests, size_t count)
{
    struct gv_totals totals = gv_test_totals(tests, count);
    struct gv_phrase remarks = gv_describe_statuses(&totals);
    add_clause(&remarks, gv_describe_results(&totals).text);
    add_skip_reasons(&remarks, tests, count);
    return remarks;
}

struct gv_phrase gv_describe_case_error(const struct gv_case_error *wrong)
{
    struct gv_phrase remarks;
    GV_FORMAT(remarks.text, "pass %" PRIu64, wrong->pass);
    if (!isnan(wrong->ulp)) {
        GV_APPEND(remarks.text, ", %s ULP off", gv_decimal(wrong->ulp, 2).text);
    }
    if (wrong->core != GV_NO_CORE) {
        GV_APPEND(remarks.text, ", core %" PRId32, wrong->core);
    }
    if (wrong->load != GV_LOAD_NONE) {
        GV_APPEND(remarks.text, ", under %s load", gv_name_of(&gv_load_names, wrong->load));
    }
    if (wrong->repeats != GV_REPEAT_UNKNOWN) {
        GV_APPEND(remarks.text, ", %s", gv_describe_repeat(wrong->repeats));
    }
    return remarks;
}

struct gv_figure gv_describe_bits(uint32_t wrong_bits)
{
    struct gv_phrase list = {""};
    uint32_t count = gv_count_bits(wrong_bits);
    for (unsigned bit = 0; bit < 32; bit++) {
        if (wrong_bits >> bit & 1) {
            GV_APPEND(list.text, "%s%u", comma(&list), bit);
        }
    }
    struct gv_figure bits = gv_count_of(count, "bit");
    if (count >= 1 && count <= 4) {
        GV_FORMAT(bits.text, "bit%s %s", count == 1 ? "" : "s", list.text);
    }
    return bits;
}

const char *gv_describe_recheck(enum gv_recheck recheck)
{
    static const char *const words[GV_RECHECK_COUNT] = {
        [GV_RECHECK_NONE] = "",
        [GV_RECHECK_STUCK] = "wrong again after rewriting",
        [GV_RECHECK_STORED] = "held a wrong value, and was correct once rewritten",
        [GV_RECHECK_GONE] = "right when checked again",
    };
    return words[recheck];
}

const char *gv_describe_repeat(enum gv_repeat repeat)
{
    static const char *const words[GV_REPEAT_COUNT] = {
        [GV_REPEAT_UNKNOWN] = "",
        [GV_REPEAT_SAME] = "repeats when run again",
        [GV_REPEAT_DIFFERENT] = "does not repeat when run again",
    };
    return words[repeat];
}

struct gv_phrase gv_describe_word_remarks(const struct gv_word_error *word)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s, pass %" PRIu64,
              gv_describe_bits(word->expected ^ word->actual).text, word->pass);
    if (word->has_source) {
        GV_APPEND(phrase.text, "; the data of offset 0x%" PRIx64, word->source_offset);
    }
    add_clause(&phrase, word->after_pause ? "after a pause" : "");
    add_clause(&phrase, word->seen_by_host ? "seen by the host" : "");
    add_clause(&phrase, gv_describe_recheck(word->recheck));
    return phrase;
}

struct gv_phrase gv_describe_word_error(const struct gv_test_result *test,
                                        const struct gv_word_error *word)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text,
              "%s offset 0x%" PRIx64 ": expected 0x%08" PRIx32 ", actual 0x%08" PRIx32 " (%s)",
              test->kind == GV_KIND_LINK ? "buffer" : "region", word->offset, word->expected,
              word->actual, gv_describe_word_remarks(word).text);
    return phrase;
}

struct gv_phrase gv_describe_cores(const struct gv_error_details *details)
{
    const uint32_t max_cores = 6;
    struct gv_phrase phrase = {""};
    for (uint32_t i = 0; i < GV_MIN(details->core_count, max_cores); i++) {
        GV_APPEND(phrase.text, "%score %" PRIu32 ": %s", comma(&phrase), details->cores[i].core,
                  gv_count_of(details->cores[i].errors, "error").text);
    }
    if (details->core_count > max_cores) {
        GV_APPEND(phrase.text, " and %s",
                  gv_count_of(details->core_count - max_cores, "more core").text);
    }
    return phrase;
}

struct gv_figure gv_describe_range(uint64_t offset, uint64_t bytes)
{
    struct gv_figure range = gv_size_text(bytes);
    GV_APPEND(range.text, " from offset 0x%" PRIx64, offset);
    return range;
}

struct gv_figure gv_describe_error_rate(double per_second)
{
    return per_second >= 10 && per_second < 1e15 ? gv_count((uint64_t)round(per_second))
                                                 : gv_decimal(per_second, 1);
}

struct gv_phrase gv_describe_following(const struct gv_following *following)
{
    const struct gv_series *rate = &following->wrong_words_per_second;
    struct gv_phrase phrase = {""};
    if (following->range.bytes == 0) {
        return phrase;
    }
    GV_FORMAT(phrase.text, "%s: %s in %s read",
              gv_describe_range(following->range.offset, following->range.bytes).text,
              gv_count_of(following->wrong_words, "more wrong word").text,
              gv_size_text(following->bytes_read).text);
    if (rate->count) {
        GV_APPEND(phrase.text, "; from %s to %s a second, and %s at the end",
                  gv_describe_error_rate(rate->min).text, gv_describe_error_rate(rate->max).text,
                  gv_describe_error_rate(rate->last).text);
    }
    return phrase;
}

/* What weakens a pass comes before the size, since the line may be cut. */
static struct gv_phrase brief_pass(const struct gv_device_result *device,
                                   const struct gv_totals *totals, bool injected, size_t warnings)
{
    struct gv_phrase detail = {""};
    if (totals->known_failures) {
        GV_FORMAT(detail.text, "%s, ", gv_count_of(totals->known_failures, "known failure").text);
    }
    GV_APPEND(detail.text, "%s%s%s", injected ? "--inject had no effect, " : "",
              device->ended_early ? "ended early, " : "", gv_count_of(totals->judged, "test").text);
    if (gv_skipped_most(device)) {
        GV_APPEND(detail.text, ", %s skipped",
                  gv_count(totals->with_status[GPUVET_TEST_SKIP]).text);
    }
    if (device->was_shared) {
        GV_APPEND(detail.text, ", shared");
    }
    if (warnings) {
        GV_APPEND(detail.text, ", %s", gv_count_of(warnings, "warning").text);
    }
    if (device->tested_bytes) {
        GV_APPEND(detail.text, ", %s", gv_size_text(gv_covered_bytes(device)).text);
    }
    return detail;
}

struct gv_phrase gv_brief_detail(const struct gpuvet_report *report,
                                 const struct gv_device_result *device, size_t more_warnings)
{
    struct gv_totals totals = gv_device_totals(device);
    if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
        return brief_pass(device, &totals, report->injected,
                          gv_warning_count(device) + more_warnings);
    }
    struct gv_phrase detail = {""};
    if (device->outcome.cause == GPUVET_CAUSE_WRONG_DATA && totals.errors) {
        if (device->finding_count && device->findings[0].kind != GV_FINDING_UNKNOWN) {
            GV_FORMAT(detail.text, "%s, ", gv_name_of(&gv_finding_names, device->findings[0].kind));
        }
        GV_APPEND(detail.text, "%s%s", gv_count_of(totals.errors, "error").text,
                  device->has_own_errors ? ", some not injected" : "");
    } else if (device->running_test[0] && device->outcome.verdict != GPUVET_VERDICT_FAIL &&
               device->outcome.verdict != GPUVET_VERDICT_NOT_TESTED) {
        bool is_drivers = device->finding_count && device->findings[0].kind == GV_FINDING_DRIVER;
        GV_FORMAT(detail.text, "%sduring %s", is_drivers ? "driver, " : "", device->running_test);
    } else {
        GV_FORMAT(detail.text, "%s", device->outcome.reason);
        char *others = strstr(detail.text, GV_ALSO);
        if (others) {
            *others = '\0';
        }
    }
    /* Of each further cause, only its name. */
    for (const char *also = device->outcome.reason; (also = strstr(also, GV_ALSO)) != NULL;
         also++) {
        GV_APPEND(detail.text, "%.*s", (int)strcspn(also, ":"), also);
    }
    return detail;
}

void gv_add_test_replay(struct gv_text *text, const struct gv_device_result *device,
                        const struct gv_test_result *test)
{
    const struct gv_error_details *details = test->details;
    if (!device->replay_base[0]) {
        return;
    }
    if (gv_has_trait(test->name, GV_TRAIT_RUNS_REPRODUCER)) {
        gv_text_add(text, device->replay);
        return;
    }
    bool is_portable = test->kind == GV_KIND_SHADER && device->shader_replay_base[0];
    gv_text_printf(text, "%s --test %s",
                   is_portable ? device->shader_replay_base : device->replay_base, test->name);
    if (details && (details->word_count || details->case_count)) {
        gv_text_printf(text, " --first-pass %" PRIu64,
                       details->word_count ? details->words[0].pass : details->cases[0].pass);
    }
}
