#include "harness/checksum/checksum_test.h"

static double seconds_of(const struct gv_checksum_test *definition)
{
    return GV_OR_DEFAULT(definition->seconds, 0.03);
}

/* Compiling and the host's reference take longer than the rounds. */
double gv_checksum_test_estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return 3.5 * seconds_of(run->suite->data);
}

/* No gv_gpu_poll() here: the rounds are few, and it takes them all to show which cores err. */
enum gv_status gv_queue_checksum_test(struct gv_checksum_runner *runner,
                                      const struct gv_checksum_test *definition)
{
    struct gv_checksum_job *job = NULL;
    GV_TRY(gv_checksum_add(runner, &definition->workload, &job));
    uint32_t rounds = GV_OR_DEFAULT(definition->rounds, 3);
    double seconds = seconds_of(definition) / rounds;
    for (uint32_t round = 1; round < rounds; round++) {
        GV_TRY(gv_checksum_queue(job, seconds));
    }
    return gv_checksum_queue_wide(job, seconds);
}

enum gv_status gv_checksum_test_run(struct gv_test_context *test)
{
    struct gv_checksum_runner *runner = NULL;
    enum gv_status status = gv_checksum_start(test, &runner);
    if (status == GV_OK) {
        status = gv_queue_checksum_test(runner, test->suite->data);
    }
    return gv_checksum_finish(runner, status);
}
