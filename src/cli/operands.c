#include "cli/operands.h"

#include "cli/apply_option.h"
#include "cli/refusal.h"
#include "cli/values.h"

#include <ctype.h>
#include <stdio.h>

static gpuvet_status refuse_operand(const struct gv_request *request, const char *operand,
                                    gpuvet_error *error)
{
    enum gv_subcommand subcommand = gv_find_subcommand(operand);
    if (subcommand != GV_SUBCOMMAND_NONE) {
        return gv_refuse(error, "unexpected argument '%s'; it must come first: %s", operand,
                         gv_subcommands[subcommand].synopsis);
    }
    char as_size[16];
    struct gv_size size;
    snprintf(as_size, sizeof as_size, "1%s", operand);
    const char *hint = "'gpuvet --help' shows the usage";
    if (isalpha((unsigned char)operand[0]) && !gv_parse_size(as_size, &size)) {
        hint = "join a unit to its number, as in 8GiB or 10m";
    } else if (request->shader_tests && !*request->shader_tests) {
        hint = "globs are joined to the option, as in --shader-test='int.*'";
    }
    return gv_refuse(error, "unexpected argument '%.200s'; %s", operand, hint);
}

gpuvet_status gv_read_operands(struct gv_request *request, gpuvet_error *error)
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
        return gv_refuse(error, "the size is given twice: by --size, and as '%.200s'", operands[0]);
    }
    const char *problem = gv_read_size(operands[0], options);
    if (problem) {
        return gv_refuse(error, "the size '%.200s' %s; give MiB, or %s", operands[0], problem,
                         GV_SIZE_FORM);
    }
    if (request->operand_count == 2 && options->passes) {
        return gv_refuse(error, "the passes are given twice: by --passes, and as '%.200s'",
                         operands[1]);
    }
    problem = request->operand_count == 2 ? gv_read_count(operands[1], INT64_MAX, &options->passes)
                                          : NULL;
    if (problem) {
        return gv_refuse(error, "the number of passes '%.200s' %s; give %s", operands[1], problem,
                         GV_COUNT_FORM);
    }
    if (!options->profile && !options->tests && !options->shader_tests && !options->follow_errors) {
        options->profile = "classic";
    }
    return GPUVET_OK;
}
