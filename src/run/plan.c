#include "run/plan.h"

#include "model/traits.h"
#include "run/baseline.h"
#include "suites/shader/reproducer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint32_t size_of(const struct gv_suite *suite)
{
    return GV_MAX(suite->member_count, 1);
}

struct selection {
    struct gv_test_index index;
    const struct gv_profile *profile; /* NULL if tests are named */
    uint32_t selected;                /* so far, in all shards */
};

static bool is_selected(const struct selection *selection, const struct gv_indexed_test *test)
{
    const struct gv_profile *profile = selection->profile;
    if (test->lists & GV_IN_SKIP) {
        return false;
    }
    if (!profile) {
        return test->lists != 0;
    }
    return gv_any_glob_matches(profile->tests, test->name) &&
           !gv_any_glob_matches(profile->skip, test->name) &&
           !gv_has_trait(test->name, GV_TRAIT_ON_REQUEST);
}

/* Of `count` tests that are dealt out to the shards in turn, how many go to the first `shards`. */
static uint32_t dealt(const struct gv_plan *plan, uint32_t count, uint32_t shards)
{
    return count / plan->shard_count * shards + GV_MIN(count % plan->shard_count, shards);
}

/* Each shard gets as many of a suite's tests as dealing them out would give it, so that the shards
 * cost the same. It gets them in one run, since neighbours share pipelines. */
static void keep_shard(struct gv_plan *plan, uint32_t earlier, struct gv_plan_entry *entry)
{
    uint32_t all = earlier + entry->count;
    uint32_t begin = dealt(plan, all, plan->shard - 1) - dealt(plan, earlier, plan->shard - 1);
    entry->count = dealt(plan, all, plan->shard) - dealt(plan, earlier, plan->shard) - begin;
    uint32_t *members = &plan->members[entry->first_test];
    memmove(members, members + begin, entry->count * sizeof *members);
}

static void add_suite(struct gv_plan *plan, struct selection *selection,
                      const struct gv_suite *suite, const struct gv_indexed_test *tests)
{
    struct gv_plan_entry entry = {suite, plan->test_count, 0};
    for (uint32_t member = 0; member < size_of(suite); member++) {
        if (is_selected(selection, &tests[member])) {
            plan->members[entry.first_test + entry.count++] = member;
        }
    }
    uint32_t earlier = selection->selected;
    selection->selected += entry.count;
    if (plan->shard_count > 0) {
        keep_shard(plan, earlier, &entry);
    }
    for (uint32_t i = entry.first_test; i < entry.first_test + entry.count; i++) {
        plan->expected[i] = tests[plan->members[i]].expected;
    }
    if (entry.count > 0) {
        plan->entries[plan->entry_count++] = entry;
        plan->test_count += entry.count;
        plan->needs_region = plan->needs_region || suite->needs_region;
    }
}

/* The place in `order` of the first glob that matches one of the tests, or SIZE_MAX. */
static size_t turn_of(const char *order, const struct gv_indexed_test *tests, uint32_t count)
{
    struct gv_term glob;
    for (size_t turn = 0; gv_next_term(&order, &glob); turn++) {
        for (uint32_t i = 0; i < count; i++) {
            if (gv_glob_matches(glob, tests[i].name)) {
                return turn;
            }
        }
    }
    return SIZE_MAX;
}

static gpuvet_status fill(struct gv_plan *plan, struct selection *selection, gpuvet_error *error)
{
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    plan->entries = calloc(count + 1, sizeof *plan->entries);
    plan->members = calloc(selection->index.count + 1, sizeof *plan->members);
    plan->expected = calloc(selection->index.count + 1, sizeof *plan->expected);
    if (!plan->entries || !plan->members || !plan->expected) {
        return gv_fail_out_of_memory(error);
    }
    const char *order = selection->profile ? selection->profile->tests : "*";
    const char *rest = order;
    struct gv_term glob;
    for (size_t turn = 0; gv_next_term(&rest, &glob); turn++) {
        const struct gv_indexed_test *tests = selection->index.tests;
        for (size_t i = 0; i < count; tests += size_of(suites[i++])) {
            if (turn_of(order, tests, size_of(suites[i])) == turn) {
                add_suite(plan, selection, suites[i], tests);
            }
        }
    }
    return GPUVET_OK;
}

static gpuvet_status plan_reproducer(struct gv_plan *plan, gpuvet_error *error)
{
    *plan = (struct gv_plan){.profile = "custom",
                             .entries = calloc(1, sizeof *plan->entries),
                             .entry_count = 1,
                             .members = calloc(1, sizeof *plan->members),
                             .expected = calloc(1, sizeof *plan->expected),
                             .test_count = 1};
    if (!plan->entries || !plan->members || !plan->expected) {
        return gv_fail_out_of_memory(error);
    }
    plan->entries[0] = (struct gv_plan_entry){&gv_suite_shader_reproducer, 0, 1};
    return GPUVET_OK;
}

static gpuvet_status refuse_empty(const struct selection *selection, const gpuvet_options *options,
                                  gpuvet_error *error)
{
    if (selection->selected > 0) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "--shard %" PRIu32 "/%" PRIu32 " has no test to run, with only %s selected",
                       options->shard, options->shard_count,
                       gv_count_of(selection->selected, "test").text);
    }
    return gv_fail(error, GPUVET_ERROR_USAGE, "%s",
                   options->skip ? "--skip leaves no test to run" : "the list of tests is empty");
}

