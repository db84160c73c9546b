#include "os/advice.h"

const char *gv_install_advice(enum gv_missing missing)
{
    if (missing == GV_MISSING_LOADER) {
        return "Vulkan (vulkan-1.dll) comes with the graphics driver: install the latest one from "
               "NVIDIA, AMD or Intel. Microsoft's Basic Display Adapter has none.";
    }
    return "Install the latest graphics driver from NVIDIA, AMD or Intel, and see that Device "
           "Manager lists the card without a warning. An NVIDIA card in TCC mode may need "
           "WDDM mode.";
}
