#include "model/known_defects.h"

#include "base/glob_list.h"

#include <stdlib.h>
#include <string.h>

/* A row excuses wrong results or skips tests, so it covers no more than was seen. */
const struct gv_known_defect gv_known_defects[] = {
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {21, 0, 0},
        .last = {25, 0, 6},
        .tests = "shader.subgroup.count",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "gl_NumSubgroups leaves out a partly filled subgroup",
        .evidence =
            "22.3.6 counts one subgroup too few in groups of 83 invocations, and 25.0.7 does not. "
            "The others are untried, and included since lavapipe must stand in for a GPU",
    },
    {
        .driver = "llvmpipe",
        .devices = "llvmpipe (* 512 bits)",
        .first = {26, 1, 6},
        .last = {26, 2, 3},
        .tests = "shader.geometry.f64.*-fullrange.*",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler overruns its stack with 512-bit vectors",
        .evidence = "26.1.6, 26.2.1 and 26.2.3 abort with \"stack smashing detected\" at "
                    "LP_NATIVE_VECTOR_WIDTH=512; 22.3.6 and 25.0.7 do not",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {23, 1, 8},
        .tests = "shader.per-lane.ballot-find-lsb",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler leaves out subgroupBallotFindLSB of a per-lane mask",
        .evidence =
            "22.3.6 prints \"ACO ERROR: Unimplemented NIR instr\" for 14 chips from Pitcairn "
            "to Navi 31; the release notes of 23.1.9 list the instruction as new",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {25, 0, 7},
        .last = {25, 0, 7},
        .tests = "shader.per-lane.inverse-ballot",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler aborts or emits invalid code for subgroupInverseBallot of a "
                       "per-lane mask",
        .evidence = "25.0.7 aborts for Navi 31 and GFX1150, and fails ACO_DEBUG=validateir for "
                    "these and 13 more chips from Pitcairn on",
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