static gpuvet_status select_tests(struct gv_plan *plan, struct selection *selection,
                                  const gpuvet_options *options, gpuvet_error *error)
{
    struct gv_test_index *index = &selection->index;
    if (!gv_test_index_init(index)) {
        return gv_fail_out_of_memory(error);
    }
    bool wants_all = options->shader_tests && !options->shader_tests[0];
    const struct {
        enum gv_test_list list;
        const char *terms;
    } lists[] = {
        {GV_IN_TESTS, options->follow_errors ? GV_FOLLOWING_TEST : options->tests},
        {GV_IN_SHADER_TESTS, wants_all ? "*" : options->shader_tests},
        {GV_IN_SKIP, options->skip},
    };
    gpuvet_status status = GPUVET_OK;
    for (size_t i = 0; i < GV_COUNT_OF(lists) && status == GPUVET_OK; i++) {
        status = gv_mark_tests(index, lists[i].list, lists[i].terms, error);
    }
    if (status == GPUVET_OK && options->baseline) {
        GV_FORMAT(plan->baseline, "%s", options->baseline);
        status = gv_read_baseline(index, options->baseline, error);
        for (size_t i = 0; i < index->count; i++) {
            plan->baseline_tests += index->tests[i].expected != GV_EXPECT_NOTHING;
        }
    }
    status = status == GPUVET_OK ? fill(plan, selection, error) : status;
    return status == GPUVET_OK && plan->test_count == 0 ? refuse_empty(selection, options, error)
                                                        : status;
}

gpuvet_status gv_plan_init(struct gv_plan *plan, const gpuvet_options *options, gpuvet_error *error)
{
    if (options->reproduce) {
        return plan_reproducer(plan, error);
    }
    *plan = (struct gv_plan){.shard = options->shard, .shard_count = options->shard_count};
    if (plan->shard > plan->shard_count || (plan->shard == 0 && plan->shard_count > 0)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "--shard I/N needs an I from 1 to N");
    }
    const struct gv_profile *profile =
        gv_find_profile(options->profile ? options->profile : "standard");
    if (!profile) {
        char names[128];
        gv_list_profiles(names, sizeof names);
        return gv_fail(error, GPUVET_ERROR_USAGE, "--profile: there is no '%.200s'; choose from %s",
                       options->profile, names);
    }
    bool names_tests = options->tests || options->shader_tests || options->follow_errors;
    plan->profile = names_tests && !options->profile ? "custom" : profile->name;
    plan->open_ended = profile->open_ended || options->follow_errors;
    plan->has_budget = !names_tests && profile->has_budget;
    plan->is_brief = !names_tests && profile->is_brief;
    plan->checks_before_writes =
        profile->is_overlapped && (!names_tests || options->profile) && !options->follow_errors;
    plan->compiles_ahead = !names_tests && profile->is_overlapped;
    struct selection selection = {.profile = names_tests ? NULL : profile};
    gpuvet_status status = select_tests(plan, &selection, options, error);
    gv_test_index_finish(&selection.index);
    return status;
}

struct gv_suite_run gv_plan_suite_run(const struct gv_plan *plan, size_t entry)
{
    const struct gv_plan_entry *planned = &plan->entries[entry];
    return (struct gv_suite_run){
        .suite = planned->suite,
        .members = &plan->members[planned->first_test],
        .count = planned->count,
        .first_result = planned->first_test,
    };
}

bool gv_plan_loads_waits(const struct gv_plan *plan, size_t entry)
{
    return entry + 1 < plan->entry_count &&
           gv_has_trait(plan->entries[entry].suite->name, GV_TRAIT_LOADS_WAITS) &&
           gv_has_trait(plan->entries[entry + 1].suite->name, GV_TRAIT_WAITS);
}

void gv_plan_name_tests(const struct gv_plan *plan, size_t entry, struct gv_test_result *tests)
{
    const struct gv_plan_entry *planned = &plan->entries[entry];
    for (uint32_t i = 0; i < planned->count; i++) {
        gv_member_name(planned->suite, plan->members[planned->first_test + i], tests[i].name);
        tests[i].kind = planned->suite->kind;
        tests[i].expected = plan->expected[planned->first_test + i];
    }
}

bool gv_plan_copy(struct gv_plan *copy, const struct gv_plan *plan)
{
    *copy = *plan;
    copy->entries = calloc(plan->entry_count + 1, sizeof *copy->entries);
    copy->members = calloc(plan->test_count + 1, sizeof *copy->members);
    copy->expected = calloc(plan->test_count + 1, sizeof *copy->expected);
    if (!copy->entries || !copy->members || !copy->expected) {
        return false;
    }
    memcpy(copy->entries, plan->entries, plan->entry_count * sizeof *copy->entries);
    memcpy(copy->members, plan->members, plan->test_count * sizeof *copy->members);
    memcpy(copy->expected, plan->expected, plan->test_count * sizeof *copy->expected);
    return true;
}

void gv_plan_finish(struct gv_plan *plan)
{
    free(plan->entries);
    free(plan->members);
    free(plan->expected);
    *plan = (struct gv_plan){0};
}
