#include "gpu.h"

#include "matrices.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DEFAULT_CORES = 8
};

const char *const sim_added_extensions[] = {
    VK_EXT_PCI_BUS_INFO_EXTENSION_NAME,
    VK_EXT_MEMORY_BUDGET_EXTENSION_NAME,
    VK_EXT_DEVICE_FAULT_EXTENSION_NAME,
    VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME,
    VK_ARM_SHADER_CORE_BUILTINS_EXTENSION_NAME,
    VK_AMD_SHADER_CORE_PROPERTIES_EXTENSION_NAME,
    VK_AMD_SHADER_CORE_PROPERTIES_2_EXTENSION_NAME,
    VK_AMD_DEVICE_COHERENT_MEMORY_EXTENSION_NAME,
    SIM_MATRIX_EXTENSIONS,
    NULL,
};

bool sim_gpu_adds(const struct sim_gpu *gpu, const char *extension)
{
    const bool added[] = {
        gpu->has_pci,
        sim_number(gpu->item, "budget", !gpu->minimum) != 0,
        sim_number(gpu->item, "device-fault", 0) != 0,
        strcmp(gpu->core_ids, "nv") == 0,
        strcmp(gpu->core_ids, "arm") == 0,
        strcmp(gpu->core_ids, "amd") == 0,
        strcmp(gpu->core_ids, "amd") == 0,
        gpu->vendor_types,
    };
    _Static_assert(SIM_COUNT(added) + SIM_COUNT(((const char *[]){SIM_MATRIX_EXTENSIONS})) + 1 ==
                       SIM_COUNT(sim_added_extensions),
                   "one for each");
    for (size_t i = 0; i < SIM_COUNT(added); i++) {
        if (strcmp(extension, sim_added_extensions[i]) == 0) {
            return added[i];
        }
    }
    return sim_matrices_add(gpu, extension);
}

static void describe_memory(struct sim_gpu *gpu, const struct sim_model *model)
{
    uint64_t host = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    uint64_t heap = sim_number(gpu->item, "heap", model->heap ? model->heap : 2 * host);
    VkPhysicalDeviceMemoryProperties *memory = &gpu->memory;
    memory->memoryHeaps[SIM_OWN_HEAP] = (VkMemoryHeap){heap, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
    memory->memoryHeaps[SIM_HOST_HEAP] = (VkMemoryHeap){4 * SIM_GIB, 0};
    memory->memoryHeaps[SIM_WINDOW_HEAP] =
        (VkMemoryHeap){heap / 4, VK_MEMORY_HEAP_DEVICE_LOCAL_BIT};
    for (const VkMemoryType *type = model->types; type->propertyFlags; type++) {
        memory->memoryTypes[memory->memoryTypeCount++] = *type;
        if (type->heapIndex >= memory->memoryHeapCount) {
            memory->memoryHeapCount = type->heapIndex + 1;
        }
    }
    if (model->splits_off_window) {
        memory->memoryHeaps[SIM_OWN_HEAP].size -= heap / 4;
    }
    gpu->free_bytes = sim_number(gpu->item, "free", memory->memoryHeaps[SIM_OWN_HEAP].size);
    gpu->compressed_types = (uint32_t)sim_number(gpu->item, "compressed", model->compressed_types);
    gpu->max_allocation =
        sim_number(gpu->item, "max-allocation",
                   gpu->minimum ? SIM_GIB : SIM_OR(model->max_allocation, 2 * SIM_GIB));
}

static void describe_uuid(struct sim_gpu *gpu)
{
    const char *text = sim_text(gpu->item, "uuid", NULL);
    if (text && (strlen(text) != 2 * sizeof gpu->uuid ||
                 strspn(text, "0123456789abcdefABCDEF") != strlen(text))) {
        sim_give_up("\"%s\" is not 32 hex digits", text);
    }
    for (size_t i = 0; i < sizeof gpu->uuid; i++) {
        if (text) {
            const char digits[] = {text[2 * i], text[2 * i + 1], 0};
            gpu->uuid[i] = (uint8_t)strtoul(digits, NULL, 16);
        } else {
            gpu->uuid[i] = (uint8_t)(0xa0 + gpu->index);
        }
    }
}

static void describe_pci(struct sim_gpu *gpu)
{
    static const char separators[] = "::.";
    bool usual =
        !gpu->minimum && gpu->type != VK_PHYSICAL_DEVICE_TYPE_CPU && !gpu->model->lacks_pci;
    const char *text = sim_text(gpu->item, "pci", usual ? NULL : "none");
    gpu->has_pci = !text || strcmp(text, "none") != 0;
    gpu->pci[1] = (uint32_t)gpu->index + 1;
    const char *rest = text;
    for (size_t i = 0; text && gpu->has_pci && i < SIM_COUNT(gpu->pci); i++) {
        char *end = NULL;
        gpu->pci[i] = (uint32_t)strtoul(rest, &end, 16);
        if (end == rest || *end != separators[i]) {
            sim_give_up("\"%s\" is not a PCI address", text);
        }
        rest = end + 1;
    }
}

const struct sim_item *sim_first_gpu_item(void)
{
    static const struct sim_item plain = {.kind = "gpu"};
    const struct sim_item *item = sim_next(NULL, "gpu", SIM_NO_GPU);
    return item ? item : &plain;
}

bool sim_gpu_describe(struct sim_gpu *gpu, int index, const struct sim_item *item)
{
    /* In the order of VkPhysicalDeviceType, and of minor versions. */
    static const char *const types[] = {"other", "integrated", "discrete", "virtual", "software"};
    static const char *const versions[] = {"1.0", "1.1", "1.2", "1.3"};

    const char *name = sim_text(item, "model", "discrete");
    if (strcmp(name, "absent") == 0) {
        return false;
    }
    const struct sim_model *model = sim_find_model(name);
    gpu->index = index;
    gpu->item = item;
    gpu->model = model;
    gpu->minimum = strcmp(name, "minimum") == 0;
    gpu->graphics = sim_number(item, "graphics", !gpu->minimum) != 0;
    gpu->vendor_types = false;
    for (const VkMemoryType *type = model->types; type->propertyFlags; type++) {
        gpu->vendor_types |=
            (type->propertyFlags & VK_MEMORY_PROPERTY_DEVICE_COHERENT_BIT_AMD) != 0;
    }
    gpu->type = (VkPhysicalDeviceType)sim_position_among(sim_text(item, "type", model->type), types,
                                                         SIM_COUNT(types));
    const char *api = sim_text(item, "api", gpu->minimum ? "1.1" : "1.3");
    gpu->api = VK_MAKE_API_VERSION(0, 1, sim_position_among(api, versions, SIM_COUNT(versions)), 0);
    if (sim_number(item, "timestamps", !gpu->minimum)) {
        gpu->timestamp_bits =
            (uint32_t)sim_number(item, "timestamp-bits", SIM_OR(model->timestamp_bits, 64));
    }
    gpu->cores = (uint32_t)sim_number(item, "cores", DEFAULT_CORES);
    gpu->rotates = sim_number(item, "rotate", 0) != 0;
    gpu->core_ids = sim_text(item, "core-ids", sim_has(item, "cores") ? "nv" : "hidden");
    describe_memory(gpu, model);
    describe_uuid(gpu);
    describe_pci(gpu);
    return true;
}
