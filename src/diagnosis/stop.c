/* A device that could not go on. */
#include "diagnosis/rules.h"
#include "model/traits.h"

#include <string.h>

struct load {
    const char *words; /* follow "while"; empty if no test was running */
    const char *advice;
};

static const struct load stress_loads[GV_LOAD_COUNT] = {
    [GV_LOAD_STEADY] = {"it was under steady full load",
                        "That points at heat or power: check the cooling, the power supply and its "
                        "cables, restore clocks and voltages, or try a lower power limit."},
    [GV_LOAD_RAMPED] = {"it was under ramped load",
                        "Clocks are highest at partial load: undo any overclock or undervolt, at "
                        "every point of the voltage curve."},
    [GV_LOAD_PULSED] = {"it was under pulsed load",
                        "The power delivery may not follow sudden changes: give each power socket "
                        "its own cable, and try another power supply or a lower power limit."},
};

/* The first row that has one of the test's traits applies. */
static const struct {
    unsigned traits;
    struct load load;
} loads_by_trait[] = {
    {GV_TRAIT_WAITS | GV_TRAIT_WRITES_BETWEEN_PAUSES,
     {"its memory was tested with idle pauses",
      "It may fail to wake: turn off the power saving of the GPU and of its PCIe link, and restore "
      "clocks and voltages."}},
    {GV_TRAIT_TESTS_LINK,
     {"data was copied to and from it",
      "Reseat the card, and reseat or replace any riser or cable. Then try another slot or a lower "
      "PCIe generation."}},
    {GV_TRAIT_CROSSES_LINK,
     {"it ran many small shaders",
      "That is a light load, so try another driver first. Then restore clocks and voltages."}},
};

static const struct load memory_load = {
    "its memory was under load",
    "Restore or lower the memory clock, and check the memory's cooling and the power cables."};
static const struct load core_load = {
    "its cores were under load",
    "Restore the core's clock and voltage, and check the power cables and the cooling."};
static const struct load no_load = {
    "", "Set clocks and voltages to their defaults, check the power cables and the cooling, reseat "
        "the card, and try another driver."};

/* Of a family, whose name then ends in "*", the first. NULL if no test was running. */
static const struct gv_test_result *running_test(const struct gv_device_result *device)
{
    const char *name = device->running_test;
    size_t stem = strcspn(name, "*");
    for (size_t i = 0; name[stem] && i < device->test_count; i++) {
        if (strncmp(device->tests[i].name, name, stem) == 0) {
            return &device->tests[i];
        }
    }
    return gv_find_test(device, name);
}

static const struct load *load_of(const struct gv_device_result *device,
                                  const struct gv_test_result *test)
{
    if (!test) {
        return &no_load;
    }
    if (device->last_work.load != GV_LOAD_NONE) {
        return &stress_loads[device->last_work.load];
    }
    unsigned traits = gv_traits_of(test->name).flags;
    if (gv_find_test_with(device, GV_TRAIT_LOADS_WAITS)) {
        traits &= ~(unsigned)GV_TRAIT_WAITS;
    }
    for (size_t i = 0; i < GV_COUNT_OF(loads_by_trait); i++) {
        if (traits & loads_by_trait[i].traits) {
            return &loads_by_trait[i].load;
        }
    }
    bool is_memory = test->kind == GV_KIND_MEMORY || test->kind == GV_KIND_BANDWIDTH;
    return is_memory ? &memory_load : &core_load;
}

/* Ends the summary with the load and the test, and returns that load's advice. */
static const char *add_load(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_test_result *test = running_test(device);
    const struct load *load = load_of(device, test);
    struct gv_traits traits = gv_traits_of(device->running_test);
    if (!test) {
        GV_APPEND(finding->summary, ", outside the tests.");
    } else if (traits.flags & GV_TRAIT_TESTS_UNIT) {
        GV_APPEND(finding->summary, " while its %s were under load, in %s.",
                  traits.unit ? traits.unit : traits.area->area, device->running_test);
    } else {
        GV_APPEND(finding->summary, " while %s, in %s.", load->words, device->running_test);
    }
    return load->advice;
}

