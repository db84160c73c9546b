#include "cli/parser.h"

#include "cli/apply_option.h"
#include "cli/find_option.h"
#include "cli/operands.h"
#include "cli/refusal.h"
#include "cli/values.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPERAND = 1,           /* what getopt_long() returns for one */
    FIRST_LONG = 256,      /* and for a long option, this plus its place in the table */
    MAX_LIKELY_INDEX = 15, /* of a GPU; as MiB, that is too little to be meant */
};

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
    const struct gv_option *option = gv_find_option(argument, code == ':' ? optopt : code);
    if (!option) {
        return gv_refuse_unknown(argument, request->subcommand, error);
    }
    if (code == '?') {
        return gv_refuse(error, "--%s takes no value", option->name);
    }
    const char *text = option->value ? optarg : NULL;
    if (code == ':' || (text && text == next && strncmp(text, "--", 2) == 0)) {
        return gv_refuse(error, "--%s needs %s", option->name, gv_accepted_form(option->kind));
    }
    return gv_apply_option(request, option, text, error);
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
        } else if (place == 1 && gv_find_subcommand(argv[place]) != GV_SUBCOMMAND_NONE) {
            request->subcommand = gv_find_subcommand(argv[place]);
            request->kind = GV_REQUEST_SUBCOMMAND;
        } else {
            if (follows_devices && request->operand_count == 0) {
                check_for_stray_index(request, argv[place]);
            }
            request->operands[request->operand_count++] = argv[place];
        }
        const struct gv_option *option = code == OPERAND ? NULL : gv_find_option(argv[place], code);
        follows_devices = option && option->field == offsetof(struct gv_request, devices);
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
        return gv_refuse_for_memory(error);
    }
    gpuvet_status status = read_arguments(request, argc, argv, error);
    if (status != GPUVET_OK || request->kind >= GV_REQUEST_HELP) {
        return status;
    }
    if (request->subcommand != GV_SUBCOMMAND_NONE) {
        const struct gv_subcommand_row *row = &gv_subcommands[request->subcommand];
        return request->operand_count >= row->min_operands
                   ? GPUVET_OK
                   : gv_refuse(error, "'gpuvet %s' needs %s", row->name, row->operands);
    }
    request->options.list_errors = request->paths[GV_FILE_ERRORS] != NULL;
    if (request->options.list_errors && request->kind != GV_REQUEST_RUN) {
        return gv_refuse(error,
                         "--errors needs a run or a saved report; a list has no wrong words");
    }
    if (request->paths[GV_FILE_BASELINE] && request->kind != GV_REQUEST_RUN) {
        return gv_refuse(error,
                         "--save-baseline needs a run or a saved report; a list has no results");
    }
    if (request->paths[GV_FILE_BASELINE] && request->options.reproduce) {
        return gv_refuse(error, "--save-baseline needs a run of tests, not of a reproducer");
    }
    request->options.devices = request->devices;
    request->options.tests = request->tests;
    request->options.skip = request->skip;
    request->options.shader_tests = request->shader_tests;
    return gv_read_operands(request, error);
}

void gv_request_finish(struct gv_request *request)
{
    free(request->devices);
    free(request->tests);
    free(request->skip);
    free(request->shader_tests);
    free(request->operands);
}
