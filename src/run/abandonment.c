/* Gives up on a worker whose thread has crashed or does not answer, and records why. */
#include "run/worker_private.h"

/* A slow call that is given up on after this long may have hung, though nothing proves it. */
#define SUSPECT_SILENCE 2.0

unsigned gv_worker_crashed_threads(const struct gv_worker *worker, const gpuvet_options *options)
{
    unsigned threads = GV_NO_THREAD;
    for (unsigned i = 0; options->has_crashed && i < GV_WATCHED_THREADS; i++) {
        uint32_t thread = atomic_load(&worker->watch.threads[i]);
        if (thread && options->has_crashed(options->user, thread)) {
            threads |= 1U << i;
        }
    }
    return threads;
}

/* With the lock held. Notes the shaders that the struck threads were compiling, or with none
 * those that hold the worker up, and returns one of them or NULL. */
static const char *note_shaders(struct gv_worker *worker, unsigned threads)
{
    if (threads == GV_NO_THREAD && gv_awaited_shader(&worker->watch)) {
        threads = (1U << GV_MAX_THREADS) - 1;
    }
    const char *first = NULL;
    for (unsigned i = 0; i < GV_WATCHED_THREADS; i++) {
        const char *shader = threads >> i & 1 ? atomic_load(&worker->watch.compiling[i]) : NULL;
        GV_FORMAT(worker->recovery.compiling[i], "%s", shader ? shader : "");
        first = first ? first : shader;
    }
    return first;
}

/* Records why the worker, which can no longer do so, ended. */
static void record_abandonment(struct gv_worker *worker, gpuvet_cause cause, const char *what,
                               const char *shader)
{
    char event[GV_REASON_SIZE];
    GV_FORMAT(event, "%s%s%s", what, shader ? " while it compiled shader " : "",
              shader ? shader : "");
    gv_sink_abandon_tests(&worker->sink, event);
    struct gv_device_result *result = gv_worker_lock(worker);
    bool is_closing = worker->job == gv_job_close || !result->running_test[0];
    char reason[sizeof result->outcome.reason];
    GV_FORMAT(reason, "%s, during %s", event, is_closing ? "clean-up" : result->running_test);
    gv_note_incident(worker, cause, what, shader != NULL);
    gv_device_record_stop(result, cause, reason, shader != NULL);
    worker->wants_checkpoint = true;
    gv_worker_unlock(worker);
}

/* With the lock held, for a worker that is abandoned without blame. */
static void record_doubt(struct gv_worker *worker, struct gv_silence silence)
{
    bool is_long = silence.seconds >= SUSPECT_SILENCE;
    worker->seen.unresponsive = silence.call == GV_CALL_QUICK || is_long;
    /* The tests have their verdict, but this must show beside it. */
    if (is_long && (silence.is_closing || worker->finished)) {
        char text[GV_REASON_SIZE];
        GV_FORMAT(text, "clean-up was cut short when the driver had not answered for %s",
                  gv_duration(silence.seconds).text);
        gv_worker_warn(worker, text);
    }
}

void gv_worker_abandon(struct gv_worker *worker, gpuvet_cause cause, const char *what,
                       unsigned threads)
{
    struct gv_silence silence = gv_worker_silence(worker);
    gv_worker_lock(worker);
    const char *shader = note_shaders(worker, threads);
    gv_worker_stop(worker);
    bool abandoned = !worker->job_done;
    worker->abandoned = abandoned;
    worker->references += abandoned;
    if (abandoned && cause == GPUVET_CAUSE_NONE) {
        record_doubt(worker, silence);
    }
    gv_worker_unlock(worker);
    if (abandoned) {
        gv_thread_abandon(worker->thread);
    } else {
        gv_thread_join(worker->thread);
    }
    worker->thread = NULL;
    if (abandoned && cause != GPUVET_CAUSE_NONE) {
        record_abandonment(worker, cause, what, shader);
    }
}

bool gv_worker_is_abandoned(const struct gv_worker *worker)
{
    return worker->abandoned;
}
