/* The items of GPUVET_SIM. docs/simulated-gpu.md is the reference. */
#ifndef SIM_SPEC_H
#define SIM_SPEC_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SIM_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SIM_PRINTF(at) __attribute__((format(printf, at, (at) + 1)))

enum {
    SIM_MAX_SETTINGS = 24,
    SIM_NO_GPU = -1,
};

struct sim_setting {
    const char *key;
    const char *text;
};

struct sim_item {
    const char *kind;
    struct sim_setting settings[SIM_MAX_SETTINGS];
    size_t setting_count;
    struct sim_item *next;

    atomic_uint_fast64_t opportunities;
    atomic_uint_fast64_t strikes;
    /* Of the instructions that a rewriting fault has met. */
    atomic_uint_fast64_t altered;
    atomic_uint_fast64_t unaltered;
};

/* Reads the specification, once. Everything else in this file needs that done. */
void sim_spec_load(void);

/* Of all kinds, for any GPU. */
const struct sim_item *sim_first_item(void);

/* The item after `after`, or the first if that is NULL, that is of `kind` and applies to `gpu`.
 * A NULL kind matches all. */
struct sim_item *sim_next(const struct sim_item *after, const char *kind, int gpu);

#define SIM_EACH(item, kind, gpu)                                                                  \
    for (struct sim_item * (item) = sim_next(NULL, kind, gpu); (item);                             \
         (item) = sim_next(item, kind, gpu))

bool sim_is(const struct sim_item *item, const char *kind);
bool sim_has(const struct sim_item *item, const char *key);
const char *sim_text(const struct sim_item *item, const char *key, const char *fallback);
uint64_t sim_number(const struct sim_item *item, const char *key, uint64_t fallback);
double sim_real(const struct sim_item *item, const char *key, double fallback);

/* Reads a setting of the form A:B. False if it is absent. */
bool sim_pair(const struct sim_item *item, const char *key, uint64_t *first, uint64_t *second);

/* Copies the next element of a comma-separated list. False at its end. */
bool sim_next_element(const char **list, char *element, size_t size);

/* Whether `name` matches one of the comma-separated globs. */
bool sim_listed(const char *globs, const char *name);

/* Gives up if `name` is not among the choices. */
size_t sim_position_among(const char *name, const char *const *names, size_t count);

/* Ends the process: the test asked for something that the layer cannot do. */
SIM_PRINTF(1) _Noreturn void sim_give_up(const char *format, ...);

/* As realloc(), and calloc() for one block, but they give up rather than fail. */
void *sim_resize(void *block, size_t bytes);
void *sim_zeroed(size_t bytes);

#endif
