#include "run/plan.h"

#include "base/glob_list.h"
#include "model/traits.h"
#include "suites/shader/reproducer.h"

#include <stdlib.h>
#include <string.h>

#define SHADER_PREFIX "shader."
#define ALL_SHADER_TESTS SHADER_PREFIX "*,logic.signature"

typedef bool match_function(struct gv_term glob, const char *name);

static uint32_t size_of(const struct gv_suite *suite)
{
    return GV_MAX(suite->member_count, 1);
}

static bool matches_shader_test(struct gv_term glob, const char *name)
{
    if (!gv_any_glob_matches(ALL_SHADER_TESTS, name)) {
        return false;
    }
    bool has_prefix = strncmp(name, SHADER_PREFIX, strlen(SHADER_PREFIX)) == 0;
    return gv_glob_matches(glob, name) ||
           (has_prefix && gv_glob_matches(glob, name + strlen(SHADER_PREFIX)));
}

static bool matches_in_suite(struct gv_term glob, match_function *match,
                             const struct gv_suite *suite)
{
    for (uint32_t member = 0; member < size_of(suite); member++) {
        char name[GV_NAME_SIZE];
        gv_member_name(suite, member, name);
        if (match(glob, name)) {
            return true;
        }
    }
    return false;
}

static bool matches_some_test(struct gv_term glob, match_function *match)
{
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    for (size_t i = 0; i < count; i++) {
        if (matches_in_suite(glob, match, suites[i])) {
            return true;
        }
    }
    return false;
}

static gpuvet_status check_globs(const char *option, const char *list, match_function *match,
                                 gpuvet_error *error)
{
    struct gv_term glob;
    while (gv_next_term(&list, &glob)) {
        if (matches_some_test(glob, match)) {
            continue;
        }
        char longer[256];
        GV_FORMAT(longer, "%.*s*", GV_TERM_ARGUMENTS(glob));
        if (glob.length > 0 && matches_some_test((struct gv_term){longer, strlen(longer)}, match)) {
            return gv_fail(error, GPUVET_ERROR_USAGE, "%s: no test matches '%.*s', but '%s' would",
                           option, GV_TERM_ARGUMENTS(glob), longer);
        }
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "%s: no test matches '%.*s'; --list-tests shows the names", option,
                       GV_TERM_ARGUMENTS(glob));
    }
    return GPUVET_OK;
}

/* What is selected: `tests` and `shader_tests`, less both lists of skips. */
struct selection {
    const char *tests;
    const char *shader_tests;
    const char *profile_skip;
    const char *skip;
    bool is_profile;
};

static bool is_selected(const struct selection *selection, const char *name)
{
    bool selected = gv_any_glob_matches(selection->tests, name) &&
                    !(selection->is_profile && gv_has_trait(name, GV_TRAIT_ON_REQUEST));
    const char *list = selection->shader_tests;
    struct gv_term glob;
    while (!selected && gv_next_term(&list, &glob)) {
        selected = matches_shader_test(glob, name);
    }
    return selected && !gv_any_glob_matches(selection->profile_skip, name) &&
           !gv_any_glob_matches(selection->skip, name);
}

static void add_suite(struct gv_plan *plan, const struct selection *selection,
                      const struct gv_suite *suite)
{
    for (size_t i = 0; i < plan->entry_count; i++) {
        if (plan->entries[i].suite == suite) {
            return;
        }
    }
    struct gv_plan_entry entry = {suite, plan->test_count, 0};
    for (uint32_t member = 0; member < size_of(suite); member++) {
        char name[GV_NAME_SIZE];
        gv_member_name(suite, member, name);
        if (is_selected(selection, name)) {
            plan->members[entry.first_test + entry.count++] = member;
        }
    }
    if (entry.count > 0) {
        plan->entries[plan->entry_count++] = entry;
        plan->test_count += entry.count;
        plan->needs_region = plan->needs_region || suite->needs_region;
    }
}

