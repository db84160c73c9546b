#include "cli/parser.h"

#include "base/macros.h"
#include "cli/option_table.h"
#include "cli/values.h"

#include <ctype.h>
#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1,      /* what getopt_long() returns for one */
    FIRST_LONG = 256, /* and for a long option, this plus its place in the table */
    MAX_NAME_LENGTH = 32,
    MAX_LIKELY_INDEX = 15, /* of a GPU; as MiB, that is too little to be meant */
};

static const char size_form[] = "a size such as 512M, 8G, 1.5GiB, 50% or max";
static const char count_form[] = "a whole number from 1";

static GV_PRINTF(2) gpuvet_status refuse(gpuvet_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return GPUVET_ERROR_USAGE;
}

static gpuvet_status out_of_memory(gpuvet_error *error)
{
    refuse(error, "out of memory");
    return GPUVET_ERROR_OUT_OF_MEMORY;
}

static const char *accepted_form(enum gv_option_kind kind)
{
    switch (kind) {
    case GV_OPTION_INDEX:
        return "a whole number from 0";
    case GV_OPTION_COUNT:
    case GV_OPTION_LONG_COUNT:
        return count_form;
    case GV_OPTION_TIME:
        return "a time such as 90s, 10m, 8h or 1h30m";
    case GV_OPTION_SIZE:
        return size_form;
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

static const char *read_count(const char *text, uint64_t largest, uint64_t *count)
{
    const char *problem = gv_parse_integer(text, largest, count);
    return !problem && *count == 0 ? "is zero" : problem;
}

static const char *read_size(const char *text, gpuvet_options *options)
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
    return shard >= 1 && shard <= count ? NULL : "is no part: they are counted from 1 to N";
}

static const char *read_value(const struct gv_option *option, const char *text, void *field,
                              gpuvet_options *options)
{
    const char *problem = NULL;
    uint64_t number = 0;
    switch (option->kind) {
    case GV_OPTION_INDEX:
    case GV_OPTION_COUNT:
        problem = option->kind == GV_OPTION_COUNT ? read_count(text, UINT32_MAX, &number)
                                                  : gv_parse_integer(text, UINT32_MAX, &number);
        *(uint32_t *)field = (uint32_t)number;
        return problem;
    case GV_OPTION_LONG_COUNT:
        return read_count(text, INT64_MAX, field);
    case GV_OPTION_TIME:
        return gv_parse_duration(text, field);
    case GV_OPTION_SIZE:
        return read_size(text, options);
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
        return refuse(error, "give --list-devices or --list-tests, not both");
    }
    request->kind = kind;
    return GPUVET_OK;
}

static gpuvet_status apply_option(struct gv_request *request, const struct gv_option *option,
                                  const char *text, gpuvet_error *error)
{
    if (request->report_command && !option->for_report) {
        return refuse(error, "--%s is not an option of 'gpuvet report'", option->name);
    }
    if (text && !*text && option->kind != GV_OPTION_TEXT) {
        return refuse(error, "--%s needs %s", option->name, accepted_form(option->kind));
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
        return extend_list(field, text) ? GPUVET_OK : out_of_memory(error);
    default:
        break;
    }
    const char *problem = read_value(option, text, field, &request->options);
    return problem ? refuse(error, "--%s: '%.200s' %s; give %s", option->name, text, problem,
                            accepted_form(option->kind))
                   : GPUVET_OK;
}

/* The edits that turn the first `length` characters of `typed` into `name`. */
static size_t edit_distance(const char *typed, size_t length, const char *name)
{
    size_t row[MAX_NAME_LENGTH + 1];
    for (size_t i = 0; i <= length; i++) {
        row[i] = i;
    }
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replaced = diagonal + (typed[i - 1] != *name);
            size_t resized = (row[i] < row[i - 1] ? row[i] : row[i - 1]) + 1;
            diagonal = row[i];
            row[i] = replaced < resized ? replaced : resized;
        }
    }
    return row[length];
}

