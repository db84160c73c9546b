/* Moves wrong cases to other cores. Vulkan cannot choose a core, and may place a repeated dispatch
 * as before. So many work groups each get a copy of the case, in the pipeline that got it wrong: a
 * compiler's error is in all copies, a core's in a few, and an unstable chip's in next to none. */
#ifndef GV_HARNESS_RECURRENCE_H
#define GV_HARNESS_RECURRENCE_H

#include "harness/test_context.h"

enum {
    GV_SUSPECTS = 4,    /* cases that are moved together; several faults may be among them */
    GV_MIN_COPIES = 16, /* of each */
};

/* Picks suspects from all over a submission's wrong cases. Starts zeroed but for `wrong`. */
struct gv_suspects {
    uint32_t wrong; /* how many there are to pick from */
    uint32_t offered;
    uint32_t count;
    uint32_t cases[GV_SUSPECTS];
};

/* To be called for each wrong case in turn. */
void gv_offer_suspect(struct gv_suspects *suspects, uint32_t index);

/* What one submission made of one suspect. Starts zeroed. */
struct gv_copies {
    uint32_t count;
    uint32_t wrong;
    uint32_t alike;  /* with the result that the suspect had at first */
    uint32_t digest; /* of all results, in order */
};

void gv_count_copy(struct gv_copies *copies, bool is_wrong, bool is_alike, uint32_t result);

struct gv_move {
    const char *origin; /* as in struct gv_case_evidence */
    uint32_t suspects;
    /* Computes the copies, checks the receipts, and counts each suspect's. */
    enum gv_status (*run)(void *user, struct gv_copies copies[GV_SUSPECTS]);
    void *user;
};

/* False once the test has learnt what it can of that work, or must stop. */
bool gv_wants_move(const struct gv_test_context *test, const char *origin);

/* Runs the copies several times, and records how each suspect recurred. No count changes. */
enum gv_status gv_move_suspects(struct gv_test_context *test, struct gv_move move);

/* How many of `units`, which took `seconds`, one submission of copies has time for. */
double gv_units_for_copies(double units, double seconds);

#endif