static void add_readings(const struct gv_last_work *work, struct gv_finding *finding)
{
    if (work->watts > 0) {
        GV_APPEND(finding->evidence, " Just before, it drew %.0f W.", work->watts);
    }
    if (work->celsius > 0) {
        GV_APPEND(finding->evidence, " %s was at %.0f C.",
                  work->watts > 0 ? "It" : "Just before, it", work->celsius);
    }
}

/* Quotes the part of the outcome's reason that tells of `cause`. False if there is none. */
static bool quote_cause(const struct gv_device_result *device, gpuvet_cause cause,
                        struct gv_finding *finding)
{
    const char *part = device->outcome.reason;
    if (device->outcome.cause != cause) {
        char also[GV_NAME_SIZE];
        GV_FORMAT(also, GV_ALSO "%s: ", gpuvet_cause_name(cause));
        part = strstr(part, also);
        if (!part) {
            return false;
        }
        part += strlen(also);
    }
    /* The rules for the driver tell of what its compiler did. */
    const char *in_compiler = device->driver_trouble.compiler_failure;
    if (in_compiler[0] && strncmp(part, in_compiler, strlen(in_compiler)) == 0) {
        return false;
    }
    const char *end = strstr(part, GV_ALSO);
    GV_FORMAT(finding->evidence, "What was seen: %.*s.",
              (int)(end ? (size_t)(end - part) : strlen(part)), part);
    return true;
}

static bool find_overheating(const struct gv_device_result *device, struct gv_finding *finding)
{
    if (!quote_cause(device, GPUVET_CAUSE_OVERHEAT, finding)) {
        return false;
    }
    finding->kind = GV_FINDING_OVERHEAT;
    GV_FORMAT(finding->summary, "The GPU grew too hot to go on");
    add_load(device, finding);
    GV_FORMAT(finding->advice,
              "Check the fans, the airflow, dust and the thermal paste, or lower the power limit, "
              "and test again. Let a phone cool first, out of its case and off the charger.");
    return true;
}

static bool find_loss(const struct gv_device_result *device, struct gv_finding *finding)
{
    bool is_lost = quote_cause(device, GPUVET_CAUSE_LOST, finding);
    if (!is_lost && !quote_cause(device, GPUVET_CAUSE_HUNG, finding)) {
        return false;
    }
    finding->kind = GV_FINDING_LOST_DEVICE;
    GV_FORMAT(finding->summary, "%s",
              is_lost ? "The driver lost the GPU" : "The GPU or its driver stopped answering");
    const char *advice = add_load(device, finding);
    add_readings(&device->last_work, finding);
    GV_FORMAT(finding->advice, "Look in the system log for the driver's message%s. %s",
              is_lost ? "" : ", and restart the machine", advice);
    return true;
}

/* Whatever computes or carries a receipt can spoil it. Where the link test's errors on the device
 * have no known cause, that may be a core. */
static bool explains_bad_receipts(const struct gv_device_result *device)
{
    bool may_be_core =
        device->link.is_wrong_on_device && gv_has_finding(device, GV_FINDING_UNKNOWN);
    return may_be_core || gv_has_bad_cores(device) || gv_has_finding(device, GV_FINDING_LINK) ||
           gv_has_finding(device, GV_FINDING_DRIVER);
}

static bool find_skipped_work(const struct gv_device_result *device, struct gv_finding *finding)
{
    if (explains_bad_receipts(device) ||
        !quote_cause(device, GPUVET_CAUSE_WORK_NOT_DONE, finding)) {
        return false;
    }
    finding->kind = GV_FINDING_SKIPPED_WORK;
    GV_FORMAT(finding->summary, "The GPU did not do all the work that it was given.");
    GV_FORMAT(finding->advice,
              "Look in the system log for a GPU reset. Test again at default clocks, then with "
              "another driver. Do not trust this GPU's results until it passes.");
    return true;
}

/* Heat can explain a loss, and a loss explains missing work. */
bool gv_find_stop(const struct gv_device_result *device, struct gv_finding *finding)
{
    return find_overheating(device, finding) || find_loss(device, finding) ||
           find_skipped_work(device, finding);
}
