#include "os/advice.h"
#include "os/pci.h"

#include <stdlib.h>

const char *gv_advice(enum gv_advice advice)
{
#ifdef __ANDROID__
    if (advice == GV_INSTALL_LOADER) {
        return "Vulkan is part of Android itself: gpuvet needs Android 9 or later. In Termux, "
               "install vulkan-loader-android.";
    }
    return "The GPU's driver comes with the system, and must offer Vulkan 1.1: install the "
           "maker's latest update. In Termux, install vulkan-loader-android in place of "
           "vulkan-loader-generic.";
#else
    static const char *const texts[] = {
        [GV_INSTALL_LOADER] = "Install the Vulkan loader: libvulkan1 on Debian and Ubuntu, "
                              "vulkan-loader on Fedora and RHEL, vulkan-icd-loader on Arch.",
        [GV_INSTALL_ANY_DRIVER] =
            "For an AMD or Intel GPU, install mesa-vulkan-drivers (on Arch, vulkan-radeon or "
            "vulkan-intel); for NVIDIA, its full driver, not the compute-only or headless one. "
            "A container needs /dev/dri or, for NVIDIA, "
            "NVIDIA_DRIVER_CAPABILITIES=graphics,utility.",
        [GV_INSTALL_MESA] = "Install mesa-vulkan-drivers (on Arch, vulkan-radeon or vulkan-intel), "
                            "with a kernel and firmware that are newer than the GPU.",
        [GV_INSTALL_NVIDIA] =
            "Install NVIDIA's full driver: the compute-only and headless ones have no Vulkan. A "
            "container needs NVIDIA_DRIVER_CAPABILITIES=graphics,utility.",
        [GV_REPLACE_NOUVEAU] = "Install NVIDIA's own driver in place of nouveau, or a current Mesa "
                               "with its NVK driver.",
        [GV_INSTALL_NVIDIA_LIBRARIES] =
            "NVIDIA's driver needs libXext.so.6 and libEGL.so.1 (libxext6 and libegl1 on Debian) "
            "and, in a container, NVIDIA_DRIVER_CAPABILITIES=graphics,utility.",
        [GV_REPAIR_DRIVER] = "Install what it lacks, or install the driver again.",
        [GV_CHOOSE_DRIVER] =
            "A left-over driver can break the others: set VK_DRIVER_FILES (VK_ICD_FILENAMES for "
            "older loaders) to the GPU's own file in /usr/share/vulkan/icd.d or /etc/vulkan/icd.d.",
        [GV_CHECK_SYSTEM_LOG] = "Read dmesg; restart if the driver was updated, or else update it.",
    };
    return texts[advice];
#endif
}

/* sudo and containers drop the variable, but Microsoft's virtual GPU stays on the bus. */
bool gv_is_wsl(void)
{
    struct gv_pci_gpu first;
    return getenv("WSL_DISTRO_NAME") || (gv_list_pci_gpus(&first, 1) == 1 &&
                                         first.vendor_id == 0x1414 && first.device_id == 0x008e);
}
