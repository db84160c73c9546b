#include "os/terminal.h"

#include "os/windows/system.h"

#include <shellapi.h>
#include <shlobj.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    CONSOLE_CHUNK = 2048,
    PATH_CAPACITY = 4096,
};

static bool own_window;
static DWORD original_input_mode;

static HANDLE handle_of(enum gv_stream stream)
{
    return GetStdHandle(stream == GV_STDOUT ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

static bool is_console(HANDLE handle)
{
    return GetConsoleMode(handle, &(DWORD){0});
}

/* main() gets its arguments in the local code page, which cannot hold every name. */
static void use_utf8_arguments(int *argc, char ***argv)
{
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    char **arguments = wide ? calloc((size_t)count + 1, sizeof *arguments) : NULL;
    int converted = 0;
    while (arguments && converted < count) {
        arguments[converted] = gv_to_utf8(wide[converted]);
        if (!arguments[converted]) {
            break;
        }
        converted++;
    }
    LocalFree(wide);
    if (arguments && converted == count) {
        *argc = count;
        *argv = arguments;
        return;
    }
    while (converted > 0) {
        free(arguments[--converted]);
    }
    free(arguments);
}

static void enable_ansi_sequences(HANDLE console)
{
    DWORD mode = 0;
    if (GetConsoleMode(console, &mode)) {
        SetConsoleMode(console,
                       mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

void gv_terminal_start(int *argc, char ***argv)
{
    use_utf8_arguments(argc, argv);
    enable_ansi_sequences(handle_of(GV_STDOUT));
    enable_ansi_sequences(handle_of(GV_STDERR));
    /* A dialog would hold up a script for ever. */
    SetErrorMode(GetErrorMode() | SEM_FAILCRITICALERRORS);

    /* A shell that had started us would be attached to the console too. */
    DWORD processes[2];
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    own_window = GetConsoleProcessList(processes, ARRAYSIZE(processes)) == 1 && is_console(input) &&
                 is_console(handle_of(GV_STDOUT));
    /* A click in the window would start a selection, which halts all output, and the run too. */
    if (own_window && GetConsoleMode(input, &original_input_mode)) {
        SetConsoleMode(input, (original_input_mode | ENABLE_EXTENDED_FLAGS) &
                                  ~(DWORD)ENABLE_QUICK_EDIT_MODE);
    }
}

/* The most bytes, up to a chunk, that end between two characters. */
static size_t chunk_length(const char *bytes, size_t count)
{
    if (count <= CONSOLE_CHUNK) {
        return count;
    }
    size_t length = CONSOLE_CHUNK;
    while (length > CONSOLE_CHUNK - 3 && ((unsigned char)bytes[length] & 0xc0) == 0x80) {
        length--;
    }
    return length;
}

/* As UTF-16, so that the console's code page, which the shell shares, can stay as it is. */
static int write_to_console(HANDLE console, const char *bytes, size_t count)
{
    while (count > 0) {
        wchar_t wide[CONSOLE_CHUNK];
        size_t taken = chunk_length(bytes, count);
        int length = MultiByteToWideChar(CP_UTF8, 0, bytes, (int)taken, wide, CONSOLE_CHUNK);
        if (!WriteConsoleW(console, wide, (DWORD)length, &(DWORD){0}, NULL)) {
            return gv_last_errno();
        }
        bytes += taken;
        count -= taken;
    }
    return 0;
}

int gv_stream_write(enum gv_stream stream, const char *bytes, size_t count)
{
    HANDLE handle = handle_of(stream);
    return is_console(handle) ? write_to_console(handle, bytes, count)
                              : gv_write_all(handle, bytes, count);
}

static COORD terminal_size(enum gv_stream stream)
{
    DWORD mode = 0;
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleMode(handle_of(stream), &mode) || !(mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) ||
        !GetConsoleScreenBufferInfo(handle_of(stream), &screen)) {
        return (COORD){0, 0};
    }
    return (COORD){(SHORT)(screen.srWindow.Right - screen.srWindow.Left + 1),
                   (SHORT)(screen.srWindow.Bottom - screen.srWindow.Top + 1)};
}

unsigned gv_terminal_columns(enum gv_stream stream)
{
    return (unsigned)terminal_size(stream).X;
}

unsigned gv_terminal_rows(enum gv_stream stream)
{
    return (unsigned)terminal_size(stream).Y;
}

bool gv_terminal_is_own_window(void)
{
    return own_window;
}

void gv_terminal_wait_for_enter(void)
{
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    if (original_input_mode) {
        SetConsoleMode(input, original_input_mode);
    }
    /* A key that was pressed during the run must not close the window on the verdict. */
    FlushConsoleInputBuffer(input);
    char typed = 0;
    DWORD count = 0;
    while (ReadFile(input, &typed, 1, &count, NULL) && count == 1 && typed != '\n') {
    }
}

/* Explorer runs a program that is still inside a zip from a temporary folder, and deletes that. */
static bool is_temporary(const wchar_t *path)
{
    wchar_t temporary[PATH_CAPACITY];
    wchar_t spelled_out[PATH_CAPACITY];
    if (GetTempPathW(PATH_CAPACITY, temporary) == 0 ||
        GetLongPathNameW(temporary, temporary, PATH_CAPACITY) == 0 ||
        GetLongPathNameW(path, spelled_out, PATH_CAPACITY) == 0) {
        return false;
    }
    return _wcsnicmp(spelled_out, temporary, wcslen(temporary)) == 0;
}

static bool find_program_folder(wchar_t folder[PATH_CAPACITY])
{
    DWORD length = GetModuleFileNameW(NULL, folder, PATH_CAPACITY);
    if (length == 0 || length == PATH_CAPACITY || is_temporary(folder)) {
        return false;
    }
    wchar_t *slash = wcsrchr(folder, L'\\');
    if (slash) {
        *slash = L'\0';
    }
    return slash != NULL;
}

bool gv_terminal_report_folder(unsigned choice, char *path, size_t size)
{
    static const int user_folders[] = {CSIDL_PERSONAL, CSIDL_PROFILE, CSIDL_LOCAL_APPDATA};
    wchar_t folder[PATH_CAPACITY];
    if (find_program_folder(folder) && gv_copy_as_utf8(path, size, folder) && choice-- == 0) {
        return true;
    }
    for (size_t i = 0; i < ARRAYSIZE(user_folders); i++) {
        if (SHGetFolderPathW(NULL, user_folders[i], NULL, SHGFP_TYPE_CURRENT, folder) == S_OK &&
            gv_copy_as_utf8(path, size, folder) && choice-- == 0) {
            return true;
        }
    }
    return false;
}
