/* The live display: a progress bar, and under it a line for each device, with a panel in the
 * stress profile if all have room for one. */
#ifndef GV_CLI_PROGRESS_H
#define GV_CLI_PROGRESS_H

#include "cli/display_line.h"

#include <gpuvet/run.h>

/* The last update from one device. Its text is escaped, and `state` points to nothing. */
struct gv_device_progress {
    gpuvet_progress state;
    char label[24]; /* "GPU 0" */
    char name[128];
    char activity[96];
};

struct gv_progress {
    struct gv_device_progress *devices;
    size_t count;
};

struct gv_screen {
    unsigned columns;
    unsigned rows;
    bool color;
};

/* Starts from a zeroed `progress`. True when the last device has been heard from. */
bool gv_progress_update(struct gv_progress *progress, const gpuvet_progress *update);
void gv_progress_finish(struct gv_progress *progress);

/* Text that draws the display from the cursor down, fitted to the screen, and moves back. */
void gv_progress_draw(const struct gv_progress *progress, struct gv_screen screen,
                      char frame[GV_FRAME_SIZE]);

#endif
