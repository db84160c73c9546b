#include "os/signals.h"

#include "os/crashed_threads.h"
#include "os/terminal.h"
#include "os/windows/system.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum {
    POSIX_SIGHUP = 1,
    POSIX_SIGINT = 2,
    POSIX_SIGTERM = 15,
};

static atomic_int stop_signal;

static _Atomic(const char *) crash_name;
static DWORD catching_thread;
static double crash_grace_seconds;
static int crash_status;

/* Two, so that a handler reads one while the other is being written. */
static char crash_message[2][1024];
static atomic_int current_words;

/* NOLINTBEGIN(bugprone-signal-handler,cert-sig30-c): on Windows, SIGABRT is a plain call. */

/* ExitProcess() would call into every driver first. */
_Noreturn void gv_exit_at_once(int status)
{
    TerminateProcess(GetCurrentProcess(), (UINT)status);
    ExitProcess((UINT)status);
}

/* Runs on a thread of its own. */
static BOOL WINAPI on_stop(DWORD event)
{
    int none = 0;
    if (event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT) {
        if (!atomic_compare_exchange_strong(&stop_signal, &none, POSIX_SIGINT)) {
            gv_exit_at_once(128 + POSIX_SIGINT);
        }
        return TRUE;
    }
    atomic_compare_exchange_strong(&stop_signal, &none,
                                   event == CTRL_CLOSE_EVENT ? POSIX_SIGHUP : POSIX_SIGTERM);
    /* Windows ends the process when this returns, or after five seconds: time for the reports. */
    Sleep(INFINITE);
    return TRUE;
}

void gv_signals_catch_stop(void)
{
    SetConsoleCtrlHandler(NULL, FALSE); /* the parent may have had Ctrl-C ignored */
    SetConsoleCtrlHandler(on_stop, TRUE);
}

int gv_signals_stop_signal(void)
{
    return atomic_load(&stop_signal);
}

static void halt_thread(const char *name)
{
    gv_note_thread_crashed();
    const char *none = NULL;
    bool first = atomic_compare_exchange_strong(&crash_name, &none, name);
    if (GetCurrentThreadId() != catching_thread) {
        /* The first thread to crash speaks for all. */
        gv_halt_crashed_thread(first ? crash_grace_seconds : 2 * crash_grace_seconds);
    }
    const char *words = crash_message[atomic_load(&current_words)];
    gv_stream_write(GV_STDERR, words, strlen(words));
    gv_exit_at_once(crash_status);
}

static const char *name_of(DWORD exception)
{
    switch (exception) {
    case EXCEPTION_ACCESS_VIOLATION:
        return "access violation";
    case EXCEPTION_IN_PAGE_ERROR:
        return "page error";
    case EXCEPTION_STACK_OVERFLOW:
        return "stack overflow";
    case EXCEPTION_ILLEGAL_INSTRUCTION:
    case EXCEPTION_PRIV_INSTRUCTION:
        return "illegal instruction";
    case EXCEPTION_INT_DIVIDE_BY_ZERO:
        return "division by zero";
    default:
        return "unhandled exception";
    }
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception)
{
    halt_thread(name_of(exception->ExceptionRecord->ExceptionCode));
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number)
{
    (void)number;
    halt_thread("abort");
}

/* NOLINTEND(bugprone-signal-handler,cert-sig30-c) */

void gv_signals_catch_crashes(double grace_seconds, int status)
{
    catching_thread = GetCurrentThreadId();
    crash_grace_seconds = grace_seconds;
    crash_status = status;
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
}

const char *gv_signals_crash(void)
{
    return atomic_load(&crash_name);
}

void gv_signals_set_crash_message(const char *text)
{
    int spare = !atomic_load(&current_words);
    snprintf(crash_message[spare], sizeof crash_message[spare], "%s", text);
    atomic_store(&current_words, spare);
}

void gv_stay_awake(void)
{
    SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED);
}
