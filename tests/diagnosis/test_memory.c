/* The diagnosis of errors in the region. */
#include "diagnosis/made_up.h"

static struct gv_test_result *add_memory_test(struct gv_device_result *device)
{
    return add_test(device, "memory.made-up", GV_KIND_MEMORY);
}

static struct gv_word_error flipped(uint64_t offset, uint32_t expected, uint32_t mask,
                                    enum gv_recheck recheck)
{
    return (struct gv_word_error){
        .offset = offset, .expected = expected, .actual = expected ^ mask, .recheck = recheck};
}

static uint32_t noise(uint64_t index)
{
    return (uint32_t)((index + 1) * UINT64_C(0x9e3779b97f4a7c15) >> 32) | 0x10101;
}

static void add_dead_range(struct gv_test_result *test, uint64_t offset, uint64_t bytes,
                           enum gv_recheck recheck)
{
    for (uint64_t at = offset; at < offset + bytes; at += 4) {
        add_wrong_word(test, flipped(at, ~noise(at), noise(at), recheck));
    }
}

static void add_misplaced(struct gv_test_result *test, uint64_t offset, uint64_t source)
{
    struct gv_word_error word = flipped(offset, 0, noise(offset), GV_RECHECK_STORED);
    word.has_source = true;
    word.source_offset = source;
    add_wrong_word(test, word);
}

static void a_bit_that_fails_its_recheck_is_stuck(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_memory_test(device), flipped(0x1234, 0, 1U << 13, GV_RECHECK_STUCK));
    assert_diagnosis(device, "stuck-bit");
    assert_mentions(device->findings[0].summary, "bit 13 of the word at offset 0x1234 reads 1");
}

static void a_cache_that_answers_the_recheck_hides_no_stuck_bit(void **state)
{
    struct gv_device_result *device = *state;
    for (uint32_t i = 0; i < 3; i++) {
        add_wrong_word(add_memory_test(device), flipped(8, ~i, 1U << 31, GV_RECHECK_GONE));
    }
    assert_diagnosis(device, "stuck-bit");
    assert_mentions(device->findings[0].summary, "bit 31 of the word at offset 0x8 reads 0");

    /* A cell that most tests find sound is not stuck, and one that comes back is not transient. */
    for (uint32_t i = 0; i < 8; i++) {
        add_memory_test(device);
    }
    assert_diagnosis(device, "unknown");
}

static void a_bit_that_goes_both_ways_is_not_stuck(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    add_wrong_word(test, flipped(0x40, 0, 2, GV_RECHECK_STORED));
    add_wrong_word(test, flipped(0x40, ~0U, 2, GV_RECHECK_STORED));
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].summary, "offset 0x40");
}

static void copies_and_transfers_of_a_stuck_bit_do_not_mislead(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *copy = add_test(device, "memory.block-move", GV_KIND_BANDWIDTH);
    struct gv_test_result *link = add_test(device, "link.transfer", GV_KIND_LINK);
    for (uint64_t i = 0; i < 20; i++) {
        add_wrong_word(copy, flipped(i * 0x10004, 0, 4, GV_RECHECK_STORED));
    }
    add_wrong_word(link, flipped(0, 0, 4, GV_RECHECK_NONE));
    add_wrong_word(add_test(device, "logic.lcg-short", GV_KIND_LOGIC),
                   flipped(0x100, 0, 4, GV_RECHECK_STUCK));
    assert_diagnosis(device, "stuck-bit");
    assert_mentions(device->findings[0].summary, "offset 0x100 ");
}

static void one_bit_at_many_offsets_is_a_lane(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    for (uint64_t at = 8; at < REGION_BYTES; at += 0x3020) {
        add_wrong_word(test, flipped(at, 0, 1U << 5, GV_RECHECK_GONE));
    }
    assert_diagnosis(device, "data-lane");
    assert_mentions(device->findings[0].summary, "bit 5 is");
    assert_mentions(device->findings[0].evidence, "word 2 of each 16 bytes");
}

static void misplaced_values_name_their_distance_beyond_4_gib(void **state)
{
    struct gv_device_result *device = *state;
    device->tested_bytes = 80 * GV_GIB;
    struct gv_test_result *test = add_memory_test(device);
    for (uint64_t at = 0; at < 64; at += 4) {
        add_misplaced(test, at, at + 32 * GV_GIB);
    }
    assert_diagnosis(device, "address-fault");
    assert_mentions(device->findings[0].summary, "32 GiB (0x800000000 bytes)");
    assert_mentions(device->findings[0].evidence, "bit 35 alone");
}

static void misplaced_values_name_their_xor(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    for (uint64_t at = 0; at < 0x10000; at += 0x1000) {
        add_misplaced(test, at, at ^ 0x105000);
    }
    assert_diagnosis(device, "address-fault");
    assert_mentions(device->findings[0].summary, "XOR 0x105000");
}

