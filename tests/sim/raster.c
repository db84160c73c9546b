#include "raster.h"

#include <string.h>

static void pass_every_depth(struct sim_raster_state *state)
{
    state->depth_stencil.depthCompareOp = VK_COMPARE_OP_ALWAYS;
}

static void never_write_stencil(struct sim_raster_state *state)
{
    state->depth_stencil.front.writeMask = 0;
    state->depth_stencil.back.writeMask = 0;
}

static void never_blend(struct sim_raster_state *state)
{
    for (uint32_t i = 0; i < state->blend.attachmentCount; i++) {
        state->attachments[i].blendEnable = VK_FALSE;
    }
}

static void never_cover_sample_3(struct sim_raster_state *state)
{
    static const VkSampleMask mask = ~(1U << 3);
    state->multisample.pSampleMask = &mask;
}

static const struct {
    const char *name;
    void (*apply)(struct sim_raster_state *state);
} parts[] = {
    {"depth", pass_every_depth},
    {"stencil", never_write_stencil},
    {"blend", never_blend},
    {"coverage", never_cover_sample_3},
};

bool sim_breaks_resolve(const struct sim_item *item)
{
    return strcmp(sim_text(item, "break", ""), "resolve") == 0;
}

uint32_t sim_raster_break(const struct sim_item *item)
{
    const char *name = sim_text(item, "break", NULL);
    if (!name || sim_breaks_resolve(item)) {
        return 0;
    }
    for (size_t i = 0; i < SIM_COUNT(parts); i++) {
        if (strcmp(parts[i].name, name) == 0) {
            return 1U << i;
        }
    }
    sim_give_up("raster cannot break \"%s\"", name);
}

void sim_break_raster_state(VkGraphicsPipelineCreateInfo *info, uint32_t breaks,
                            struct sim_raster_state *state)
{
    state->multisample = *info->pMultisampleState;
    state->depth_stencil = *info->pDepthStencilState;
    state->blend = *info->pColorBlendState;
    if (state->blend.attachmentCount > SIM_ATTACHMENTS) {
        sim_give_up("too many attachments");
    }
    memcpy(state->attachments, state->blend.pAttachments,
           state->blend.attachmentCount * sizeof *state->attachments);
    state->blend.pAttachments = state->attachments;
    info->pMultisampleState = &state->multisample;
    info->pDepthStencilState = &state->depth_stencil;
    info->pColorBlendState = &state->blend;
    for (size_t i = 0; i < SIM_COUNT(parts); i++) {
        if (breaks >> i & 1) {
            parts[i].apply(state);
        }
    }
}
