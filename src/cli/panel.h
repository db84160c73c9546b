/* What someone who tries out clocks watches: the lines under a device's own. */
#ifndef GV_CLI_PANEL_H
#define GV_CLI_PANEL_H

#include "cli/display_line.h"

#include <gpuvet/run.h>

enum {
    GV_PANEL_LINES = 4
};

struct gv_display_line gv_panel_line(const gpuvet_progress *state, size_t row);

#endif