static void one_misplaced_value_or_foreign_ones_are_no_address_fault(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    add_misplaced(test, 0, 0x1000);
    add_misplaced(test, 4, 0x1004);
    for (uint64_t at = 8; at < 4096; at += 4) {
        add_misplaced(test, at, at + REGION_BYTES);
    }
    assert_diagnosis(device, "unknown");
}

static void dense_errors_name_their_ranges(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    add_dead_range(test, GV_MIB, 256 * GV_KIB, GV_RECHECK_STUCK);
    add_dead_range(test, REGION_BYTES - 4096, 4096, GV_RECHECK_STUCK);
    assert_diagnosis(device, "bad-range");
    assert_mentions(device->findings[0].summary, "0x100000 to 0x13ffff, 0x7e0000 to 0x7fffff.");
}

static void errors_everywhere_are_no_range(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    for (uint64_t at = 0; at < REGION_BYTES; at += 128 * GV_KIB) {
        add_dead_range(test, at, at % GV_MIB ? 80 : 48, GV_RECHECK_STUCK);
    }
    assert_diagnosis(device, "unknown");
}

static struct gv_word_error after_pause(enum gv_recheck recheck)
{
    struct gv_word_error word = flipped(0x80, ~0U, 1, recheck);
    word.after_pause = true;
    return word;
}

static void errors_only_after_the_wait_are_retention(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test(device, "memory.retention", GV_KIND_MEMORY);
    add_wrong_word(test, after_pause(GV_RECHECK_STUCK));
    assert_diagnosis(device, "retention");
    add_wrong_word(add_test(device, "memory.idle-burst", GV_KIND_MEMORY),
                   flipped(0x80, 1, 1, GV_RECHECK_STORED));
    assert_diagnosis(device, "retention");
    add_wrong_word(test, flipped(0x80, ~0U, 1, GV_RECHECK_STUCK));
    assert_diagnosis(device, "stuck-bit");
}

static void one_error_in_a_wait_may_be_a_weak_cell_or_an_upset(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "memory.retention", GV_KIND_MEMORY),
                   after_pause(GV_RECHECK_STORED));
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].advice, "--retention");
}

static void scattered_errors_that_never_return_are_transient(void **state)
{
    struct gv_device_result *device = *state;
    for (uint32_t i = 0; i < 12; i++) {
        add_wrong_word(add_memory_test(device),
                       flipped(i * UINT64_C(0x9004), 0, 1U << i, GV_RECHECK_GONE));
    }
    assert_diagnosis(device, "transient");
}

static void one_error_that_was_not_rechecked_is_unknown(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_memory_test(device), flipped(0, 0, 1, GV_RECHECK_NONE));
    assert_diagnosis(device, "unknown");
}

static void counts_without_details_are_unknown(void **state)
{
    struct gv_device_result *device = *state;
    add_memory_test(device)->word_errors = UINT64_C(1) << 40;
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].evidence, "1,099,511,627,776 wrong words");
}

static void errors_in_every_copy_and_nowhere_else_are_unknown(void **state)
{
    struct gv_device_result *device = *state;
    add_memory_test(device);
    add_wrong_word(add_test(device, "bandwidth.copy", GV_KIND_BANDWIDTH),
                   flipped(0, 0, 1, GV_RECHECK_NONE));
    assert_diagnosis(device, "transient");
    add_wrong_word(add_test(device, "memory.block-move", GV_KIND_BANDWIDTH),
                   flipped(64, 0, 1, GV_RECHECK_NONE));
    assert_diagnosis(device, "unknown");
    assert_mentions(device->findings[0].summary, "copied");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_bit_that_fails_its_recheck_is_stuck),
        DEVICE_TEST(a_cache_that_answers_the_recheck_hides_no_stuck_bit),
        DEVICE_TEST(a_bit_that_goes_both_ways_is_not_stuck),
        DEVICE_TEST(copies_and_transfers_of_a_stuck_bit_do_not_mislead),
        DEVICE_TEST(one_bit_at_many_offsets_is_a_lane),
        DEVICE_TEST(misplaced_values_name_their_distance_beyond_4_gib),
        DEVICE_TEST(misplaced_values_name_their_xor),
        DEVICE_TEST(one_misplaced_value_or_foreign_ones_are_no_address_fault),
        DEVICE_TEST(dense_errors_name_their_ranges),
        DEVICE_TEST(errors_everywhere_are_no_range),
        DEVICE_TEST(errors_only_after_the_wait_are_retention),
        DEVICE_TEST(one_error_in_a_wait_may_be_a_weak_cell_or_an_upset),
        DEVICE_TEST(scattered_errors_that_never_return_are_transient),
        DEVICE_TEST(one_error_that_was_not_rechecked_is_unknown),
        DEVICE_TEST(counts_without_details_are_unknown),
        DEVICE_TEST(errors_in_every_copy_and_nowhere_else_are_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
