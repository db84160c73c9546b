/* Each test is started, and is refused every pipeline that it asks for. So a test must ask for all
 * of them in `prepare` or, without one, before it first submits work; test_drivers.py checks that.
 */
#include "find_pipelines.h"

#include "harness/examine/contention.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "harness/suite.h"
#include "harness/sweep/kernel.h"
#include "os/thread.h"
#include "run/settings.h"

#include <stdlib.h>
#include <string.h>

static struct found_pipelines found;
static struct found_pipelines built;
static bool is_searching;
static const struct gv_known_defect *crash_of_test;

/* One that was made at run time has no address to be known by. */
static bool is_same_shader(const struct gv_shader *a, const struct gv_shader *b)
{
    return a->name == b->name && a->bytes == b->bytes &&
           (a->bytes == 0 || memcmp(a->words, b->words, a->bytes) == 0);
}

/* It lasts until the process ends. */
static const struct gv_shader *copy_of(const struct gv_shader *shader)
{
    struct gv_shader *copy = malloc(sizeof *copy + shader->bytes);
    if (!copy) {
        abort();
    }
    *copy = *shader;
    copy->words = shader->bytes ? memcpy(copy + 1, shader->words, shader->bytes) : NULL;
    return copy;
}

static void add(struct found_pipelines *list, const struct gv_pipeline_spec *spec)
{
    struct found_pipeline *entry = list->entries;
    while (entry < list->entries + list->count &&
           (memcmp(&entry->spec.constants, &spec->constants, sizeof spec->constants) != 0 ||
            entry->spec.subgroup_size != spec->subgroup_size ||
            !is_same_shader(entry->spec.shader, spec->shader))) {
        entry++;
    }
    if (entry == list->entries + list->count && ++list->count > GV_COUNT_OF(list->entries)) {
        abort();
    }
    const struct gv_shader *shader = entry->spec.shader;
    entry->spec = *spec;
    entry->spec.shader = shader ? shader : copy_of(spec->shader);
    entry->crash = crash_of_test ? crash_of_test : entry->crash;
    entry->is_needed = entry->is_needed || !crash_of_test;
}

/* The linker sends the library's calls of these functions here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define WRAPPED(function) __typeof__(function) __real_##function, __wrap_##function
WRAPPED(gv_pipeline_create);
WRAPPED(gv_find_known_defect);

struct gv_pipeline *__wrap_gv_pipeline_create(struct gv_gpu *gpu,
                                              const struct gv_pipeline_spec *spec)
{
    gv_process_lock_acquire();
    add(is_searching ? &found : &built, spec);
    gv_process_lock_release();
    return is_searching ? NULL : __real_gv_pipeline_create(gpu, spec);
}

/* A real run in this program meets the defects that gpuvet would avoid or excuse. */
const struct gv_known_defect *__wrap_gv_find_known_defect(const struct gv_identity *device,
                                                          const char *test)
{
    return is_searching ? __real_gv_find_known_defect(device, test) : NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* All that a script could ask for, whether or not one does. */
static void find_sweeps(struct gv_capabilities capabilities)
{
    for (uint32_t i = 0; i < GV_KERNEL_COUNT; i++) {
        struct gv_sweep sweep = {
            .action = (enum gv_sweep_action)(i / 2 / GV_PATTERN_COUNT),
            .pattern.kind = (enum gv_pattern_kind)(i / 2 % GV_PATTERN_COUNT),
            .order = i % 2 ? GV_ORDER_SCATTERED : GV_ORDER_ASCENDING,
        };
        bool is_valid = sweep.pattern.kind != GV_PATTERN_RANDOM || i % 2 == 0;
        if (is_valid && sweep.action != GV_ACTION_PAUSE) {
            struct gv_pipeline_spec spec = gv_kernel_spec(&sweep, &capabilities);
            add(&found, &spec);
        }
    }
}

static void find_in_test(struct gv_test_context test, const struct gv_identity *device)
{
    const struct gv_suite *suite = test.suite;
    char reason[GV_REASON_SIZE];
    if (suite->is_supported && !suite->is_supported(test.capabilities, test.member, reason)) {
        return;
    }
    char name[GV_NAME_SIZE];
    gv_member_name(suite, test.member, name);
    const struct gv_known_defect *defect = gv_find_known_defect(device, name);
    crash_of_test = defect && defect->effect == GV_DEFECT_CRASH ? defect : NULL;
    test.seed = test.member; /* which gives each random program another shader */
    test.pipelines = gv_pipeline_set_create();
    if (!test.pipelines) {
        abort();
    }
    (void)(suite->prepare ? suite->prepare : suite->run)(&test);
    gv_release_resources(&test);
    gv_pipeline_set_destroy(test.pipelines);
    crash_of_test = NULL;
}

const struct found_pipelines *find_pipelines(struct gv_gpu *gpu, const struct gv_identity *device)
{
    struct gv_capabilities capabilities = *gv_gpu_capabilities(gpu);
    find_sweeps(capabilities);
    capabilities.has[GV_FEATURE_SUBGROUP_ARITHMETIC] = false;
    find_sweeps(capabilities);
    struct gv_pipeline_spec probe = gv_contention_pipeline();
    add(&found, &probe);

    is_searching = true;
    struct gv_settings settings = gv_settings_from(&(gpuvet_options){0}, false);
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    for (size_t i = 0; i < count; i++) {
        void *thread_state = NULL;
        struct gv_test_context test = {
            .suite = suites[i],
            .gpu = gpu,
            .capabilities = gv_gpu_capabilities(gpu),
            .parameters = &settings.parameters,
            .pass = 1,
            .thread_state = &thread_state,
        };
        for (; !suites[i]->needs_region && test.member < GV_MAX(suites[i]->member_count, 1);
             test.member++) {
            find_in_test(test, device);
        }
        if (thread_state) {
            suites[i]->free_thread_state(thread_state);
        }
    }
    is_searching = false;
    return &found;
}

const struct found_pipelines *built_pipelines(void)
{
    return &built;
}
