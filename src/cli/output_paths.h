/* The paths of the reports that the command line asks for, and what may be written there. */
#ifndef GV_CLI_OUTPUT_PATHS_H
#define GV_CLI_OUTPUT_PATHS_H

#include "cli/console.h"
#include "cli/request.h"

/* The most that is read of a file that is about to be replaced. */
#define GV_LARGEST_OUTPUT ((size_t)(128 * GV_MIB))

struct gv_file_kind {
    const char *option;
    gpuvet_format format;
};

extern const struct gv_file_kind gv_file_kinds[GV_FILE_COUNT];

/* `path` may be NULL. */
bool gv_is_standard_output(const char *path);

/* Standard output, a pipe or a device: what cannot be rewritten. */
bool gv_is_stream(const char *path);

/* Standard output, unless a report goes there. */
enum gv_stream gv_text_stream(const struct gv_request *request);

/* Says why, and returns false, if a report could not be written or would destroy another. Else it
 * removes the temporary files that killed runs have left beside them. */
bool gv_prepare_output_paths(const struct gv_request *request, struct gv_console *console);

#endif
