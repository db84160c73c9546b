/* What experiments on the memory showed, beyond the tests. */
#ifndef GV_MODEL_EXAMINATION_H
#define GV_MODEL_EXAMINATION_H

#include "model/test_result.h"

enum {
    GV_MAX_CHANNELS = 256,
    GV_PLACE_BYTES = 128, /* which one channel holds */
    GV_SORTED_PLACES = 256,
    GV_EXAMINED_CELLS = 4,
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

struct gv_sorted_place {
    uint64_t offset;
    uint32_t channel;
};

/* Writing the word at `aggressor` changes `bits` of the word at `victim`. */
struct gv_coupling {
    uint64_t victim;
    uint64_t aggressor;
    uint32_t bits;
};

/* How sweeps write and check the region. */
enum gv_sweep_route {
    GV_ROUTE_SHADERS,
    GV_ROUTE_UNCHECKED_SHADERS, /* without the self-check, whose data crosses the link */
    GV_ROUTE_COPIES,            /* the host makes and compares all data */
};

struct gv_examination {
    struct gv_sorted_place places[GV_SORTED_PLACES];
    uint32_t place_count;
    struct gv_coupling couplings[GV_EXAMINED_CELLS];
    uint32_t coupling_count;
    /* Both 0, unless the card refused memory far short of what its driver called free. */
    uint64_t free_bytes;
    uint64_t granted_bytes;
};

#endif
