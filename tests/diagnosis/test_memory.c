/* The diagnosis of errors in the region. */
#include "base/random.h"
#include "diagnosis/made_up.h"

#include <stdlib.h>
#include <string.h>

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

/* It reads 0 whatever is written. */
static void add_dead_range(struct gv_test_result *test, uint64_t offset, uint64_t bytes)
{
    for (uint64_t at = offset; at < offset + bytes; at += 4) {
        struct gv_word_error word = flipped(at, noise(at), noise(at), GV_RECHECK_STUCK);
        word.fell_in_recheck = UINT32_MAX;
        add_wrong_word(test, word);
    }
}

static void add_dead_chip(struct gv_test_result *test)
{
    for (uint64_t at = 0; at < REGION_BYTES; at += 32 * GV_KIB) {
        add_dead_range(test, at, 256);
    }
}

/* Random bits of `mask` at random offsets, in several tests. */
static void add_scattered(struct gv_device_result *device, uint64_t seed, uint32_t mask,
                          uint32_t words_a_test, enum gv_recheck recheck)
{
    for (int tests = 0; tests < 6; tests++) {
        struct gv_test_result *test = add_memory_test(device);
        for (uint32_t added = 0; added < words_a_test;) {
            uint32_t bit = mask & UINT32_C(1) << gv_random32(&seed) % 32;
            if (bit) {
                uint64_t offset = gv_random64(&seed) % REGION_BYTES / 4 * 4;
                add_wrong_word(test, flipped(offset, 0, bit, recheck));
                added++;
            }
        }
    }
}

/* As timing would, if the failing places lay in the first `failing` of 94 channels. */
static void sort_into_channels(struct gv_device_result *device, uint32_t failing)
{
    gv_plan_examination(device, &device->examination);
    device->channels.count = 94;
    for (uint32_t i = 0; i < device->examination.place_count; i++) {
        device->examination.places[i].channel = gv_mix32(i) % failing;
    }
}