static gpuvet_status refuse_unknown(const char *argument, gpuvet_error *error)
{
    const char *typed = argument + strspn(argument, "-");
    size_t length = strcspn(typed, "=");
    const char *nearest = NULL;
    size_t min_distance = 3;
    for (size_t i = 0; i < gv_option_count && length >= 3 && length <= MAX_NAME_LENGTH; i++) {
        const char *name = gv_options[i].name;
        size_t distance =
            strncmp(name, typed, length) == 0 ? 1 : edit_distance(typed, length, name);
        if (distance < min_distance) {
            nearest = name;
            min_distance = distance;
        }
    }
    if (nearest) {
        return refuse(error, "unknown option '%.200s'; did you mean --%s?", argument, nearest);
    }
    return refuse(error, "unknown option '%.200s'; 'gpuvet --help' lists them", argument);
}

/* Only a whole name counts: an abbreviation in a script would break when options are added. */
static const struct gv_option *find_option(const char *argument, int letter)
{
    bool is_long = strncmp(argument, "--", 2) == 0;
    for (size_t i = 0; i < gv_option_count; i++) {
        const struct gv_option *option = &gv_options[i];
        size_t length = strlen(option->name);
        if (is_long ? strcspn(argument + 2, "=") == length &&
                          strncmp(argument + 2, option->name, length) == 0
                    : option->letter && option->letter == letter) {
            return option;
        }
    }
    return NULL;
}

static void describe_options(struct option *long_options, char *letters)
{
    /* Operands come back in their places, and a missing value as ':'. */
    *letters++ = '-';
    *letters++ = ':';
    for (size_t i = 0; i < gv_option_count; i++) {
        const struct gv_option *option = &gv_options[i];
        int argument = option->value ? required_argument : no_argument;
        if (option->kind == GV_OPTION_OPTIONAL_LIST) {
            argument = optional_argument;
        }
        long_options[i] = (struct option){option->name, argument, NULL, FIRST_LONG + (int)i};
        if (option->letter) {
            *letters++ = option->letter;
        }
        if (option->letter && option->value) {
            *letters++ = ':';
        }
    }
}

/* `code` is what getopt_long() made of `argument`, and `next` is the argument after it. */
static gpuvet_status read_option(struct gv_request *request, int code, const char *argument,
                                 const char *next, gpuvet_error *error)
{
    const struct gv_option *option = find_option(argument, code == ':' ? optopt : code);
    if (!option) {
        return refuse_unknown(argument, error);
    }
    if (code == '?') {
        return refuse(error, "--%s takes no value", option->name);
    }
    const char *text = option->value ? optarg : NULL;
    if (code == ':' || (text && text == next && strncmp(text, "--", 2) == 0)) {
        return refuse(error, "--%s needs %s", option->name, accepted_form(option->kind));
    }
    return apply_option(request, option, text, error);
}

static void check_for_stray_index(struct gv_request *request, const char *operand)
{
    uint64_t index = 0;
    if (!gv_parse_integer(operand, MAX_LIKELY_INDEX, &index)) {
        snprintf(request->warning, sizeof request->warning,
                 "the '%.8s' after --device is a size in MiB, not a GPU; for several GPUs give "
                 "--device %.40s,%.8s",
                 operand, request->devices, operand);
    }
}

static gpuvet_status read_arguments(struct gv_request *request, int argc, char **argv,
                                    gpuvet_error *error)
{
    struct option long_options[GV_MAX_OPTIONS + 1] = {0};
    char letters[2 * GV_MAX_OPTIONS + 3] = {0};
    describe_options(long_options, letters);
    opterr = 0;
    bool follows_devices = false;
    while (optind < argc && request->kind < GV_REQUEST_HELP) {
        int place = optind;
        int code = getopt_long(argc, argv, letters, long_options, NULL);
        if (code == -1) {
            while (optind < argc) {
                request->operands[request->operand_count++] = argv[optind++];
            }
        } else if (code != OPERAND) {
            gpuvet_status status = read_option(request, code, argv[place], argv[place + 1], error);
            if (status != GPUVET_OK) {
                return status;
            }
        } else if (place == 1 && strcmp(argv[place], "report") == 0) {
            request->report_command = true;
            request->kind = GV_REQUEST_REPORT;
        } else {
            if (follows_devices && request->operand_count == 0) {
                check_for_stray_index(request, argv[place]);
            }
            request->operands[request->operand_count++] = argv[place];
        }
        const struct gv_option *option = code == OPERAND ? NULL : find_option(argv[place], code);
        follows_devices = option && option->field == offsetof(struct gv_request, devices);
    }
    return GPUVET_OK;
}

