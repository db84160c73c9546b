#include "cli/apply_option.h"

#include "cli/refusal.h"
#include "cli/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *gv_accepted_form(enum gv_option_kind kind)
{
    switch (kind) {
    case GV_OPTION_INDEX:
        return "a whole number from 0";
    case GV_OPTION_COUNT:
    case GV_OPTION_LONG_COUNT:
        return GV_COUNT_FORM;
    case GV_OPTION_TIME:
        return "a time such as 90s, 10m, 8h or 1h30m";
    case GV_OPTION_SIZE:
        return GV_SIZE_FORM;
    case GV_OPTION_SEED:
        return "a 64-bit number, decimal or 0x hex";
    case GV_OPTION_PATTERN:
        return "up to eight hex digits, such as 0xaa55aa55";
    case GV_OPTION_BANDWIDTH:
        return "a number of GB/s, such as 850";
    case GV_OPTION_TEMPERATURE:
        return "degrees Celsius, such as 85";
    case GV_OPTION_INJECT:
        return "a byte offset and a bit, such as 4096:13 or 2G:0";
    case GV_OPTION_SHARD:
        return "a part and the number of parts, such as 2/8";
    default:
        return "a value";
    }
}

const char *gv_read_count(const char *text, uint64_t largest, uint64_t *count)
{
    const char *problem = gv_parse_integer(text, largest, count);
    return !problem && *count == 0 ? "is zero" : problem;
}

const char *gv_read_size(const char *text, gpuvet_options *options)
{
    struct gv_size size;
    const char *problem = gv_parse_size(text, &size);
    options->size_bytes = size.bytes;
    options->size_percent = size.percent;
    options->size_max = size.max;
    return problem;
}

static const char *read_shard(const char *text, gpuvet_options *options)
{
    char first[32];
    size_t length = strcspn(text, "/");
    if (!text[length] || length >= sizeof first) {
        return "is not two numbers with a slash";
    }
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    uint64_t shard = 0;
    uint64_t count = 0;
    if (gv_parse_integer(first, UINT32_MAX, &shard) ||
        gv_parse_integer(text + length + 1, UINT32_MAX, &count)) {
        return "is not two numbers with a slash";
    }
    options->shard = (uint32_t)shard;
    options->shard_count = (uint32_t)count;
    return shard >= 1 && shard <= count ? NULL : "is out of range: parts are counted from 1 to N";
}

static const char *read_value(const struct gv_option *option, const char *text, void *field,
                              gpuvet_options *options)
{
    const char *problem = NULL;
    uint64_t number = 0;
    switch (option->kind) {
    case GV_OPTION_INDEX:
    case GV_OPTION_COUNT:
        problem = option->kind == GV_OPTION_COUNT ? gv_read_count(text, UINT32_MAX, &number)
                                                  : gv_parse_integer(text, UINT32_MAX, &number);
        *(uint32_t *)field = (uint32_t)number;
        return problem;
    case GV_OPTION_LONG_COUNT:
        return gv_read_count(text, INT64_MAX, field);
    case GV_OPTION_TIME:
        return gv_parse_duration(text, field);
    case GV_OPTION_SIZE:
        return gv_read_size(text, options);
    case GV_OPTION_SEED:
        options->has_seed = true;
        return gv_parse_integer(text, UINT64_MAX, &options->seed);
    case GV_OPTION_PATTERN:
        options->has_pattern = true;
        return gv_parse_word(text, &options->pattern);
    case GV_OPTION_BANDWIDTH:
        problem = gv_parse_quantity(text, "GB/s", &options->min_bytes_per_second);
        options->min_bytes_per_second *= 1e9;
        return problem;
    case GV_OPTION_TEMPERATURE:
        return gv_parse_quantity(text, "C", &options->max_celsius);
    case GV_OPTION_INJECT:
        options->inject = true;
        return gv_parse_bit_position(text, &options->inject_offset, &options->inject_bit);
    case GV_OPTION_SHARD:
        return read_shard(text, options);
    default:
        *(const char **)field = text;
        return NULL;
    }
}

/* An empty list stands for everything, and so absorbs any other. */
static bool extend_list(char **list, const char *entries)
{
    bool everything = !*entries || (*list && !**list);
    size_t used = *list && !everything ? strlen(*list) : 0;
    size_t size = used + strlen(entries) + 2;
    char *longer = realloc(*list, size);
    if (!longer) {
        return false;
    }
    snprintf(longer + used, size - used, "%s%s", used ? "," : "", everything ? "" : entries);
    *list = longer;
    return true;
}

static gpuvet_status set_kind(struct gv_request *request, enum gv_request_kind kind,
                              gpuvet_error *error)
{
    bool lists = request->kind == GV_REQUEST_LIST_DEVICES || request->kind == GV_REQUEST_LIST_TESTS;
    if (lists && kind != request->kind && kind < GV_REQUEST_HELP) {
        return gv_refuse(error, "give --list-devices or --list-tests, not both");
    }
    request->kind = kind;
    return GPUVET_OK;
}

gpuvet_status gv_apply_option(struct gv_request *request, const struct gv_option *option,
                              const char *text, gpuvet_error *error)
{
    if (!gv_option_help(option, request->subcommand)) {
        return gv_refuse(error, "--%s is not an option of 'gpuvet %s'", option->name,
                         gv_subcommands[request->subcommand].name);
    }
    if (text && !*text && option->kind != GV_OPTION_TEXT) {
        return gv_refuse(error, "--%s needs %s", option->name, gv_accepted_form(option->kind));
    }
    text = text ? text : "";
    void *field = (char *)request + option->field;
    switch (option->kind) {
    case GV_OPTION_REQUEST:
        return set_kind(request, (enum gv_request_kind)option->constant, error);
    case GV_OPTION_VERBOSITY:
        request->verbosity = (enum gv_verbosity)option->constant;
        return GPUVET_OK;
    case GV_OPTION_FLAG:
        *(bool *)field = true;
        return GPUVET_OK;
    case GV_OPTION_LIST:
    case GV_OPTION_OPTIONAL_LIST:
        return extend_list(field, text) ? GPUVET_OK : gv_refuse_for_memory(error);
    default:
        break;
    }
    const char *problem = read_value(option, text, field, &request->options);
    return problem ? gv_refuse(error, "--%s: '%.200s' %s; give %s", option->name, text, problem,
                               gv_accepted_form(option->kind))
                   : GPUVET_OK;
}
