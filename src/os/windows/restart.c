/* A process cannot be replaced here, and the shell waits for the first. So that one stays, starts
 * each fresh process in turn, and exits as the last does. They share a file for the state. */
#include "os/restart.h"

#include "os/signals.h"
#include "os/windows/system.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    /* The exit status with which a fresh process asks for the next. */
    START_ANOTHER = 0x67767273,
    MAX_OWN_STATUS = 255,
    PATH_CAPACITY = 32768,
};

static HANDLE inherited_file;

int gv_restart_take_state(char **state, size_t *bytes)
{
    *state = NULL;
    *bytes = 0;
    char number[32];
    DWORD length = GetEnvironmentVariableA(GV_RESTART_VARIABLE, number, sizeof number);
    if (length == 0 || length >= sizeof number) {
        return 0;
    }
    inherited_file = LongToHandle(strtol(number, NULL, 10));
    DWORD size = GetFileSize(inherited_file, NULL);
    if (size == INVALID_FILE_SIZE || SetFilePointer(inherited_file, 0, NULL, FILE_BEGIN) != 0) {
        return EBADF;
    }
    *state = malloc((size_t)size + 1);
    DWORD count = 0;
    if (!*state || !ReadFile(inherited_file, *state, size, &count, NULL)) {
        return *state ? gv_last_errno() : ENOMEM;
    }
    *bytes = count;
    return 0;
}

static int save(HANDLE file, const char *state, size_t bytes)
{
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    int failure = gv_write_all(file, state, bytes);
    return failure || SetEndOfFile(file) ? failure : gv_last_errno();
}

static HANDLE create_file(void)
{
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(ARRAYSIZE(folder), folder) || !GetTempFileNameW(folder, L"gpv", 0, path)) {
        return NULL;
    }
    SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
    return CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                       FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

/* Whoever kills the first process ends the test too. */
static HANDLE create_job(void)
{
    HANDLE job = CreateJobObjectW(NULL, NULL);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

static HANDLE inheritable_stream(DWORD which)
{
    HANDLE stream = GetStdHandle(which);
    SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return stream;
}

static int run_process(HANDLE job, DWORD *status)
{
    static wchar_t program[PATH_CAPACITY];
    static wchar_t command_line[PATH_CAPACITY];
    wcsncpy(command_line, GetCommandLineW(), PATH_CAPACITY - 1);
    STARTUPINFOW start = {
        .cb = sizeof start,
        .dwFlags = STARTF_USESTDHANDLES,
        .hStdInput = inheritable_stream(STD_INPUT_HANDLE),
        .hStdOutput = inheritable_stream(STD_OUTPUT_HANDLE),
        .hStdError = inheritable_stream(STD_ERROR_HANDLE),
    };
    PROCESS_INFORMATION process;
    if (!GetModuleFileNameW(NULL, program, PATH_CAPACITY) ||
        !CreateProcessW(program, command_line, NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL,
                        &start, &process)) {
        return gv_last_errno();
    }
    AssignProcessToJobObject(job, process.hProcess);
    ResumeThread(process.hThread);
    WaitForSingleObject(process.hProcess, INFINITE);
    GetExitCodeProcess(process.hProcess, status);
    CloseHandle(process.hThread);
    CloseHandle(process.hProcess);
    return 0;
}

int gv_restart(const char *const *arguments, const char *state, size_t bytes, int status)
{
    (void)arguments;
    HANDLE file = inherited_file ? inherited_file : create_file();
    int failure = gv_is_handle(file) ? save(file, state, bytes) : gv_last_errno();
    if (failure) {
        return failure;
    }
    if (inherited_file) {
        gv_exit_at_once(START_ANOTHER);
    }
    char number[32];
    snprintf(number, sizeof number, "%ld", HandleToLong(file));
    SetEnvironmentVariableA(GV_RESTART_VARIABLE, number);
    HANDLE job = create_job();
    DWORD ending = START_ANOTHER;
    failure = gv_signals_stop_signal() ? EINTR : run_process(job, &ending);
    if (failure) {
        return failure;
    }
    /* From here on, this process's results are out of date, and the saved reports stand. */
    while (ending == START_ANOTHER && !failure && !gv_signals_stop_signal()) {
        failure = run_process(job, &ending);
    }
    gv_exit_at_once(ending <= MAX_OWN_STATUS ? (int)ending : status);
}
