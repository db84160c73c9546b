/* A device that could not go on. */
#include "diagnosis/rules.h"

static const struct {
    gpuvet_cause cause;
    const char *summary;
    const char *advice;
} stops[] = {
    {GPUVET_CAUSE_LOST, "The driver lost the GPU, for a reason that the tests cannot see.",
     "Look in the system log for the driver's message. Set clocks and voltages to their defaults, "
     "check the power cables and the cooling, reseat the card, and try another driver."},
    {GPUVET_CAUSE_HUNG,
     "The GPU or its driver stopped answering, for a reason that the tests "
     "cannot see.",
     "Look in the system log for the driver's message, and restart the machine. Test again at "
     "default clocks with nothing else on the GPU, then with another driver."},
    {GPUVET_CAUSE_WORK_NOT_DONE, "The GPU reported work as done that it had not done properly.",
     "Look in the system log for a GPU reset. Test again at default clocks, then with another "
     "driver. Do not trust this GPU's results until it passes."},
    {GPUVET_CAUSE_OVERHEAT, "The GPU grew too hot for the test to go on.",
     "Check the fans, the airflow, dust and the thermal paste, or lower the power limit, and test "
     "again. Let a phone cool first, out of its case and off the charger."},
};

bool gv_find_stop(const struct gv_device_result *device, struct gv_finding *finding)
{
    for (size_t i = 0; i < GV_COUNT_OF(stops); i++) {
        if (stops[i].cause == device->outcome.cause) {
            GV_FORMAT(finding->summary, "%s", stops[i].summary);
            gv_quote_reason(device, finding);
            GV_FORMAT(finding->advice, "%s", stops[i].advice);
            return true;
        }
    }
    return false;
}
