#include "sensors/kfd.h"

#include "base/format.h"
#include "os/host.h"
#include "sensors/sysfs.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_KFD_NODES = 512
};

static uint64_t property(const char *properties, const char *name)
{
    char key[32];
    GV_FORMAT(key, "\n%s ", name);
    const char *found = strstr(properties, key);
    return found ? strtoull(found + strlen(key), NULL, 10) : 0;
}

static void describe(const char *properties, struct gv_kfd_gpu *gpu)
{
    uint64_t location = property(properties, "location_id");
    GV_FORMAT(gpu->address, "%04" PRIx64 ":%02" PRIx64 ":%02" PRIx64 ".%" PRIx64,
              property(properties, "domain"), location >> 8 & 0xff, location >> 3 & 0x1f,
              location & 7);
    gpu->unique_id = property(properties, "unique_id");
    gpu->is_partition = (location & 7) != 0;
    /* The CDNA architectures: gfx908, gfx90a, and gfx940 onwards. */
    uint64_t target = property(properties, "gfx_target_version");
    gpu->target = target;
    gpu->is_compute_only =
        target == 90008 || target == 90010 || (target >= 90400 && target < 100000);
}

/* The caller frees the text. NULL if there is none. */
static char *read_properties(const char *root, unsigned node, const char *name)
{
    char folder[GV_SYSFS_PATH_SIZE];
    GV_FORMAT(folder, "%s/class/kfd/kfd/topology/nodes/%u", root, node);
    return gv_sysfs_text(folder, name);
}

bool gv_next_kfd_gpu(unsigned *node, struct gv_kfd_gpu *gpu)
{
    const char *root = gv_sysfs_root();
    bool found = false;
    for (; root && !found && *node < MAX_KFD_NODES; ++*node) {
        char *properties = read_properties(root, *node, "properties");
        found = properties && property(properties, "simd_count") > 0;
        if (found) {
            describe(properties, gpu);
            char *memory = read_properties(root, *node, "mem_banks/0/properties");
            gpu->bus_bits = memory ? (uint32_t)property(memory, "width") : 0;
            free(memory);
        }
        free(properties);
    }
    return found;
}
