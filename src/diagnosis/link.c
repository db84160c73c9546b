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
    return failed_link_test(device) &&
           (device->link.in_host_copies > 0 || !device->link.is_wrong_on_device);
}

static uint64_t both_ways(struct gv_wrong_by_direction wrong)
{
    return wrong.to_device + wrong.from_device;
}

/* Why the errors are the link's, or NULL if they need not be. Each route rules out what it does
 * not pass through, and the rest must have been found sound. */
static const char *proof_of(const struct gv_device_result *device, enum gv_memory_health memory)
{
    const struct gv_link_evidence *link = &device->link;
    if (memory != GV_SOUND_MEMORY && device->identity.type == GPUVET_DEVICE_INTEGRATED) {
        return NULL; /* the host's buffers lie in that same memory */
    }
    if (link->in_host_copies > 0) {
        return "some in copies that used neither the GPU's memory nor its cores";
    }
    /* A core that errs now and then can pass the check on the device. */
    if (link->is_wrong_on_device || (link->is_right_on_device && gv_has_bad_cores(device))) {
        return NULL;
    }
    if (both_ways(link->relayed) > 0) {
        return link->is_right_on_device ? "some in data that never was in the GPU's memory, and "
                                          "none in data that stayed there"
                                        : NULL;
    }
    return memory == GV_SOUND_MEMORY && memory_was_verified(device)
               ? "and none while data stayed on the GPU"
               : NULL;
}

/* Bad memory or a bad core spoils the trips in either direction. */
static const char *direction_of(const struct gv_device_result *device, enum gv_memory_health memory)
{
    struct gv_wrong_by_direction wrong = device->link.relayed;
    bool has_bad_core = gv_has_bad_cores(device);
    if (memory == GV_SOUND_MEMORY && !has_bad_core) {
        wrong.to_device += device->link.in_trips.to_device;
        wrong.from_device += device->link.in_trips.from_device;
    }
    if (has_bad_core || (wrong.to_device > 0) == (wrong.from_device > 0)) {
        return "between the host and the GPU";
    }
    return wrong.to_device > 0 ? "from the host to the GPU" : "from the GPU to the host";
}

static void explain_doubt(const struct gv_device_result *device, struct gv_finding *finding)
{
    if (device->link.is_wrong_on_device) {
        GV_FORMAT(finding->summary,
                  "Transfers were wrong because of the GPU's memory, its cores or "
                  "its driver, rather than the link.");
        GV_APPEND(finding->evidence, "; data that stayed on the GPU was wrong too.");
        GV_FORMAT(finding->advice,
                  "Run the whole standard profile with --size max, which tells them apart.");
        return;
    }
    GV_FORMAT(finding->summary,
              "Transfers were corrupted, either on the link or in the GPU itself.");
    GV_APPEND(finding->evidence, "; %s.",
              memory_was_verified(device) ? "the run ended before it could look for the cause"
                                          : "no memory test ran");
    GV_FORMAT(finding->advice, "Test again with --test '%s,%s' to tell them apart.",
              gv_trait_pattern(GV_TRAIT_TESTS_MEMORY).text,
              gv_trait_pattern(GV_TRAIT_TESTS_LINK).text);
}

bool gv_find_link_fault(const struct gv_device_result *device, enum gv_memory_health memory,
                        struct gv_finding *finding)
{
    const struct gv_test_result *test = failed_link_test(device);
    const char *proof = test ? proof_of(device, memory) : NULL;
    bool is_explained = memory != GV_SOUND_MEMORY || gv_has_bad_cores(device) ||
                        (device->link.is_wrong_on_device && device->finding_count > 0);
    if (!test || (!proof && is_explained)) {
        return false;
    }
    uint64_t errors = gv_test_error_count(test);
    GV_FORMAT(finding->evidence, "%s in %s", gv_count_of(errors, "wrong word").text, test->name);
    if (!proof) {
        explain_doubt(device, finding);
        return true;
    }
    finding->kind = GV_FINDING_LINK;
    GV_FORMAT(finding->summary, "Data is corrupted on its way %s.", direction_of(device, memory));
    GV_APPEND(finding->evidence, ", %s.", proof);
    GV_FORMAT(finding->advice,
              "Reseat the card, and reseat or replace any riser or cable. Then try another slot or "
              "a lower PCIe generation, and test the host's own memory.");
    return true;
}
