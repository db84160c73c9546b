#include "os/advice.h"

const char *gv_install_advice(enum gv_missing missing)
{
#ifdef __ANDROID__
    if (missing == GV_MISSING_LOADER) {
        return "Vulkan is part of Android itself: gpuvet needs Android 9 or later. In Termux, "
               "install vulkan-loader-android.";
    }
    return "The GPU's driver comes with the system, and must offer Vulkan 1.1: install the "
           "maker's latest update. In Termux, install vulkan-loader-android in place of "
           "vulkan-loader-generic.";
#else
    if (missing == GV_MISSING_LOADER) {
        return "Install the Vulkan loader: libvulkan1 on Debian and Ubuntu, vulkan-loader on "
               "Fedora and RHEL, vulkan-icd-loader on Arch.";
    }
    return "For an AMD or Intel GPU, install mesa-vulkan-drivers (on Arch, vulkan-radeon or "
           "vulkan-intel); for NVIDIA, its full driver, not the compute-only or headless one. "
           "A container needs /dev/dri or, for NVIDIA, "
           "NVIDIA_DRIVER_CAPABILITIES=graphics,utility.";
#endif
}
