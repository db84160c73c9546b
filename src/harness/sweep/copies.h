/* For scripts that copy data between the halves of the region. */
#ifndef GV_HARNESS_SWEEP_COPIES_H
#define GV_HARNESS_SWEEP_COPIES_H

#include "harness/sweep/script.h"

/* Data that began in the first half: what was at x now lies at start + (x + shift) mod half. */
struct gv_placement {
    uint64_t start;
    uint64_t shift;
};

/* Adds a write of the data, with keys from the stream `random`, and returns its pattern. */
struct gv_pattern gv_script_add_fill(struct gv_script *script, uint64_t *random);

/* Adds a timed copy. */
void gv_script_add_copy(struct gv_script *script, struct gv_placement from, struct gv_placement to,
                        uint32_t rotation);

/* Each adds a verify as one more part of the sweep before: of the second half as the fill left it,
 * or of the data that was copied to `place`. */
void gv_script_check_fill(struct gv_script *script, struct gv_pattern pattern);
void gv_script_check_copy(struct gv_script *script, struct gv_pattern pattern,
                          struct gv_placement place);

/* Adds one verify of both ends of a copy. */
void gv_script_verify_copy(struct gv_script *script, struct gv_pattern pattern,
                           struct gv_placement from, struct gv_placement to);

#endif
