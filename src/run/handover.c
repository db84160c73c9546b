/* Both sides are the same program, so structs pass as they are. */
#include "run/handover.h"

#include "base/random.h"
#include "base/text_buffer.h"
#include "model/traits.h"
#include "os/clock.h"
#include "run/worker_private.h"

#include <stdlib.h>
#include <string.h>

/* With less of the deadline left, a fresh process might not get to write its reports. */
#define MIN_SECONDS_LEFT 1.0

struct session_state {
    uint64_t fingerprint;
    double started;
    char timestamp[32];
    uint64_t seed;
    double hang_timeout_at_deadline;
    double set_up_timeout_at_deadline;
    struct gv_outcome outcome;
    struct gv_warnings warnings;
    bool has_unplaced_crash;
    size_t worker_count;
};

/* Followed by what its pointers stood for. */
struct worker_state {
    struct gv_device_result result;
    char pin[GV_PIN_SIZE];
    struct gv_recovery recovery;
    struct gv_journal journal;
    uint64_t passes_begun;
    bool finished;
    bool is_in_shader_tests;
};

/* Changes with the program, and with a list of tests that was edited meanwhile. */
static uint64_t fingerprint_of(const struct gv_plan *plan)
{
    uint64_t hash = sizeof(struct worker_state) << 16 ^ sizeof(struct gv_test_result);
    for (size_t i = 0; i < plan->entry_count; i++) {
        hash = gv_random64(&hash) ^ plan->entries[i].count;
        hash = gv_random64(&hash) ^ plan->entries[i].suite->member_count;
    }
    for (uint32_t i = 0; i < plan->test_count; i++) {
        hash = gv_random64(&hash) ^ plan->members[i];
    }
    return hash;
}

static void put(struct gv_text *state, const void *bytes, size_t count)
{
    if (count > 0) {
        gv_text_add_bytes(state, bytes, count);
    }
}

static void put_test(struct gv_text *state, const struct gv_test_result *test)
{
    put(state, test, sizeof *test);
    if (!test->details) {
        return;
    }
    put(state, test->details, sizeof *test->details);
    for (uint32_t i = 0; i < test->details->origin_count; i++) {
        const char *origin = test->details->case_evidence[i].origin;
        char name[GV_NAME_SIZE] = "";
        GV_FORMAT(name, "%s", origin ? origin : "");
        put(state, name, sizeof name);
    }
}

/* Threads of an abandoned worker may still be running, but none touches a test that is done. */
static void put_worker(struct gv_text *state, struct gv_worker *worker)
{
    const struct gv_device_result *result = gv_worker_lock(worker);
    struct worker_state own = {
        .result = *result,
        .recovery = worker->recovery,
        .journal = worker->journal,
        .passes_begun = worker->schedule.passes_begun,
        .finished = worker->finished,
        .is_in_shader_tests = worker->is_in_shader_tests,
    };
    GV_FORMAT(own.pin, "%s", worker->pin);
    own.recovery.is_over |=
        own.finished || (own.recovery.last.cause != GPUVET_CAUSE_NONE && !gv_can_recover(worker));
    put(state, &own, sizeof own);
    put(state, own.journal.steps, result->test_count * sizeof *own.journal.steps);
    put(state, own.journal.fatal, own.journal.fatal_count * sizeof *own.journal.fatal);
    put(state, result->word_list.words, result->word_list.count * sizeof *result->word_list.words);
    for (size_t i = 0; i < result->test_count; i++) {
        put_test(state, &result->tests[i]);
    }
    const struct gv_plan_entry *entry = &worker->plan.entries[own.recovery.entry];
    for (uint32_t i = 0; own.is_in_shader_tests && i < entry->count; i++) {
        if (own.journal.steps[entry->first_test + i].state == GV_STEP_DONE) {
            put_test(state, &worker->pass_results[i]);
        }
    }
    gv_worker_unlock(worker);
}

static bool is_restart_due(struct gv_session *session)
{
    const struct gv_supervisor *supervisor = &session->supervisor;
    double deadline = supervisor->options.deadline;
    if (supervisor->halt == GV_HALT_CANCEL ||
        (deadline > 0 && supervisor->started + deadline - gv_now() < MIN_SECONDS_LEFT)) {
        return false;
    }
    bool is_due = false;
    for (size_t i = 0; i < session->worker_count; i++) {
        if (supervisor->has_unplaced_crash) {
            gv_suspect_of_crash(session->workers[i]);
        }
        is_due |= gv_wants_restart(session->workers[i]);
    }
    return is_due;
}

