/* The diagnosis of the link, on made-up results. */
#include "diagnosis/made_up.h"
#include "diagnosis/rules.h"

static void fail_link_test(struct gv_device_result *device, struct gv_link_evidence evidence)
{
    add_wrong_word(add_test(device, "link.transfer", GV_KIND_LINK),
                   (struct gv_word_error){.actual = 1});
    device->link = evidence;
}

static bool blames_link(const struct gv_device_result *device, enum gv_memory_health memory)
{
    struct gv_finding finding = {0};
    return gv_find_link_fault(device, memory, &finding) && finding.kind == GV_FINDING_LINK;
}

static void errors_of_the_trips_alone_need_sound_memory(void **state)
{
    struct gv_device_result *device = *state;
    fail_link_test(device, (struct gv_link_evidence){.is_right_on_device = true});
    assert_diagnosis(device, "unknown");
    struct gv_test_result *memory = add_test(device, "memory.address", GV_KIND_MEMORY);
    assert_diagnosis(device, "link");
    add_wrong_word(memory, (struct gv_word_error){.actual = 1, .seen_by_host = true});
    assert_diagnosis(device, "link");
    assert_false(gv_find_link_fault(device, GV_SUSPECT_MEMORY, &(struct gv_finding){0}));
    assert_false(gv_find_link_fault(device, GV_BAD_MEMORY, &(struct gv_finding){0}));
}

static void routes_past_the_memory_name_the_link_whatever_it_does(void **state)
{
    struct gv_device_result *device = *state;
    fail_link_test(device, (struct gv_link_evidence){.in_host_copies = 1});
    assert_diagnosis(device, "link");
    assert_true(blames_link(device, GV_BAD_MEMORY));
    device->link = (struct gv_link_evidence){.relayed.to_device = 1, .is_right_on_device = true};
    assert_true(blames_link(device, GV_BAD_MEMORY));
    device->identity.type = GPUVET_DEVICE_INTEGRATED;
    assert_false(blames_link(device, GV_BAD_MEMORY));
}

static void data_that_is_wrong_on_the_device_clears_the_link(void **state)
{
    struct gv_device_result *device = *state;
    add_test(device, "memory.address", GV_KIND_MEMORY);
    fail_link_test(device,
                   (struct gv_link_evidence){.relayed.to_device = 1, .is_wrong_on_device = true});
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].summary, "rather than the link");
    assert_false(gv_link_has_failed(device));
    device->link.in_host_copies = 1;
    assert_diagnosis(device, "link");
    assert_true(gv_link_has_failed(device));
}

static void beside_a_bad_core_only_copies_can_name_the_link(void **state)
{
    struct gv_device_result *device = *state;
    add_test(device, "memory.address", GV_KIND_MEMORY);
    fail_link_test(device,
                   (struct gv_link_evidence){.relayed.to_device = 1, .is_right_on_device = true});
    gv_add_finding(device, &(struct gv_finding){.kind = GV_FINDING_COMPUTE_UNIT});
    assert_false(gv_find_link_fault(device, GV_SOUND_MEMORY, &(struct gv_finding){0}));
    device->link.in_host_copies = 1;
    assert_true(blames_link(device, GV_SOUND_MEMORY));
}

static void a_direction_is_named_only_where_the_evidence_agrees(void **state)
{
    struct gv_device_result *device = *state;
    fail_link_test(device, (struct gv_link_evidence){.in_trips.to_device = 1, .in_host_copies = 1});
    assert_diagnosis(device, "link");
    assert_mentions(device->findings[0].summary, "from the host to the GPU");
    device->link.relayed.from_device = 1;
    assert_diagnosis(device, "link");
    assert_mentions(device->findings[0].summary, "between the host and the GPU");
    struct gv_finding finding = {0};
    assert_true(gv_find_link_fault(device, GV_BAD_MEMORY, &finding));
    assert_mentions(finding.summary, "from the GPU to the host");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(errors_of_the_trips_alone_need_sound_memory),
        DEVICE_TEST(routes_past_the_memory_name_the_link_whatever_it_does),
        DEVICE_TEST(data_that_is_wrong_on_the_device_clears_the_link),
        DEVICE_TEST(beside_a_bad_core_only_copies_can_name_the_link),
        DEVICE_TEST(a_direction_is_named_only_where_the_evidence_agrees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
