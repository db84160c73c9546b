/* Which threads have crashed. For the command only, like signals.h. */
#ifndef GV_OS_CRASHED_THREADS_H
#define GV_OS_CRASHED_THREADS_H

#include <stdbool.h>
#include <stdint.h>

/* For a crash handler: notes the calling thread. */
void gv_note_thread_crashed(void);

/* For a crash handler: sleeps that long, or for ever once the second has been called. */
void gv_halt_crashed_thread(double seconds);
void gv_keep_crashed_threads_halted(void);

/* `thread` is a gv_thread_id(). */
bool gv_has_thread_crashed(uint32_t thread);

#endif
