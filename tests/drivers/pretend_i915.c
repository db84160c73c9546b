/* Preloaded, this stands in for Intel's kernel driver, so that Mesa's ANV and HASVK open a GPU that
 * is not there. GPUVET_I915_ID holds its PCI device id. Memory can be allocated and mapped, and
 * every submission is complete at once, without having run.
 *
 * The render node is one sparse file in memory. A buffer's handle is its place in that file. */
#include <errno.h>
#include <i915_drm.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <xf86drm.h>

#include "base/macros.h"

#define BLOCK_BYTES (UINT64_C(64) << 10)
#define NODE_BYTES (UINT64_C(1) << 42)
#define SYSTEM_BYTES (UINT64_C(16) << 30)

/* What the kernel would report. Mesa knows the rest from the id. */
static const struct chip {
    uint16_t id;
    uint16_t subslices;
    uint16_t units_per_subslice;
    int timestamp_hz;
    uint64_t video_bytes;
} chips[] = {
    {0x1616, 3, 8, 12500000, 0},                   /* Broadwell GT2 */
    {0x5916, 3, 8, 12000000, 0},                   /* Kaby Lake GT2 */
    {0x9a49, 6, 16, 19200000, 0},                  /* Tiger Lake GT2 */
    {0x56a0, 32, 16, 19200000, UINT64_C(16) << 30} /* Arc A770 */
};

static const struct chip *chip;
static struct stat node;
static char node_path[32];
static atomic_uint next_block = 1;
static atomic_uint next_object = 1;

__attribute__((constructor)) static void create_node(void)
{
    const char *id = getenv("GPUVET_I915_ID");
    for (size_t i = 0; id && i < GV_COUNT_OF(chips); i++) {
        if (chips[i].id == strtoul(id, NULL, 16)) {
            chip = &chips[i];
        }
    }
    if (!chip) {
        fputs("pretend_i915: GPUVET_I915_ID names none of its chips\n", stderr);
        abort();
    }
    int file = memfd_create("i915", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)NODE_BYTES) || fstat(file, &node)) {
        perror("pretend_i915: the render node");
        abort();
    }
    snprintf(node_path, sizeof node_path, "/proc/self/fd/%d", file);
}

int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr *device)
{
    (void)fd, (void)flags;
    struct whole {
        drmDevice device;
        char *nodes[DRM_NODE_MAX];
        drmPciBusInfo bus;
        drmPciDeviceInfo ids;
    } *whole = malloc(sizeof *whole);
    if (!whole) {
        return -ENOMEM;
    }
    /* One block, which libdrm's own drmFreeDevice() can free. */
    *whole = (struct whole){
        .device = {.nodes = whole->nodes,
                   .available_nodes = 1 << DRM_NODE_RENDER,
                   .bustype = DRM_BUS_PCI,
                   .businfo.pci = &whole->bus,
                   .deviceinfo.pci = &whole->ids},
        .nodes = {[DRM_NODE_PRIMARY] = node_path, [DRM_NODE_RENDER] = node_path},
        .bus = chip->video_bytes ? (drmPciBusInfo){.bus = 3} : (drmPciBusInfo){.dev = 2},
        .ids = {.vendor_id = 0x8086, .device_id = chip->id},
    };
    *device = &whole->device;
    return 0;
}

int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices)
{
    int error = devices && max_devices > 0 ? drmGetDevice2(-1, flags, devices) : 0;
    return error ? error : 1;
}

