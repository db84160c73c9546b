/* Wrong computations: a fault of the silicon is local or erratic, one of the driver is neither. */
#include "diagnosis/case_summary.h"
#include "diagnosis/rules.h"
#include "model/names.h"
#include "model/traits.h"

#include <inttypes.h>

/* The failed tests, by what their errors can point at. */
struct sorted_tests {
    struct gv_case_summary hardware;
    struct gv_case_summary shaders; /* and other tests whose errors are unanimous */
    struct gv_case_summary cache_tests;
    struct gv_case_summary all;
};

/* Appends `before` and "f16 units, f32 units and registers", if any unit was wrong. */
static void name_units(const struct gv_case_summary *summary, const char *before,
                       char text[GV_REASON_SIZE])
{
    uint32_t named = GV_MIN(summary->unit_count, GV_NAMED_UNITS);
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
    GV_FORMAT(finding->evidence, "%s in %s", gv_count_of(summary->wrong, "wrong result").text,
              summary->first_test->name);
    if (summary->tests > 1) {
        GV_APPEND(finding->evidence, " and %s", gv_count_of(summary->tests - 1, "more test").text);
    }
    if (finding->kind != GV_FINDING_COMPUTE_UNIT) {
        name_units(summary, ", from the ", finding->evidence);
    }
    if (summary->cores.count > 0) {
        GV_APPEND(finding->evidence, ", on %" PRIu32 " of the %" PRIu32 " cores that were seen",
                  summary->cores.count, GV_MAX(summary->cores_seen, summary->cores.count));
    } else if (summary->wrong_groups > 0) {
        GV_APPEND(finding->evidence, ", in %s of %s",
                  gv_percent(summary->wrong_groups, summary->groups).text,
                  gv_count_of(summary->groups, "work group").text);
    }
    GV_APPEND(finding->evidence, ".");
    if (summary->unanimous > 0) {
        GV_APPEND(finding->evidence,
                  " In %s of them, all work groups with the same data were wrong alike.",
                  gv_count(summary->unanimous).text);
    }
    if (summary->same + summary->different > 0) {
        GV_APPEND(finding->evidence,
                  " Of %" PRIu32 " run again, %" PRIu32 " gave the same wrong result.",
                  summary->same + summary->different, summary->same);
    }
}

static void blame_cores(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_COMPUTE_UNIT;
    GV_FORMAT(finding->summary, "The GPU chip itself gives wrong results");
    name_units(summary, " in its ", finding->summary);
    if (summary->cores.count > 0) {
        GV_APPEND(finding->summary, ", on %s", gv_name_cores(&summary->cores).text);
    }
    GV_APPEND(finding->summary, ".");
    describe_wrong_cases(summary, finding);
    GV_FORMAT(finding->advice,
              "Set the core clock and voltage to their defaults, check the cooling and the power "
              "cables, and test again. If it still fails, return the card.");
}

static void blame_driver(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_DRIVER;
    GV_FORMAT(finding->summary, "The driver probably compiles some shaders wrongly: the same "
                                "inputs give the same wrong result every time.");
    describe_wrong_cases(summary, finding);
    GV_FORMAT(finding->advice,
              "Try another driver or driver version, and send its makers the replay command. "
              "Suspect the card only if another of the same model passes with this driver.");
}

static void blame_neither(const struct gv_case_summary *summary, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_UNKNOWN;
    GV_FORMAT(finding->summary,
              "Computations were wrong, and the cause may be the driver or the GPU.");
    describe_wrong_cases(summary, finding);
    GV_FORMAT(finding->advice,
              "Run the replay command at default clocks, then with another driver, or on another "
              "card of this model. If the errors stay with this card, return it.");
}

static bool always_repeats(const struct gv_case_summary *summary)
{
    return summary->same > 0 && summary->different == 0;
}

static bool is_erratic(const struct gv_case_summary *summary)
{
    return summary->different > 0 && summary->tests_like_a_race < summary->tests;
}

