#include "run/settings.h"

#include "base/sized.h"
#include "base/text_buffer.h"
#include "os/folder.h"
#include "os/host.h"
#include "reproducer/read.h"
#include "select/selector.h"
#include "suites/logic/generator.h"

#include <inttypes.h>
#include <math.h>

#define DEFAULT_HANG_TIMEOUT 10.0
/* Waking several idle GPUs, or compiling on a slow processor, can take this long. */
#define DEFAULT_SLOW_CALL_TIMEOUT 60.0
/* A deadline cuts those waits short. What it finds unanswered has hung if it has had this share of
 * the deadline, within these bounds. Less would prove nothing. */
#define DEADLINE_HANG_SHARE (1.0 / 4)
#define MIN_DEADLINE_HANG_TIMEOUT 2.0
#define MAX_DEADLINE_HANG_TIMEOUT 5.0
#define DEADLINE_SET_UP_SHARE (1.0 / 2)
#define MIN_DEADLINE_SET_UP_TIMEOUT 4.0
/* Beyond any use, and small enough for every count to stay exact in a report. */
#define MAX_PASSES (UINT64_C(1) << 48)
#define MAX_BYTES (UINT64_C(1) << 60)
#define MAX_SECONDS 1e9

enum {
    MAX_MODULUS = 1024,
    MAX_PATH_BYTES = GV_PATH_SIZE - 2 * GV_NAME_SIZE, /* leaves room for a name within it */
};

static gpuvet_status check_ranges(const gpuvet_options *options, gpuvet_error *error)
{
    /* 0 always stands for the default. */
    const struct {
        const char *option;
        double value;
        double least;
        double most;
    } ranges[] = {
        {"--size in bytes", (double)options->size_bytes, 1, (double)MAX_BYTES},
        {"--size in percent", options->size_percent, 0, 100},
        {"--passes", (double)options->passes, 1, (double)MAX_PASSES},
        {"--first-pass", (double)options->first_pass, 1, (double)MAX_PASSES},
        {"--duration in seconds", options->duration, 0, MAX_SECONDS},
        {"--deadline in seconds", options->deadline, 0, MAX_SECONDS},
        {"--hang-timeout in seconds", options->hang_timeout, 0.1, MAX_SECONDS},
        {"--retention in seconds", options->retention, 0, MAX_SECONDS},
        {"--min-bandwidth in GB/s", options->min_bytes_per_second / 1e9, 0, 1e9},
        {"--max-temp", options->max_celsius, 1, 200},
        {"--shifts", options->shifts, 1, MAX_MODULUS},
        {"--first-shift", options->first_shift, 0, MAX_MODULUS - 1},
        {"--lcg-repeats", options->lcg_repeats, 1, 100000},
        {"--modulus", options->modulus, 2, MAX_MODULUS},
        {"--overwrites", options->overwrites, 1, 64},
        {"the bit of --inject", options->inject_bit, 0, 31},
    };
    for (size_t i = 0; i < GV_COUNT_OF(ranges); i++) {
        double value = ranges[i].value;
        if (value != 0 && !(value >= ranges[i].least && value <= ranges[i].most)) {
            return gv_fail(error, GPUVET_ERROR_USAGE, "%s must be from %.15g to %.15g, not %.15g",
                           ranges[i].option, ranges[i].least, ranges[i].most, value);
        }
    }
    return GPUVET_OK;
}

static gpuvet_status check_path(const char *option, const char *path, gpuvet_error *error)
{
    if (path && (!path[0] || strlen(path) > MAX_PATH_BYTES)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "%s needs a path of 1 to %d bytes", option,
                       MAX_PATH_BYTES);
    }
    return GPUVET_OK;
}

static gpuvet_status check_files(const gpuvet_options *options, gpuvet_error *error)
{
    if (check_path("--reproducers", options->reproducers, error) != GPUVET_OK ||
        check_path("--baseline", options->baseline, error) != GPUVET_OK ||
        check_path("--reproduce", options->reproduce, error) != GPUVET_OK) {
        return GPUVET_ERROR_USAGE;
    }
    if (!options->reproduce) {
        return GPUVET_OK;
    }
    if (options->profile || options->tests || options->shader_tests || options->skip ||
        options->follow_errors || options->reproducers || options->baseline ||
        options->shard_count) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "--reproduce runs one reproducer alone, so it cannot be given with options "
                       "that choose tests, or with --reproducers or --baseline");
    }
    struct gv_reproducer reproducer;
    char problem[GV_REASON_SIZE];
    bool is_read = gv_read_reproducer(options->reproduce, &reproducer, problem);
    gv_reproducer_finish(&reproducer);
    return is_read ? GPUVET_OK
                   : gv_fail_safely(error, GPUVET_ERROR_USAGE, "--reproduce '%.200s': %s",
                                    options->reproduce, problem);
}

gpuvet_status gv_prepare_reproducers(const gpuvet_options *options, gpuvet_error *error)
{
    int failure = options->reproducers ? gv_folder_prepare(options->reproducers) : 0;
    return failure ? gv_fail_safely(error, GPUVET_ERROR_USAGE,
                                    "--reproducers: cannot write to '%.200s': %s",
                                    options->reproducers, strerror(failure))
                   : GPUVET_OK;
}

