/* What the answers of a round are compared with. */
#ifndef GV_HARNESS_CHECKSUM_REFERENCE_H
#define GV_HARNESS_CHECKSUM_REFERENCE_H

#include "harness/checksum/workload.h"

/* What is known of a checksum. */
enum gv_standing {
    GV_CHECKSUM_RIGHT,    /* by the host's reference, or by a clear majority */
    GV_CHECKSUM_DISPUTED, /* groups that differ from it show an error, but not whose it is */
    GV_CHECKSUM_WRONG,    /* it holds a sampled result that Vulkan does not allow */
};

/* What a round left in host memory. Every invocation ran. */
struct gv_round_output {
    const struct gv_answer *answers;
    const struct gv_sample *samples; /* a row of all lanes for each sample */
};

/* Both arrays hold a row of all lanes for each variant. */
struct gv_reference {
    uint32_t checksums[GV_MAX_VARIANTS * GV_WORKLOAD_LANES];
    enum gv_standing standings[GV_MAX_VARIANTS * GV_WORKLOAD_LANES];
};

void gv_find_reference(const struct gv_round *round, struct gv_round_output output,
                       struct gv_reference *reference);

/* Whether Vulkan allows all that the lane sampled. If not, `wrong` gets the first that it does not.
 */
bool gv_judge_samples(const struct gv_round *round, const struct gv_sample *samples, uint32_t lane,
                      struct gv_case_error *wrong);

static inline size_t gv_reference_row(const struct gv_round *round, uint32_t group)
{
    return (size_t)gv_variant_of(round, group) * GV_WORKLOAD_LANES;
}

#endif