static void forget_tests(struct gv_device_result *device)
{
    while (device->test_count > 0) {
        free(device->tests[--device->test_count].details);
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
    assert_diagnosis(device, "weak-cell");
}

static void a_bit_that_goes_both_ways_is_not_stuck(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_memory_test(device);
    add_wrong_word(test, flipped(0x40, 0, 2, GV_RECHECK_STORED));
    add_wrong_word(test, flipped(0x40, ~0U, 2, GV_RECHECK_STORED));
    assert_diagnosis(device, "weak-cell");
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
    assert_mentions(device->findings[0].evidence, "word 2 of each 32 bytes");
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
    add_dead_range(test, GV_MIB, 256 * GV_KIB);
    add_dead_range(test, REGION_BYTES - 4096, 4096);
    assert_diagnosis(device, "bad-range");
    assert_mentions(device->findings[0].summary, "0x100000 to 0x13ffff, 0x7e0000 to 0x7fffff.");
}

static void dead_words_all_through_the_region_are_a_chip(void **state)
{
    struct gv_device_result *device = *state;
    add_dead_chip(add_memory_test(device));
    assert_diagnosis(device, "memory-channel");
    assert_null(strstr(device->findings[0].evidence, "channels"));
    sort_into_channels(device, 1);
    assert_diagnosis(device, "memory-channel");
    assert_mentions(device->findings[0].evidence, "All errors lie in 1 of 94 channels");
    sort_into_channels(device, 4);
    assert_diagnosis(device, "memory-channel");
    assert_mentions(device->findings[0].evidence, "All errors lie in 4 of 94 channels");
    sort_into_channels(device, 94);
    assert_diagnosis(device, "unstable-memory");
    assert_mentions(device->findings[0].evidence, "spread over all channels");
}

static void a_stuck_bit_is_named_beside_a_dead_chip(void **state)
{
    struct gv_test_result *test = add_memory_test(*state);
    add_dead_chip(test);
    add_wrong_word(test, flipped(0x1234, 0, 1U << 13, GV_RECHECK_STUCK));
    add_dead_chip(test);
    assert_diagnosis(*state, "memory-channel,stuck-bit");
}

static void lines_are_named_however_many(void **state)
{
    struct gv_device_result *device = *state;
    const struct {
        uint32_t mask;
        const char *kinds;
        const char *named;
    } cases[] = {
        {0x00200020, "data-lane", "bits 5 and 21 are"},
        {0x8000301c, "data-lane", "bits 2 to 4, 12, 13 and 31 are"},
        {0x55555555, "data-lane",
         "bits 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28 and 30"},
        {0xff000000, "byte-lane", "bits 24 to 31 are"},
        {0x00ff00ff, "byte-lane", "bits 0 to 7 and 16 to 23 are"},
        {0x0000ff01, "byte-lane,data-lane", "bits 8 to 15 are"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        add_scattered(device, i, cases[i].mask, 200, i % 2 ? GV_RECHECK_STUCK : GV_RECHECK_GONE);
        assert_diagnosis(device, cases[i].kinds);
        assert_mentions(device->findings[0].summary, cases[i].named);
        forget_tests(device);
    }
}

static void a_byte_lane_is_whole_though_each_of_its_bits_is_seldom_sampled(void **state)
{
    struct gv_test_result *test = add_memory_test(*state);
    for (uint32_t i = 0; i < 12; i++) {
        uint32_t mask = i % 2 ? 0x0f0000 : 0xf00000;
        add_wrong_word(test, flipped(i * (REGION_BYTES / 12) & ~3U, 0, mask, GV_RECHECK_STORED));
    }
    for (uint32_t bit = 16; bit < 24; bit++) {
        test->details->evidence.rose[bit] += 1000;
    }
    assert_diagnosis(*state, "byte-lane");
}

static void chance_makes_no_line_and_no_range_of_unstable_memory(void **state)
{
    for (uint32_t seed = 0; seed < 200; seed++) {
        add_scattered(*state, seed, UINT32_MAX, 1U << seed % 10, GV_RECHECK_GONE);
        assert_diagnosis(*state, "unstable-memory");
        forget_tests(*state);
    }
}

static void a_line_that_fails_now_and_then_is_named_beside_unstable_memory(void **state)
{
    add_scattered(*state, 1, UINT32_MAX, 100, GV_RECHECK_GONE);
    add_scattered(*state, 2, 1U << 9, 100, GV_RECHECK_GONE);
    assert_diagnosis(*state, "data-lane,unstable-memory");
}

static void errors_that_a_bad_core_can_explain_are_not_the_memorys(void **state)
{
    struct gv_device_result *device = *state;
    add_scattered(device, 1, 1U << 9, 20, GV_RECHECK_STORED);
    struct gv_test_result *integers = add_test(device, "logic.signature", GV_KIND_COMPUTE);
    assert_diagnosis(device, "data-lane");
    add_wrong_cases(integers, 5, GV_REPEAT_DIFFERENT);
    integers->cores_seen = 8;
    gv_test_count_on_core(integers, 3, 5);
    assert_diagnosis(device, "compute-unit");
    assert_int_equal(gv_choose_retest(device), GV_ROUTE_COPIES);

    /* Unless they strike most tests, and no other fault of the memory does. */
    add_scattered(device, 2, 1U << 9, 20, GV_RECHECK_STORED);
    assert_diagnosis(device, "data-lane,compute-unit");
    device->retest = (struct gv_retest){GV_ROUTE_COPIES, {device->findings[0]}, .finding_count = 1};
    device->retest.findings[0].kind = GV_FINDING_STUCK_BIT;
    assert_diagnosis(device, "stuck-bit,compute-unit");
}

static void a_retest_adds_to_what_the_tests_prove(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_memory_test(device), flipped(0x1234, 0, 1, GV_RECHECK_STUCK));
    assert_diagnosis(device, "stuck-bit");
    device->retest = (struct gv_retest){GV_ROUTE_COPIES, {device->findings[0]}, .finding_count = 1};
    assert_diagnosis(device, "stuck-bit");
    add_dead_range(add_memory_test(device), 4 * GV_MIB, 4 * GV_KIB);
    assert_diagnosis(device, "bad-range,stuck-bit");

    forget_tests(device);
    add_wrong_word(add_memory_test(device), flipped(0x1234, 0, 1, GV_RECHECK_GONE));
    assert_diagnosis(device, "stuck-bit");
    device->link.in_host_copies = 1;
    assert_diagnosis(device, "transient");
}

static void a_cell_is_coupled_only_if_its_aggressor_was_found(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_memory_test(device), flipped(0x40, 0, 2, GV_RECHECK_STORED));
    add_wrong_word(add_memory_test(device), flipped(0x40, ~0U, 2, GV_RECHECK_STORED));
    assert_diagnosis(device, "weak-cell");
    gv_plan_examination(device, &device->examination);
    assert_int_equal(device->examination.coupling_count, 1);
    device->examination.couplings[0].aggressor = 0x9000;
    assert_diagnosis(device, "coupled-cells");
    assert_mentions(device->findings[0].summary, "0x9000 changes bit 1 of the word at offset 0x40");
}

/* 12 of 16 GiB are overwritten in each of two sweeps. */
static struct gv_test_result *add_test_of_fake_card(struct gv_device_result *device)
{
    device->tested_bytes = 16 * GV_GIB;
    struct gv_test_result *test = add_memory_test(device);
    test->word_errors = 2 * (12 * GV_GIB / 4);
    return test;
}

