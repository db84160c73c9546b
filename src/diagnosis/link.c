/* Errors on the way between the host and the GPU. */
#include "diagnosis/rules.h"
#include "model/traits.h"

static bool memory_was_verified(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].kind == GV_KIND_MEMORY && device->tests[i].bytes_verified > 0) {
            return true;
        }
    }
    return false;
}

static const struct gv_test_result *failed_link_test(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->kind == GV_KIND_LINK && gv_test_error_count(test) > 0) {
            return test;
        }
    }
    return NULL;
}

bool gv_link_has_failed(const struct gv_device_result *device)
{
    return failed_link_test(device) != NULL;
}

bool gv_find_link_fault(const struct gv_device_result *device, enum gv_memory_health memory,
                        struct gv_finding *finding)
{
    const struct gv_test_result *test = failed_link_test(device);
    if (!test || memory != GV_SOUND_MEMORY) {
        return false;
    }
    uint64_t errors = gv_test_error_count(test);
    GV_FORMAT(finding->evidence, "%s in %s", gv_count_of(errors, "wrong word").text, test->name);
    if (!memory_was_verified(device)) {
        GV_FORMAT(finding->summary,
                  "Transfers were corrupted, either on the link or in the GPU's memory.");
        GV_APPEND(finding->evidence, "; no memory test ran.");
        GV_FORMAT(finding->advice, "Test again with --test '%s,%s' to tell them apart.",
                  gv_trait_pattern(GV_TRAIT_TESTS_MEMORY).text,
                  gv_trait_pattern(GV_TRAIT_TESTS_LINK).text);
        return true;
    }
    finding->kind = GV_FINDING_LINK;
    GV_FORMAT(finding->summary, "Data is corrupted on its way between the host and the GPU.");
    GV_APPEND(finding->evidence, ", and none while data stayed on the GPU.");
    GV_FORMAT(finding->advice,
              "Reseat the card, and reseat or replace any riser or cable. Then try another slot or "
              "a lower PCIe generation, and test the host's own memory.");
    return true;
}