void gv_hand_over(struct gv_session *session)
{
    if (!is_restart_due(session)) {
        return;
    }
    const struct gv_supervisor *supervisor = &session->supervisor;
    struct session_state own = {
        .fingerprint = fingerprint_of(&session->plan),
        .started = supervisor->started,
        .seed = supervisor->settings.parameters.seed,
        .hang_timeout_at_deadline = supervisor->settings.hang_timeout_at_deadline,
        .set_up_timeout_at_deadline = supervisor->settings.set_up_timeout_at_deadline,
        .outcome = session->outcome,
        .warnings = session->warnings,
        .has_unplaced_crash = session->had_unplaced_crash || supervisor->has_unplaced_crash,
        .worker_count = session->worker_count,
    };
    GV_FORMAT(own.timestamp, "%s", session->started);
    struct gv_text state = {0};
    put(&state, &own, sizeof own);
    for (size_t i = 0; i < session->worker_count; i++) {
        put_worker(&state, session->workers[i]);
    }
    struct gpuvet_report *report = state.failed ? NULL : gv_session_report(session, false);
    if (report) {
        supervisor->options.restart(supervisor->options.user, report, state.bytes, state.count);
    }
    gpuvet_report_destroy(report);
    gv_text_finish(&state);
}

/* A failure is latched, and what is taken after it is zeros. */
struct reader {
    const char *bytes;
    size_t left;
    bool failed;
};

static void take(struct reader *reader, void *to, size_t count)
{
    reader->failed |= count > reader->left;
    if (reader->failed) {
        memset(to, 0, count);
        return;
    }
    memcpy(to, reader->bytes, count);
    reader->bytes += count;
    reader->left -= count;
}

static void *take_array(struct reader *reader, size_t count, size_t size)
{
    void *array = count <= reader->left / size ? calloc(count + 1, size) : NULL;
    reader->failed |= !array;
    if (array) {
        take(reader, array, count * size);
    }
    return array;
}

static void take_test(struct reader *reader, struct gv_test_result *test)
{
    take(reader, test, sizeof *test);
    if (test->details) {
        test->details = take_array(reader, 1, sizeof *test->details);
    }
    for (uint32_t i = 0; test->details && i < test->details->origin_count; i++) {
        char name[GV_NAME_SIZE];
        take(reader, name, sizeof name);
        const struct gv_traits_row *row = gv_traits_of(name).row;
        test->details->case_evidence[i].origin = row ? row->prefix : NULL;
    }
}

static void take_results(struct reader *reader, struct worker_state *saved,
                         struct gv_worker *worker)
{
    struct gv_device_result *result = &worker->sink.result;
    struct gv_journal *journal = &worker->journal;
    saved->journal.steps = journal->steps;
    *journal = saved->journal;
    take(reader, journal->steps, result->test_count * sizeof *journal->steps);
    journal->fatal = take_array(reader, journal->fatal_count, sizeof *journal->fatal);

    struct gv_word_list *words = &saved->result.word_list;
    words->words = take_array(reader, words->count, sizeof *words->words);
    words->capacity = words->count;
    saved->result.tests = result->tests;
    saved->result.replay = result->replay;
    saved->result.replay_base = result->replay_base;
    *result = saved->result;
    for (size_t i = 0; i < result->test_count; i++) {
        take_test(reader, &result->tests[i]);
    }

    worker->recovery = saved->recovery;
    worker->recovery.is_resumed = true;
    worker->recovery.earlier_seconds = result->seconds;
    worker->schedule.passes_begun = saved->passes_begun;
    worker->finished = saved->finished;
    if (!saved->is_in_shader_tests) {
        return;
    }
    const struct gv_plan_entry *entry = &worker->plan.entries[worker->recovery.entry];
    reader->failed |= !gv_worker_new_pass_results(worker, worker->recovery.entry);
    for (uint32_t i = 0; !reader->failed && i < entry->count; i++) {
        if (journal->steps[entry->first_test + i].state == GV_STEP_DONE) {
            take_test(reader, &worker->pass_results[i]);
        }
    }
    worker->keeps_pass_results = true;
}

