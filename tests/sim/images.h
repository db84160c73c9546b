/* Images, their views and framebuffers, followed so that a fault can find a texel. */
#ifndef SIM_IMAGES_H
#define SIM_IMAGES_H

#include "commands.h"

struct sim_image {
    VkImage handle;
    VkFormat format;
    VkExtent3D extent;
    uint32_t levels;
    uint32_t samples;
    struct sim_range memory;
};

struct sim_framebuffer {
    const struct sim_image *images[SIM_ATTACHMENTS];
    uint32_t count;
};

#endif
