/* What the parts of the sweeper share. */
#ifndef GV_HARNESS_SWEEP_SWEEPER_PRIVATE_H
#define GV_HARNESS_SWEEP_SWEEPER_PRIVATE_H

#include "harness/pace.h"
#include "harness/ring.h"
#include "harness/sweep/kernel.h"
#include "harness/sweep/sweeper.h"

enum {
    GV_SWEEP_SUBMISSIONS = 3, /* so that the device has work while the host checks receipts */
    GV_HOST_BLOCKS = 8,
    GV_HOST_BLOCK_WORDS = 1024, /* holds a kept word at any modulus */
};

/* What a submission of GV_ROUTE_COPIES handles. It has three buffers of that size. */
#define GV_PIECE_BYTES (2 * GV_MIB)
#define GV_STAGING_BYTES (GV_PIECE_BYTES * 3 * GV_SWEEP_SUBMISSIONS)

/* 1 MiB, which the slowest device writes within the time aimed at. */
#define GV_FIRST_PACE 8.0

struct gv_kernel {
    struct gv_pipeline *pipeline;
    struct gv_pace pace; /* in spans times their cost */
};

/* The part of a sweep that one dispatch does. */
struct gv_sweep_dispatch {
    struct gv_sweep sweep;
    struct gv_sweep_push push;
    uint64_t offset;
    uint32_t spans;
    uint32_t first_group;
    struct gv_kernel *kernel;
    double load; /* the share of a submission's time that it should take */
};

/* One submission, with all that it reports into. */
struct gv_sweep_submission {
    struct gv_buffer *groups; /* a result for each */
    struct gv_buffer *samples;
    struct gv_buffer *breakdowns;      /* on the device */
    struct gv_buffer *breakdowns_copy; /* on the host */

    struct gv_sweep_dispatch dispatches[GV_BATCH_DISPATCHES];
    uint32_t dispatch_count;
    uint32_t groups_used;
    double load;
    bool verifies;
    bool holds_host_sample;
    double progress; /* of the script, once this has ended */
};

/* What was found in the spans of a dispatch that has ended. */
struct gv_dispatch_output {
    const struct gv_sweep_dispatch *dispatch;
    const struct gv_group_result *groups;
    const struct gv_sample *samples;
    const struct gv_breakdown *breakdown;
    uint64_t wrong_bits;
    uint64_t wrong_words;
    uint32_t wrong_spans;
};

static inline void gv_add_to_totals(struct gv_dispatch_output *output, uint32_t span)
{
    struct gv_group_result group = output->groups[span];
    output->wrong_bits += group.wrong_bits;
    output->wrong_words += group.wrong_words;
    output->wrong_spans += group.wrong_words != 0;
}

struct gv_host_sample {
    struct gv_buffer *buffer;
    struct gv_sweep sweep; /* the verify beside which it was taken */
    uint64_t offsets[GV_HOST_BLOCKS];
    uint32_t marker;
    uint32_t expected[GV_HOST_BLOCKS][GV_HOST_BLOCK_WORDS];
};

struct gv_placed_allocation {
    double speed; /* the best of the latest check, like the next */
    bool was_slow;
    bool is_covered; /* it was not slow at the start or at the end of some pass */
};

struct gv_placement {
    struct gv_placed_allocation *allocations; /* as in the region; NULL before the first check */
    struct gv_allocation host;                /* has no buffer if the link is not timed */
    struct gv_pace link_pace;
    double link_speed;
};

struct gv_sweeper {
    struct gv_gpu *gpu;
    const struct gv_region *region;
    enum gv_sweep_route route;
    struct gv_buffer *staging; /* of GV_STAGING_BYTES, for GV_ROUTE_COPIES */
    bool has_bad_copies;
    struct gv_kernel kernels[GV_KERNEL_COUNT];
    double first_pace; /* for a kernel that has not been timed */
    char workaround[GV_REASON_SIZE];
    struct gv_ring ring;
    uint32_t submission_groups; /* the most that one can report on */
    struct gv_sweep_submission submissions[GV_SWEEP_SUBMISSIONS];
    struct gv_host_sample host_sample;
    struct gv_placement placement;
    bool has_tested_constants; /* a memory test has, so compression would matter */
};

/* Runs a script, whose pipelines exist, over any region. */
enum gv_status gv_schedule_script(struct gv_sweeper *sweeper, const struct gv_region *region,
                                  struct gv_script_run *run);

/* The same by GV_ROUTE_COPIES, over the sweeper's own region. */
enum gv_status gv_run_script_by_copies(struct gv_sweeper *sweeper, struct gv_script_run *run);

/* Has copies read the first `bytes` of the region, within the device. */
enum gv_status gv_read_by_copies(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                 uint64_t bytes);

/* As gv_pause(), but the device stays powered. No submission may be in flight. */
enum gv_status gv_sweeper_pause(struct gv_sweeper *sweeper, const struct gv_test_context *test,
                                double seconds, enum gv_stop ignored);

/* Checks the receipts of a submission that has ended, and records what it found. */
enum gv_status gv_collect_submission(const struct gv_region *region,
                                     const struct gv_sweep_submission *submission,
                                     struct gv_script_run *run);

/* Adds an output that can be trusted to the run's findings. */
void gv_count_output(const struct gv_dispatch_output *output, uint64_t region_bytes,
                     struct gv_script_run *run);

/* The word at `offset`, which differs by `difference` from what `sweep` expects there. */
struct gv_word_error gv_sweep_word_error(const struct gv_script_run *run,
                                         const struct gv_sweep *sweep, uint64_t offset,
                                         uint32_t difference);

/* Adds copies of seeded places of what `sweep` is verifying to the batch, and checks them later. */
void gv_host_sample_take(struct gv_sweeper *sweeper, const struct gv_script_run *run,
                         struct gv_batch *batch, const struct gv_sweep *sweep);
enum gv_status gv_host_sample_check(struct gv_sweeper *sweeper, struct gv_script_run *run);

/* Has the kernel of `sweep` find errors that the host planted in a scratch buffer. */
enum gv_status gv_self_check_kernel(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                    const struct gv_sweep *sweep);

/* Whether many groups at once all fail that check alike, which those of one bad core would not. */
bool gv_kernel_fails_everywhere(struct gv_sweeper *sweeper, const struct gv_test_context *test,
                                const struct gv_sweep *sweep);

#endif
