/* write_programs COUNT writes these files, for each seed N below COUNT:
 *
 *   N.spv, N.comp   its program
 *   N.cases         a line for each of some cases: the inputs, then the outputs, or - for one
 * unwritten
 *
 * The programs of odd seeds are first cut down at random by the shrinker. */
#include "base/random.h"
#include "suites/shader/program/emitter.h"
#include "suites/shader/program/generator.h"
#include "suites/shader/program/printer.h"
#include "suites/shader/program/shrinker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CASES = 32,
    TRIALS = 400,
};

struct cutter {
    uint64_t seed;
    uint64_t random;
    uint32_t trials;
};

static struct gv_program_inputs inputs_of(uint64_t seed, uint32_t index)
{
    return gv_generate_inputs(seed, index * GV_PROGRAM_GROUP_SIZE);
}

static enum gv_trial keep_some(void *user, const struct gv_program *program)
{
    struct cutter *cutter = user;
    if (++cutter->trials > TRIALS) {
        return GV_TRIAL_STOP;
    }
    bool is_kept = gv_random32(&cutter->random) % 8 == 0;
    for (uint32_t i = 0; i < CASES && is_kept; i++) {
        struct gv_program_inputs inputs = inputs_of(cutter->seed, i);
        is_kept = gv_evaluate(program, &inputs, &(struct gv_program_outputs){0});
    }
    return is_kept ? GV_TRIAL_KEEP : GV_TRIAL_UNDO;
}

static void write_file(uint64_t seed, const char *suffix, const void *bytes, size_t count)
{
    char path[32];
    GV_FORMAT(path, "%" PRIu64 ".%s", seed, suffix);
    FILE *file = fopen(path, "wb");
    if (!file || !bytes || fwrite(bytes, 1, count, file) != count || fclose(file) != 0) {
        abort();
    }
}

static void print_case(const struct gv_program *program, struct gv_program_inputs inputs,
                       struct gv_text *text)
{
    struct gv_program_outputs outputs;
    if (!gv_evaluate(program, &inputs, &outputs)) {
        abort();
    }
    for (size_t i = 0; i < GV_PROGRAM_INPUTS + GV_PROGRAM_PUSHED; i++) {
        gv_text_printf(text, "%" PRIu32 " ",
                       i < GV_PROGRAM_INPUTS ? inputs.loaded[i]
                                             : inputs.pushed[i - GV_PROGRAM_INPUTS]);
    }
    for (size_t i = 0; i < GV_PROGRAM_OUTPUTS; i++) {
        gv_text_printf(text, outputs.written >> i & 1 ? "%" PRIu32 " " : "- ", outputs.words[i]);
    }
    gv_text_add(text, "\n");
}

int main(int argc, char **argv)
{
    static struct gv_program program;
    for (uint64_t seed = 0; argc == 2 && seed < strtoul(argv[1], NULL, 10); seed++) {
        gv_generate_program(seed, &program);
        if (seed % 2) {
            gv_shrink(&program, keep_some, &(struct cutter){seed, seed, 0});
        }
        struct gv_words module = gv_emit_program(&program);
        write_file(seed, "spv", module.words, module.count * sizeof *module.words);
        free(module.words);

        struct gv_text text = {0};
        gv_print_interface(&text);
        gv_print_program(&program, false, &text);
        write_file(seed, "comp", text.bytes, text.count);
        gv_text_finish(&text);

        struct gv_text cases = {0};
        for (uint32_t i = 0; i < CASES; i++) {
            print_case(&program, inputs_of(seed, i), &cases);
        }
        write_file(seed, "cases", cases.bytes, cases.count);
        gv_text_finish(&cases);
    }
    return 0;
}
