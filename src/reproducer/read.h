/* Reads a saved reproducer. */
#ifndef GV_REPRODUCER_READ_H
#define GV_REPRODUCER_READ_H

#include "reproducer/reproducer.h"

/* `path` is its folder, a file in it, or a copy of its JSON file. False, with a problem that may
 * hold outside text, unless it can be given to gv_run_reproducer(). It can be finished either way.
 */
bool gv_read_reproducer(const char *path, struct gv_reproducer *reproducer,
                        char problem[GV_REASON_SIZE]);

#endif
