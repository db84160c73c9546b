/* Every test by name, and the sets of them that the options name. */
#ifndef GV_RUN_TEST_INDEX_H
#define GV_RUN_TEST_INDEX_H

#include "base/error.h"
#include "base/glob_list.h"
#include "suites/catalog.h"

/* The lists of the options, as bits. */
enum gv_test_list {
    GV_IN_TESTS = 1 << 0,
    GV_IN_SHADER_TESTS = 1 << 1,
    GV_IN_SKIP = 1 << 2,
};

struct gv_indexed_test {
    char name[GV_NAME_SIZE];
    enum gv_test_kind kind;
    unsigned lists; /* that name it */
    enum gv_baseline_status expected;
};

struct gv_test_index {
    struct gv_indexed_test *tests;    /* owned; the members of each suite, in the catalog's order */
    struct gv_indexed_test **by_name; /* owned */
    size_t count;
};

/* False when out of memory. Either way it can be finished. */
bool gv_test_index_init(struct gv_test_index *index);
void gv_test_index_finish(struct gv_test_index *index);

/* By its name, with or without "shader.". NULL if there is none. */
struct gv_indexed_test *gv_find_indexed_test(const struct gv_test_index *index,
                                             struct gv_term name);

/* Marks the tests that `terms` name, which may be NULL. Each is a glob, or @ and a file of globs.
 * One that matches nothing is a usage error. */
gpuvet_status gv_mark_tests(struct gv_test_index *index, enum gv_test_list list, const char *terms,
                            gpuvet_error *error);

#endif
