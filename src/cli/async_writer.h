/* Writes text on a thread of its own. A reader that stalls (Ctrl-S, a selection in a Windows
 * console, a full pipe) would otherwise hold up the thread that watches the GPUs' temperature and
 * saves the reports, while their load goes on. */
#ifndef GV_CLI_ASYNC_WRITER_H
#define GV_CLI_ASYNC_WRITER_H

#include "os/terminal.h"

struct gv_async_writer;

/* NULL when out of memory or threads. */
struct gv_async_writer *gv_async_writer_create(void);

/* Waits until all is written. Returns the errno value of the first write to `stream` that
 * failed, or 0. */
int gv_async_writer_destroy(struct gv_async_writer *writer, enum gv_stream stream);

/* Returns the same, once the bytes are written, or sooner if the reader has stalled. */
int gv_async_writer_write(struct gv_async_writer *writer, enum gv_stream stream, const char *bytes,
                          size_t count);

bool gv_async_writer_is_behind(struct gv_async_writer *writer);

#endif
