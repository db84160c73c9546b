#include "model/known_defects.h"

#include "base/glob_list.h"

#include <stdlib.h>
#include <string.h>

/* A row excuses wrong results or skips tests, so it covers no more than was seen. */
const struct gv_known_defect gv_known_defects[] = {
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 0},
        .last = {22, 3, 6},
        .tests = "shader.subgroup.count",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "gl_NumSubgroups leaves out a partly filled subgroup",
        .evidence = "22.3.6 counts one subgroup too few in groups of 83 invocations",
    },
    {0},
};

static uint64_t ordinal(const uint32_t version[3])
{
    return (uint64_t)version[0] << 40 | (uint64_t)version[1] << 20 | version[2];
}

/* The first number in a text such as "Mesa 22.3.6 (LLVM 15.0.6)", or 0. The version that Vulkan
 * gives as an integer will not do: each vendor packs it differently, and some leave it out. */
static uint64_t ordinal_of_text(const char *text)
{
    uint32_t version[3] = {0};
    text += strcspn(text, "0123456789");
    for (size_t i = 0; i < GV_COUNT_OF(version); i++) {
        char *end = NULL;
        version[i] = (uint32_t)strtoul(text, &end, 10);
        if (*end != '.') {
            break;
        }
        text = end + 1;
    }
    return ordinal(version);
}

const struct gv_known_defect *gv_find_known_defect(const struct gv_identity *device,
                                                   const char *test)
{
    uint64_t version = ordinal_of_text(device->driver_version);
    for (const struct gv_known_defect *row = gv_known_defects; row->driver; row++) {
        if (strcmp(row->driver, device->driver_id) == 0 && version >= ordinal(row->first) &&
            version <= ordinal(row->last) && gv_any_glob_matches(row->devices, device->name) &&
            gv_any_glob_matches(row->tests, test)) {
            return row;
        }
    }
    return NULL;
}
