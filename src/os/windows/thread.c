#include "os/thread.h"

#include "base/bits.h"
#include "os/windows/system.h"

#include <process.h>
#include <stdlib.h>

enum {
    STACK_BYTES = 8 << 20,
    CRASH_STACK_BYTES = 64 << 10,
};

struct gv_lock {
    SRWLOCK mutex;
    CONDITION_VARIABLE condition;
};

struct gv_lock *gv_lock_create(void)
{
    struct gv_lock *lock = malloc(sizeof *lock);
    if (lock) {
        InitializeSRWLock(&lock->mutex);
        InitializeConditionVariable(&lock->condition);
    }
    return lock;
}

void gv_lock_destroy(struct gv_lock *lock)
{
    free(lock);
}

void gv_lock_acquire(struct gv_lock *lock)
{
    AcquireSRWLockExclusive(&lock->mutex);
}

void gv_lock_release(struct gv_lock *lock)
{
    ReleaseSRWLockExclusive(&lock->mutex);
}

void gv_lock_wait(struct gv_lock *lock, double seconds)
{
    SleepConditionVariableSRW(&lock->condition, &lock->mutex, gv_milliseconds(seconds), 0);
}

void gv_lock_wake_all(struct gv_lock *lock)
{
    WakeAllConditionVariable(&lock->condition);
}

static struct gv_lock process_lock = {SRWLOCK_INIT, CONDITION_VARIABLE_INIT};

void gv_process_lock_acquire(void)
{
    gv_lock_acquire(&process_lock);
}

void gv_process_lock_release(void)
{
    gv_lock_release(&process_lock);
}

/* Freed by the thread or by its owner, whichever lets go of it last. */
struct gv_thread {
    HANDLE handle;
    void (*run)(void *argument);
    void *argument;
    LONG holders;
};

static void let_go(struct gv_thread *thread)
{
    if (InterlockedDecrement(&thread->holders) == 0) {
        free(thread);
    }
}

static unsigned __stdcall begin_thread(void *held)
{
    struct gv_thread *thread = held;
    /* Lets a crash handler, if the program has one, run after a driver's stack overflow. */
    SetThreadStackGuarantee(&(ULONG){CRASH_STACK_BYTES});
    thread->run(thread->argument);
    let_go(thread);
    return 0;
}

struct gv_thread *gv_thread_start(void (*run)(void *argument), void *argument)
{
    struct gv_thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (struct gv_thread){.run = run, .argument = argument, .holders = 2};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the C runtime returns the handle as a number. */
    thread->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, begin_thread, thread,
                                            STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread->handle) {
        free(thread);
        return NULL;
    }
    return thread;
}

void gv_thread_join(struct gv_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    gv_thread_abandon(thread);
}

void gv_thread_abandon(struct gv_thread *thread)
{
    CloseHandle(thread->handle);
    let_go(thread);
}

uint32_t gv_thread_id(void)
{
    return GetCurrentThreadId();
}

uint32_t gv_processor_count(void)
{
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    uint32_t count = gv_count_bits(allowed);
    /* There is no mask for a process that spans several groups of processors. */
    count = count ? count : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return count ? count : 1;
}
