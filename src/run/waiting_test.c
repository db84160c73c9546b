#include "run/waiting_test.h"

#include "run/worker_private.h"

#include <stdlib.h>

/* Meanwhile it is the running test, so a failure or a hang is put on it. */
static enum gv_status resume(void *user)
{
    struct gv_waiting_test *test = user;
    struct gv_worker *worker = test->worker;
    gv_worker_lock(worker);
    struct gv_test_result *loading = worker->sink.running[0];
    gv_worker_unlock(worker);

    gv_set_activity(worker, test->pass_result.name);
    test->waits.is_waiting = false;
    test->failure = gv_run_suite(&test->run);
    gv_record_failure(worker, &test->failure);
    GV_TRY(gv_gpu_health(worker->gpu));
    gv_set_activity(worker, loading->name);

    gv_worker_lock(worker);
    worker->sink.running[0] = loading;
    gv_worker_unlock(worker);
    return GV_OK;
}

void gv_waiting_test_init(struct gv_waiting_test *test, struct gv_worker *worker, size_t entry,
                          struct gv_suite_run run)
{
    *test = (struct gv_waiting_test){worker, run, {resume, test, .yields = true}, .failure = {0}};
    gv_plan_name_tests(&worker->plan, entry, &test->pass_result);
    test->run.pass_results = &test->pass_result;
    test->run.waits = &test->waits;
}

struct gv_failure gv_waiting_test_complete(struct gv_waiting_test *test)
{
    test->waits.yields = false;
    if (test->failure.status <= GV_STOPPED) {
        test->failure = gv_run_suite(&test->run);
    }
    struct gv_failure failure = test->failure;
    gv_worker_lock(test->worker);
    test->worker->pass_results[0] = test->pass_result;
    gv_worker_unlock(test->worker);
    *test = (struct gv_waiting_test){0};
    return failure;
}

void gv_waiting_test_finish(struct gv_waiting_test *test)
{
    free(test->pass_result.details);
    *test = (struct gv_waiting_test){0};
}
