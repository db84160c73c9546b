/* What one test found. In a report it is summed over all passes. */
#ifndef GV_MODEL_TEST_RESULT_H
#define GV_MODEL_TEST_RESULT_H

#include "base/figures.h"
#include "model/case_evidence.h"
#include "model/core_set.h"
#include "model/evidence.h"

#include <gpuvet/types.h>

enum {
    GV_NAME_SIZE = 64,
    GV_REASON_SIZE = 512,
    GV_PATH_SIZE = 1024,
    GV_BLEND_SIZE = 384,
    GV_WORD_SAMPLES = 64,
    GV_CASE_SAMPLES = 8,
    GV_CASE_ORIGINS = 24,
    GV_FAULTY_CORES = 256,
    GV_NO_CORE = -1,
};

/* Says which of a result's fields have a meaning. */
enum gv_test_kind {
    GV_KIND_MEMORY,    /* bytes, bit and word errors at offsets of the region */
    GV_KIND_BANDWIDTH, /* the same, and bytes_per_second; an error may have been copied there */
    GV_KIND_LOGIC,     /* as memory, but the data is the outcome of a computation; cores */
    GV_KIND_LINK,      /* as bandwidth, but offsets are into the transfer buffer */
    GV_KIND_COMPUTE,   /* cases and cores, for tests of the hardware */
    GV_KIND_SHADER,    /* cases, for tests of what the driver compiles */
    GV_KIND_COUNT,
};

/* What became of a wrong word when it was looked at again. */
enum gv_recheck {
    GV_RECHECK_NONE,   /* not looked at */
    GV_RECHECK_STUCK,  /* wrong again after it was rewritten */
    GV_RECHECK_STORED, /* still wrong when read again, but right after it was rewritten */
    GV_RECHECK_GONE,   /* right when read again, or already overwritten, and right once rewritten */
    GV_RECHECK_COUNT,
};

struct gv_word_error {
    uint64_t offset;
    uint32_t expected;
    uint32_t actual;
    uint64_t pass;
    uint32_t sweep; /* counted from 1 within the test's pass */
    double at;      /* seconds since the run began */
    enum gv_recheck recheck;
    uint32_t rose_in_recheck; /* masks of bits; for diagnosis, and in no report */
    uint32_t fell_in_recheck;
    bool fades_in_recheck; /* it was wrong again only after a wait */
    bool after_pause;      /* the data had been left alone since it was last verified */
    bool seen_by_host;     /* found by the host's own sample, so not part of the counts */
    bool has_source;       /* `actual` is the data that belongs at source_offset */
    uint64_t source_offset;
};

enum gv_repeat {
    GV_REPEAT_UNKNOWN,
    GV_REPEAT_SAME,      /* wrong in the same way when run again */
    GV_REPEAT_DIFFERENT, /* right, or wrong in another way */
    GV_REPEAT_COUNT,
};

/* A wrong result of a computation. Values are ready to print: hex, or hex floats. */
struct gv_case_error {
    char inputs[512];
    char expected[192];
    char actual[192];
    double ulp; /* NaN where it has no meaning; may be infinite */
    enum gv_repeat repeats;
    int32_t core; /* or GV_NO_CORE */
    enum gv_load load;
    uint64_t pass;
    double at;
};

struct gv_core_errors {
    uint32_t core;
    uint64_t errors;
};

/* Kept only for tests that found something. */
struct gv_error_details {
    struct gv_word_error words[GV_WORD_SAMPLES];
    uint32_t word_count;
    struct gv_case_error cases[GV_CASE_SAMPLES];
    uint32_t case_count;
    struct gv_core_errors cores[GV_FAULTY_CORES];
    uint32_t core_count;
    struct gv_evidence evidence;
    struct gv_case_evidence case_evidence[GV_CASE_ORIGINS]; /* one for each origin */
    uint32_t origin_count;
    /* With --reproducers, one of these is set: its folder, or why there is none. */
    char reproducer[GV_PATH_SIZE];
    char no_reproducer[GV_REASON_SIZE];
};

/* How the driver failed on a test's shader, other than by wrong results. */
enum gv_driver_failure {
    GV_DRIVER_WORKED,
    GV_COMPILER_REFUSED,
    /* From here on, the run could go on only in a fresh process. */
    GV_COMPILER_CRASHED,
    GV_COMPILER_HUNG,
    /* These came back when the test ran alone. */
    GV_SHADER_CRASHED,
    GV_SHADER_LOST_DEVICE,
    GV_SHADER_HUNG,
    GV_DRIVER_FAILURE_COUNT,
};

