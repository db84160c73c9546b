#include "vk/scene.h"

#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

#define BUILD_STAGE VK_PIPELINE_STAGE_ACCELERATION_STRUCTURE_BUILD_BIT_KHR

enum {
    SCRATCH_ALIGNMENT = 256 /* the most that a device may ask */
};

static enum gv_status create_buffer(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                    VkBufferUsageFlags usage, struct gv_buffer **buffer)
{
    return gv_buffer_create_for(gpu, memory, bytes,
                                usage | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT, buffer);
}

static enum gv_status create_input(struct gv_gpu *gpu, size_t bytes, struct gv_scene_level *level)
{
    return create_buffer(gpu, GV_MEMORY_HOST, bytes,
                         VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_BIT_KHR,
                         &level->input);
}

static enum gv_status record_build(struct gv_batch *batch, VkAccelerationStructureTypeKHR type,
                                   const VkAccelerationStructureGeometryKHR *geometry,
                                   uint32_t count, struct gv_scene_level *level)
{
    struct gv_gpu *gpu = batch->gpu;
    VkAccelerationStructureBuildGeometryInfoKHR build = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_GEOMETRY_INFO_KHR,
        .type = type,
        .flags = VK_BUILD_ACCELERATION_STRUCTURE_PREFER_FAST_TRACE_BIT_KHR,
        .geometryCount = 1,
        .pGeometries = geometry,
    };
    VkAccelerationStructureBuildSizesInfoKHR sizes = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_BUILD_SIZES_INFO_KHR};
    gpu->vk.vkGetAccelerationStructureBuildSizesKHR(
        gpu->device, VK_ACCELERATION_STRUCTURE_BUILD_TYPE_DEVICE_KHR, &build, &count, &sizes);
    GV_TRY(create_buffer(gpu, GV_MEMORY_DEVICE, sizes.accelerationStructureSize,
                         VK_BUFFER_USAGE_ACCELERATION_STRUCTURE_STORAGE_BIT_KHR, &level->storage));
    GV_TRY(create_buffer(gpu, GV_MEMORY_DEVICE, sizes.buildScratchSize + SCRATCH_ALIGNMENT, 0,
                         &level->scratch));
    VkAccelerationStructureCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_CREATE_INFO_KHR,
        .buffer = level->storage->handle,
        .size = sizes.accelerationStructureSize,
        .type = type,
    };
    GV_TRY(GV_VK_CREATE(gpu, vkCreateAccelerationStructureKHR, &info, &level->handle));

    build.dstAccelerationStructure = level->handle;
    build.scratchData.deviceAddress =
        (gv_buffer_address(level->scratch) / SCRATCH_ALIGNMENT + 1) * SCRATCH_ALIGNMENT;
    const VkAccelerationStructureBuildRangeInfoKHR *range =
        &(VkAccelerationStructureBuildRangeInfoKHR){.primitiveCount = count};
    gpu->vk.vkCmdBuildAccelerationStructuresKHR(batch->commands, 1, &build, &range);
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_ACCELERATION_STRUCTURE_WRITE_BIT_KHR,
        .dstAccessMask = VK_ACCESS_ACCELERATION_STRUCTURE_READ_BIT_KHR,
    };
    gpu->vk.vkCmdPipelineBarrier(batch->commands, BUILD_STAGE,
                                 BUILD_STAGE | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, 0, 1, &barrier,
                                 0, NULL, 0, NULL);
    return GV_OK;
}

static enum gv_status record_mesh(struct gv_batch *batch, const struct gv_scene_spec *spec,
                                  struct gv_scene *scene)
{
    size_t bytes = 3 * sizeof *spec->vertices * spec->triangle_count;
    GV_TRY(create_input(scene->gpu, bytes, &scene->mesh));
    memcpy(scene->mesh.input->data, spec->vertices, bytes);
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_TRIANGLES_KHR,
        .geometry.triangles =
            {
                .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_TRIANGLES_DATA_KHR,
                .vertexFormat = VK_FORMAT_R32G32B32_SFLOAT,
                .vertexData.deviceAddress = gv_buffer_address(scene->mesh.input),
                .vertexStride = sizeof *spec->vertices,
                .maxVertex = 3 * spec->triangle_count - 1,
                .indexType = VK_INDEX_TYPE_NONE_KHR,
            },
        .flags = VK_GEOMETRY_OPAQUE_BIT_KHR,
    };
    return record_build(batch, VK_ACCELERATION_STRUCTURE_TYPE_BOTTOM_LEVEL_KHR, &geometry,
                        spec->triangle_count, &scene->mesh);
}