static gpuvet_status fill(struct gv_plan *plan, const struct selection *selection,
                          const char *order, gpuvet_error *error)
{
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    size_t tests = 0;
    for (size_t i = 0; i < count; i++) {
        tests += size_of(suites[i]);
    }
    plan->entries = calloc(count + 1, sizeof *plan->entries);
    plan->members = calloc(tests + 1, sizeof *plan->members);
    if (!plan->entries || !plan->members) {
        return gv_fail_out_of_memory(error);
    }
    struct gv_term glob;
    while (gv_next_term(&order, &glob)) {
        for (size_t i = 0; i < count; i++) {
            if (matches_in_suite(glob, gv_glob_matches, suites[i])) {
                add_suite(plan, selection, suites[i]);
            }
        }
    }
    if (plan->test_count == 0) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "--skip leaves no test to run");
    }
    return GPUVET_OK;
}

static gpuvet_status plan_reproducer(struct gv_plan *plan, gpuvet_error *error)
{
    *plan = (struct gv_plan){.profile = "custom",
                             .entries = calloc(1, sizeof *plan->entries),
                             .entry_count = 1,
                             .members = calloc(1, sizeof *plan->members),
                             .test_count = 1};
    if (!plan->entries || !plan->members) {
        return gv_fail_out_of_memory(error);
    }
    plan->entries[0] = (struct gv_plan_entry){&gv_suite_shader_reproducer, 0, 1};
    return GPUVET_OK;
}

gpuvet_status gv_plan_init(struct gv_plan *plan, const gpuvet_options *options, gpuvet_error *error)
{
    *plan = (struct gv_plan){0};
    if (options->reproduce) {
        return plan_reproducer(plan, error);
    }
    if (options->follow_errors) {
        plan->profile = "custom";
        plan->open_ended = true;
        return fill(plan, &(struct selection){.tests = GV_FOLLOWING_TEST}, "*", error);
    }
    const struct gv_profile *profile =
        gv_find_profile(options->profile ? options->profile : "standard");
    if (!profile) {
        char names[128];
        gv_list_profiles(names, sizeof names);
        return gv_fail(error, GPUVET_ERROR_USAGE, "--profile: there is no '%.200s'; choose from %s",
                       options->profile, names);
    }
    struct selection selection = {options->tests, options->shader_tests, .skip = options->skip};
    if (selection.shader_tests && !selection.shader_tests[0]) {
        selection.shader_tests = "*";
    }
    if (check_globs("--test", selection.tests, gv_glob_matches, error) != GPUVET_OK ||
        check_globs("--shader-test", selection.shader_tests, matches_shader_test, error) !=
            GPUVET_OK ||
        check_globs("--skip", selection.skip, gv_glob_matches, error) != GPUVET_OK) {
        return GPUVET_ERROR_USAGE;
    }
    plan->open_ended = profile->open_ended;
    if (selection.tests || selection.shader_tests) {
        plan->profile = options->profile ? profile->name : "custom";
        return fill(plan, &selection, "*", error);
    }
    plan->profile = profile->name;
    plan->has_budget = profile->has_budget;
    plan->is_brief = profile->is_brief;
    selection.is_profile = true;
    selection.tests = profile->tests;
    selection.profile_skip = profile->skip;
    return fill(plan, &selection, profile->tests, error);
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

void gv_plan_name_tests(const struct gv_plan *plan, size_t entry, struct gv_test_result *tests)
{
    const struct gv_plan_entry *planned = &plan->entries[entry];
    for (uint32_t i = 0; i < planned->count; i++) {
        gv_member_name(planned->suite, plan->members[planned->first_test + i], tests[i].name);
        tests[i].kind = planned->suite->kind;
    }
}

bool gv_plan_copy(struct gv_plan *copy, const struct gv_plan *plan)
{
    *copy = *plan;
    copy->entries = calloc(plan->entry_count + 1, sizeof *copy->entries);
    copy->members = calloc(plan->test_count + 1, sizeof *copy->members);
    if (!copy->entries || !copy->members) {
        return false;
    }
    memcpy(copy->entries, plan->entries, plan->entry_count * sizeof *copy->entries);
    memcpy(copy->members, plan->members, plan->test_count * sizeof *copy->members);
    return true;
}

void gv_plan_finish(struct gv_plan *plan)
{
    free(plan->entries);
    free(plan->members);
    *plan = (struct gv_plan){0};
}