/* A test's line in a baseline. */
enum gv_baseline_status {
    GV_EXPECT_NOTHING,
    GV_EXPECT_PASS,
    GV_EXPECT_WARN,
    GV_EXPECT_SKIP,
    /* From here on, it may fail. */
    GV_EXPECT_FAIL,
    GV_EXPECT_CRASH,
    GV_EXPECT_TIMEOUT,
    GV_EXPECT_FLAKE, /* in any way, or not at all */
    GV_BASELINE_STATUS_COUNT,
};

/* How a result compares with a baseline. */
enum gv_comparison {
    GV_UNREMARKABLE,
    GV_NEW_FAILURE,
    GV_UNEXPECTED_PASS,
    GV_LOST_FEATURE,
    GV_KNOWN_FAILURE,
    GV_COMPARISON_COUNT,
};

struct gv_test_result {
    char name[GV_NAME_SIZE];
    enum gv_test_kind kind;
    gpuvet_test_status status;
    char reason[GV_REASON_SIZE];
    double seconds;
    bool was_cut_short; /* by a failure, whatever its status; for diagnosis, and in no report */
    bool missed_work;   /* by one that neither the compiler nor a lost device explains; likewise */
    enum gv_driver_failure driver_failure;
    enum gv_baseline_status expected;
    enum gv_comparison comparison;

    uint64_t bytes_written;
    uint64_t bytes_verified;
    uint64_t bit_errors;
    uint64_t word_errors;
    uint64_t word_errors_after_pause; /* the part of word_errors found after a pause */
    uint64_t host_words;              /* compared by the host with its own reference */
    uint64_t host_word_errors;
    double bytes_per_second; /* 0 if not measured */

    uint64_t cases;
    uint64_t wrong_cases;
    bool has_ulp;
    double worst_ulp; /* may be infinite */

    /* Of checksum tests, in which many work groups get the same data. */
    uint64_t groups;
    uint64_t wrong_groups;
    uint64_t unanimous_wrong_cases; /* every group with that data gave the same wrong result */
    uint64_t wrong_cases_by_load[GV_LOAD_COUNT];
    double operations_per_second; /* 0 if not measured */
    char blend[GV_BLEND_SIZE];    /* the tests whose work it ran too, parted by commas */

    uint32_t cores_seen;      /* 0 if the device has no core ids */
    struct gv_core_set cores; /* which those were; empty in reports of earlier versions */

    struct gv_error_details *details; /* owned; NULL if there are none */
};

/* The test's details, made on first use. NULL when out of memory: counts are kept regardless. */
struct gv_error_details *gv_test_details(struct gv_test_result *test);

/* Frees an array, which may be NULL, with its details. */
void gv_free_tests(struct gv_test_result *tests, size_t count);

/* These keep a bounded sample, and change no count. */
void gv_test_sample_word(struct gv_test_result *test, const struct gv_word_error *word);
void gv_test_sample_case(struct gv_test_result *test, const struct gv_case_error *wrong);
void gv_test_count_on_core(struct gv_test_result *test, uint32_t core, uint64_t errors);
void gv_test_add_case_evidence(struct gv_test_result *test,
                               const struct gv_case_evidence *evidence);

/* NULL if the work of that origin, which may be NULL, has left none. */
const struct gv_case_evidence *gv_find_case_evidence(const struct gv_test_result *test,
                                                     const char *origin);

/* Adds the counts, samples and status of `part`, which is some of the test's work. Its speeds and
 * its blend, if it has them, replace the test's. */
void gv_test_result_add(struct gv_test_result *test, const struct gv_test_result *part);

static inline bool gv_has_tried_reproducer(const struct gv_test_result *test)
{
    return test->details && (test->details->reproducer[0] || test->details->no_reproducer[0]);
}

/* Wrong words and wrong cases; the host's count where the device saw none. */
uint64_t gv_test_error_count(const struct gv_test_result *test);

/* Whether it gave a verdict on something. One whose shader was refused may warn without. */
bool gv_test_was_judged(const struct gv_test_result *test);

/* What a baseline of this run says of it: nothing if it ended in a way that none can excuse. */
enum gv_baseline_status gv_baseline_status_of(const struct gv_test_result *test);

/* Only a shader test can be, whatever a saved report says. */
static inline bool gv_is_known_failure(const struct gv_test_result *test)
{
    return test->comparison == GV_KNOWN_FAILURE && test->kind == GV_KIND_SHADER;
}

/* Sets the status and reason, unless the test already has a more severe status. */
void gv_test_raise(struct gv_test_result *test, gpuvet_test_status status, const char *reason);

#endif