static void *user_pointer(uint64_t address)
{
    return (void *)(uintptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void answer_text(const char *text, char *buffer, __kernel_size_t *length)
{
    if (buffer) {
        strncpy(buffer, text, *length);
    }
    *length = strlen(text);
}

static int parameter(int name)
{
    switch (name) {
    case I915_PARAM_CHIPSET_ID:
        return chip->id;
    case I915_PARAM_CS_TIMESTAMP_FREQUENCY:
        return chip->timestamp_hz;
    case I915_PARAM_MMAP_GTT_VERSION:
        return 4; /* has DRM_IOCTL_I915_GEM_MMAP_OFFSET */
    case I915_PARAM_CMD_PARSER_VERSION:
        return 10;
    case I915_PARAM_REVISION:
        return 8; /* not an early stepping */
    default:
        return 1; /* the others ask whether the kernel has a feature */
    }
}

union query_answer {
    struct drm_i915_query_topology_info topology;
    struct drm_i915_query_engine_info engines;
    struct drm_i915_query_memory_regions memory;
    uint8_t bytes[512];
};

static void set_bits(uint8_t *mask, unsigned count)
{
    for (unsigned bit = 0; bit < count; bit++) {
        mask[bit / 8] |= (uint8_t)(1u << bit % 8);
    }
}

/* One slice, with nothing fused off. */
static void describe_topology(struct drm_i915_query_topology_info *topology)
{
    topology->max_slices = 1;
    topology->max_subslices = chip->subslices;
    topology->max_eus_per_subslice = chip->units_per_subslice;
    topology->subslice_offset = 1;
    topology->subslice_stride = (uint16_t)((chip->subslices + 7) / 8);
    topology->eu_offset = (uint16_t)(topology->subslice_offset + topology->subslice_stride);
    topology->eu_stride = chip->units_per_subslice / 8;
    set_bits(topology->data, 1);
    set_bits(topology->data + topology->subslice_offset, chip->subslices);
    set_bits(topology->data + topology->eu_offset, chip->subslices * chip->units_per_subslice);
}

/* All of it is free, and the host can map all of it. */
static void add_region(struct drm_i915_query_memory_regions *memory, uint16_t kind, uint64_t bytes)
{
    memory->regions[memory->num_regions++] = (struct drm_i915_memory_region_info){
        .region.memory_class = kind,
        .probed_size = bytes,
        .unallocated_size = bytes,
        .probed_cpu_visible_size = bytes,
        .unallocated_cpu_visible_size = bytes,
    };
}

static void answer_query(struct drm_i915_query_item *item)
{
    union query_answer answer = {.bytes = {0}};
    switch (item->query_id) {
    case DRM_I915_QUERY_TOPOLOGY_INFO:
    case DRM_I915_QUERY_GEOMETRY_SUBSLICES:
        describe_topology(&answer.topology);
        break;
    case DRM_I915_QUERY_ENGINE_INFO:
        answer.engines.num_engines = 1;
        answer.engines.engines[0].engine.engine_class = I915_ENGINE_CLASS_RENDER;
        break;
    case DRM_I915_QUERY_MEMORY_REGIONS:
        add_region(&answer.memory, I915_MEMORY_CLASS_SYSTEM, SYSTEM_BYTES);
        if (chip->video_bytes) {
            add_region(&answer.memory, I915_MEMORY_CLASS_DEVICE, chip->video_bytes);
        }
        break;
    default:
        item->length = -EINVAL;
        return;
    }
    /* The first call asks for the length alone. */
    if (item->length >= (int32_t)sizeof answer) {
        memcpy(user_pointer(item->data_ptr), &answer, sizeof answer);
    }
    item->length = sizeof answer;
}

static uint32_t allocate(uint64_t bytes)
{
    return atomic_fetch_add(&next_block, (unsigned)((bytes + BLOCK_BYTES - 1) / BLOCK_BYTES));
}

union request {
    struct drm_version version;
    struct drm_get_cap capability;
    struct drm_syncobj_create sync_object;
    struct drm_i915_getparam parameter;
    struct drm_i915_query query;
    struct drm_i915_gem_create buffer;
    struct drm_i915_gem_create_ext placed_buffer;
    struct drm_i915_gem_mmap_offset mapping;
    struct drm_i915_gem_context_create context;
    struct drm_i915_gem_context_param context_parameter;
    struct drm_i915_gem_vm_control address_space;
    struct drm_i915_gem_get_aperture aperture;
};

/* Requests that are not listed need no answer but success. */
static void answer_request(unsigned long code, union request *request)
{
    switch (code) {
    case DRM_IOCTL_VERSION:
        answer_text("i915", request->version.name, &request->version.name_len);
        answer_text("0", request->version.date, &request->version.date_len);
        answer_text("pretend", request->version.desc, &request->version.desc_len);
        break;
    case DRM_IOCTL_GET_CAP:
        request->capability.value = 1;
        break;
    case DRM_IOCTL_SYNCOBJ_CREATE:
        request->sync_object.handle = next_object++;
        break;
    case DRM_IOCTL_I915_GETPARAM:
        *request->parameter.value = parameter(request->parameter.param);
        break;
    case DRM_IOCTL_I915_QUERY:
        for (uint32_t i = 0; i < request->query.num_items; i++) {
            answer_query((struct drm_i915_query_item *)user_pointer(request->query.items_ptr) + i);
        }
        break;
    case DRM_IOCTL_I915_GEM_CREATE:
        request->buffer.handle = allocate(request->buffer.size);
        break;
    case DRM_IOCTL_I915_GEM_CREATE_EXT:
        request->placed_buffer.handle = allocate(request->placed_buffer.size);
        break;
    case DRM_IOCTL_I915_GEM_MMAP_OFFSET:
        request->mapping.offset = request->mapping.handle * BLOCK_BYTES;
        break;
    case DRM_IOCTL_I915_GEM_CONTEXT_CREATE:
    case DRM_IOCTL_I915_GEM_CONTEXT_CREATE_EXT:
        request->context.ctx_id = next_object++;
        break;
    case DRM_IOCTL_I915_GEM_VM_CREATE:
        request->address_space.vm_id = next_object++;
        break;
    case DRM_IOCTL_I915_GEM_CONTEXT_GETPARAM:
        if (request->context_parameter.param == I915_CONTEXT_PARAM_GTT_SIZE) {
            request->context_parameter.value = UINT64_C(1) << 48;
        }
        break;
    case DRM_IOCTL_I915_GEM_GET_APERTURE:
        request->aperture.aper_size = request->aperture.aper_available_size = UINT64_C(4) << 30;
        break;
    default:
        break;
    }
}

int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);

    struct stat file;
    if (fstat(fd, &file) || file.st_dev != node.st_dev || file.st_ino != node.st_ino) {
        return (int)syscall(SYS_ioctl, fd, request, argument);
    }
    answer_request(request, argument);
    return 0;
}
