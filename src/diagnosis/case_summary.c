#include "diagnosis/case_summary.h"

#include "model/names.h"

#include <inttypes.h>
#include <string.h>

enum {
    NAMED_UNITS = 4
};

static bool has_unit(const struct gv_case_summary *summary, const char *unit)
{
    for (uint32_t i = 0; i < summary->unit_count; i++) {
        if (strcmp(summary->units[i], unit) == 0) {
            return true;
        }
    }
    return false;
}

static void add_unit(struct gv_case_summary *summary, const char *unit)
{
    if (!has_unit(summary, unit) && summary->unit_count < GV_COUNT_OF(summary->units)) {
        summary->units[summary->unit_count++] = unit;
    }
}

uint32_t gv_count_other_units(const struct gv_case_summary *summary,
                              const struct gv_case_summary *known)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < summary->unit_count; i++) {
        count += !has_unit(known, summary->units[i]);
    }
    return count;
}

void gv_add_wrong_work(struct gv_case_summary *summary, const struct gv_wrong_work *work)
{
    const struct gv_test_result *test = work->test;
    if (test != summary->last_test) {
        summary->first_test = summary->tests++ ? summary->first_test : test;
        summary->last_test = test;
        summary->tests_using_memory += gv_has_trait(test->name, GV_TRAIT_UNIT_USES_MEMORY);
        summary->tests_reading_cache += gv_has_trait(test->name, GV_TRAIT_READS_SHARED_CACHE);
        summary->same += work->same;
        summary->different += work->different;
        summary->cores_seen = GV_MAX(summary->cores_seen, test->cores_seen);
    }
    struct gv_case_evidence evidence = work->evidence;
    if (!test->blend[0]) {
        evidence.groups = test->groups;
        evidence.wrong_groups = test->wrong_groups;
    }
    gv_case_evidence_add(&summary->evidence, &evidence);
    if (work->traits.part) {
        add_unit(summary, work->traits.part);
    }
    if (gv_work_has(work, GV_TRAIT_BASIC_ARITHMETIC) && work->sign == GV_SIGN_CORE) {
        summary->basic_unit = work->traits.part;
    }
}

/* Appends `before` and "f16 units, f32 units and registers", if any unit was wrong. */
static void name_units(const struct gv_case_summary *summary, const char *before,
                       char text[GV_REASON_SIZE])
{
    uint32_t named = GV_MIN(summary->unit_count, NAMED_UNITS);
    for (uint32_t i = 0; i < named; i++) {
        const char *joint = i + 1 == summary->unit_count ? " and " : ", ";
        gv_append(text, GV_REASON_SIZE, "%s%s", i ? joint : before, summary->units[i]);
    }
    if (named < summary->unit_count) {
        gv_append(text, GV_REASON_SIZE, " and %s of unit",
                  gv_count_of(summary->unit_count - named, "more kind").text);
    }
}

static void describe_wrong_cases(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    const struct gv_case_evidence *evidence = &summary->evidence;
    GV_FORMAT(finding->evidence, "%s in %s", gv_count_of(evidence->wrong, "wrong result").text,
              summary->first_test->name);
    if (summary->tests > 1) {
        GV_APPEND(finding->evidence, " and %s", gv_count_of(summary->tests - 1, "more test").text);
    }
    if (finding->kind != GV_FINDING_COMPUTE_UNIT) {
        name_units(summary, ", from the ", finding->evidence);
    }
    if (evidence->cores.count > 0) {
        GV_APPEND(finding->evidence, ", on %" PRIu32 " of the %" PRIu32 " cores that were seen",
                  evidence->cores.count, GV_MAX(summary->cores_seen, evidence->cores.count));
    } else if (evidence->wrong_groups > 0) {
        GV_APPEND(finding->evidence, ", in %s of %s",
                  gv_percent(evidence->wrong_groups, evidence->groups).text,
                  gv_count_of(evidence->groups, "work group").text);
    }
    GV_APPEND(finding->evidence, ".");
    if (evidence->unanimous > 0 && finding->kind != GV_FINDING_COMPUTE_UNIT) {
        GV_APPEND(finding->evidence,
                  " In %s of them, all work groups with the same data were wrong alike.",
                  gv_count(evidence->unanimous).text);
    }
    if (evidence->copies > 0) {
        GV_APPEND(finding->evidence,
                  " Wrong cases were run again in %s, and were wrong in %s of those.",
                  gv_count_of(evidence->copies, "work group").text,
                  gv_count(evidence->wrong_copies).text);
    } else if (summary->same + summary->different > 0) {
        GV_APPEND(finding->evidence,
                  " Of %" PRIu32 " run again, %" PRIu32 " gave the same wrong result.",
                  summary->same + summary->different, summary->same);
    }
}