/* Indices shift when a device drops out, so they only part devices that are alike in all else. */
static const struct gv_adapter *find_adapter(const struct gv_discovery *discovery,
                                             const struct gv_identity *wanted)
{
    const struct gv_adapter *found = NULL;
    for (size_t i = 0; i < discovery->adapter_count; i++) {
        const struct gv_identity *device = &discovery->adapters[i].identity;
        if (strcmp(device->uuid, wanted->uuid) == 0 && strcmp(device->pci, wanted->pci) == 0 &&
            strcmp(device->name, wanted->name) == 0 &&
            strcmp(device->driver_id, wanted->driver_id) == 0 &&
            (!found || device->index == wanted->index)) {
            found = &discovery->adapters[i];
        }
    }
    return found;
}

static bool take_worker(struct reader *reader, struct gv_session *session,
                        struct gv_discovery *discovery, bool name_device)
{
    struct worker_state saved;
    take(reader, &saved, sizeof saved);
    const struct gv_adapter *adapter = find_adapter(discovery, &saved.result.identity);
    struct gv_worker *worker = adapter
                                   ? gv_worker_for(discovery->discoverer, adapter->identity.index)
                                   : gv_worker_create();
    if (!worker) {
        return false;
    }
    discovery->workers[discovery->worker_count++] = worker;
    GV_FORMAT(worker->pin, "%s", saved.pin);
    if (!adapter) {
        worker->adapter.identity = saved.result.identity;
    }
    if (reader->failed || !gv_session_enlist(session, worker, name_device)) {
        return false;
    }
    struct gv_device_result *result = gv_worker_lock(worker);
    take_results(reader, &saved, worker);
    bool is_whole = !reader->failed && gv_look_into_incident(worker);
    bool was_halted =
        session->supervisor.halt == GV_HALT_CANCEL || session->supervisor.halt == GV_HALT_DEADLINE;
    if (!adapter && !worker->recovery.is_over && !was_halted) {
        result->driver_trouble.doubts_card = true;
        gv_device_record_stop(result, GPUVET_CAUSE_LOST,
                              "the device was gone when a fresh process looked for it", false);
    }
    worker->recovery.is_over |= !adapter;
    gv_worker_unlock(worker);
    return is_whole;
}

gpuvet_status gv_take_over(struct gv_session *session, struct gv_discovery *discovery,
                           gpuvet_error *error)
{
    struct gv_supervisor *supervisor = &session->supervisor;
    struct reader reader = {supervisor->options.resume, supervisor->options.resume_bytes, false};
    struct session_state saved;
    take(&reader, &saved, sizeof saved);
    if (reader.failed || !session->may_restart ||
        saved.fingerprint != fingerprint_of(&session->plan)) {
        return gv_fail(error, GPUVET_ERROR_FORMAT,
                       "the run cannot go on: the program or its list of tests has changed");
    }
    if (supervisor->options.deadline > 0) {
        supervisor->options.deadline += supervisor->started - saved.started;
    }
    supervisor->started = saved.started;
    supervisor->settings.parameters.seed = saved.seed;
    supervisor->settings.hang_timeout_at_deadline = saved.hang_timeout_at_deadline;
    supervisor->settings.set_up_timeout_at_deadline = saved.set_up_timeout_at_deadline;
    GV_FORMAT(session->started, "%s", saved.timestamp);
    session->outcome = saved.outcome;
    session->warnings = saved.warnings;
    session->had_unplaced_crash = saved.has_unplaced_crash;

    gpuvet_status status = gv_discover_adapters(discovery, supervisor, error);
    if (status != GPUVET_OK) {
        return status;
    }
    discovery->workers = calloc(saved.worker_count + 1, sizeof(struct gv_worker *));
    bool is_whole = discovery->workers != NULL;
    for (size_t i = 0; is_whole && i < saved.worker_count; i++) {
        is_whole = take_worker(&reader, session, discovery, saved.worker_count > 1);
    }
    return is_whole ? GPUVET_OK : gv_fail_out_of_memory(error);
}
