#include "os/pci.h"
#include "base/macros.h"
#include "os/file.h"
#include "os/host.h"
#include "os/posix/kernel_text.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DISPLAY_CONTROLLER_CLASS = 0x03,
    ACCELERATOR_CLASS = 0x12,
    AMD_GRAPHICS = 0x1002,
    AMD_PROCESSORS = 0x1022,
};

/* Holds gpuN/mig/giM for each MIG instance. */
#define NVIDIA_CAPABILITIES "/proc/driver/nvidia/capabilities"

struct listing {
    struct gv_pci_gpu *gpus;
    size_t capacity;
    size_t count;
};

struct path {
    char text[PATH_MAX];
};

/* "" if it is too long. */
GV_PRINTF(1) static struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    if (vsnprintf(path.text, sizeof path.text, format, arguments) >= (int)sizeof path.text) {
        path.text[0] = '\0';
    }
    va_end(arguments);
    return path;
}

static struct path device_path(const char *address, const char *file)
{
    return path_of("%s/bus/pci/devices/%s%s", gv_sysfs_root(), address, file);
}

static void read_driver(struct gv_pci_gpu *gpu)
{
    char target[PATH_MAX] = "";
    if (readlink(device_path(gpu->address, "/driver").text, target, sizeof target - 1) > 0) {
        const char *slash = strrchr(target, '/');
        snprintf(gpu->driver, sizeof gpu->driver, "%.31s", slash ? slash + 1 : target);
    }
}

static bool is_passed_through(const struct gv_pci_gpu *gpu)
{
    /* An SR-IOV function with no driver waits for a virtual machine. */
    if (!gpu->driver[0]) {
        return gv_path_kind(device_path(gpu->address, "/physfn").text) != GV_PATH_MISSING;
    }
    return strstr(gpu->driver, "vfio") || strcmp(gpu->driver, "pci-stub") == 0 ||
           strcmp(gpu->driver, "pciback") == 0;
}

/* The GPU of a Ryzen shares its slot with the processor's USB and security controllers. */
static bool shares_slot_with_processor(const struct gv_pci_gpu *gpu)
{
    for (int function = 0; function < 8; function++) {
        uint64_t vendor_id = 0;
        struct path address =
            path_of("%.*s.%d", (int)strcspn(gpu->address, "."), gpu->address, function);
        if (gv_kernel_number(device_path(address.text, "").text, "vendor", &vendor_id) &&
            vendor_id == AMD_PROCESSORS) {
            return true;
        }
    }
    return false;
}

static uint32_t optional_id(const char *folder, const char *name)
{
    uint64_t id = 0;
    return gv_kernel_number(folder, name, &id) ? (uint32_t)id : 0;
}

static bool add_if_gpu(void *user, const char *address)
{
    struct listing *listing = user;
    struct gv_pci_gpu gpu = {0};
    struct path device = device_path(address, "");
    uint64_t class_code = 0;
    uint64_t vendor_id = 0;
    uint64_t device_id = 0;
    if (snprintf(gpu.address, sizeof gpu.address, "%s", address) >= (int)sizeof gpu.address ||
        !gv_kernel_number(device.text, "class", &class_code) ||
        (class_code >> 16 != DISPLAY_CONTROLLER_CLASS && class_code >> 16 != ACCELERATOR_CLASS) ||
        !gv_kernel_number(device.text, "vendor", &vendor_id) ||
        !gv_kernel_number(device.text, "device", &device_id)) {
        return true;
    }
    gpu.is_accelerator = class_code >> 16 == ACCELERATOR_CLASS;
    /* Other makers' accelerators are no GPUs. */
    if (!gpu.is_accelerator || vendor_id == AMD_GRAPHICS) {
        gpu.vendor_id = (uint32_t)vendor_id;
        gpu.device_id = (uint32_t)device_id;
        gpu.subsystem_vendor_id = optional_id(device.text, "subsystem_vendor");
        gpu.subsystem_id = optional_id(device.text, "subsystem_device");
        read_driver(&gpu);
        gpu.passed_through = is_passed_through(&gpu);
        gpu.is_in_processor = shares_slot_with_processor(&gpu);
        listing->gpus[listing->count++] = gpu;
    }
    return listing->count < listing->capacity;
}

static int by_address(const void *left, const void *right)
{
    const struct gv_pci_gpu *a = left;
    const struct gv_pci_gpu *b = right;
    /* A domain may have more than four digits. */
    int longer = (int)strlen(a->address) - (int)strlen(b->address);
    return longer ? longer : strcmp(a->address, b->address);
}

size_t gv_list_pci_gpus(struct gv_pci_gpu *gpus, size_t capacity)
{
    struct listing listing = {.gpus = gpus, .capacity = capacity};
    if (capacity == 0) {
        return 0;
    }
    gv_folder_list(device_path("", "").text, add_if_gpu, &listing);
    qsort(gpus, listing.count, sizeof *gpus, by_address);
    return listing.count;
}

/* The bus gives all ones for a device that does not answer. The ids alone prove nothing: those of
 * an SR-IOV function always read so. */
