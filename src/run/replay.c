#include "run/replay.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* All of a command but its globs. */
enum {
    FIXED_SIZE = 1024
};

struct command {
    char *text;
    size_t size;
};

#define ADD(command, ...) gv_append((command)->text, (command)->size, __VA_ARGS__)

static void add_unless(struct command *command, const char *option, uint64_t value, uint64_t usual)
{
    if (value != usual) {
        ADD(command, " %s %" PRIu64, option, value);
    }
}

/* Without printf's decimal point, which depends on the locale. */
static void add_decimal(struct command *command, const char *option, double value, const char *unit)
{
    uint64_t thousandths = (uint64_t)ceil(value * 1000 - 1e-6);
    if (value <= 0) {
        return;
    }
    ADD(command, " %s %" PRIu64, option, thousandths / 1000);
    if (thousandths % 1000 != 0) {
        ADD(command, ".%03" PRIu64, thousandths % 1000);
    }
    ADD(command, "%s", unit);
}

/* For globs and paths. Double quotes suit every shell, but for what a POSIX one expands in them. */
static void add_text(struct command *command, const char *option, const char *text)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789./-_";
    if (!text) {
        return;
    }
    if (!strpbrk(text, "\"$`!")) {
        const char *quote = text[strspn(text, plain)] ? "\"" : "";
        ADD(command, " %s%s%s%s", option, quote, text, quote);
        return;
    }
    ADD(command, " %s'", option);
    for (size_t length = 0; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "'");
        ADD(command, "%.*s%s", (int)length, text, text[length] ? "'\\''" : "");
    }
    ADD(command, "'");
}

static void add_base(struct command *command, const struct gv_device_result *device,
                     const struct gv_settings *settings)
{
    const struct gv_parameters *parameters = &settings->parameters;
    ADD(command, " --seed 0x%016" PRIx64, parameters->seed);
    uint64_t bytes = device->tested_bytes ? device->tested_bytes : settings->size.bytes;
    if (bytes > 0) {
        bool whole = bytes % GV_MIB == 0;
        ADD(command, " --size %" PRIu64 "%s", whole ? bytes / GV_MIB : (bytes + 1023) / GV_KIB,
            whole ? "M" : "K");
    }
    add_unless(command, "--shifts", parameters->shifts, 0);
    add_unless(command, "--first-shift", parameters->first_shift, 0);
    add_unless(command, "--lcg-period", parameters->lcg_period, GV_DEFAULT_LCG_PERIOD);
    add_unless(command, "--lcg-repeats", parameters->lcg_repeats, GV_DEFAULT_LCG_REPEATS);
    add_unless(command, "--modulus", parameters->modulus, GV_DEFAULT_MODULUS);
    add_unless(command, "--overwrites", parameters->overwrites, GV_DEFAULT_OVERWRITES);
    add_decimal(command, "--retention", settings->has_retention ? parameters->retention : 0, "s");
    if (parameters->has_pattern) {
        ADD(command, " --pattern 0x%08" PRIx32, parameters->pattern);
    }
    if (parameters->inject) {
        ADD(command, " --inject %" PRIu64 ":%" PRIu32, parameters->inject_offset,
            parameters->inject_bit);
    }
}

static void add_run(struct command *command, const gpuvet_options *options, uint64_t passes)
{
    const struct gv_profile *profile = options->profile ? gv_find_profile(options->profile) : NULL;
    if (profile) {
        ADD(command, " --profile %s", profile->name);
    }
    bool is_open_ended = options->follow_errors || (profile && profile->open_ended);
    ADD(command, "%s", options->follow_errors ? " --follow-errors" : "");
    add_text(command, "--test ", options->tests);
    if (options->shader_tests) {
        add_text(command, options->shader_tests[0] ? "--shader-test=" : "--shader-test",
                 options->shader_tests);
    }
    add_text(command, "--reproduce ", options->reproduce);
    add_text(command, "--skip ", options->skip);
    add_text(command, "--baseline ", options->baseline);
    if (options->shard_count > 0) {
        ADD(command, " --shard %" PRIu32 "/%" PRIu32, options->shard, options->shard_count);
    }
    add_unless(command, "--first-pass", GV_MAX(options->first_pass, 1), 1);
    add_unless(command, "--passes", passes, is_open_ended ? 0 : 1);
    add_decimal(command, "--min-bandwidth", options->min_bytes_per_second / 1e9, "");
    add_decimal(command, "--max-temp", options->max_celsius, "");
    ADD(command, "%s%s", options->strict ? " --strict" : "",
        options->stop_on_error ? " --stop-on-error" : "");
}

/* At most, once it is quoted. */
static size_t length_of(const char *text)
{
    return text ? 4 * strlen(text) : 0;
}

static bool replace(char **text, char *replacement)
{
    if (replacement) {
        free(*text);
        *text = replacement;
    }
    return replacement != NULL;
}

bool gv_set_replay_base(struct gv_device_result *device, const char *pin,
                        const struct gv_settings *settings)
{
    char text[FIXED_SIZE] = "";
    struct command command = {text, sizeof text};
    ADD(&command, "gpuvet --device %s", pin);
    add_base(&command, device, settings);
    return replace(&device->replay_base, gv_copy_text(text));
}

/* --shader-test has one test of another kind, which needs nothing but the seed either. */
static bool has_only_shader_tests(const struct gv_device_result *device,
                                  const gpuvet_options *options)
{
    bool has_others = false;
    for (size_t i = 0; i < device->test_count; i++) {
        has_others |= device->tests[i].kind != GV_KIND_SHADER;
    }
    return !has_others || (options->shader_tests && !options->tests);
}

bool gv_set_replay(struct gv_device_result *device, const gpuvet_options *options,
                   uint64_t passes_begun)
{
    struct command command = {
        .size = FIXED_SIZE + length_of(options->tests) + length_of(options->shader_tests) +
                length_of(options->skip) + length_of(options->baseline) +
                length_of(options->reproduce),
    };
    command.text = calloc(command.size, 1);
    if (command.text) {
        ADD(&command, "%s",
            has_only_shader_tests(device, options) ? device->shader_replay_base
                                                   : device->replay_base);
        add_run(&command, options, GV_MAX(passes_begun, 1));
    }
    return replace(&device->replay, command.text);
}
