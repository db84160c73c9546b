#include "os/library.h"

#include <dlfcn.h>
#include <string.h>

struct gv_library *gv_library_open(const char *unix_name, const char *windows_name)
{
    (void)windows_name;
    return unix_name ? dlopen(unix_name, RTLD_NOW | RTLD_LOCAL) : NULL;
}

void gv_library_close(struct gv_library *library)
{
    if (library) {
        dlclose(library);
    }
}

gv_function gv_library_function(struct gv_library *library, const char *name)
{
    /* POSIX allows this conversion; ISO C has no cast for it. */
    void *address = dlsym(library, name);
    gv_function function = NULL;
    _Static_assert(sizeof function == sizeof address, "dlsym needs pointers of one size");
    memcpy(&function, &address, sizeof function);
    return function;
}
