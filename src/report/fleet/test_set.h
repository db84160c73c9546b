/* Which tests a result passed or failed, in a few bytes. */
#ifndef GV_REPORT_FLEET_TEST_SET_H
#define GV_REPORT_FLEET_TEST_SET_H

#include "model/report.h"

enum {
    GV_TEST_SET_WORDS = 2
};

/* Gives each name a bit, as long as there are any. Shader tests are too many to get one. */
struct gv_test_names {
    uint64_t hashes[GV_TEST_SET_WORDS * 64];
    size_t count;
};

struct gv_test_set {
    uint64_t selection; /* a hash of the names of the tests that were not skipped */
    /* Of a pass, the tests that it passed. Of any other result, those that it failed; none unless
     * all of them have a bit. */
    uint64_t bits[GV_TEST_SET_WORDS];
};

struct gv_test_set gv_test_set_of(struct gv_test_names *names,
                                  const struct gv_device_result *device);

/* Whether the pass is known to include every test that the failure failed. */
bool gv_test_set_covers(const struct gv_test_set *pass, const struct gv_test_set *failure);

#endif
