#ifndef GV_OS_PCI_H
#define GV_OS_PCI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A display or 3D controller on the PCI bus, or one of AMD's accelerators. */
struct gv_pci_gpu {
    char address[20]; /* "0000:01:00.0", or "" where the system does not tell */
    uint32_t vendor_id;
    uint32_t device_id;
    uint32_t subsystem_vendor_id; /* both of the board; 0 where the system does not tell */
    uint32_t subsystem_id;
    char driver[32];      /* the kernel's, or "" */
    uint32_t device_node; /* Windows' handle for it */
    bool passed_through;  /* bound to vfio-pci or the like: it belongs to a virtual machine */
    bool is_accelerator;  /* its class says that it does no graphics */
    bool is_in_processor; /* false where the system does not tell */
};

/* Fills at most `capacity` entries, and returns how many. */
size_t gv_list_pci_gpus(struct gv_pci_gpu *gpus, size_t capacity);

enum gv_pci_state {
    GV_PCI_READY, /* as far as the system knows */
    GV_PCI_FAILED,
    GV_PCI_UNBOUND,  /* it has no kernel driver */
    GV_PCI_REJECTED, /* the same, though its maker's is loaded */
    GV_PCI_BLOCKED,  /* by a setting or a permission */
    GV_PCI_WITHHELD, /* from this container or job, which may have other GPUs */
};

struct gv_pci_condition {
    enum gv_pci_state state;
    char text[256]; /* unless it is ready: a clause that says why, and any advice */
};

/* Opens no GPU, and wakes none. */
struct gv_pci_condition gv_pci_condition(const struct gv_pci_gpu *gpu);

/* How many of NVIDIA's GPUs are split into MIG instances. */
size_t gv_count_mig_gpus(void);

#endif
