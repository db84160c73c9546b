#include "cli/subcommands.h"

#include <string.h>

#define EXIT_STATUSES                                                                              \
    "Exit status: 0 pass, 1 fail, 2 usage error, 3 not tested, 4 device error, or\n"               \
    "128 plus the signal that interrupted the run. 'man gpuvet' has the details.\n"

/* clang-format off */
const struct gv_subcommand_row gv_subcommands[GV_SUBCOMMAND_COUNT] = {
    [GV_SUBCOMMAND_NONE] = {
        "", "gpuvet [options] [MiB [passes]]",
        "Tests a GPU's memory and logic through Vulkan, and tells whether it can be\n"
        "trusted. With no arguments, it gives every GPU the standard test.\n",
        .closing =
        "Examples:\n"
        "  gpuvet --html card.html                   test the GPU, and keep the proof\n"
        "  gpuvet --profile stress --duration 10m    try out a memory or core clock\n"
        "  gpuvet --shader-test='int.i64.*'          check a driver's 64-bit integers\n"
        "  gpuvet -g 1 2048 3                        2048 MiB of GPU 1, 3 classic passes\n"
        "\n" EXIT_STATUSES},
    [GV_SUBCOMMAND_REPORT] = {
        "report", "gpuvet report [options] FILE...",
        "Shows saved JSON reports, or folders of them, in any format. Of several reports\n"
        "it gives a fleet view, worst first. It needs no GPU.\n",
        EXIT_STATUSES,
        1, "JSON reports, or folders of them"},
    [GV_SUBCOMMAND_COMPARE] = {
        "compare", "gpuvet compare [options] A B...",
        "Compares saved JSON reports with the first: verdicts, speeds, temperatures,\n"
        "clocks, and the tests whose results differ. It needs no GPU.\n",
        "Examples:\n"
        "  gpuvet compare before.json after.json --html repair.html\n"
        "  gpuvet compare --strict known-good.json card.json\n"
        "\n"
        "Exit status: the worst verdict of all the runs, the first included: 0 pass,\n"
        "1 fail, 2 usage error, 3 not tested, 4 device error, 130 interrupted.\n",
        2, "two or more JSON reports"},
};
/* clang-format on */

enum gv_subcommand gv_find_subcommand(const char *word)
{
    for (unsigned i = GV_SUBCOMMAND_NONE + 1; i < GV_SUBCOMMAND_COUNT; i++) {
        if (strcmp(word, gv_subcommands[i].name) == 0) {
            return (enum gv_subcommand)i;
        }
    }
    return GV_SUBCOMMAND_NONE;
}
