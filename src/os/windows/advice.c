#include "os/advice.h"

const char *gv_advice(enum gv_advice advice)
{
    switch (advice) {
    case GV_INSTALL_LOADER:
        return "Vulkan (vulkan-1.dll) comes with the graphics driver: install the latest one from "
               "NVIDIA, AMD or Intel. Microsoft's Basic Display Adapter has none.";
    case GV_CHOOSE_DRIVER:
        return "A left-over driver can break the others: uninstall those of cards that are gone, "
               "or set VK_DRIVER_FILES (VK_ICD_FILENAMES for older loaders) to the GPU's own "
               ".json file, and do not run as administrator.";
    default:
        return "Install the latest graphics driver from NVIDIA, AMD or Intel, and see that Device "
               "Manager lists the card without a warning. An NVIDIA card in TCC mode may need "
               "WDDM mode.";
    }
}

bool gv_is_wsl(void)
{
    return false;
}
