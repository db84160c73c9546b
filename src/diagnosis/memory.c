/* Takes the region's errors apart: each rule explains those of its kind, and leaves the others. */
#include "diagnosis/diagnosis.h"
#include "diagnosis/memory_rules.h"
#include "diagnosis/spread.h"
#include "model/slow_memory.h"

#include <string.h>

/* The rules for errors that cover many bits come first, since those would mislead the others. */
static gv_memory_rule *const rules[] = {
    gv_find_dead_memory, gv_find_address_faults, gv_find_bad_lanes,
    gv_find_bad_cells,   gv_find_upsets,
};

void gv_add_memory_finding(const struct gv_error_summary *errors, const struct gv_word_set *set,
                           struct gv_finding *finding, struct gv_device_result *device)
{
    bool is_all_slow = set->count > 0;
    for (uint32_t i = 0; i < set->count; i++) {
        is_all_slow &= gv_is_slow_memory(&device->slow_memory,
                                         errors->words[set->indices[i]].offset, sizeof(uint32_t));
    }
    /* The samples are exact but few. The density is coarse, but leaves no error out. */
    for (uint32_t i = 0; i < errors->bin_count; i++) {
        is_all_slow &=
            errors->density[i] == 0 ||
            gv_is_slow_memory(&device->slow_memory, i * errors->bin_bytes, errors->bin_bytes);
    }
    if (is_all_slow) {
        GV_FORMAT(finding->advice,
                  "The errors lie in memory so slow that it may be the host's memory, not the "
                  "card's. Test that too, and the card again with nothing else running on it.");
    }
    gv_add_finding(device, finding);
}

void gv_allow_for_untested_cores(const struct gv_error_summary *errors,
                                 const struct gv_word_set *set, struct gv_finding *finding)
{
    bool is_confirmed = gv_spread_over_channels(errors, set).spread == GV_SPREAD_CONFINED;
    for (uint32_t i = 0; i < set->count; i++) {
        const struct gv_bad_word *word = &errors->words[set->indices[i]];
        is_confirmed |= (word->wrong & word->stuck) != 0;
    }
    if (!is_confirmed && !errors->cores_are_cleared) {
        finding->summary[strlen(finding->summary) - 1] = '\0';
        GV_APPEND(finding->summary,
                  ", unless the cause is a core, which this run did not rule out.");
        GV_APPEND(finding->advice, " A whole run of the standard profile tells memory from cores.");
    }
}

static bool is_any(const struct gv_bad_word *word)
{
    (void)word;
    return true;
}

static void admit_no_pattern(const struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct gv_finding finding = {.kind = GV_FINDING_UNKNOWN};
    GV_FORMAT(finding.summary, "%s",
              errors->moved
                  ? "Data was wrong only after it had been copied, which does not show where."
                  : "Memory gave wrong data, in no pattern that shows the cause.");
    GV_FORMAT(finding.advice,
              GV_AT_STOCK_CLOCKS " The whole standard profile gives the most evidence. If it fails "
                                 "at default clocks, return the card.");
    struct gv_word_set set;
    gv_select_words(errors, is_any, &set);
    gv_describe_words(errors, &set, &finding);
    gv_add_memory_finding(errors, &set, &finding, device);
}

enum gv_memory_health gv_find_memory_faults(struct gv_device_result *device)
{
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    if (errors.tests_failed == 0) {
        return GV_SOUND_MEMORY;
    }
    for (size_t i = 0; i < GV_COUNT_OF(rules); i++) {
        rules[i](&errors, device);
    }
    if (device->finding_count == errors.earlier_findings) {
        admit_no_pattern(&errors, device);
    }
    enum gv_finding_kind first = device->findings[errors.earlier_findings].kind;
    return first == GV_FINDING_UNKNOWN || first == GV_FINDING_TRANSIENT ? GV_SUSPECT_MEMORY
                                                                        : GV_BAD_MEMORY;
}

static void add_place(struct gv_examination *plan, uint64_t offset)
{
    for (uint32_t i = 0; i < plan->place_count; i++) {
        if (plan->places[i].offset / GV_PAGE_BYTES == offset / GV_PAGE_BYTES) {
            return;
        }
    }
    if (plan->place_count < GV_SORTED_PLACES) {
        plan->places[plan->place_count++].offset = offset - offset % GV_PLACE_BYTES;
    }
}

void gv_plan_examination(const struct gv_device_result *device, struct gv_examination *plan)
{
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    plan->place_count = 0;
    plan->coupling_count = 0;
    uint32_t lines = gv_bad_lines(&errors);
    uint16_t most_tests[GV_EXAMINED_CELLS] = {0};
    for (uint32_t i = 0; !errors.moved && i < errors.word_count; i++) {
        struct gv_bad_word *word = &errors.words[i];
        if (!gv_is_slow_memory(&device->slow_memory, word->offset, sizeof(uint32_t))) {
            add_place(plan, word->offset);
        }
        word->wrong &= ~lines;
        /* Of the words that may be disturbed, those that failed the most tests. */
        uint32_t least = 0;
        for (uint32_t j = 1; j < GV_EXAMINED_CELLS; j++) {
            least = most_tests[j] < most_tests[least] ? j : least;
        }
        if (gv_may_be_disturbed(word) && word->tests > most_tests[least]) {
            most_tests[least] = word->tests;
            plan->couplings[least] =
                (struct gv_coupling){word->offset, 0, word->again & word->wrong};
            plan->coupling_count = GV_MAX(plan->coupling_count, least + 1);
        }
    }
}
