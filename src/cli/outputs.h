/* Writes the reports that the command line asks for, and the closing text. No earlier run's report
 * is left standing for this one: a file that cannot be written is emptied. */
#ifndef GV_CLI_OUTPUTS_H
#define GV_CLI_OUTPUTS_H

#include "cli/output_paths.h"
#include "os/file.h"

/* One of the four is set. */
struct gv_results {
    const gpuvet_report *report;
    gpuvet_fleet *fleet;
    const gpuvet_list *list;
    const gpuvet_comparison *comparison;
};

struct gv_output_file {
    bool holds_checkpoint; /* of this run */
    bool failure_is_known; /* to the user */
    /* What gv_outputs_keep_old() found. `old_bytes` is NULL if there was no file. */
    bool is_kept;
    char *old_bytes;
    size_t old_count;
    struct gv_file_id old_id;
};

struct gv_outputs {
    const struct gv_request *request;
    struct gv_console *console;
    gpuvet_report *finished_run; /* if set, its verdict tells of a report that was lost */
    uint64_t saved_words;        /* the rows of the last checkpoint of --errors */
    struct gv_output_file files[GV_FILE_COUNT];
};

bool gv_outputs_any(const struct gv_outputs *outputs);

/* A run marks its files before the driver can tell whether --device names a GPU. So that a usage
 * error there destroys no report, the first keeps their contents until one of the others is called.
 * Metrics are not put back: the GPU may have vanished. */
void gv_outputs_keep_old(struct gv_outputs *outputs);
void gv_outputs_restore_old(struct gv_outputs *outputs);
void gv_outputs_forget_old(struct gv_outputs *outputs);

/* Saves the reports that are regular files. Each file's first failure is announced. */
void gv_outputs_checkpoint(struct gv_outputs *outputs, const gpuvet_report *report);

/* For a command that has failed with no results to write. */
void gv_outputs_abandon(struct gv_outputs *outputs);

/* Writes every report, then the text in `text_format`, then what went wrong. False if any of
 * them, or any earlier text, was lost. */
bool gv_outputs_finish(struct gv_outputs *outputs, struct gv_results results,
                       gpuvet_format text_format);

#endif
