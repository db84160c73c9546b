#include "commands.h"

#include "allocations.h"

#include <stdlib.h>
#include <string.h>

struct sim_recording *sim_recording_of(VkCommandBuffer buffer)
{
    return sim_objects_find(&sim_device_of(buffer)->objects, SIM_KEY(buffer));
}

void sim_append(VkCommandBuffer buffer, const struct sim_command *command)
{
    struct sim_recording *recording = sim_recording_of(buffer);
    if (recording->count == recording->capacity) {
        recording->capacity = 2 * recording->capacity + 8;
        recording->commands =
            sim_resize(recording->commands, recording->capacity * sizeof *command);
    }
    recording->commands[recording->count++] = *command;
}

static void release_recording(void *storage)
{
    free(((struct sim_recording *)storage)->commands);
}

static VkResult allocate(VkDevice handle, const VkCommandBufferAllocateInfo *info,
                         VkCommandBuffer *buffers)
{
    struct sim_device *device = sim_device_of(handle);
    memset(buffers, 0, info->commandBufferCount * sizeof(VkCommandBuffer));
    SIM_TRY(sim_device_call(device, "vkAllocateCommandBuffers"));
    SIM_TRY(device->next.AllocateCommandBuffers(handle, info, buffers));
    for (uint32_t i = 0; i < info->commandBufferCount; i++) {
        struct sim_recording *recording =
            sim_objects_add(&device->objects, SIM_KEY(buffers[i]), SIM_KEY(info->commandPool),
                            sizeof *recording, release_recording);
        recording->pool = info->commandPool;
    }
    return VK_SUCCESS;
}

static VkResult reset_pool(VkDevice handle, VkCommandPool pool, VkCommandPoolResetFlags flags)
{
    (void)pool; /* a buffer is emptied when it begins */
    (void)flags;
    return sim_device_call(sim_device_of(handle), "vkResetCommandPool");
}

static VkResult begin(VkCommandBuffer buffer, const VkCommandBufferBeginInfo *info)
{
    (void)info;
    struct sim_recording *recording = sim_recording_of(buffer);
    struct sim_device *device = sim_device_of(buffer);
    for (size_t i = 0; i < recording->count; i++) {
        if (recording->commands[i].recorded) {
            device->next.FreeCommandBuffers(device->handle, recording->pool, 1,
                                            &recording->commands[i].recorded);
        }
    }
    recording->count = 0;
    recording->state = (struct sim_command){.kind = SIM_DISPATCH};
    return sim_device_call(device, "vkBeginCommandBuffer");
}

static VkResult end(VkCommandBuffer buffer)
{
    return sim_device_call(sim_device_of(buffer), "vkEndCommandBuffer");
}

static void bind_pipeline(VkCommandBuffer buffer, VkPipelineBindPoint point, VkPipeline pipeline)
{
    (void)point;
    sim_recording_of(buffer)->state.pipeline = pipeline;
}

static void bind_sets(VkCommandBuffer buffer, VkPipelineBindPoint point, VkPipelineLayout layout,
                      uint32_t first, uint32_t count, const VkDescriptorSet *sets,
                      uint32_t offset_count, const uint32_t *offsets)
{
    (void)point;
    (void)offsets;
    if (first != 0 || count != 1 || offset_count != 0) {
        sim_give_up("only set 0, without dynamic offsets, is simulated");
    }
    struct sim_command *state = &sim_recording_of(buffer)->state;
    const struct sim_bindings *bindings =
        sim_objects_find(&sim_device_of(buffer)->objects, SIM_KEY(*sets));
    state->layout = layout;
    state->set = *sets;
    state->bound = *bindings;
}

static void push_constants(VkCommandBuffer buffer, VkPipelineLayout layout,
                           VkShaderStageFlags stages, uint32_t offset, uint32_t bytes,
                           const void *values)
{
    if (offset + bytes > SIM_PUSH_BYTES) {
        sim_give_up("too many push constants");
    }
    struct sim_command *state = &sim_recording_of(buffer)->state;
    state->layout = layout;
    state->push_stages = stages;
    memcpy(state->push + offset, values, bytes);
    if (offset + bytes > state->push_bytes) {
        state->push_bytes = offset + bytes;
    }
}

static void dispatch(VkCommandBuffer buffer, uint32_t x, uint32_t y, uint32_t z)
{
    sim_device_call(sim_device_of(buffer), "vkCmdDispatch");
    struct sim_command *state = &sim_recording_of(buffer)->state;
    memcpy(state->groups, (const uint32_t[]){x, y, z}, sizeof state->groups);
    sim_append(buffer, state);
}

static void copy(VkCommandBuffer buffer, VkBuffer from, VkBuffer to, uint32_t count,
                 const VkBufferCopy *parts)
{
    struct sim_device *device = sim_device_of(buffer);
    for (uint32_t i = 0; i < count; i++) {
        struct sim_command command = {.kind = SIM_COPY};
        command.bound.ranges[0] = sim_buffer_range(device, to, parts[i].dstOffset, parts[i].size);
        command.bound.ranges[1] = sim_buffer_range(device, from, parts[i].srcOffset, parts[i].size);
        sim_append(buffer, &command);
    }
}

