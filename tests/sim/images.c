#include "images.h"

#include "allocations.h"

struct view {
    const struct sim_image *image;
};

static VkResult create_image(VkDevice handle, const VkImageCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkImage *made)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateImage"));
    SIM_TRY(device->next.CreateImage(handle, info, allocator, made));
    struct sim_image *image =
        sim_objects_add(&device->objects, SIM_KEY(*made), 0, sizeof *image, NULL);
    *image = (struct sim_image){*made, info->format, info->extent, info->mipLevels,
                                .samples = info->samples};
    return VK_SUCCESS;
}

static void get_requirements(VkDevice handle, VkImage image, VkMemoryRequirements *requirements)
{
    struct sim_device *device = sim_device_of(handle);
    device->next.GetImageMemoryRequirements(handle, image, requirements);
    requirements->memoryTypeBits = sim_usable_types(device->gpu);
}

static VkResult bind(VkDevice handle, VkImage image, VkDeviceMemory memory, VkDeviceSize offset)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkBindImageMemory"));
    struct sim_image *record = sim_objects_find(&device->objects, SIM_KEY(image));
    record->memory = sim_memory_range(device, memory, offset, VK_WHOLE_SIZE);
    return device->next.BindImageMemory(handle, image, memory, offset);
}

static VkResult create_view(VkDevice handle, const VkImageViewCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkImageView *made)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateImageView"));
    SIM_TRY(device->next.CreateImageView(handle, info, allocator, made));
    struct view *view = sim_objects_add(&device->objects, SIM_KEY(*made), 0, sizeof *view, NULL);
    view->image = sim_objects_find(&device->objects, SIM_KEY(info->image));
    return VK_SUCCESS;
}

static VkResult create_framebuffer(VkDevice handle, const VkFramebufferCreateInfo *info,
                                   const VkAllocationCallbacks *allocator, VkFramebuffer *made)
{
    struct sim_device *device = sim_device_of(handle);
    if (info->attachmentCount > SIM_ATTACHMENTS) {
        sim_give_up("too many attachments");
    }
    SIM_TRY(sim_device_call(device, "vkCreateFramebuffer"));
    SIM_TRY(device->next.CreateFramebuffer(handle, info, allocator, made));
    struct sim_framebuffer *framebuffer =
        sim_objects_add(&device->objects, SIM_KEY(*made), 0, sizeof *framebuffer, NULL);
    framebuffer->count = info->attachmentCount;
    for (uint32_t i = 0; i < framebuffer->count; i++) {
        const struct view *view =
            sim_objects_find(&device->objects, SIM_KEY(info->pAttachments[i]));
        framebuffer->images[i] = view->image;
    }
    return VK_SUCCESS;
}

SIM_DEFINE_DESTROY(Image)
SIM_DEFINE_DESTROY(ImageView)
SIM_DEFINE_DESTROY(Framebuffer)

const struct sim_entry sim_image_entries[] = {
    SIM_ENTRY(CreateImage, create_image),
    SIM_ENTRY(DestroyImage, destroy_Image),
    SIM_ENTRY(GetImageMemoryRequirements, get_requirements),
    SIM_ENTRY(BindImageMemory, bind),
    SIM_ENTRY(CreateImageView, create_view),
    SIM_ENTRY(DestroyImageView, destroy_ImageView),
    SIM_ENTRY(CreateFramebuffer, create_framebuffer),
    SIM_ENTRY(DestroyFramebuffer, destroy_Framebuffer),
    {0},
};
