#include "harness/pipelines.h"

#include "harness/journal.h"
#include "harness/reproducers.h"
#include "os/thread.h"
#include "vk/compile_ahead.h"

#include <stdlib.h>

struct entry {
    struct entry *next;
    struct gv_pipeline_spec spec;
    uint64_t key; /* in the journal */
    bool is_compiling;
    struct gv_pipeline *pipeline;
};

struct gv_pipeline_set {
    struct gv_lock *lock; /* guards the entries */
    struct entry *entries;
};

struct gv_pipeline_set *gv_pipeline_set_create(void)
{
    struct gv_pipeline_set *set = calloc(1, sizeof *set);
    struct gv_lock *lock = set ? gv_lock_create() : NULL;
    if (!lock) {
        free(set);
        return NULL;
    }
    set->lock = lock;
    return set;
}

void gv_pipeline_set_destroy(struct gv_pipeline_set *set)
{
    while (set->entries) {
        struct entry *entry = set->entries;
        set->entries = entry->next;
        gv_pipeline_destroy(entry->pipeline);
        free(entry);
    }
    gv_lock_destroy(set->lock);
    free(set);
}

static struct gv_pipeline *compile(struct gv_test_context *test,
                                   const struct gv_pipeline_spec *spec)
{
    gv_journal_set_compiling(test, true);
    struct gv_pipeline *pipeline = gv_pipeline_create(test->gpu, spec);
    gv_journal_set_compiling(test, false);
    return pipeline;
}

enum gv_status gv_compile_pipeline(struct gv_test_context *test,
                                   const struct gv_pipeline_spec *spec,
                                   struct gv_pipeline **pipeline)
{
    *pipeline = NULL;
    GV_TRY(gv_journal_use(test, spec, gv_journal_key(test, spec)));
    *pipeline = compile(test, spec);
    return *pipeline ? GV_OK : gv_gpu_out_of_host_memory(test->gpu);
}

/* With the lock held, which it gives up while it compiles. */
static enum gv_status find_or_compile(struct gv_test_context *test,
                                      const struct gv_pipeline_spec *spec, struct entry **found)
{
    struct gv_pipeline_set *set = test->pipelines;
    for (*found = set->entries; *found; *found = (*found)->next) {
        if (gv_is_same_pipeline(&(*found)->spec, spec)) {
            return gv_journal_use(test, spec, (*found)->key);
        }
    }
    GV_TRY(gv_check_stop(test));
    uint64_t key = gv_journal_key(test, spec);
    GV_TRY(gv_journal_use(test, spec, key));
    struct entry *entry = malloc(sizeof *entry);
    if (!entry) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    *entry = (struct entry){set->entries, *spec, key, .is_compiling = true};
    set->entries = entry;
    gv_lock_release(set->lock);
    struct gv_pipeline *pipeline = compile(test, spec);
    gv_lock_acquire(set->lock);
    entry->pipeline = pipeline;
    entry->is_compiling = false;
    gv_lock_wake_all(set->lock);
    *found = entry;
    return GV_OK;
}

enum gv_status gv_precompile(struct gv_test_context *test, struct gv_pipeline_spec spec)
{
    if (test->only_lists_pipelines) {
        gv_compile_ahead(test->gpu, &spec);
        return GV_OK;
    }
    struct entry *entry = NULL;
    gv_lock_acquire(test->pipelines->lock);
    enum gv_status status = find_or_compile(test, &spec, &entry);
    gv_lock_release(test->pipelines->lock);
    return status == GV_OK ? gv_gpu_health(test->gpu) : status;
}

static enum gv_status wait_for(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                               const struct gv_pipeline **pipeline)
{
    struct entry *entry = NULL;
    gv_lock_acquire(test->pipelines->lock);
    enum gv_status status = find_or_compile(test, spec, &entry);
    while (status == GV_OK && entry->is_compiling) {
        gv_lock_wait(test->pipelines->lock, 1);
    }
    gv_lock_release(test->pipelines->lock);
    *pipeline = status == GV_OK ? entry->pipeline : NULL;
    return status;
}

enum gv_status gv_get_pipeline(struct gv_test_context *test, struct gv_pipeline_spec spec,
                               const struct gv_pipeline **pipeline)
{
    GV_TRY(wait_for(test, &spec, pipeline));
    return gv_require_pipeline(test, *pipeline);
}

enum gv_status gv_try_pipeline(struct gv_test_context *test, struct gv_pipeline_spec spec,
                               bool *is_accepted)
{
    const struct gv_pipeline *pipeline = NULL;
    GV_TRY(wait_for(test, &spec, &pipeline));
    *is_accepted = !pipeline || gv_pipeline_failure(pipeline)->status != GV_NOT_COMPILED;
    return GV_OK;
}

enum gv_status gv_require_pipeline(struct gv_test_context *test, const struct gv_pipeline *pipeline)
{
    if (!pipeline) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    const struct gv_failure *failure = gv_pipeline_failure(pipeline);
    if (failure->status == GV_NOT_COMPILED) {
        gv_save_crash_reproducer(test, gv_pipeline_spec(pipeline), failure->message, true);
    }
    return gv_fail_test(test, failure->status, "%s", failure->message);
}