static void fill(VkCommandBuffer buffer, VkBuffer to, VkDeviceSize offset, VkDeviceSize bytes,
                 uint32_t word)
{
    struct sim_command command = {.kind = SIM_FILL, .word = word};
    command.bound.ranges[0] = sim_buffer_range(sim_device_of(buffer), to, offset, bytes);
    sim_append(buffer, &command);
}

/* For a command that no fault rewrites: lavapipe keeps its arguments until the queue runs it. */
static VkCommandBuffer begin_on_lavapipe(VkCommandBuffer buffer)
{
    struct sim_device *device = sim_device_of(buffer);
    VkCommandBuffer recorded = sim_replay_allocate(device, sim_recording_of(buffer)->pool);
    sim_replay_begin(device, recorded);
    return recorded;
}

static void upload_image(VkCommandBuffer buffer, VkBuffer from, VkImage to, VkImageLayout layout,
                         uint32_t count, const VkBufferImageCopy *parts)
{
    struct sim_device *device = sim_device_of(buffer);
    struct sim_command command = {
        .kind = SIM_UPLOAD_IMAGE, .recorded = begin_on_lavapipe(buffer), .image = to};
    command.bound.ranges[1] = sim_buffer_range(device, from, parts->bufferOffset, VK_WHOLE_SIZE);
    device->next.CmdCopyBufferToImage(command.recorded, from, to, layout, count, parts);
    sim_replay_end(device, command.recorded);
    sim_append(buffer, &command);
}

static void download_image(VkCommandBuffer buffer, VkImage from, VkImageLayout layout, VkBuffer to,
                           uint32_t count, const VkBufferImageCopy *parts)
{
    struct sim_device *device = sim_device_of(buffer);
    struct sim_command command = {
        .kind = SIM_DOWNLOAD_IMAGE, .recorded = begin_on_lavapipe(buffer), .image = from};
    command.bound.ranges[0] = sim_buffer_range(device, to, parts->bufferOffset, VK_WHOLE_SIZE);
    device->next.CmdCopyImageToBuffer(command.recorded, from, layout, to, count, parts);
    sim_replay_end(device, command.recorded);
    sim_append(buffer, &command);
}

static void build_scene(VkCommandBuffer buffer, uint32_t count,
                        const VkAccelerationStructureBuildGeometryInfoKHR *builds,
                        const VkAccelerationStructureBuildRangeInfoKHR *const *ranges)
{
    struct sim_device *device = sim_device_of(buffer);
    struct sim_command command = {.kind = SIM_BUILD_SCENE, .recorded = begin_on_lavapipe(buffer)};
    device->next.CmdBuildAccelerationStructuresKHR(command.recorded, count, builds, ranges);
    sim_replay_end(device, command.recorded);
    sim_append(buffer, &command);
}

static void append_query(VkCommandBuffer buffer, enum sim_command_kind kind, VkQueryPool pool,
                         uint32_t index)
{
    struct sim_query *queries = sim_objects_find(&sim_device_of(buffer)->objects, SIM_KEY(pool));
    sim_append(buffer, &(struct sim_command){.kind = kind, .query = &queries[index]});
}

static void reset_queries(VkCommandBuffer buffer, VkQueryPool pool, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        append_query(buffer, SIM_RESET_QUERY, pool, first + i);
    }
}

static void write_timestamp(VkCommandBuffer buffer, VkPipelineStageFlagBits stage, VkQueryPool pool,
                            uint32_t index)
{
    (void)stage;
    append_query(buffer, SIM_TIMESTAMP, pool, index);
}

/* Commands never overlap here, and lavapipe has one layout for all images. The validation layer is
 * what finds a missing barrier. */
static void ignore_barrier(VkCommandBuffer buffer, VkPipelineStageFlags from,
                           VkPipelineStageFlags to, VkDependencyFlags flags, uint32_t memory_count,
                           const VkMemoryBarrier *memory, uint32_t buffer_count,
                           const VkBufferMemoryBarrier *buffers, uint32_t image_count,
                           const VkImageMemoryBarrier *images)
{
    (void)buffer, (void)from, (void)to, (void)flags, (void)memory_count, (void)memory;
    (void)buffer_count, (void)buffers, (void)image_count, (void)images;
}

const struct sim_entry sim_command_entries[] = {
    SIM_ENTRY(AllocateCommandBuffers, allocate),
    SIM_ENTRY(ResetCommandPool, reset_pool),
    SIM_ENTRY(BeginCommandBuffer, begin),
    SIM_ENTRY(EndCommandBuffer, end),
    SIM_ENTRY(CmdBindPipeline, bind_pipeline),
    SIM_ENTRY(CmdBindDescriptorSets, bind_sets),
    SIM_ENTRY(CmdPushConstants, push_constants),
    SIM_ENTRY(CmdDispatch, dispatch),
    SIM_ENTRY(CmdCopyBuffer, copy),
    SIM_ENTRY(CmdFillBuffer, fill),
    SIM_ENTRY(CmdCopyBufferToImage, upload_image),
    SIM_ENTRY(CmdCopyImageToBuffer, download_image),
    SIM_ENTRY(CmdBuildAccelerationStructuresKHR, build_scene),
    SIM_ENTRY(CmdResetQueryPool, reset_queries),
    SIM_ENTRY(CmdWriteTimestamp, write_timestamp),
    SIM_ENTRY(CmdPipelineBarrier, ignore_barrier),
    {0},
};
