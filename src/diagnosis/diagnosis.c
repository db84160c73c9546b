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
              test->word_errors ? "" : ", seen by the host but not by the GPU");
    GV_FORMAT(finding->advice,
              "Run the whole standard profile at default clocks, which tells memory, cores and "
              "link apart. Test the host's own memory too.");
    return true;
}

static bool overlaps(const struct gv_slow_memory *slow, uint64_t offset, uint64_t bytes)
{
    for (uint32_t i = 0; i < slow->range_count; i++) {
        if (offset < slow->ranges[i].end && slow->ranges[i].begin < offset + bytes) {
            return true;
        }
    }
    return false;
}

/* The samples are exact but few. The density is coarse, but leaves no error out. */
static bool all_lie_in_slow_memory(const struct gv_error_summary *errors,
                                   const struct gv_slow_memory *slow)
{
    bool all = errors->word_count > 0;
    for (uint32_t i = 0; i < errors->word_count; i++) {
        all &= overlaps(slow, errors->words[i].offset, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < errors->bin_count; i++) {
        all &= errors->density[i] == 0 || overlaps(slow, i * errors->bin_bytes, errors->bin_bytes);
    }
    return all;
}

/* Bad memory also spoils transfers and on-chip tests that pass through it, and a bad core also
 * spoils the patterns that it writes and checks. Rechecks use no shader, so they decide. */
static void explain_wrong_data(struct gv_device_result *device)
{
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    struct gv_finding memory = {0};
    bool in_memory =
        gv_find_address_fault(device, &memory) || gv_find_memory_fault(&errors, &memory);
    if (in_memory && all_lie_in_slow_memory(&errors, &device->slow_memory)) {
        GV_FORMAT(memory.advice,
                  "The errors lie in memory so slow that it may be the host's memory, not the "
                  "card's. Test that too, and the card again with nothing else running on it.");
    }
    bool memory_is_proven = errors.stuck > 0 || memory.kind == GV_FINDING_ADDRESS_FAULT ||
                            memory.kind == GV_FINDING_RETENTION;
    bool has_shape = memory.kind != GV_FINDING_UNKNOWN && memory.kind != GV_FINDING_TRANSIENT;
    enum gv_memory_health health = in_memory ? GV_SUSPECT_MEMORY : GV_SOUND_MEMORY;
    health = memory_is_proven || has_shape ? GV_BAD_MEMORY : health;
    uint32_t before = device->finding_count;
    if (in_memory && memory_is_proven) {
        gv_add_finding(device, &memory);
    }
    uint32_t first_compute = device->finding_count;
    gv_find_compute_faults(device, health, gv_link_has_failed(device));
    bool adds_nothing = memory.kind == GV_FINDING_UNKNOWN &&
                        device->finding_count > first_compute &&
                        device->findings[first_compute].kind != GV_FINDING_UNKNOWN;
    if (in_memory && !memory_is_proven && !adds_nothing) {
        gv_add_finding(device, &memory);
    }
    struct gv_finding link = {0};
    if (gv_find_link_fault(device, health, &link)) {
        gv_add_finding(device, &link);
    }
    if (device->finding_count == before) {
        apply(device, find_other_errors);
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
    if (gv_was_stopped_by_compiler(device)) {
        apply(device, gv_find_driver_trouble);
    } else {
        apply(device, gv_find_stop);
    }
    if (!ecc_first) {
        apply(device, gv_find_ecc_errors);
    }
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
