#include "harness/journal.h"

#include "base/random.h"
#include "harness/reproducers.h"
#include "harness/result_sink.h"

static bool is_kept(const struct gv_test_context *test)
{
    return test->sink && test->sink->journal && gv_result_so_far(test)->kind == GV_KIND_SHADER;
}

static struct gv_thread_work *lock_work(struct gv_test_context *test)
{
    gv_lock_acquire(test->sink->lock);
    return &test->sink->journal->threads[test->thread];
}

static uint64_t hash_words(uint64_t hash, const uint32_t *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        hash = gv_random64(&hash) ^ words[i];
    }
    return gv_random64(&hash);
}

/* Of the code, since addresses change with the process and generated shaders share a name. */
uint64_t gv_journal_key(const struct gv_test_context *test, const struct gv_pipeline_spec *spec)
{
    if (!is_kept(test)) {
        return 0;
    }
    const uint32_t subgroups[] = {spec->full_subgroups, spec->subgroup_size};
    uint64_t key = hash_words(0, spec->shader->words, spec->shader->bytes / sizeof(uint32_t));
    key = hash_words(key, spec->constants.values, spec->constants.count);
    return hash_words(key, subgroups, GV_COUNT_OF(subgroups)) | 1;
}

enum gv_status gv_journal_use(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                              uint64_t key)
{
    if (!is_kept(test)) {
        return GV_OK;
    }
    struct gv_pipeline_name name = gv_name_pipeline(spec);
    struct gv_journal *journal = test->sink->journal;
    lock_work(test)->pipeline_name = name;
    journal->steps[test->result_index].pipeline = key;
    struct gv_fatal_pipeline found = {0};
    for (size_t i = 0; i < journal->fatal_count && !found.key; i++) {
        if (journal->fatal[i].key == key) {
            found = journal->fatal[i];
            journal->fatal[i].is_saved = true;
        }
    }
    gv_lock_release(test->sink->lock);
    if (!found.key) {
        return GV_OK;
    }
    if (!found.is_saved) {
        gv_save_crash_reproducer(test, spec, found.reason, found.was_compiling);
    }
    test->driver_failure = found.failure;
    return gv_fail_test(test, GV_NOT_COMPILED, "%s", found.reason);
}

void gv_journal_set_compiling(struct gv_test_context *test, bool is_compiling)
{
    if (is_kept(test)) {
        lock_work(test)->is_compiling = is_compiling;
        gv_lock_release(test->sink->lock);
    }
}

void gv_journal_begin_test(struct gv_test_context *test)
{
    if (!is_kept(test)) {
        return;
    }
    struct gv_thread_work *work = lock_work(test);
    const struct gv_test_result *result = gv_result_so_far(test);
    *work = (struct gv_thread_work){true, test->result_index, .earlier_status = result->status};
    GV_FORMAT(work->earlier_reason, "%s", result->reason);
    test->sink->journal->steps[test->result_index].pipeline = 0;
    gv_lock_release(test->sink->lock);
}

void gv_journal_end_test(struct gv_test_context *test, enum gv_status status, bool is_last)
{
    if (!is_kept(test)) {
        return;
    }
    lock_work(test)->is_unfinished = status >= GV_LOST;
    if (status == GV_OK ? is_last : status != GV_STOPPED && status < GV_LOST) {
        test->sink->journal->steps[test->result_index].state = GV_STEP_DONE;
    }
    gv_lock_release(test->sink->lock);
}
