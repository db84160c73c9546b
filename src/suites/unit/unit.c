#include "suites/unit/unit.h"

#include "harness/suite.h"
#include "model/report.h"

#include <string.h>

_Static_assert((int)GV_UNIT_COUNT < (int)GV_CASE_ORIGINS, "a blend keeps evidence on each unit");

#define DECLARE(id) extern const struct gv_unit gv_unit_##id;
GV_UNITS(DECLARE)

#define ADDRESS_OF(id) &gv_unit_##id,
const struct gv_unit *const gv_units[GV_UNIT_COUNT] = {GV_UNITS(ADDRESS_OF)};

bool gv_plan_part(const struct gv_capabilities *device, const struct gv_unit_part *part,
                  struct gv_workload *workload, char reason[GV_REASON_SIZE])
{
    for (size_t i = 0; i < GV_COUNT_OF(part->needs); i++) {
        if (!gv_has_feature(device, part->needs[i], reason)) {
            return false;
        }
    }
    *workload = part->workload;
    if (part->fit && !part->fit(device, workload, reason)) {
        return false;
    }
    if (workload->shaders[device->core_ids]->bytes == 0) {
        gv_format(reason, GV_REASON_SIZE,
                  "this gpuvet was built with a glslang that is too old for the test");
        return false;
    }
    /* Each variant costs the host a reference, and a vote nothing. */
    workload->variants = GV_OR_DEFAULT(workload->variants, workload->expect ? 2 : 7);
    workload->min_sharers = 64;
    workload->min_steps = GV_OR_DEFAULT(workload->min_steps, 2);
    workload->max_steps = GV_OR_DEFAULT(workload->max_steps, 1024);
    workload->max_groups = GV_OR_DEFAULT(workload->max_groups, 4096);
    workload->step_work = 1;
    return true;
}

/* Vulkan does not tell. NVIDIA and AMD have 255 or 256, Intel has 128, and a phone 64. */
uint32_t gv_lane_registers(const struct gv_capabilities *device)
{
    uint32_t vendor = device->vendor_id;
    return vendor == GV_VENDOR_NVIDIA || vendor == GV_VENDOR_AMD ? GV_MOST_LANE_REGISTERS
           : vendor == GV_VENDOR_INTEL                           ? 96
                                                                 : 40;
}

void gv_expect_steps(const struct gv_round *round, gv_step_reference *step, uint32_t *checksums)
{
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        uint32_t digests[GV_UNIT_PHASES][GV_WORKLOAD_LANES] = {0};
        uint32_t sums[GV_WORKLOAD_LANES] = {0};
        for (uint32_t number = 0; number < round->steps; number++) {
            uint32_t *of_phase = digests[number % GV_UNIT_PHASES];
            if (number < GV_UNIT_PHASES) {
                step(round, gv_first_seed(variant, number), of_phase);
            }
            for (size_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
                sums[lane] = gv_fold(sums[lane], of_phase[lane]);
            }
        }
        memcpy(&checksums[(size_t)variant * GV_WORKLOAD_LANES], sums, sizeof sums);
    }
}