static void judge_computations(const struct gv_case_summary *hardware,
                               const struct gv_case_summary *shaders, struct gv_finding *finding)
{
    bool partial = hardware->tests_wrong_everywhere < hardware->tests;
    /* Unless its place shows, a bad core looks like a driver that is wrong for some data only. */
    bool local = hardware->tests_placed > 0 || (partial && !always_repeats(shaders));
    const struct gv_case_summary *clearest = shaders->tests ? shaders : hardware;
    if (local || is_erratic(hardware)) {
        blame_cores(hardware, finding);
    } else if (is_erratic(shaders)) {
        blame_cores(shaders, finding);
    } else if (!partial && hardware->different == 0 && always_repeats(clearest) &&
               clearest->tests_split == 0) {
        blame_driver(clearest, finding);
    } else {
        blame_neither(clearest, finding);
    }
}

static void judge_cache_tests(const struct gv_case_summary *cache_tests, struct gv_finding *finding)
{
    if (cache_tests->tests_wrong_everywhere < cache_tests->tests) {
        blame_cores(cache_tests, finding);
        return;
    }
    blame_neither(cache_tests, finding);
    GV_FORMAT(finding->summary, "Results were wrong on most cores alike, and the cause may be a "
                                "shared cache, the data that was put into it, or the driver.");
    GV_FORMAT(finding->advice,
              "Test again at default clocks with --size max, then with another driver. If that "
              "changes nothing, the cache is bad: return the card.");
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
    if (all->wrong_by_load[GV_LOAD_RAMPED] + all->wrong_by_load[GV_LOAD_PULSED] < all->wrong ||
        always_repeats(all)) {
        return;
    }
    finding->advice[0] = '\0';
    const char *joint = " Errors came only under ";
    for (unsigned load = 0; load < GV_LOAD_COUNT; load++) {
        if (advice[load] && all->wrong_by_load[load]) {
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

/* NULL if bad memory explains the test's errors. */
static struct gv_case_summary *place_for(struct sorted_tests *sorted,
                                         const struct gv_test_result *test,
                                         enum gv_memory_health memory)
{
    if (gv_has_trait(test->name, GV_TRAIT_READS_SHARED_CACHE)) {
        if (memory == GV_BAD_MEMORY) {
            return NULL;
        }
        struct gv_case_summary alone = {0};
        gv_add_wrong_cases(&alone, test);
        return alone.tests_placed || is_erratic(&alone) ? &sorted->hardware : &sorted->cache_tests;
    }
    if (gv_has_trait(test->name, GV_TRAIT_UNIT_USES_MEMORY) && memory != GV_SOUND_MEMORY) {
        return NULL;
    }
    return test->kind == GV_KIND_SHADER || gv_is_unanimous(test) ? &sorted->shaders
                                                                 : &sorted->hardware;
}

void gv_find_compute_faults(struct gv_device_result *device, enum gv_memory_health memory,
                            bool link_failed)
{
    struct gv_finding *finding = &(struct gv_finding){0};
    struct sorted_tests sorted = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        bool counts = test->wrong_cases && !(link_failed && gv_bad_link_explains(test)) &&
                      !gv_unit_tests_explain(device, test);
        struct gv_case_summary *place = counts ? place_for(&sorted, test, memory) : NULL;
        if (place) {
            gv_add_wrong_cases(place, test);
            gv_add_wrong_cases(&sorted.all, test);
        }
    }
    if (sorted.hardware.tests + sorted.shaders.tests > 0) {
        judge_computations(&sorted.hardware, &sorted.shaders, finding);
    } else if (sorted.cache_tests.tests > 0) {
        judge_cache_tests(&sorted.cache_tests, finding);
    } else {
        return;
    }
    advise_on_load(&sorted.all, finding);
    advise_on_memory(&sorted.all, finding);
    gv_add_finding(device, finding);
}
