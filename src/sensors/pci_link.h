/* A GPU's PCIe link, from sysfs. Many cards sit behind a bridge of their own, whose inner link says
 * nothing of the slot, so each figure is that of the worst hop on the way to the host. */
#ifndef GV_SENSORS_PCI_LINK_H
#define GV_SENSORS_PCI_LINK_H

/* Each is NaN where it is not told. */
struct gv_pci_link {
    double width;
    double generation;
    double max_width;
    double max_generation;
    double retries; /* of packets that arrived damaged, or not at all, on all hops */
};

/* `device` is the GPU's folder. */
struct gv_pci_link gv_read_pci_link(const char *device);

#endif