static gpuvet_status check_values(const gpuvet_options *options, gpuvet_error *error)
{
    struct gv_generator_run generator;
    if (options->lcg_period && !gv_generator_choose(&generator, options->lcg_period)) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "--lcg-period must be 128, 256, 512, 1024 or 2048, not %" PRIu32,
                       options->lcg_period);
    }
    if ((options->size_bytes > 0) + (options->size_percent > 0) + options->size_max > 1) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the size is given in more than one way");
    }
    if (options->inject && options->inject_offset % 4 != 0) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "the offset of --inject must be a multiple of 4, not %" PRIu64,
                       options->inject_offset);
    }
    if (options->inject && options->size_bytes && options->inject_offset >= options->size_bytes) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "the offset of --inject, %" PRIu64 ", lies outside the %s to be tested",
                       options->inject_offset, gv_size_text(options->size_bytes).text);
    }
    if (options->follow_errors &&
        (options->profile || options->tests || options->shader_tests || options->skip)) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "--follow-errors runs " GV_FOLLOWING_TEST " alone, so it cannot be given "
                       "with --profile, --test, --shader-test or --skip");
    }
    return gv_check_selectors(options->devices, error);
}

gpuvet_status gv_options_import(gpuvet_options *options, const gpuvet_options *given,
                                gpuvet_error *error)
{
    *options = (gpuvet_options){.struct_size = sizeof *options};
    if (!given) {
        return GPUVET_OK;
    }
    if (!gv_import_sized(options, sizeof *options, given)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the options' struct_size is not set");
    }
    for (size_t i = sizeof *options; i < given->struct_size; i++) {
        if (((const unsigned char *)given)[i] != 0) {
            return gv_fail(error, GPUVET_ERROR_USAGE,
                           "an option is set that gpuvet %s does not know", gpuvet_version());
        }
    }
    gpuvet_status status = check_ranges(options, error);
    status = status == GPUVET_OK ? check_files(options, error) : status;
    return status == GPUVET_OK ? check_values(options, error) : status;
}

gpuvet_status gv_options_plan(gpuvet_options *options, struct gv_plan *plan,
                              const gpuvet_options *given, gpuvet_error *error)
{
    *plan = (struct gv_plan){0};
    gpuvet_status status = gv_options_import(options, given, error);
    if (status == GPUVET_OK) {
        status = gv_plan_init(plan, options, error);
    }
    if (status == GPUVET_OK && !plan->needs_region &&
        (options->inject || options->min_bytes_per_second > 0)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "%s needs a memory test, and none is selected",
                       options->inject ? "--inject" : "--min-bandwidth");
    }
    return status;
}

gpuvet_status gpuvet_check_options(const gpuvet_options *options, gpuvet_error *error)
{
    gpuvet_options checked;
    struct gv_plan plan;
    gpuvet_status status = gv_options_plan(&checked, &plan, options, error);
    gv_plan_finish(&plan);
    return status;
}

struct gv_settings gv_settings_from(const gpuvet_options *options, bool open_ended)
{
    struct gv_parameters parameters = {
        .seed = options->has_seed ? options->seed : gv_fresh_seed(),
        .shifts = options->shifts,
        .first_shift = options->first_shift,
        .lcg_period = GV_OR_DEFAULT(options->lcg_period, GV_DEFAULT_LCG_PERIOD),
        .lcg_repeats = GV_OR_DEFAULT(options->lcg_repeats, GV_DEFAULT_LCG_REPEATS),
        .modulus = GV_OR_DEFAULT(options->modulus, GV_DEFAULT_MODULUS),
        .overwrites = GV_OR_DEFAULT(options->overwrites, GV_DEFAULT_OVERWRITES),
        .has_pattern = options->has_pattern,
        .pattern = options->pattern,
        .retention = options->retention,
        .tolerates_refusals = !options->tests && !options->shader_tests && !options->reproduce,
        .follow_errors = options->follow_errors,
        .list_errors = options->list_errors,
        .inject = options->inject,
        .inject_offset = options->inject_offset,
        .inject_bit = options->inject_bit,
    };
    GV_FORMAT(parameters.reproducers, "%s", options->reproducers ? options->reproducers : "");
    GV_FORMAT(parameters.reproduce, "%s", options->reproduce ? options->reproduce : "");
    double hang_timeout = GV_OR_DEFAULT(options->hang_timeout, DEFAULT_HANG_TIMEOUT);
    bool is_hurried = hang_timeout < DEFAULT_HANG_TIMEOUT;
    bool repeats = open_ended || options->duration > 0;
    struct gv_settings settings = {
        .size = {options->size_bytes, options->size_percent, options->size_max},
        .parameters = parameters,
        .first_pass = GV_OR_DEFAULT(options->first_pass, 1),
        .passes = GV_OR_DEFAULT(options->passes, repeats ? 0 : 1),
        .duration = options->duration,
        .hang_timeout = hang_timeout,
        .slow_call_timeout =
            is_hurried ? hang_timeout : GV_MAX(hang_timeout, DEFAULT_SLOW_CALL_TIMEOUT),
        .hang_timeout_at_deadline = (double)INFINITY,
        .set_up_timeout_at_deadline = (double)INFINITY,
        .has_retention = options->retention > 0,
        .open_ended = open_ended,
        .stop_on_error = options->stop_on_error,
        .strict = options->strict,
        .min_bytes_per_second = options->min_bytes_per_second,
        .max_celsius = options->max_celsius,
    };
    if (options->deadline > 0 && options->hang_timeout == 0) {
        settings.hang_timeout_at_deadline =
            fmin(fmax(options->deadline * DEADLINE_HANG_SHARE, MIN_DEADLINE_HANG_TIMEOUT),
                 MAX_DEADLINE_HANG_TIMEOUT);
        settings.set_up_timeout_at_deadline =
            fmax(options->deadline * DEADLINE_SET_UP_SHARE, MIN_DEADLINE_SET_UP_TIMEOUT);
    }
    return settings;
}
