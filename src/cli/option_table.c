#include "cli/option_table.h"

#include "base/macros.h"

#include <assert.h>

#define FIELD(member) offsetof(struct gv_request, member)
#define IN_REPORT(help) [GV_SUBCOMMAND_REPORT] = (help)
#define IN_COMPARE(help) [GV_SUBCOMMAND_COMPARE] = (help)
#define SAME ""
#define EVERYWHERE IN_REPORT(SAME), IN_COMPARE(SAME)

#define SAVED_DEVICES                                                                              \
    "only these GPUs of each report: an index, PCI address, UUID, name:TEXT, serial:TEXT or "      \
    "host:GLOB"

/* clang-format off */
const struct gv_option gv_options[] = {
    {"Devices",
     "list-devices", NULL, "list the Vulkan devices and exit",
     GV_OPTION_REQUEST, .constant = GV_REQUEST_LIST_DEVICES},
    {NULL, "device", "LIST",
     "the GPUs to test: an index, PCI address, UUID, name:TEXT, all, or visible for a "
     "scheduler's choice (default: every discrete GPU, else the other real ones)",
     GV_OPTION_LIST, FIELD(devices), .letter = 'd', .help_in = {
         IN_REPORT(SAVED_DEVICES), IN_COMPARE(SAVED_DEVICES)}},
    {NULL, "gpu", "LIST", "the same as --device",
     GV_OPTION_LIST, FIELD(devices), .letter = 'g', .help_in = {EVERYWHERE}},
    {NULL, "allow-software", NULL, "use a CPU driver if there is no real GPU",
     GV_OPTION_FLAG, .field = FIELD(options.allow_software)},
    {NULL, "expect-devices", "N", "do not pass with fewer than N GPUs",
     GV_OPTION_COUNT, .field = FIELD(options.expect_devices)},

    {"Tests",
     "list-tests", NULL, "list the selected tests and exit",
     GV_OPTION_REQUEST, .constant = GV_REQUEST_LIST_TESTS},
    {NULL, "profile", "NAME", "quick, standard (default), classic, stress or soak",
     GV_OPTION_NAME, .field = FIELD(options.profile)},
    {NULL, "test", "GLOBS", "run these tests, or those in @FILE, instead of the profile's",
     GV_OPTION_LIST, FIELD(tests), .letter = 't'},
    {NULL, "skip", "GLOBS", "leave these tests out",
     GV_OPTION_LIST, .field = FIELD(skip)},
    {NULL, "shader-test", "GLOBS", "check computed results: all shader tests, or these",
     GV_OPTION_OPTIONAL_LIST, .field = FIELD(shader_tests)},
    {NULL, "follow-errors", NULL,
     "for repairs: find the memory that fails, and keep testing it with a live error rate",
     GV_OPTION_FLAG, .field = FIELD(options.follow_errors)},
    {NULL, "size", "SIZE",
     "memory to test: 512M, 8G, 50% or max (default: all that is safely free)",
     GV_OPTION_SIZE, .letter = 's'},

    {"Length of the run",
     "passes", "N", "repeat the tests N times",
     GV_OPTION_LONG_COUNT, .field = FIELD(options.passes)},
    {NULL, "duration", "TIME", "repeat them for this long: 90s, 10m, 8h",
     GV_OPTION_TIME, .field = FIELD(options.duration)},
    {NULL, "deadline", "TIME", "end the process by then, whatever happens",
     GV_OPTION_TIME, .field = FIELD(options.deadline)},
    {NULL, "stop-on-error", NULL, "stop at the first wrong result",
     GV_OPTION_FLAG, .field = FIELD(options.stop_on_error)},

    {"Limits",
     "hang-timeout", "TIME", "a GPU that is silent this long is hung (default: 10s)",
     GV_OPTION_TIME, .field = FIELD(options.hang_timeout)},
    {NULL, "strict", NULL, "make warnings a failure",
     GV_OPTION_FLAG, .field = FIELD(options.strict), .help_in = {
         IN_REPORT("make warnings and outliers a failure"),
         IN_COMPARE("make warnings a failure, and also a main speed that is 15% below the first "
                    "run's")}},
    {NULL, "min-bandwidth", "GB/S", "make slower memory a failure",
     .kind = GV_OPTION_BANDWIDTH},
    {NULL, "max-temp", "C", "stop the load above this temperature",
     .kind = GV_OPTION_TEMPERATURE},

    {"Test data and parameters",
     "seed", "N", "the seed of all test data (default: a fresh one)",
     .kind = GV_OPTION_SEED},
    {NULL, "first-pass", "N", "the number of the first pass",
     GV_OPTION_LONG_COUNT, .field = FIELD(options.first_pass)},
    {NULL, "shifts", "N", "shifts of each walking and modulo test",
     GV_OPTION_COUNT, .field = FIELD(options.shifts)},
    {NULL, "first-shift", "N", "the first of those shifts, from 0",
     GV_OPTION_INDEX, .field = FIELD(options.first_shift)},
    {NULL, "lcg-period", "N", "the period of the logic tests' generator",
     GV_OPTION_COUNT, .field = FIELD(options.lcg_period)},
    {NULL, "lcg-repeats", "N", "periods that the long logic tests run",
     GV_OPTION_COUNT, .field = FIELD(options.lcg_repeats)},
    {NULL, "modulus", "N", "the stride of memory.modulo",
     GV_OPTION_COUNT, .field = FIELD(options.modulus)},
    {NULL, "overwrites", "N", "how often memory.modulo writes the other words",
     GV_OPTION_COUNT, .field = FIELD(options.overwrites)},
    {NULL, "pattern", "HEX", "the word that memory.random-inversions writes",
     .kind = GV_OPTION_PATTERN},
    {NULL, "retention", "TIME", "how long memory.retention waits",
     GV_OPTION_TIME, .field = FIELD(options.retention)},
    {NULL, "inject", "OFFSET:BIT", "flip that bit, to show that the tests see it",
     .kind = GV_OPTION_INJECT},

    {"Testing a driver",
     "reproducers", "DIR", "save a small reproducer of each shader test that fails",
     GV_OPTION_NAME, .field = FIELD(options.reproducers)},
    {NULL, "reproduce", "PATH", "run a saved reproducer instead of tests",
     GV_OPTION_NAME, .field = FIELD(options.reproduce)},
    {NULL, "baseline", "FILE", "compare the shader tests with these known results",
     GV_OPTION_NAME, .field = FIELD(options.baseline)},
    {NULL, "shard", "I/N", "run part I of N of the selected tests",
     .kind = GV_OPTION_SHARD},

    {"Output (a FILE of - is standard output)",
     "json", "FILE", "write a JSON report",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_JSON]), .help_in = {
         IN_REPORT(SAME), IN_COMPARE("write the comparison as JSON")}},
    {NULL, "junit", "FILE", "write a JUnit XML report",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_JUNIT]), .help_in = {IN_REPORT(SAME)}},
    {NULL, "prometheus", "FILE", "write metrics for Prometheus",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_PROMETHEUS]), .help_in = {IN_REPORT(SAME)}},
    {NULL, "html", "FILE", "write a report to read in a browser",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_HTML]), .help_in = {
         IN_REPORT(SAME), IN_COMPARE("write the comparison as a page for a browser")}},
    {NULL, "errors", "FILE", "write the wrong words as CSV, up to 100,000 for each GPU",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_ERRORS]), .help_in = {IN_REPORT(SAME)}},
    {NULL, "save-baseline", "FILE", "write the shader tests' results for --baseline",
     GV_OPTION_NAME, FIELD(paths[GV_FILE_BASELINE]), .help_in = {IN_REPORT(SAME)}},
    {NULL, "label", "TEXT", "a serial number or a note to put in the reports",
     GV_OPTION_TEXT, .field = FIELD(options.label)},
    {NULL, "quiet", NULL, "print only one line per device",
     GV_OPTION_VERBOSITY, .constant = GV_QUIET, .letter = 'q', .help_in = {
         IN_REPORT(SAME), IN_COMPARE("print only one line per GPU of each report")}},
    {NULL, "verbose", NULL, "print every test, and more details",
     GV_OPTION_VERBOSITY, .constant = GV_VERBOSE, .letter = 'v', .help_in = {
         IN_REPORT(SAME), IN_COMPARE("print every speed, and every test that differs")}},

    {"About gpuvet",
     "help", NULL, "print this help and exit",
     GV_OPTION_REQUEST, .constant = GV_REQUEST_HELP, .letter = 'h', .help_in = {EVERYWHERE}},
    {NULL, "version", NULL, "print the version and exit",
     GV_OPTION_REQUEST, .constant = GV_REQUEST_VERSION, .help_in = {EVERYWHERE}},
    {NULL, "license", NULL, "print the license and exit",
     GV_OPTION_REQUEST, .constant = GV_REQUEST_LICENSE, .letter = 'l', .help_in = {EVERYWHERE}},
};
/* clang-format on */

const size_t gv_option_count = GV_COUNT_OF(gv_options);

static_assert(GV_COUNT_OF(gv_options) <= GV_MAX_OPTIONS, "the parser's arrays are too small");

const char *gv_option_help(const struct gv_option *option, enum gv_subcommand subcommand)
{
    const char *help = subcommand == GV_SUBCOMMAND_NONE ? SAME : option->help_in[subcommand];
    return help && !help[0] ? option->help : help;
}