static gpuvet_status refuse_operand(const struct gv_request *request, const char *operand,
                                    gpuvet_error *error)
{
    char as_size[16];
    struct gv_size size;
    snprintf(as_size, sizeof as_size, "1%s", operand);
    const char *hint = "'gpuvet --help' shows the usage";
    if (strcmp(operand, "report") == 0) {
        hint = "it must come first: gpuvet report [options] FILE...";
    } else if (isalpha((unsigned char)operand[0]) && !gv_parse_size(as_size, &size)) {
        hint = "join a unit to its number, as in 8GiB or 10m";
    } else if (request->shader_tests && !*request->shader_tests) {
        hint = "globs are joined to the option, as in --shader-test='int.*'";
    }
    return refuse(error, "unexpected argument '%.200s'; %s", operand, hint);
}

/* MemtestG80's two numbers: MiB and passes. */
static gpuvet_status read_operands(struct gv_request *request, gpuvet_error *error)
{
    gpuvet_options *options = &request->options;
    const char **operands = request->operands;
    for (size_t i = 0; i < request->operand_count; i++) {
        if (i >= 2 || !isdigit((unsigned char)operands[i][0])) {
            return refuse_operand(request, operands[i], error);
        }
    }
    if (request->operand_count == 0) {
        return GPUVET_OK;
    }
    if (options->size_bytes || options->size_percent > 0 || options->size_max) {
        return refuse(error, "the size is given twice: by --size, and as '%.200s'", operands[0]);
    }
    const char *problem = read_size(operands[0], options);
    if (problem) {
        return refuse(error, "the size '%.200s' %s; give MiB, or %s", operands[0], problem,
                      size_form);
    }
    if (request->operand_count == 2 && options->passes) {
        return refuse(error, "the passes are given twice: by --passes, and as '%.200s'",
                      operands[1]);
    }
    problem =
        request->operand_count == 2 ? read_count(operands[1], INT64_MAX, &options->passes) : NULL;
    if (problem) {
        return refuse(error, "the number of passes '%.200s' %s; give %s", operands[1], problem,
                      count_form);
    }
    if (!options->profile && !options->tests && !options->shader_tests && !options->follow_errors) {
        options->profile = "classic";
    }
    return GPUVET_OK;
}

gpuvet_status gv_request_init(struct gv_request *request, int argc, char **argv,
                              gpuvet_error *error)
{
    *request = (struct gv_request){
        .options = {.struct_size = sizeof request->options, .command = (const char *const *)argv},
        .operands = calloc((size_t)argc + 1, sizeof *request->operands),
    };
    if (!request->operands) {
        return out_of_memory(error);
    }
    gpuvet_status status = read_arguments(request, argc, argv, error);
    if (status != GPUVET_OK || request->kind >= GV_REQUEST_HELP) {
        return status;
    }
    if (request->report_command) {
        return request->operand_count > 0
                   ? GPUVET_OK
                   : refuse(error, "'gpuvet report' needs JSON reports, or folders of them");
    }
    request->options.list_errors = request->paths[GV_FILE_ERRORS] != NULL;
    if (request->options.list_errors && request->kind != GV_REQUEST_RUN) {
        return refuse(error, "--errors needs a run or a saved report; a list has no wrong words");
    }
    if (request->paths[GV_FILE_BASELINE] && request->kind != GV_REQUEST_RUN) {
        return refuse(error,
                      "--save-baseline needs a run or a saved report; a list has no results");
    }
    if (request->paths[GV_FILE_BASELINE] && request->options.reproduce) {
        return refuse(error, "--save-baseline needs a run of tests, not of a reproducer");
    }
    request->options.devices = request->devices;
    request->options.tests = request->tests;
    request->options.skip = request->skip;
    request->options.shader_tests = request->shader_tests;
    return read_operands(request, error);
}

void gv_request_finish(struct gv_request *request)
{
    free(request->devices);
    free(request->tests);
    free(request->skip);
    free(request->shader_tests);
    free(request->operands);
}
