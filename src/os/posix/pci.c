#include "os/pci.h"
#include "os/file.h"
#include "os/host.h"
#include "os/posix/kernel_text.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    DISPLAY_CONTROLLER_CLASS = 0x03
};

struct listing {
    char folder[PATH_MAX];
    struct gv_pci_gpu *gpus;
    size_t capacity;
    size_t count;
};

static bool is_passed_through(const char *device)
{
    char link[PATH_MAX];
    char target[PATH_MAX];
    if (snprintf(link, sizeof link, "%s/driver", device) >= (int)sizeof link) {
        return false;
    }
    ssize_t length = readlink(link, target, sizeof target - 1);
    if (length < 0) {
        return false;
    }
    target[length] = '\0';
    const char *slash = strrchr(target, '/');
    const char *driver = slash ? slash + 1 : target;
    return strstr(driver, "vfio") || strcmp(driver, "pci-stub") == 0 ||
           strcmp(driver, "pciback") == 0;
}

static bool add_if_gpu(void *user, const char *address)
{
    struct listing *listing = user;
    struct gv_pci_gpu gpu = {0};
    char device[PATH_MAX];
    uint64_t class_code = 0;
    uint64_t vendor_id = 0;
    uint64_t device_id = 0;
    if (snprintf(gpu.address, sizeof gpu.address, "%s", address) < (int)sizeof gpu.address &&
        snprintf(device, sizeof device, "%s/%s", listing->folder, address) < (int)sizeof device &&
        gv_kernel_number(device, "class", &class_code) &&
        class_code >> 16 == DISPLAY_CONTROLLER_CLASS &&
        gv_kernel_number(device, "vendor", &vendor_id) &&
        gv_kernel_number(device, "device", &device_id)) {
        gpu.vendor_id = (uint32_t)vendor_id;
        gpu.device_id = (uint32_t)device_id;
        gpu.passed_through = is_passed_through(device);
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
    if (capacity == 0 || snprintf(listing.folder, sizeof listing.folder, "%s/bus/pci/devices",
                                  gv_sysfs_root()) >= (int)sizeof listing.folder) {
        return 0;
    }
    gv_folder_list(listing.folder, add_if_gpu, &listing);
    qsort(gpus, listing.count, sizeof *gpus, by_address);
    return listing.count;
}
