/* What reports and diagnosis know of a test beyond its result. It is looked up by name, so it
 * holds for saved reports too. */
#ifndef GV_MODEL_TRAITS_H
#define GV_MODEL_TRAITS_H

#include "model/report.h"

enum gv_trait {
    /* What the test does. */
    GV_TRAIT_TESTS_MEMORY = 1 << 0,
    GV_TRAIT_TESTS_LINK = 1 << 1,
    GV_TRAIT_TESTS_SYNCHRONIZATION = 1 << 2, /* so a driver's fault can vary from run to run */
    GV_TRAIT_CROSSES_LINK = 1 << 3,          /* its inputs or outputs lie in host memory */
    GV_TRAIT_READS_SHARED_CACHE = 1 << 4,    /* computes on device memory, through that cache */
    GV_TRAIT_WAITS = 1 << 5,                 /* leaves data alone, then verifies it */
    GV_TRAIT_WRITES_BETWEEN_PAUSES = 1 << 6, /* its last verify follows writes and pauses alike */

    /* What its speed stands for. */
    GV_TRAIT_MEMORY_SPEED = 1 << 7,
    GV_TRAIT_FALLBACK_MEMORY_SPEED = 1 << 8, /* where no test measured the one above */
    GV_TRAIT_SUSTAINED_SPEED = 1 << 9,       /* GV_QUANTITY_STRESS_BYTES_PER_SECOND */

    /* How it is shown. */
    GV_TRAIT_GROUPED = 1 << 10,       /* one line for all "a.b.c.*", or for all "a.b.*" */
    GV_TRAIT_TIMED_AREA = 1 << 11,    /* "Checked" says for how long the area ran */
    GV_TRAIT_OPTIONAL_AREA = 1 << 12, /* "Not checked" does not list the area */

    /* It tries a compiler's corners, which say little of a card, so no profile runs it. */
    GV_TRAIT_ON_REQUEST = 1 << 13,

    /* It tests one unit of the chip. Many sound devices lack some, and skip their tests. */
    GV_TRAIT_TESTS_UNIT = 1 << 14,
    GV_TRAIT_UNIT_USES_MEMORY = 1 << 15, /* so failing device memory can explain its errors */
    /* Its inputs are copied from the host, so a bad link spoils its results. */
    GV_TRAIT_UPLOADS_INPUTS = 1 << 16,
    /* It tests the arithmetic with which sweeps make and compare their patterns. */
    GV_TRAIT_TESTS_INTEGERS = 1 << 17,
    /* It uses only the integer arithmetic that all other shaders need too. */
    GV_TRAIT_BASIC_ARITHMETIC = 1 << 18,

    /* It runs a saved reproducer, and so has no data of its own, and cannot be named in --test. */
    GV_TRAIT_RUNS_REPRODUCER = 1 << 19,

    /* Its speed stands for the chip's. */
    GV_TRAIT_ARITHMETIC_SPEED = 1 << 20,

    /* If the next test has GV_TRAIT_WAITS, its waits pass under this one's load. */
    GV_TRAIT_LOADS_WAITS = 1 << 21,
};

struct gv_traits_row {
    const char *prefix;      /* ends with a dot, or else is one test's whole name */
    const char *area;        /* its words in the "Checked" line */
    const char *also_checks; /* the prefix of another area that these tests check too */
    /* The title of a family in the HTML report. Members named PREFIX COLUMN.ROW[.MARK] make a
     * grid, and those with one part after the prefix a list. */
    const char *family;
    const char *case_noun;
    const char *unit;      /* the part of the chip that this one test is of, as a plural */
    const char *part;      /* what a diagnosis names for its errors, if it tests no unit */
    const char *operation; /* what operations_per_second counts, as it stands before "/s" */
    unsigned flags;        /* of enum gv_trait */
};

/* Areas, families and units are shown in this order. It ends with a NULL prefix. */
extern const struct gv_traits_row gv_traits_table[];

/* Of all rows that match a name, the longest that sets a field gives it. Flags add up. */
struct gv_traits {
    const struct gv_traits_row *row;    /* the longest match; NULL for an unknown name */
    const struct gv_traits_row *area;   /* NULL for an unknown name */
    const struct gv_traits_row *family; /* NULL outside the families */
    const char *also_checks;            /* or NULL */
    const char *case_noun;              /* "case" unless a row has another */
    const char *unit;                   /* or NULL */
    const char *part;                   /* the unit, if it has one; or NULL */
    const char *operation;              /* "OP" unless a row has another */
    unsigned flags;
};

struct gv_traits gv_traits_of(const char *name);
bool gv_has_trait(const char *name, enum gv_trait trait);

/* The first of the device's tests that has the trait, or NULL. */
const struct gv_test_result *gv_find_test_with(const struct gv_device_result *device,
                                               enum gv_trait trait);

/* What --test takes to select the tests of the first row that has the trait: "memory.*", or a
 * test's name. */
struct gv_figure gv_trait_pattern(enum gv_trait trait);

#endif