static void addresses_that_wrap_give_the_real_size(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test_of_fake_card(device);
    for (uint64_t at = 0; at < 12 * GV_GIB; at += 512 * GV_MIB) {
        add_misplaced(test, at, 12 * GV_GIB + at % (4 * GV_GIB));
    }
    assert_diagnosis(device, "false-size");
    assert_mentions(device->findings[0].summary, "only 4 GiB of the 16 GiB");
}

static void the_real_size_shows_though_pages_are_shuffled(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_test_result *test = add_test_of_fake_card(device);
    for (uint32_t i = 0; i < 40; i++) {
        add_misplaced(test, 2 * GV_MIB * i, 12 * GV_GIB + gv_mix32(i) % 2048 * (2 * GV_MIB));
    }
    test->word_errors -= 40;
    assert_diagnosis(device, "false-size");
    assert_mentions(device->findings[0].summary, "only 4 GiB of the 16 GiB");
}

static struct gv_word_error after_pause(enum gv_recheck recheck)
{
    struct gv_word_error word = flipped(0x80, ~0U, 1, recheck);
    word.after_pause = true;
    word.fades_in_recheck = recheck == GV_RECHECK_STUCK;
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
}

static void beside_another_fault_a_word_must_fade_in_its_recheck(void **state)
{
    struct gv_device_result *device = *state;
    struct gv_word_error word = after_pause(GV_RECHECK_STORED);
    add_wrong_word(add_test(device, "memory.retention", GV_KIND_MEMORY), word);
    struct gv_test_result *bursts = add_test(device, "memory.idle-burst", GV_KIND_MEMORY);
    add_wrong_word(bursts, word);
    assert_diagnosis(device, "retention");
    for (int i = 0; i < 4; i++) {
        add_dead_chip(add_memory_test(device));
    }
    assert_diagnosis(device, "memory-channel");
    add_wrong_word(bursts, after_pause(GV_RECHECK_STUCK));
    assert_diagnosis(device, "memory-channel,retention");
}

static void errors_before_the_wait_too_are_not(void **state)
{
    struct gv_test_result *test = add_test(*state, "memory.retention", GV_KIND_MEMORY);
    struct gv_word_error word = flipped(0x80, ~0U, 1, GV_RECHECK_STUCK);
    add_wrong_word(test, word);
    word.after_pause = true;
    add_wrong_word(test, word);
    assert_diagnosis(*state, "stuck-bit");
}

static void one_error_in_a_wait_may_be_a_weak_cell_or_an_upset(void **state)
{
    struct gv_device_result *device = *state;
    add_wrong_word(add_test(device, "memory.retention", GV_KIND_MEMORY),
                   after_pause(GV_RECHECK_STORED));
    assert_diagnosis(device, "transient");
    assert_mentions(device->findings[0].advice, "--retention");
}

static void a_few_errors_are_transient_and_many_are_unstable_memory(void **state)
{
    struct gv_device_result *device = *state;
    for (uint32_t i = 0; i < 12; i++) {
        add_wrong_word(add_memory_test(device),
                       flipped(i * UINT64_C(0x90004), 0, 1U << i, GV_RECHECK_GONE));
        assert_diagnosis(device, i < 3 ? "transient" : "unstable-memory");
    }
    sort_into_channels(device, 1);
    assert_diagnosis(device, "memory-channel");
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
        DEVICE_TEST(dead_words_all_through_the_region_are_a_chip),
        DEVICE_TEST(a_stuck_bit_is_named_beside_a_dead_chip),
        DEVICE_TEST(lines_are_named_however_many),
        DEVICE_TEST(a_byte_lane_is_whole_though_each_of_its_bits_is_seldom_sampled),
        DEVICE_TEST(chance_makes_no_line_and_no_range_of_unstable_memory),
        DEVICE_TEST(a_line_that_fails_now_and_then_is_named_beside_unstable_memory),
        DEVICE_TEST(errors_that_a_bad_core_can_explain_are_not_the_memorys),
        DEVICE_TEST(a_retest_adds_to_what_the_tests_prove),
        DEVICE_TEST(a_cell_is_coupled_only_if_its_aggressor_was_found),
        DEVICE_TEST(addresses_that_wrap_give_the_real_size),
        DEVICE_TEST(the_real_size_shows_though_pages_are_shuffled),
        DEVICE_TEST(errors_only_after_the_wait_are_retention),
        DEVICE_TEST(beside_another_fault_a_word_must_fade_in_its_recheck),
        DEVICE_TEST(errors_before_the_wait_too_are_not),
        DEVICE_TEST(one_error_in_a_wait_may_be_a_weak_cell_or_an_upset),
        DEVICE_TEST(a_few_errors_are_transient_and_many_are_unstable_memory),
        DEVICE_TEST(one_error_that_was_not_rechecked_is_unknown),
        DEVICE_TEST(counts_without_details_are_unknown),
        DEVICE_TEST(errors_in_every_copy_and_nowhere_else_are_unknown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
