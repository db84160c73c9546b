#include "select/set_up_warnings.h"

#include <inttypes.h>
#include <string.h>

static void warn_of_missing_gpus(const struct gv_missing_gpus *missing, bool cards_only,
                                 struct gv_warnings *warnings)
{
    for (size_t i = 0; i < missing->count && !(cards_only && missing->gpus[i].is_integrated); i++) {
        const struct gv_missing_gpu *gpu = &missing->gpus[i];
        bool repeats = i > 0 && strcmp(gpu->why.text, missing->gpus[i - 1].why.text) == 0;
        char warning[GV_REASON_SIZE];
        GV_FORMAT(warning, "Vulkan cannot see the %s GPU%s%s (%04" PRIx32 ":%04" PRIx32 ")%s%s",
                  gpu->maker, gpu->pci.address[0] ? " at " : "", gpu->pci.address,
                  gpu->pci.vendor_id, gpu->pci.device_id, repeats ? ", for the same reason" : ": ",
                  repeats ? "" : gpu->why.text);
        gv_warnings_add(warnings, warning);
    }
}

void gv_warn_of_set_up(const struct gv_missing_gpus *missing, const struct gv_adapter *adapters,
                       size_t count, const bool *chosen, bool wants_all,
                       struct gv_warnings *warnings)
{
    char warning[GV_REASON_SIZE];
    bool has_card = false;
    bool has_native = false;
    for (size_t i = 0; i < count; i++) {
        const struct gv_adapter *adapter = &adapters[i];
        if (chosen ? !chosen[i] : adapter->duplicate) {
            continue;
        }
        has_native |= !adapter->translated;
        has_card |= adapter->identity.type == GPUVET_DEVICE_DISCRETE;
        if (adapter->translated && !adapter->duplicate) {
            GV_FORMAT(warning, "device %zu has no native driver: %s", i,
                      gv_explain_translation().text);
            gv_warnings_add(warnings, warning);
        }
    }
    warn_of_missing_gpus(missing, has_card && !wants_all, warnings);
    /* Where the bus does not tell, a broken driver is the only sign of a card. */
    if (has_native && !has_card && !missing->bus_shows_gpus && missing->vulkan_is_broken) {
        GV_FORMAT(warning, "Vulkan may be missing a GPU: %s", missing->otherwise.text);
        gv_warnings_add(warnings, warning);
    }
}
