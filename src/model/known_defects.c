#include "model/known_defects.h"

#include "base/glob_list.h"

#include <stdlib.h>
#include <string.h>

/* It has had this version for years. The rows were seen in the build that Chromium 156 has. */
#define SWIFTSHADER                                                                                \
    .driver = "SwiftShader driver", .devices = "*", .first = {5, 0, 0}, .last = {5, 0, 0}

/* A row excuses wrong results or skips tests, so it covers no more than was seen. The first that
 * matches counts, so crashes come first. */
const struct gv_known_defect gv_known_defects[] = {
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
        .reproducer = "wide-fullrange",
    },
    {
        .driver = "llvmpipe",
        .devices = "llvmpipe (* 512 bits)",
        .first = {26, 2, 3},
        .last = {26, 2, 3},
        .tests = "shader.cross-lane.?64.*,shader.cooperative-matrix.*",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler crashes on 64-bit subgroup operations and on matrices with "
                       "512-bit vectors",
        .evidence = "25.0.7 does not, in a sample of the subgroup tests",
        .reproducer = "wide-subgroup-64",
    },
    {
        .driver = "llvmpipe",
        .devices = "llvmpipe (* 512 bits)",
        .first = {26, 2, 3},
        .last = {26, 2, 3},
        .tests = "shader.float*.f64.*,shader.float-controls.f32.narrow.*,"
                 "shader.float-controls.f32.widen.*,shader.matrix.f64.*,"
                 "shader.builtin.?64.*,shader.constant.?64.*,shader.composite.?64.*,"
                 "shader.convert*.f64.*,shader.convert.?64.?32.*,shader.convert.?32.?64.*,"
                 "shader.convert.?64.?64.*,shader.convert.?64.f16.*,shader.convert.f16.?64.*,"
                 "shader.convert.?64.bool.*,shader.convert.bool.?64.*,"
                 "shader.atomic.?64.*,shader.storage.buffer-*.?64,shader.storage.shared.?64,"
                 "shader.storage.address.from-words,shader.storage.address.select,"
                 "shader.storage.address.stored,shader.storage.address.cast,"
                 "shader.storage.address.atomic,shader.storage.address.alignment",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler overruns its stack on 64-bit values with 512-bit vectors",
        .evidence = "each of these tests aborts with \"stack smashing detected\"",
        .reproducer = "wide-values-64",
    },
    {
        .driver = "llvmpipe",
        .devices = "llvmpipe (* 512 bits)",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.cross-lane.?64.all-equal,"
                 "shader.cross-lane.?64.broadcast,"
                 "shader.cross-lane.?64.broadcast-first,"
                 "shader.cross-lane.?64.shuffle*,"
                 "shader.cross-lane.?64.quad-broadcast,"
                 "shader.cross-lane.?64.quad-swap-horizontal,"
                 "shader.cross-lane.?64.quad-swap-vertical,"
                 "shader.cross-lane.?64.quad-swap-diagonal",
        .effect = GV_DEFECT_CRASH,
        .description =
            "the compiler crashes on moving 64-bit values between lanes with 512-bit vectors",
        .evidence = "25.0.7 does not",
        .reproducer = "wide-shuffle-64",
    },
    {
        .driver = "llvmpipe",
        .devices = "llvmpipe (* 128 bits)",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.float.f32.quantize.*",
        .effect = GV_DEFECT_CRASH,
        .description = "on arm64, the compiler crashes on OpQuantizeToF16",
        .evidence = "in LLVM 15's InstCombine, under qemu. On x86-64 it passes, but the device's "
                    "name does not tell the two apart",
        .reproducer = "quantize-tiny",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.composite.u32.copy-logical",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler refuses OpCopyLogical between structs that are declared apart",
        .evidence = "VK_ERROR_UNKNOWN; 25.0.7 builds it",
        .reproducer = "copy-logical",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.composite.u32.copy-logical",
        .effect = GV_DEFECT_CRASH,
        .description =
            "the compiler crashes on OpCopyLogical between structs that are declared apart",
        .evidence = "a segmentation fault for Polaris 10 and Navi 21; 25.0.7 builds it",
        .reproducer = "copy-logical",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {23, 1, 8},
        .tests = "shader.per-lane.ballot-find-lsb",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler leaves out subgroupBallotFindLSB of a per-lane mask",
        .evidence = "22.3.6 prints \"ACO ERROR: Unimplemented NIR instr\" for 14 chips from "
                    "Pitcairn to Navi 31; the release notes of 23.1.9 list the instruction as new",
        .reproducer = "per-lane-find-lsb",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.cross-lane.u32.clustered-*.uniform",
        .effect = GV_DEFECT_CRASH,
        .description =
            "the compiler emits invalid code for a clustered reduction of a uniform value",
        .evidence = "ACO_DEBUG=validateir fails for Polaris 10 and Navi 21; 25.0.7 passes it",
        .reproducer = "clustered-uniform",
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
        .reproducer = "per-lane-inverse-ballot",
    },
    {
        .driver = "radv",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.atomic.i64.*,shader.atomic.u64.*",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler leaves out part of a 64-bit atomic minimum or maximum",
        .evidence = "\"ACO ERROR: Unimplemented NIR instr bit size\" for Polaris 10 and Navi 21; "
                    "25.0.7 builds it",
        .reproducer = "atomics-64",
    },
    {
        .driver = "radv",
        .devices = "*RADV POLARIS10*,*RADV RENOIR*",
        .first = {25, 0, 7},
        .last = {25, 0, 7},
        .tests = "shader.float-controls.f32.*.preserve",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler emits invalid code for a division that preserves denormals",
        .evidence =
            "ACO_DEBUG=validateir finds \"Too many SGPRs/literals\"; Navi and 22.3.6 pass it",
        .reproducer = "preserved-division",
    },
    {
        .driver = "turnip Mesa driver",
        .devices = "*",
        .first = {25, 0, 7},
        .last = {25, 0, 7},
        .tests = "shader.atomic.i64.*.buffer,shader.atomic.u64.*.buffer",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler can crash on 64-bit atomics on a buffer",
        .evidence = "a segmentation fault for Adreno 740: now and then, and always with "
                    "MALLOC_PERTURB_ set",
        .reproducer = "atomics-64",
    },
    {
        .driver = "Intel open-source Mesa driver",
        .devices = "*",
        .first = {25, 0, 7},
        .last = {25, 0, 7},
        .tests = "shader.cross-lane.bool.*.uniform",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler corrupts its heap on subgroupXor of a uniform bool",
        .evidence = "Valgrind sees an invalid write for Kaby Lake, Tiger Lake and Arc; 22.3.6 and "
                    "HASVK are sound",
        .reproducer = "uniform-bool-xor",
    },
    {
        SWIFTSHADER,
        .tests = "shader.storage.address.stored",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler crashes on a buffer address that is stored as a pointer",
        .reproducer = "stored-address",
    },
    {
        SWIFTSHADER,
        .tests = "shader.storage.address.cast",
        .effect = GV_DEFECT_CRASH,
        .description = "the compiler crashes on OpBitcast from one buffer address to another",
        .reproducer = "cast-address",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {21, 0, 0},
        .last = {25, 0, 6},
        .tests = "shader.subgroup.count,shader.cross-lane.untyped.count",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "gl_NumSubgroups leaves out a partly filled subgroup",
        .evidence =
            "22.3.6 counts one subgroup too few in groups of 83 invocations, and 25.0.7 does not. "
            "The others are untried, and included since lavapipe must stand in for a GPU",
        .reproducer = "subgroup-count",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {25, 0, 7},
        .tests = "shader.image.rgba8.size.per-lane",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "textureSize takes one lane's level for all lanes",
        .evidence = "22.3.6 and 25.0.7 do, and 26.2.3 does not",
        .reproducer = "size-per-lane",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {25, 0, 7},
        .tests = "shader.cross-lane.f16.reduce-m??.nan",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "subgroup minima and maxima of halves do not prefer a number to a NaN",
        .evidence = "22.3.6 and 25.0.7 fail, and 26.2.3 passes",
        .reproducer = "f16-reduce-nan",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {26, 2, 3},
        .tests = "shader.cross-lane.f16.*clusive-m??.nan",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "scans for the minimum or maximum of halves do not prefer a number to a NaN",
        .evidence = "22.3.6, 25.0.7 and 26.2.3 fail",
        .reproducer = "f16-scan-nan",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {26, 2, 3},
        .tests = "shader.cross-lane.*.all-equal.nan",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "subgroupAllEqual takes a NaN for equal to itself",
        .evidence = "22.3.6, 25.0.7 and 26.2.3 do",
        .reproducer = "all-equal-nan",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {22, 3, 6},
        .last = {22, 3, 6},
        .tests = "shader.program.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a value from a loop is wrong in lanes that leave it before others",
        .evidence = "1 of 224 programs; 25.0.7 runs it right",
        .reproducer = "loop-exit",
    },
    {
        .driver = "llvmpipe",
        .devices = "*",
        .first = {25, 0, 7},
        .last = {26, 2, 3},
        .tests = "shader.program.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a continue inside nested switches is not taken",
        .evidence = "25.0.7 and 26.2.3 fail a program that 22.3.6 and SwiftShader run right; "
                    "26.2.3 fails 2 of about 830",
        .reproducer = "nested-continue",
    },
    {
        .driver = "NVIDIA",
        .devices = "*",
        .first = {580, 178, 4},
        .last = {580, 178, 4},
        .tests = "shader.builtin.i64.dot-sat.*,shader.builtin.i64.dot-mixed-sat.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a signed 64-bit dot product wraps where it must saturate",
        .evidence = "an H100 and an H200 fail; lavapipe passes",
        .reproducer = "i64-dot-sat",
    },
    {
        .driver = "NVIDIA",
        .devices = "*",
        .first = {580, 178, 4},
        .last = {580, 178, 4},
        .tests = "shader.builtin.u64.dot-sat.*",
        .effect = GV_DEFECT_VARYING_RESULTS,
        .description = "a saturating unsigned 64-bit dot product has junk in its upper word",
        .evidence =
            "an H100 and an H200 fail in every work group, with junk that differs from run to run",
        .reproducer = "u64-dot-sat",
    },
    {
        .driver = "NVIDIA",
        .devices = "*",
        .first = {580, 178, 4},
        .last = {580, 178, 4},
        .tests = "shader.cross-lane.*-min.nan,shader.cross-lane.*-max.nan",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "subgroup minima and maxima do not prefer a number to a NaN",
        .evidence =
            "an H100 and an H200 fail in all three sizes of float, with SignedZeroInfNanPreserve",
        .reproducer = "f32-min-nan",
    },
    {
        SWIFTSHADER,
        .tests = "shader.float.f32.atan2-zero.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "atan2 of -0 and a positive x gives pi",
        .reproducer = "atan2-zero",
    },
    {
        SWIFTSHADER,
        .tests = "shader.float.f32.quantize.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "OpQuantizeToF16 of a float just below the least normal half gives no half",
        .reproducer = "quantize-tiny",
    },
    {
        SWIFTSHADER,
        .tests = "shader.storage.logical-load.std140-*-major",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "an array of matrices is read wrongly when its struct is loaded whole",
        .reproducer = "matrix-array",
    },
    {
        SWIFTSHADER,
        .tests = "shader.cross-lane.bool.all-equal,shader.cross-lane.?32.all-equal*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description =
            "subgroupAllEqual compares only some components of a vector, and takes a NaN for equal",
        .reproducer = "all-equal-vector",
    },
    {
        SWIFTSHADER,
        .tests = "shader.image.*.store.overflow",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a float that is too large for a narrow texel is stored as NaN",
        .reproducer = "store-overflow",
    },
    {
        SWIFTSHADER,
        .tests = "shader.image.rgba8.linear.cube-edges",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a compute shader's filter does not read the next face of a cube",
        .reproducer = "cube-edges",
    },
    {
        SWIFTSHADER,
        .tests = "shader.program.*",
        .effect = GV_DEFECT_WRONG_RESULTS,
        .description = "a value loaded in a loop is lost in lanes that leave it early, and a "
                       "signed minimum of constants is wrong",
        .evidence = "8 of 224 programs fail",
        .reproducer = "loop-load",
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
