/* Putting one option's value into a request. */
#ifndef GV_CLI_APPLY_OPTION_H
#define GV_CLI_APPLY_OPTION_H

#include "cli/option_table.h"

#define GV_SIZE_FORM "a size such as 512M, 8G, 1.5GiB, 50% or max"
#define GV_COUNT_FORM "a whole number from 1"

/* `text` is NULL for an option that was given no value. */
gpuvet_status gv_apply_option(struct gv_request *request, const struct gv_option *option,
                              const char *text, gpuvet_error *error);

/* What such an option takes, to follow "needs" or "give". */
const char *gv_accepted_form(enum gv_option_kind kind);

/* These return NULL, or what is wrong, as those of values.h do. */
const char *gv_read_count(const char *text, uint64_t largest, uint64_t *count);
const char *gv_read_size(const char *text, gpuvet_options *options);

#endif
