#include "report/fleet/test_set.h"

#include "base/hash.h"

#include <string.h>

static bool add_bit(struct gv_test_set *set, struct gv_test_names *names,
                    const struct gv_test_result *test)
{
    if (test->kind == GV_KIND_SHADER) {
        return false;
    }
    uint64_t hash = gv_hash_text(0, test->name);
    size_t bit = 0;
    while (bit < names->count && names->hashes[bit] != hash) {
        bit++;
    }
    if (bit == GV_COUNT_OF(names->hashes)) {
        return false;
    }
    names->hashes[bit] = hash;
    names->count = GV_MAX(names->count, bit + 1);
    set->bits[bit / 64] |= UINT64_C(1) << bit % 64;
    return true;
}

struct gv_test_set gv_test_set_of(struct gv_test_names *names,
                                  const struct gv_device_result *device)
{
    struct gv_test_set set = {0};
    bool passed = device->outcome.verdict == GPUVET_VERDICT_PASS;
    bool is_whole = true;
    for (const struct gv_test_result *test = device->tests;
         test < device->tests + device->test_count; test++) {
        if (test->status != GPUVET_TEST_SKIP) {
            set.selection = gv_hash_text(set.selection, test->name);
        }
        bool failed = test->status == GPUVET_TEST_FAIL || test->status == GPUVET_TEST_ERROR;
        if (passed ? gv_test_was_judged(test) && !failed : failed) {
            is_whole &= add_bit(&set, names, test);
        }
    }
    if (!passed && !is_whole) {
        memset(set.bits, 0, sizeof set.bits);
    }
    return set;
}

bool gv_test_set_covers(const struct gv_test_set *pass, const struct gv_test_set *failure)
{
    uint64_t failed = 0;
    uint64_t left = 0;
    for (size_t i = 0; i < GV_TEST_SET_WORDS; i++) {
        failed |= failure->bits[i];
        left |= failure->bits[i] & ~pass->bits[i];
    }
    return failed ? !left : pass->selection == failure->selection;
}
