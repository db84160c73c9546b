/* The fault `raster`: a part of a graphics pipeline's fixed state does not work. */
#ifndef SIM_RASTER_H
#define SIM_RASTER_H

#include "commands.h"

struct sim_raster_state {
    VkPipelineMultisampleStateCreateInfo multisample;
    VkPipelineDepthStencilStateCreateInfo depth_stencil;
    VkPipelineColorBlendStateCreateInfo blend;
    VkPipelineColorBlendAttachmentState attachments[SIM_ATTACHMENTS];
};

/* The item's bit among `breaks` below; 0 unless it is a fault of a pipeline's state. */
uint32_t sim_raster_break(const struct sim_item *item);

/* Resolving is no state of a pipeline, so sim_spoil_texels() applies this one. */
bool sim_breaks_resolve(const struct sim_item *item);

/* Points `info` at a broken copy of its state, which `state` holds. */
void sim_break_raster_state(VkGraphicsPipelineCreateInfo *info, uint32_t breaks,
                            struct sim_raster_state *state);

#endif
