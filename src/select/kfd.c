#include "select/kfd.h"

#include "base/format.h"
#include "os/file.h"
#include "os/host.h"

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
    gpu->is_compute_only =
        target == 90008 || target == 90010 || (target >= 90400 && target < 100000);
}

bool gv_next_kfd_gpu(unsigned *node, struct gv_kfd_gpu *gpu)
{
    const char *root = gv_sysfs_root();
    bool found = false;
    for (; root && !found && *node < MAX_KFD_NODES; ++*node) {
        char path[1024];
        GV_FORMAT(path, "%s/class/kfd/kfd/topology/nodes/%u/properties", root, *node);
        char *properties = NULL;
        size_t size = 0;
        found = gv_file_read(path, 64 * GV_KIB, &properties, &size) == 0 &&
                property(properties, "simd_count") > 0;
        if (found) {
            describe(properties, gpu);
        }
        free(properties);
    }
    return found;
}