static void blame_cores(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    GV_FORMAT(finding->summary, "The GPU chip itself gives wrong results");
    if (summary->basic_unit) {
        GV_APPEND(finding->summary, " in its %s", summary->basic_unit);
    } else {
        name_units(summary, " in its ", finding->summary);
    }
    if (summary->evidence.cores.count > 0) {
        GV_APPEND(finding->summary, ", on %s", gv_name_cores(&summary->evidence.cores).text);
    }
    GV_APPEND(finding->summary, ".");
    GV_FORMAT(finding->advice,
              "Set the core clock and voltage to their defaults, check the cooling and the power "
              "cables, and test again. If it still fails, return the card.");
}

static void blame_chip(struct gv_finding *finding)
{
    GV_FORMAT(finding->summary, "The whole GPU chip is unstable: it gives wrong results now and "
                                "then, and no single core or unit explains them.");
    GV_FORMAT(finding->advice,
              "Undo any overclock or undervolt, check the cooling and the power cables, and test "
              "again. If it fails at default settings and with another power supply, return the "
              "card.");
}

static void blame_driver(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    const uint32_t *recurrences = summary->evidence.recurrences;
    GV_FORMAT(finding->summary, "The driver probably compiles some shaders wrongly: %s.",
              recurrences[GV_RECURS_ALIKE] ? "the same inputs give the same wrong result every "
                                             "time, wherever they run"
              : recurrences[GV_RECURS_FIXED]
                  ? "they give the same wrong results every time, wherever they run"
                  : "their barriers or atomics fail every time, wherever they run");
    GV_FORMAT(finding->advice,
              "Try another driver or driver version, and send its makers the replay command. "
              "Suspect the card only if another of the same model passes with this driver.");
}

static void blame_neither(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    if (summary->tests_reading_cache == summary->tests) {
        GV_FORMAT(finding->summary,
                  "Results were wrong on most cores alike, and the cause may be a shared cache, "
                  "the data that was put into it, or the driver.");
        GV_FORMAT(finding->advice,
                  "Test again at default clocks with --size max, then with another driver. If that "
                  "changes nothing, the cache is bad: return the card.");
        return;
    }
    GV_FORMAT(finding->summary,
              "Computations were wrong, and the cause may be the driver or the GPU.");
    GV_FORMAT(finding->advice,
              "Run the replay command at default clocks, then with another driver, or on another "
              "card of this model. If the errors stay with this card, return it.");
}

/* Where steady load and all other tests were right, the kind of load is the best lead. But errors
 * that always repeat need no load: their unit only had no steady turn. */
static void advise_on_load(const struct gv_case_summary *all, struct gv_finding *finding)
{
    static const char *const advice[GV_LOAD_COUNT] = {
        [GV_LOAD_RAMPED] = "Clocks are highest at partial load: undo any overclock or undervolt, "
                           "at every point of the voltage curve. ",
        [GV_LOAD_PULSED] = "Sudden changes of load strain the power delivery: give each power "
                           "socket its own cable, and try another power supply or a lower power "
                           "limit. ",
    };
    if (all->evidence.wrong_by_load[GV_LOAD_RAMPED] + all->evidence.wrong_by_load[GV_LOAD_PULSED] <
            all->evidence.wrong ||
        (all->same > 0 && all->different == 0)) {
        return;
    }
    finding->advice[0] = '\0';
    const char *joint = " Errors came only under ";
    for (unsigned load = 0; load < GV_LOAD_COUNT; load++) {
        if (advice[load] && all->evidence.wrong_by_load[load]) {
            GV_APPEND(finding->evidence, "%s%s", joint, gv_name_of(&gv_load_names, load));
            GV_APPEND(finding->advice, "%s", advice[load]);
            joint = " and ";
        }
    }
    GV_APPEND(finding->evidence, " load.");
    GV_APPEND(finding->advice, "If it still fails at default settings, return the card.");
}

/* The images and buffers of these units lie outside the region that the memory tests cover. */
static void advise_on_memory(const struct gv_case_summary *all, struct gv_finding *finding)
{
    if (all->tests_using_memory == all->tests) {
        GV_APPEND(finding->advice,
                  " Failing video memory can cause these errors too: rule that out first, with "
                  "--test '%s' --size max.",
                  gv_trait_pattern(GV_TRAIT_TESTS_MEMORY).text);
    }
}

struct gv_finding gv_explain_wrong_cases(const struct gv_case_summary *summary,
                                         enum gv_finding_kind kind)
{
    struct gv_finding finding = {.kind = kind};
    describe_wrong_cases(summary, &finding);
    if (kind == GV_FINDING_COMPUTE_UNIT) {
        blame_cores(summary, &finding);
    } else if (kind == GV_FINDING_UNSTABLE_CHIP) {
        blame_chip(&finding);
    } else if (kind == GV_FINDING_DRIVER) {
        blame_driver(summary, &finding);
    } else {
        blame_neither(summary, &finding);
    }
    if (kind != GV_FINDING_DRIVER) {
        advise_on_load(summary, &finding);
    }
    advise_on_memory(summary, &finding);
    return finding;
}
