/* Preloaded before Mesa's stand-in for amdgpu, which has only 4 GiB. When that is used up, libdrm
 * takes the size of a refused buffer for its handle, and clears a table of 8 GiB for it. So each
 * whole GiB of the test region gets one page. Nothing maps it, and nothing executes. */
#include <amdgpu_drm.h>
#include <dlfcn.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/ioctl.h>

#include "base/macros.h"

int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);

    struct drm_amdgpu_gem_create_in *buffer = argument;
    if (request == DRM_IOCTL_AMDGPU_GEM_CREATE && buffer->bo_size >= GV_GIB) {
        buffer->bo_size = 4096;
    }
    int (*real)(int, unsigned long, ...) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "ioctl");
    return real(fd, request, argument);
}
