/* Saves a reproducer, with what people and other tools need of it. */
#ifndef GV_REPRODUCER_SAVE_H
#define GV_REPRODUCER_SAVE_H

#include "reproducer/note.h"

/* Makes a folder in `parent`, whole or not at all, under a name that nothing has yet. Gives 0 or an
 * errno value. */
int gv_save_reproducer(const char *parent, const struct gv_reproducer *reproducer,
                       const struct gv_origin *origin, char path[GV_PATH_SIZE]);

#endif
