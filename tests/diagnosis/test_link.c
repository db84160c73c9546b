/* The diagnosis of the link, on made-up results. */
#include "diagnosis/made_up.h"

static const struct gv_word_error stuck_word = {.actual = 1, .recheck = GV_RECHECK_STUCK};

static void the_link_is_blamed_only_when_the_memory_is_sound(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "link.transfer", GV_KIND_LINK),
                   (struct gv_word_error){.actual = 1});
    assert_diagnosis(device, "unknown");
    struct gv_test_result *memory = add_test(device, "memory.address", GV_KIND_MEMORY);
    assert_diagnosis(device, "link");
    add_wrong_word(memory, (struct gv_word_error){.actual = 1, .seen_by_host = true});
    assert_diagnosis(device, "link");
    add_wrong_word(memory, stuck_word);
    assert_diagnosis(device, "stuck-bit");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(the_link_is_blamed_only_when_the_memory_is_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
