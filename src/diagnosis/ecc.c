/* What ECC has counted, during the run and before it, and what the card has repaired. */
#include "diagnosis/rules.h"

enum {
    /* NVIDIA takes a card back with this many; its table of them holds 64. */
    MANY_RETIRED_PAGES = 60
};

bool gv_has_uncorrected_errors(const struct gv_device_result *device)
{
    return gv_peak(&device->readings, GV_QUANTITY_ECC_UNCORRECTED) > 0 ||
           device->card.history.repair_failed;
}

static void assess_history(struct gv_device_result *device)
{
    const struct gv_memory_history *history = &device->card.history;
    bool has_repairs = history->remapped_rows > 0 || history->retired_pages > 0;
    char text[GV_REASON_SIZE];
    if (history->uncorrected > 0) {
        GV_FORMAT(text,
                  "Before this run, and since its driver was loaded, the GPU had %s that ECC could "
                  "not correct. Restart the machine, and test again.",
                  gv_count_of(history->uncorrected, "error").text);
        gv_warnings_add(&device->warnings, text);
    } else if (history->lifetime_uncorrected > 0) {
        GV_FORMAT(text, "In its life the GPU has had %s that ECC could not correct, and has %s.",
                  gv_count_of(history->lifetime_uncorrected, "error").text,
                  has_repairs ? "taken bad memory out of use" : "not taken any memory out of use");
        gv_warnings_add(has_repairs ? &device->notes : &device->warnings, text);
    }
    if (history->repair_pending) {
        gv_warnings_add(&device->warnings,
                        "The GPU cannot remap a bad row, or retire a bad page, until it is reset. "
                        "Reset it or restart the machine, and test again.");
    }
    if (device->identity.vendor_id == GV_VENDOR_NVIDIA &&
        history->retired_pages >= MANY_RETIRED_PAGES) {
        gv_warnings_add(
            &device->warnings,
            "The GPU has retired nearly as many bad pages as it can. Ask its vendor for another.");
    }
}

void gv_assess_ecc(struct gv_device_result *device)
{
    if (gv_peak(&device->readings, GV_QUANTITY_ECC_UNCORRECTED) > 0) {
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_ECC,
                          "the device counted errors that its ECC could not correct");
    } else if (device->card.history.repair_failed) {
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_ECC,
                          "the device has failed to remap or retire bad memory");
    }
    if (gv_peak(&device->readings, GV_QUANTITY_ECC_CORRECTED) > 0) {
        gv_warnings_add(&device->warnings, "ECC corrected new errors during the run.");
    }
    assess_history(device);
}

bool gv_find_ecc_errors(const struct gv_device_result *device, struct gv_finding *finding)
{
    double corrected = gv_peak(&device->readings, GV_QUANTITY_ECC_CORRECTED);
    double uncorrected = gv_peak(&device->readings, GV_QUANTITY_ECC_UNCORRECTED);
    if (uncorrected > 0) {
        GV_FORMAT(finding->summary, "The GPU had memory errors that its ECC could not correct.");
        GV_FORMAT(finding->advice,
                  "Take the GPU out of service. Restart the machine, so that the driver can retire "
                  "the bad memory, and test again. If errors come back, return the card.");
    } else if (device->card.history.repair_failed) {
        finding->kind = GV_FINDING_ECC;
        GV_FORMAT(finding->summary, "The GPU has bad memory that it could not replace.");
        GV_FORMAT(
            finding->advice,
            "Take the GPU out of service, and return it to its vendor: that memory stays in use.");
        GV_FORMAT(finding->evidence,
                  "The driver reports that remapping a row or retiring a page has failed.");
        return true;
    } else if (corrected > 0) {
        GV_FORMAT(finding->summary, "The GPU had memory errors, which its ECC corrected.");
        GV_FORMAT(finding->advice,
                  "No data was harmed by them. Check the cooling and test again: a count that "
                  "rises in every run means failing memory, and a card to return.");
    } else {
        return false;
    }
    finding->kind = GV_FINDING_ECC;
    GV_FORMAT(finding->evidence,
              "During the run the device's counters rose by %.0f corrected and %.0f uncorrected.",
              corrected, uncorrected);
    return true;
}
