#ifndef GV_OS_PCI_H
#define GV_OS_PCI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A display or 3D controller on the PCI bus. */
struct gv_pci_gpu {
    char address[20]; /* "0000:01:00.0", or "" where the system does not tell */
    uint32_t vendor_id;
    uint32_t device_id;
    bool passed_through; /* bound to vfio-pci or the like: it belongs to a virtual machine */
};

/* Fills at most `capacity` entries, and returns how many. */
size_t gv_list_pci_gpus(struct gv_pci_gpu *gpus, size_t capacity);

#endif
