/* A list of the devices that there are, or of the tests that options select. */
#ifndef GV_MODEL_LIST_H
#define GV_MODEL_LIST_H

#include "model/report.h"

#include <gpuvet/list.h>

struct gv_listed_test {
    char name[GV_NAME_SIZE];
    enum gv_test_kind kind;
    const char *summary; /* static */
};

struct gpuvet_list {
    char host[256];
    char *label;        /* owned */
    gpuvet_error error; /* "" unless listing failed */
    struct gv_warnings warnings;
    /* Owned. One of the two is set, even if the count is 0. */
    struct gv_identity *devices;
    struct gv_listed_test *tests;
    size_t count;
};

#endif
