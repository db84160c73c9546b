#include "os/crashed_threads.h"

#include "base/macros.h"
#include "os/clock.h"
#include "os/thread.h"

#include <stdatomic.h>

/* One bug in a driver can crash every thread of every GPU. */
static atomic_uint crashed[256];
static atomic_uint crash_count;
static atomic_bool stay_halted;

void gv_note_thread_crashed(void)
{
    atomic_store(&crashed[atomic_fetch_add(&crash_count, 1) % GV_COUNT_OF(crashed)],
                 gv_thread_id());
}

void gv_halt_crashed_thread(double seconds)
{
    do {
        gv_sleep(seconds);
    } while (atomic_load(&stay_halted));
}

void gv_keep_crashed_threads_halted(void)
{
    atomic_store(&stay_halted, true);
}

bool gv_has_thread_crashed(uint32_t thread)
{
    for (size_t i = 0; i < GV_COUNT_OF(crashed); i++) {
        if (atomic_load(&crashed[i]) == thread) {
            return true;
        }
    }
    return false;
}