static enum gv_status record_instances(struct gv_batch *batch, const struct gv_scene_spec *spec,
                                       struct gv_scene *scene)
{
    struct gv_gpu *gpu = scene->gpu;
    VkAccelerationStructureDeviceAddressInfoKHR mesh = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_DEVICE_ADDRESS_INFO_KHR,
        .accelerationStructure = scene->mesh.handle,
    };
    VkAccelerationStructureInstanceKHR *instances = NULL;
    GV_TRY(create_input(gpu, spec->instance_count * sizeof *instances, &scene->instances));
    instances = scene->instances.input->data;
    for (uint32_t i = 0; i < spec->instance_count; i++) {
        const float *offset = spec->offsets[i].at;
        instances[i] = (VkAccelerationStructureInstanceKHR){
            .transform = {{{1, 0, 0, offset[0]}, {0, 1, 0, offset[1]}, {0, 0, 1, offset[2]}}},
            .mask = 0xff,
            .accelerationStructureReference =
                gpu->vk.vkGetAccelerationStructureDeviceAddressKHR(gpu->device, &mesh),
        };
    }
    VkAccelerationStructureGeometryKHR geometry = {
        .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_KHR,
        .geometryType = VK_GEOMETRY_TYPE_INSTANCES_KHR,
        .geometry.instances =
            {
                .sType = VK_STRUCTURE_TYPE_ACCELERATION_STRUCTURE_GEOMETRY_INSTANCES_DATA_KHR,
                .data.deviceAddress = gv_buffer_address(scene->instances.input),
            },
    };
    return record_build(batch, VK_ACCELERATION_STRUCTURE_TYPE_TOP_LEVEL_KHR, &geometry,
                        spec->instance_count, &scene->instances);
}

static enum gv_status build_scene(struct gv_batch *batch, const struct gv_scene_spec *spec,
                                  struct gv_scene *scene)
{
    GV_TRY(gv_batch_begin(batch));
    /* Some drivers compile shaders of their own for their first build. */
    gv_begin_slow_call(scene->gpu->watch, GV_CALL_SET_UP);
    enum gv_status status = record_mesh(batch, spec, scene);
    status = status == GV_OK ? record_instances(batch, spec, scene) : status;
    gv_end_slow_call(scene->gpu->watch, GV_CALL_SET_UP);
    return status == GV_OK ? gv_batch_run(batch, NULL) : status;
}

enum gv_status gv_scene_create(struct gv_gpu *gpu, const struct gv_scene_spec *spec,
                               struct gv_scene **scene)
{
    *scene = NULL;
    struct gv_scene *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    struct gv_batch *batch = NULL;
    enum gv_status status = gv_batch_create(gpu, &batch);
    status = status == GV_OK ? build_scene(batch, spec, made) : status;
    gv_batch_destroy(batch);
    if (status != GV_OK) {
        gv_scene_destroy(made);
        return status;
    }
    *scene = made;
    return GV_OK;
}

static void destroy_level(struct gv_gpu *gpu, struct gv_scene_level *level)
{
    if (gv_gpu_can_destroy(gpu)) {
        gpu->vk.vkDestroyAccelerationStructureKHR(gpu->device, level->handle, NULL);
    }
    gv_buffer_destroy(level->input);
    gv_buffer_destroy(level->storage);
    gv_buffer_destroy(level->scratch);
}

void gv_scene_destroy(struct gv_scene *scene)
{
    if (scene) {
        destroy_level(scene->gpu, &scene->instances);
        destroy_level(scene->gpu, &scene->mesh);
    }
    free(scene);
}
