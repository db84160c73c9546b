/* What a newcomer on this platform should do about a GPU that Vulkan cannot see. */
#ifndef GV_OS_ADVICE_H
#define GV_OS_ADVICE_H

#include <stdbool.h>

enum gv_advice {
    GV_INSTALL_LOADER,
    GV_INSTALL_ANY_DRIVER,
    GV_INSTALL_MESA, /* or whatever drives AMD's and Intel's GPUs here */
    GV_INSTALL_NVIDIA,
    GV_REPLACE_NOUVEAU,
    GV_INSTALL_NVIDIA_LIBRARIES,
    GV_REPAIR_DRIVER,
    GV_CHOOSE_DRIVER,
    GV_CHECK_SYSTEM_LOG,
};

/* A sentence or two, of at most 256 bytes. */
const char *gv_advice(enum gv_advice advice);

/* Whether this is Linux under Windows. */
bool gv_is_wsl(void);

#endif
