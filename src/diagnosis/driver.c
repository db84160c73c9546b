/* Faults that show themselves to be the driver's. compute.c weighs wrong results. */
#include "diagnosis/rules.h"

/* With --strict, a failure may rest on nothing but the driver's defects. */
static bool has_failed_for_defects(const struct gv_device_result *device)
{
    return device->outcome.cause == GPUVET_CAUSE_WARNING && device->driver_trouble.defect[0] &&
           device->warnings.count == device->driver_trouble.warning_count;
}

bool gv_find_driver_trouble(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_driver_trouble *trouble = &device->driver_trouble;
    const char *seen = trouble->compiler_failure;
    if (seen[0] && trouble->is_at_run_time) {
        GV_FORMAT(finding->summary,
                  "A valid shader brings the driver down each time, while other work runs.");
    } else if (seen[0]) {
        GV_FORMAT(finding->summary, "The driver's compiler failed on a valid shader. Compiling is "
                                    "done by the host, so this says nothing against the card.");
    } else if (has_failed_for_defects(device)) {
        GV_FORMAT(finding->summary, "The driver has a defect that affects some of the tests.");
        seen = trouble->defect;
    } else {
        return false;
    }
    finding->kind = GV_FINDING_DRIVER;
    GV_FORMAT(finding->evidence, "What was seen: %s.", seen);
    GV_FORMAT(finding->advice, "Update the driver, or try another version. If the newest does the "
                               "same, send its makers the replay command.");
    return true;
}
