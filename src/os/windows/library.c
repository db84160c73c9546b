#include "os/library.h"

#include "os/windows/system.h"

struct gv_library *gv_library_open(const char *unix_name, const char *windows_name)
{
    (void)unix_name;
    wchar_t name[MAX_PATH];
    wchar_t path[MAX_PATH];
    bool has_path = windows_name &&
                    MultiByteToWideChar(CP_UTF8, 0, windows_name, -1, name, MAX_PATH) > 0 &&
                    ExpandEnvironmentStringsW(name, path, MAX_PATH) - 1 < MAX_PATH;
    return has_path ? (void *)LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32) : NULL;
}

void gv_library_close(struct gv_library *library)
{
    if (library) {
        FreeLibrary((HMODULE)library);
    }
}

gv_function gv_library_function(struct gv_library *library, const char *name)
{
    return (gv_function)GetProcAddress((HMODULE)library, name);
}