static bool is_off_the_bus(const struct gv_pci_gpu *gpu)
{
    /* Reading would wake a GPU that sleeps, and wait for its driver. */
    char *power = gv_kernel_text(device_path(gpu->address, "").text, "power/runtime_status");
    bool sleeps = power && (strstr(power, "suspend") || strstr(power, "resuming"));
    free(power);
    int file = sleeps ? -1 : open(device_path(gpu->address, "/config").text, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    uint32_t header[4];
    bool silent = read(file, header, sizeof header) == (ssize_t)sizeof header &&
                  (header[0] & header[1] & header[2] & header[3]) == UINT32_MAX;
    close(file);
    return silent;
}

/* The driver of the GPU's maker, if the kernel has loaded it. Not nouveau or radeon, which load by
 * themselves and leave many a sound card alone. */
static const char *loaded_module(const struct gv_pci_gpu *gpu)
{
    static const struct {
        uint32_t vendor_id;
        const char *name;
    } modules[] = {{0x10de, "nvidia"}, {AMD_GRAPHICS, "amdgpu"}, {0x8086, "xe"}, {0x8086, "i915"}};
    for (size_t i = 0; i < GV_COUNT_OF(modules); i++) {
        struct path path = path_of("%s/bus/pci/drivers/%s", gv_sysfs_root(), modules[i].name);
        if (modules[i].vendor_id == gpu->vendor_id && gv_path_kind(path.text) == GV_PATH_FOLDER) {
            return modules[i].name;
        }
    }
    return NULL;
}

static bool find_render_node(void *user, const char *name)
{
    struct path *node = user;
    if (strncmp(name, "renderD", strlen("renderD")) == 0) {
        *node = path_of("/dev/dri/%s", name);
    }
    return !node->text[0];
}

static void check_device_file(const struct gv_pci_gpu *gpu, struct gv_pci_condition *condition)
{
    /* NVIDIA's driver needs no render node, and makes its own files when it is first used. */
    bool is_nvidia = strcmp(gpu->driver, "nvidia") == 0;
    struct path node = {""};
    if (is_nvidia) {
        node = path_of("/dev/nvidiactl");
    } else {
        gv_folder_list(device_path(gpu->address, "/drm").text, find_render_node, &node);
    }
    int error = node.text[0] && access(node.text, R_OK | W_OK) != 0 ? errno : 0;
    if (error == EACCES) {
        condition->state = GV_PCI_BLOCKED;
        snprintf(condition->text, sizeof condition->text,
                 "this user may not open %.32s. Join the group that owns it, usually render or "
                 "video, and log in again; give a container that group with --group-add.",
                 node.text);
    } else if (error == ENOENT && !is_nvidia && access("/dev/dri", F_OK) != 0) {
        condition->state = GV_PCI_BLOCKED;
        snprintf(condition->text, sizeof condition->text,
                 "%.32s does not exist. Start a container with --device /dev/dri, or ask its "
                 "scheduler for a GPU.",
                 node.text);
    } else if (error == EPERM || (error == ENOENT && !is_nvidia)) {
        condition->state = GV_PCI_WITHHELD;
        snprintf(condition->text, sizeof condition->text,
                 "this container or job was not given %.32s.", node.text);
    }
}

struct gv_pci_condition gv_pci_condition(const struct gv_pci_gpu *gpu)
{
    struct gv_pci_condition condition = {GV_PCI_READY, ""};
    if (is_off_the_bus(gpu)) {
        condition.state = GV_PCI_FAILED;
        snprintf(condition.text, sizeof condition.text,
                 "it has fallen off the bus, or its power is off. Read the system log, turn the "
                 "machine off and on, and check the card's seating and power cables.");
    } else if (!gpu->driver[0] && loaded_module(gpu)) {
        condition.state = GV_PCI_REJECTED;
        snprintf(condition.text, sizeof condition.text,
                 "the kernel's %s driver is loaded, but did not take it. The card has failed, "
                 "lacks its firmware, or is too new or too old for that driver: dmesg says which.",
                 loaded_module(gpu));
    } else if (!gpu->driver[0]) {
        condition.state = GV_PCI_UNBOUND;
        snprintf(condition.text, sizeof condition.text, "no kernel driver is bound to it.");
    } else if (strcmp(gpu->driver, "radeon") == 0) {
        condition.state = GV_PCI_BLOCKED;
        snprintf(condition.text, sizeof condition.text,
                 "the kernel's radeon driver has no Vulkan. For a GCN card (most since 2012), "
                 "boot with radeon.si_support=0 radeon.cik_support=0 amdgpu.si_support=1 "
                 "amdgpu.cik_support=1. Older cards have no Vulkan at all.");
    } else {
        check_device_file(gpu, &condition);
    }
    return condition;
}

static bool find_mig_instance(void *user, const char *name)
{
    bool *found = user;
    *found = strncmp(name, "gi", 2) == 0;
    return !*found;
}

static bool count_if_split(void *user, const char *name)
{
    size_t *count = user;
    bool found = false;
    gv_folder_list(path_of(NVIDIA_CAPABILITIES "/%s/mig", name).text, find_mig_instance, &found);
    *count += found;
    return true;
}

size_t gv_count_mig_gpus(void)
{
    size_t count = 0;
    gv_folder_list(NVIDIA_CAPABILITIES, count_if_split, &count);
    return count;
}
