#include "os/clock.h"

#include "base/macros.h"
#include "os/windows/system.h"

#include <stdio.h>

/* CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, which older MinGW headers lack. */
enum {
    HIGH_RESOLUTION_TIMER = 2
};

typedef void(WINAPI *tick_reader)(ULONGLONG *ticks);

/* Found once. Before Windows 10 no precise clock leaves out the time spent suspended. */
static INIT_ONCE clock_lookup = INIT_ONCE_STATIC_INIT;
static tick_reader read_waking_ticks;

static BOOL WINAPI find_clock(INIT_ONCE *once, void *argument, void **result)
{
    (void)once;
    (void)argument;
    (void)result;
    HMODULE kernel = GetModuleHandleW(L"kernelbase.dll");
    FARPROC found = kernel ? GetProcAddress(kernel, "QueryUnbiasedInterruptTimePrecise") : NULL;
    read_waking_ticks = (tick_reader)(void (*)(void))found;
    return TRUE;
}

double gv_now(void)
{
    InitOnceExecuteOnce(&clock_lookup, find_clock, NULL, NULL);
    if (read_waking_ticks) {
        ULONGLONG ticks = 0;
        read_waking_ticks(&ticks);
        return (double)ticks * 100e-9;
    }
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void gv_sleep(double seconds)
{
    /* Sleep() goes by timer ticks, of 16 ms by default, which is too coarse for pulses of load.
     * It serves where this timer is refused: before Windows 10 version 1803. */
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    double until = gv_now() + seconds;
    while (seconds > 0) {
        LARGE_INTEGER due = {.QuadPart = -(LONGLONG)(GV_MIN(seconds, 1e6) * 1e7) - 1};
        if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE)) {
            WaitForSingleObject(timer, INFINITE);
        } else {
            Sleep(gv_milliseconds(seconds));
        }
        seconds = until - gv_now();
    }
    if (timer) {
        CloseHandle(timer);
    }
}

void gv_utc_timestamp(char *text, size_t size)
{
    SYSTEMTIME utc;
    GetSystemTime(&utc);
    snprintf(text, size, "%04d-%02d-%02dT%02d:%02d:%02dZ", utc.wYear, utc.wMonth, utc.wDay,
             utc.wHour, utc.wMinute, utc.wSecond);
}
