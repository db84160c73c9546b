/* What experiments on the memory showed, beyond the tests. */
#ifndef GV_MODEL_EXAMINATION_H
#define GV_MODEL_EXAMINATION_H

#include "model/test_result.h"

enum {
    GV_MAX_CHANNELS = 256
};

/* Channels are numbered in the order in which timing found them, which says nothing of the board.
 */
struct gv_channel_map {
    uint32_t count;              /* 0 if they were not counted */
    char reason[GV_REASON_SIZE]; /* why not, as a clause; "" if nothing asked for the count */
    double seconds;              /* that counting took */
    /* A sample of the places that had errors, 128 bytes each, by channel. */
    uint32_t failing_places[GV_MAX_CHANNELS];
};

#endif
