#include "run/crew.h"

#include "run/choice.h"

#include <stdlib.h>

gpuvet_status gv_crew_assemble(struct gv_crew *crew, struct gv_supervisor *supervisor,
                               struct gv_outcome *outcome, struct gv_warnings *warnings,
                               gpuvet_error *error)
{
    const struct gv_adapter *adapters = NULL;
    size_t count = 0;
    *crew = (struct gv_crew){.discovery = gv_discover(supervisor, &adapters, &count)};
    crew->workers = calloc(count + 1, sizeof(struct gv_worker *));
    bool *chosen = calloc(count + 1, sizeof *chosen);
    if (!crew->discovery || !crew->workers || !chosen) {
        free(chosen);
        return gv_fail_out_of_memory(error);
    }
    *outcome = gv_worker_outcome(crew->discovery);
    gpuvet_status status = GPUVET_OK;
    /* Of a search that did not end, nothing can be said to be missing. */
    if (!crew->discovery->abandoned && outcome->cause != GPUVET_CAUSE_OUT_OF_MEMORY) {
        struct gv_unseen unseen;
        gv_find_unseen(&unseen, adapters, count);
        gv_warn_of_unseen(&unseen, warnings);
        status = gv_choose_devices(&supervisor->options, adapters, count, &unseen, chosen, outcome,
                                   error);
    }
    for (size_t i = 0; status == GPUVET_OK && i < count; i++) {
        struct gv_worker *worker = chosen[i] ? gv_worker_for(crew->discovery, i) : NULL;
        if (worker) {
            crew->workers[crew->count++] = worker;
        } else if (chosen[i]) {
            status = gv_fail_out_of_memory(error);
        }
    }
    free(chosen);
    return status;
}

void gv_crew_close(struct gv_crew *crew, struct gv_supervisor *supervisor)
{
    gv_supervise(supervisor, crew->workers, crew->count, gv_job_close, false);
    if (crew->discovery) {
        gv_supervise(supervisor, &crew->discovery, 1, gv_job_close, false);
    }
}

void gv_crew_finish(struct gv_crew *crew)
{
    for (size_t i = 0; i < crew->count; i++) {
        gv_worker_release(crew->workers[i]);
    }
    gv_worker_release(crew->discovery);
    free(crew->workers);
}
