/* Weighs the findings against each other: one fault often shows in tests of other parts too. */
#include "diagnosis/diagnosis.h"

#include "diagnosis/rules.h"
#include "model/traits.h"

#include <inttypes.h>
#include <string.h>

typedef bool (*rule)(const struct gv_device_result *device, struct gv_finding *finding);

void gv_add_finding(struct gv_device_result *device, const struct gv_finding *finding)
{
    if (device->finding_count < GV_FINDINGS) {
        device->findings[device->finding_count++] = *finding;
    }
}

static bool apply(struct gv_device_result *device, rule find)
{
    struct gv_finding finding = {0};
    bool applies = find(device, &finding);
    if (applies) {
        gv_add_finding(device, &finding);
    }
    return applies;
}

static const struct gv_test_result *failed_test(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (gv_test_error_count(test) > 0) {
            return test;
        }
    }
    return NULL;
}

/* Errors that no rule took up, such as those that only the host's own sample saw. */
static bool find_other_errors(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_test_result *test = failed_test(device);
    if (!test) {
        return false;
    }
    GV_FORMAT(finding->summary, "Data was wrong, and the evidence does not show why.");
    uint64_t errors = gv_test_error_count(test);
    GV_FORMAT(finding->evidence, "%s in %s%s.", gv_count_of(errors, "error").text, test->name,
              test->word_errors || test->wrong_cases ? ""
                                                     : ", seen by the host but not by the GPU");
    GV_FORMAT(finding->advice,
              "Run the whole standard profile at default clocks, which tells memory, cores and "
              "link apart. Test the host's own memory too.");
    return true;
}

/* Bad memory also spoils transfers and on-chip tests that pass through it, and a bad core also
 * spoils the patterns that it writes and checks. Rechecks use no shader, so they decide. */
static void explain_wrong_data(struct gv_device_result *device)
{
    uint32_t first = device->finding_count;
    enum gv_memory_health memory = gv_find_memory_faults(device);
    if (gv_add_retest(device, first)) {
        memory = GV_BAD_MEMORY;
    }
    /* Such a finding is the only one of the memory, and goes after the others. */
    struct gv_finding doubtful = {0};
    if (memory == GV_SUSPECT_MEMORY) {
        doubtful = device->findings[--device->finding_count];
    }
    gv_find_compute_faults(device, memory, gv_link_has_failed(device));
    bool is_explained = doubtful.kind == GV_FINDING_UNKNOWN && device->finding_count > first &&
                        device->findings[first].kind != GV_FINDING_UNKNOWN;
    struct gv_finding link = {0};
    if (gv_find_link_fault(device, memory, &link)) {
        gv_add_finding(device, &link);
    }
    if (memory == GV_SUSPECT_MEMORY && !is_explained) {
        gv_add_finding(device, &doubtful);
    }
    if (device->finding_count == first) {
        apply(device, find_other_errors);
    }
}

/* A bad core or link can spoil the receipts and self-checks of all other tests. */
static void warn_of_hidden_faults(struct gv_device_result *device)
{
    bool is_blocked = false;
    for (size_t i = 0; i < device->test_count; i++) {
        is_blocked |= device->tests[i].status == GPUVET_TEST_ERROR;
    }
    is_blocked |=
        strstr(device->outcome.reason, gpuvet_cause_name(GPUVET_CAUSE_WORK_NOT_DONE)) != NULL;
    for (uint32_t i = 0; is_blocked && i < device->finding_count; i++) {
        struct gv_finding *finding = &device->findings[i];
        if (finding->kind == GV_FINDING_LINK || finding->kind == GV_FINDING_COMPUTE_UNIT) {
            GV_APPEND(finding->advice, " Some tests could not run, so another fault may be hidden: "
                                       "test again once this one is gone.");
        }
    }
}

void gv_diagnose(struct gv_device_result *device)
{
    device->finding_count = 0;
    memset(device->findings, 0, sizeof device->findings);

    /* An uncorrected error explains wrong data and a lost device; corrected ones are a hint. */
    bool ecc_first = gv_has_uncorrected_errors(device);
    if (ecc_first) {
        apply(device, gv_find_ecc_errors);
    }
    explain_wrong_data(device);
    warn_of_hidden_faults(device);
    if (gv_was_stopped_by_compiler(device)) {
        apply(device, gv_find_driver_trouble);
    } else {
        apply(device, gv_find_stop);
    }
    if (!ecc_first) {
        apply(device, gv_find_ecc_errors);
    }
    apply(device, gv_find_refused_memory);
    apply(device, gv_find_slow_memory);
    if (!gv_was_stopped_by_compiler(device)) {
        apply(device, gv_find_driver_trouble);
    }

    if (device->finding_count > 0 && device->findings[0].kind != GV_FINDING_DRIVER &&
        gv_was_throttled(device)) {
        GV_APPEND(device->findings[0].advice,
                  " The GPU was also throttled, so begin with its cooling and power supply.");
    }
}
