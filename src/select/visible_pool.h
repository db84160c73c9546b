/* What `--device visible` chooses from. */
#ifndef GV_SELECT_VISIBLE_POOL_H
#define GV_SELECT_VISIBLE_POOL_H

#include "model/report.h"
#include "os/pci.h"

enum {
    MAX_GPUS = 128,
};

/* The entries of one environment variable. */
struct grant {
    const char *variable;
    const char *value;
    char entries[MAX_GPUS][80];
    size_t count;
};

/* One vendor's GPUs, in the order in which an index counts them. */
struct pool {
    const struct gv_identity *gpus[MAX_GPUS]; /* NULL: Vulkan does not list this one */
    char uuids[MAX_GPUS][40];
    size_t count;
    const char *doubt; /* why the order is not certain, or NULL */
};

struct visible_search {
    const struct gv_identity *devices;
    size_t count;
    bool *chosen;
    struct gv_outcome *refusal;
    struct gv_pci_gpu bus[MAX_GPUS];
    size_t bus_count;
    struct grant grant;
    struct pool pool;
};

/* How many of the vendor's GPUs on the bus Vulkan does not list; with `before`, only those at a
 * lower address. A control group may hide them, or they may be dead. */
size_t gv_count_hidden(const struct visible_search *search, uint32_t vendor, const char *before);

void gv_pool_from_vulkan(struct visible_search *search, uint32_t vendor);

/* In ROCm's order. False if the kernel does not tell it. */
bool gv_pool_from_kfd(struct visible_search *search);

#endif
