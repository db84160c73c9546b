/* Routes that each leave out a part of what a trip passes through, and so tell the link from the
 * device's memory and its cores. */
#ifndef GV_SUITES_LINK_ROUTES_H
#define GV_SUITES_LINK_ROUTES_H

#include "harness/ring.h"

/* What the routes borrow from the trips, once those have ended. */
struct gv_link_routes {
    struct gv_test_context *test;
    struct gv_ring *ring;
    const struct gv_pipeline *pipeline; /* the trips' */
    uint64_t *random;
    /* These three are of one size. */
    struct gv_buffer *outgoing;
    struct gv_buffer *incoming;
    struct gv_buffer *on_device;
    struct gv_buffer *results;
    uint32_t blocks;     /* of the largest trip */
    uint32_t last_sweep; /* an even one */
};

/* A shader reads and writes host memory, as the shader tests do. */
enum gv_status gv_link_relay(struct gv_link_routes *routes);

/* After wrong or missing data. It needs no receipt to cross the link unharmed. Work that goes
 * missing here proves nothing, and is no failure. */
enum gv_status gv_link_look_again(struct gv_link_routes *routes);

struct gv_pipeline_spec gv_link_relay_pipeline(void);

#endif
