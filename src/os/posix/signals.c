#include "os/signals.h"

#include "os/clock.h"
#include "os/crashed_threads.h"
#include "os/terminal.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* timeout(1), Slurm and a closing terminal each deliver one request to stop twice: to the
 * process and to its group. Signals closer together than this count as one. */
#define ECHO_SECONDS 0.05

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static const struct {
    int number;
    const char *name;
} crash_signals[] = {
    {SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
    {SIGFPE, "SIGFPE"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"},
};

static atomic_int stop_signal;
static double catching_since;
static atomic_uint stop_milliseconds;

static atomic_int crash_signal;
static pthread_t catching_thread;
static double crash_grace_seconds;
static int crash_status;

/* Two, so that a handler reads one while the other is being written. */
static char crash_message[2][1024];
static atomic_int current_words;

static void on_stop(int number)
{
    int saved_errno = errno;
    unsigned now = (unsigned)(unsigned long long)((gv_now() - catching_since) * 1000);
    int none = 0;
    if (atomic_load(&stop_signal) == 0) {
        atomic_store(&stop_milliseconds, now);
    }
    if (!atomic_compare_exchange_strong(&stop_signal, &none, number) &&
        now - atomic_load(&stop_milliseconds) > ECHO_SECONDS * 1000) {
        _exit(128 + number);
    }
    errno = saved_errno;
}

void gv_signals_catch_stop(void)
{
    catching_since = gv_now();
    struct sigaction action = {.sa_handler = on_stop, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    for (size_t i = 0; i < sizeof stop_signals / sizeof stop_signals[0]; i++) {
        /* nohup asks that a hang-up be ignored. */
        struct sigaction inherited;
        if (stop_signals[i] == SIGHUP && sigaction(SIGHUP, NULL, &inherited) == 0 &&
            inherited.sa_handler == SIG_IGN) {
            continue;
        }
        sigaction(stop_signals[i], &action, NULL);
        /* gv_restart() has held it back until now. */
        sigset_t held;
        sigemptyset(&held);
        sigaddset(&held, stop_signals[i]);
        pthread_sigmask(SIG_UNBLOCK, &held, NULL);
    }
}

int gv_signals_stop_signal(void)
{
    return atomic_load(&stop_signal);
}

static void on_crash(int number)
{
    gv_note_thread_crashed();
    int none = 0;
    bool first = atomic_compare_exchange_strong(&crash_signal, &none, number);
    if (!pthread_equal(pthread_self(), catching_thread)) {
        /* The first thread to crash speaks for all. */
        gv_halt_crashed_thread(first ? crash_grace_seconds : 2 * crash_grace_seconds);
    }
    const char *words = crash_message[atomic_load(&current_words)];
    gv_stream_write(GV_STDERR, words, strlen(words));
    _exit(crash_status);
}

void gv_signals_catch_crashes(double grace_seconds, int status)
{
    catching_thread = pthread_self();
    crash_grace_seconds = grace_seconds;
    crash_status = status;
    struct sigaction action = {.sa_handler = on_crash, .sa_flags = SA_ONSTACK};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < sizeof crash_signals / sizeof crash_signals[0]; i++) {
        sigaction(crash_signals[i].number, &action, NULL);
    }
}

const char *gv_signals_crash(void)
{
    int number = atomic_load(&crash_signal);
    for (size_t i = 0; i < sizeof crash_signals / sizeof crash_signals[0]; i++) {
        if (crash_signals[i].number == number) {
            return crash_signals[i].name;
        }
    }
    return NULL;
}

void gv_signals_set_crash_message(const char *text)
{
    int spare = !atomic_load(&current_words);
    snprintf(crash_message[spare], sizeof crash_message[spare], "%s", text);
    atomic_store(&current_words, spare);
}

void gv_exit_at_once(int status)
{
    _exit(status);
}

/* Only a desktop's session bus could grant it; systemd-inhibit and caffeinate do that. */
void gv_stay_awake(void)
{
}
