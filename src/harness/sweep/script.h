/* A memory test is data: a list of sweeps. Each is done with a word before the next reaches it. */
#ifndef GV_HARNESS_SWEEP_SCRIPT_H
#define GV_HARNESS_SWEEP_SCRIPT_H

#include "base/format.h"
#include "harness/sweep/pattern.h"

/* What one work group handles. Sweeps begin and end on multiples of it. */
#define GV_SPAN_BYTES (128 * GV_KIB)
enum {
    GV_SPAN_WORDS = GV_SPAN_BYTES / 4,
    GV_SPAN_VECTORS = GV_SPAN_BYTES / 16,
};

enum gv_sweep_action {
    GV_ACTION_WRITE,
    GV_ACTION_VERIFY,
    GV_ACTION_INVERT, /* verifies each word, then writes its complement */
    GV_ACTION_COPY,
    /* These five take a constant pattern. Word i is kept if i mod modulus = residue. */
    GV_ACTION_WRITE_KEPT,
    GV_ACTION_WRITE_OTHERS,
    GV_ACTION_VERIFY_KEPT,
    GV_ACTION_VERIFY_OTHERS,
    GV_ACTION_VERIFY_BOTH, /* the others, and the kept words against the pattern's complement */
    /* These two write the outcome of `generator`; the second keeps its state in shared memory. */
    GV_ACTION_GENERATE,
    GV_ACTION_GENERATE_SHARED,
    GV_ACTION_FLIP, /* in a one-span sweep: flips the bits key[1] of word key[0] */
    GV_ACTION_PAUSE,
    GV_ACTION_COUNT,
};

/* The order in which work is started. Only the end of a sweep enforces any. */
enum gv_order {
    GV_ORDER_ASCENDING,
    GV_ORDER_DESCENDING,
    GV_ORDER_SCATTERED, /* spans permuted by span_key, and their cache lines by line_key */
};

struct gv_generator_run {
    uint32_t multiplier;
    uint32_t increment;
    uint32_t period;
    uint32_t steps;
    uint32_t key;
    uint32_t mask;
    uint32_t outcome; /* what every invocation should arrive at */
    bool accumulate;  /* add the outcome to each word, rather than store it */
};

struct gv_sweep {
    enum gv_sweep_action action;
    struct gv_pattern pattern; /* GV_PATTERN_RANDOM works only in ascending order */
    uint64_t offset;
    uint64_t bytes;
    uint32_t number; /* as reports give it */

    enum gv_order order;
    uint32_t span_key;
    uint32_t line_key;

    uint64_t source;   /* of a copy */
    uint32_t rotation; /* vector v of each span is copied from vector v + rotation */
    uint32_t modulus;
    uint32_t residue;
    struct gv_generator_run generator;
    double pause_seconds;

    bool after_pause;         /* the data was right, and has been left alone since */
    bool timed;               /* counts towards the bandwidth figure */
    bool checks_earlier_data; /* which another script wrote */
    /* It takes turns with the sweep before, a slice of the region at a time. Both are ascending,
     * and cover the whole region. Any other sweep begins when the one before has ended. */
    bool is_interleaved;
};

struct gv_script {
    uint64_t region_bytes;
    struct gv_sweep *sweeps;
    size_t count;
    size_t capacity;
    uint32_t last_number;
    bool follows_errors; /* it runs privately, but --inject and --errors apply to it */
    bool out_of_memory;  /* some sweep could not be added */
};

/* Bytes of a range, counted from its start. */
struct gv_slice {
    uint64_t begin;
    uint64_t end;
};

/* Part `index` of `count` nearly equal parts of a range, in whole spans. */
struct gv_slice gv_slice_of(uint64_t bytes, uint64_t index, uint64_t count);

/* Adds a sweep over the whole region. */
void gv_script_add(struct gv_script *script, struct gv_sweep sweep);

/* Adds a sweep over its own offset and bytes, which may be 0. With `continues` it is one more
 * part of the sweep before, and shares its number. */
void gv_script_add_part(struct gv_script *script, struct gv_sweep sweep, bool continues);

/* Sets the sweep's range to slice `index` of `count` of the region. */
void gv_script_slice(const struct gv_script *script, struct gv_sweep *sweep, uint32_t index,
                     uint32_t count);

/* Adds a write and a verify of `pattern`. */
void gv_script_add_pair(struct gv_script *script, struct gv_pattern pattern);

/* The same, and again with the pattern's complement. */
void gv_script_add_both_ways(struct gv_script *script, struct gv_pattern pattern);

void gv_script_add_pause(struct gv_script *script, double seconds);

void gv_script_finish(struct gv_script *script);

bool gv_sweep_verifies(const struct gv_sweep *sweep);
bool gv_sweep_writes(const struct gv_sweep *sweep);

/* Whether the sweep's action applies to the word at `offset`, which lies within its range. */
bool gv_sweep_touches(const struct gv_sweep *sweep, uint64_t offset);

/* How many of a range's `all` words it applies to, if the modulo test keeps `kept` of them. */
uint64_t gv_sweep_touched(const struct gv_sweep *sweep, uint64_t all, uint64_t kept);

/* What a sweep that verifies expects in `count` words from byte `offset` on. */
void gv_sweep_expect(const struct gv_sweep *sweep, uint64_t offset, uint32_t *words, size_t count);

#endif
