/* Takes a run on to a fresh process, with the command's own state beside the library's. */
#ifndef GV_CLI_RESTART_H
#define GV_CLI_RESTART_H

#include "cli/outputs.h"

struct gv_command_state {
    double started; /* gv_now() in the first process */
    gpuvet_verdict verdict;
    int text_failure;
    enum gv_stream text_stream;
    bool failure_is_known[GV_FILE_COUNT];
};

/* If this is a fresh process, fills `state`, the options' `resume` and what `outputs` had learnt.
 * Says why, and returns false, if it cannot. */
bool gv_resume_command(struct gv_command_state *state, gpuvet_options *options,
                       struct gv_outputs *outputs);

/* Does the work of the options' `restart`. If it returns, it has said why. */
void gv_restart_command(struct gv_outputs *outputs, double started, const gpuvet_report *report,
                        const void *run_state, size_t bytes);

#endif
