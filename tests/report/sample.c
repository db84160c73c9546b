#include "report/sample.h"

#include "model/report.h"

#include <math.h>
#include <stdlib.h>

static void *need(void *memory)
{
    if (!memory) {
        abort();
    }
    return memory;
}

static void replace(char **owned, const char *text)
{
    free(*owned);
    *owned = need(gv_copy_text(text));
}

static void fill_memory_test(struct gv_test_result *test)
{
    GV_FORMAT(test->name, "bandwidth.copy");
    test->kind = GV_KIND_BANDWIDTH;
    gv_test_raise(test, GPUVET_TEST_FAIL, "wrong words");
    test->seconds = 0.25;
    test->bytes_written = INT64_MAX;
    test->bytes_verified = UINT64_MAX;
    test->bit_errors = (UINT64_C(1) << 53) + 1;
    test->word_errors = (UINT64_C(1) << 48) + 1;
    test->word_errors_after_pause = 3;
    test->host_words = 4096;
    test->host_word_errors = 2;
    test->bytes_per_second = 2950123456789;

    struct gv_error_details *details = need(gv_test_details(test));
    struct gv_word_error *word = &details->words[details->word_count++];
    word->offset = 70 * GV_GIB + 4;
    word->expected = 0x80000001;
    word->actual = 0x80002001;
    word->pass = 7;
    word->sweep = 3;
    word->at = 0.5;
    word->recheck = GV_RECHECK_STORED;
    word->after_pause = word->seen_by_host = word->has_source = true;
    word->source_offset = 6 * GV_GIB + 4;

    struct gv_evidence *evidence = &details->evidence;
    evidence->rose[13] = 5;
    evidence->fell[31] = 6;
    evidence->words_by_burst_position[GV_BURST_WORDS - 1] = 7;
    evidence->words_by_weight[GV_WEIGHT_CLASSES - 1] = 8;
    evidence->words_by_burst_word[GV_LONG_BURST_WORDS - 1] = 7;
    evidence->words_by_address_bit[GV_ADDRESS_BITS - 1] = 4;
    evidence->incomplete = true;
    evidence->bin_bytes = 312 * GV_MIB;
    evidence->bin_count = GV_DENSITY_BINS;
    evidence->density[GV_DENSITY_BINS - 1] = 9;
}

static void fill_shader_test(struct gv_test_result *test)
{
    GV_FORMAT(test->name, "shader.geometry.f32.dot.w2");
    test->kind = GV_KIND_SHADER;
    gv_test_raise(test, GPUVET_TEST_FAIL, "wrong results");
    test->seconds = 1.5;
    test->cases = 1048576;
    test->wrong_cases = 12;
    test->has_ulp = true;
    test->worst_ulp = HUGE_VAL;
    test->cores_seen = 130;
    test->driver_failure = GV_COMPILER_CRASHED;
    test->expected = GV_EXPECT_TIMEOUT;
    test->comparison = GV_NEW_FAILURE;

    struct gv_error_details *details = need(gv_test_details(test));
    for (details->case_count = 0; details->case_count < 2; details->case_count++) {
        struct gv_case_error *wrong = &details->cases[details->case_count];
        bool first = details->case_count == 0;
        GV_FORMAT(wrong->inputs, "a=0x1p+0 b=0x1.8p+1");
        GV_FORMAT(wrong->expected, "0x1.8p+1");
        GV_FORMAT(wrong->actual, "0x1.80001p+1");
        wrong->ulp = first ? 8.5 : (double)NAN;
        wrong->repeats = GV_REPEAT_SAME;
        wrong->core = first ? 0 : GV_NO_CORE;
        wrong->pass = 4;
        wrong->at = 2.125;
    }
    GV_FORMAT(details->reproducer, "found/shader.geometry.f32.dot.w2");
    GV_FORMAT(details->no_reproducer, "a reason");
    gv_test_count_on_core(test, 17, 12);
}

/* Two wrong work groups on core 17, among cores whose ids have gaps. */
static void fill_checksum_test(struct gv_test_result *test, const char *name, enum gv_load load)
{
    GV_FORMAT(test->name, "%s", name);
    test->kind = GV_KIND_COMPUTE;
    gv_test_raise(test, GPUVET_TEST_FAIL, "wrong results");
    test->cases = test->groups = 4096;
    test->wrong_cases = test->wrong_groups = 2;
    test->unanimous_wrong_cases = 1;
    static const uint32_t cores[] = {0, 1, 17, 32, GV_CORE_ID_LIMIT - 1};
    for (size_t i = 0; i < GV_COUNT_OF(cores); i++) {
        gv_core_set_add(&test->cores, cores[i]);
    }
    test->cores_seen = test->cores.count;
    gv_test_count_on_core(test, 17, 2);
    need(test->details);
    struct gv_case_error *wrong = &test->details->cases[test->details->case_count++];
    wrong->ulp = (double)NAN;
    wrong->core = 17;
    wrong->load = load;
}

static void fill_unit_test(struct gv_test_result *test)
{
    fill_checksum_test(test, "unit.f32", GV_LOAD_NONE);
    test->operations_per_second = 41234567890123;
}

static void fill_stress_test(struct gv_test_result *test)
{
    fill_checksum_test(test, "stress.compute", GV_LOAD_RAMPED);
    GV_FORMAT(test->blend, "unit.int,unit.matrix.f16");
    test->wrong_cases = 6;
    test->wrong_cases_by_load[GV_LOAD_STEADY] = 1;
    test->wrong_cases_by_load[GV_LOAD_RAMPED] = 2;
    test->wrong_cases_by_load[GV_LOAD_PULSED] = 3;
}

static void fill_identity(struct gv_identity *identity)
{
    identity->index = 2;
    identity->type = GPUVET_DEVICE_DISCRETE;
    GV_FORMAT(identity->name, "Sample GPU \xe2\x84\xa2 \xf0\x9f\x90\xa2");
    GV_FORMAT(identity->uuid, "00112233-4455-6677-8899-aabbccddeeff");
    GV_FORMAT(identity->pci, "0000:41:00.0");
    identity->vendor_id = 0x10de;
    identity->device_id = 0x2330;
    GV_FORMAT(identity->driver_id, "sample");
    GV_FORMAT(identity->driver_version, "1.2.3");
    GV_FORMAT(identity->api_version, "1.3.239");
    identity->heap_bytes = 80 * GV_GIB;
    GV_FORMAT(identity->shaders.features, "shaderInt8,shaderFloat64");
    GV_FORMAT(identity->shaders.float_controls[0], "DenormPreserve,RoundingModeRTE");
    GV_FORMAT(identity->shaders.float_controls[2], "RoundingModeRTZ");
    identity->shaders.subgroup_size = 32;
    identity->shaders.subgroup_sizes = 8 + 16 + 32;
}

static void fill_readings(struct gv_readings *readings)
{
    GV_FORMAT(readings->source, "nvml");
    readings->limits = (struct gv_sensor_limits){89, 700.5, 16, 5, 110, 95};
    for (unsigned quantity = 0; quantity < GV_QUANTITY_COUNT; quantity++) {
        gv_series_add(&readings->series[quantity], 0.5, quantity + 1.25);
        gv_series_add(&readings->series[quantity], 1.5, quantity + 3);
        gv_series_add(&readings->series[quantity], 2.5, quantity + 2);
        readings->series[quantity].under_load = quantity + 2.5;
    }
}

/* Member by member: a copy of a whole struct may fill its padding, which tests compare too. */
static void fill_card(struct gv_card *card)
{
    GV_FORMAT(card->vendor, "A maker");
    GV_FORMAT(card->board, "A board");
    card->subsystem_vendor_id = 0x1da2;
    card->subsystem_id = 0xe471;
    GV_FORMAT(card->part_number, "692-2G520");
    GV_FORMAT(card->vbios, "96.00.74");
    GV_FORMAT(card->serial, "1654");
    GV_FORMAT(card->memory_maker, "Hynix");
    card->bus_bits = 5120;
    card->transfers_per_clock = 2;
    card->lanes = 16896;
    card->max_core_mhz = 1980;
    card->max_memory_mhz = 2619;
    struct gv_memory_history *history = &card->history;
    history->has_ecc_counts = history->has_repair_counts = true;
    history->repair_pending = history->repair_failed = true;
    history->corrected = 1;
    history->uncorrected = 2;
    history->lifetime_corrected = 3;
    history->lifetime_uncorrected = 4;
    history->remapped_rows = 5;
    history->retired_pages = 6;
}

static void fill_tuning(struct gv_slowdowns *slowdowns, struct gv_clock_steps *steps)
{
    slowdowns->best_bytes_per_second = 3e12;
    slowdowns->count = 2;
    slowdowns->seconds = 4.5;
    slowdowns->lowest_share = 0.75;
    slowdowns->worst_at = 12.5;
    for (; steps->count < 2; steps->count++) {
        struct gv_clock_step *step = &steps->steps[steps->count];
        step->clocks = (struct gv_clocks){1980, 2619 + 100 * steps->count};
        step->seconds = 20;
        step->bytes_per_second = 3e12;
        step->errors = steps->count;
        step->has_slowed = step->has_stopped = steps->count > 0;
    }
}

static void fill_device(struct gv_device_result *device)
{
    fill_identity(&device->identity);
    fill_readings(&device->readings);
    fill_card(&device->card);
    fill_tuning(&device->slowdowns, &device->clock_steps);
    device->compute_units = 96;
    device->was_shared = true;
    gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WRONG_DATA, "errors in four tests");
    device->passes = 6;
    device->seconds = 30.25;
    device->paused_seconds = 11;
    device->planned_passes = 100;
    device->planned_seconds = 3600;
    device->restarts = 2;
    GV_FORMAT(device->baseline, "fails.csv");
    device->baseline_tests = 3;
    device->ended_early = device->has_own_errors = true;
    GV_FORMAT(device->running_test, "memory.march");
    GV_FORMAT(device->fault, "a page fault");
    device->tested_bytes = 78 * GV_GIB;
    device->host_bytes = 2 * GV_GIB;
    device->allocations = 78;
    device->slow_memory.allocations = 2;
    device->slow_memory.bytes = 2 * GV_GIB;
    device->slow_memory.first_offset = 76 * GV_GIB;
    device->slow_memory.slowest_bytes_per_second = 25e9;
    device->slow_memory.usual_bytes_per_second = 3e12;
    device->slow_memory.link_bytes_per_second = 24e9;
    device->channels.count = 94;
    GV_FORMAT(device->channels.reason, "a reason");
    device->channels.seconds = 1.25;
    device->channels.failing_places[0] = 3;
    device->channels.failing_places[93] = 61;
    device->following.range = (struct gv_byte_range){5 * GV_GIB, GV_GIB};
    device->following.bytes_read = 900 * GV_GIB;
    device->following.wrong_words = 1500;
    gv_series_add(&device->following.wrong_words_per_second, 20, 1200);
    gv_series_add(&device->following.wrong_words_per_second, 21, 300);
    device->core_count = 132;
    gv_warnings_add(&device->warnings, "a device's warning");
    gv_warnings_add(&device->notes, "a note");
    replace(&device->replay, "gpuvet --seed 1 --passes 7");
    replace(&device->replay_base, "gpuvet --seed 1");
    GV_FORMAT(device->shader_replay_base, "gpuvet --seed 1");

    struct gv_finding *finding = &device->findings[device->finding_count++];
    finding->kind = GV_FINDING_ADDRESS_FAULT;
    GV_FORMAT(finding->summary, "A summary.");
    GV_FORMAT(finding->evidence, "Some evidence.");
    GV_FORMAT(finding->advice, "Some advice.");

    device->test_count = 4;
    device->tests = need(calloc(device->test_count, sizeof *device->tests));
    fill_memory_test(&device->tests[0]);
    fill_shader_test(&device->tests[1]);
    fill_unit_test(&device->tests[2]);
    fill_stress_test(&device->tests[3]);
}

gpuvet_report *sample_report(void)
{
    gpuvet_report *report = need(gv_report_create(1));
    GV_FORMAT(report->tool_version, "9.8.7");
    report->command = need(calloc(1, sizeof *report->command));
    replace(&report->command[report->command_count++], "gpuvet");
    GV_FORMAT(report->profile, "soak");
    replace(&report->label, "serial 42");
    GV_FORMAT(report->host, "node17");
    GV_FORMAT(report->host_model, "Google Pixel 8");
    GV_FORMAT(report->host_system, "Android 15");
    GV_FORMAT(report->host_id, "5c1e09b7");
    GV_FORMAT(report->started, "2026-01-31T08:00:00Z");
    report->seconds = 41.5;
    report->seed = UINT64_C(0x9e3779b97f4a7c15);
    report->injected = report->complete = true;
    gv_outcome_worsen(&report->outcome, GPUVET_CAUSE_WRONG_DATA, "1 of 1 devices failed");
    gv_report_add_problem(report, GPUVET_CAUSE_MISSING_DEVICE, "found 1 of the 2 GPUs expected");
    gv_warnings_add(&report->warnings, "a run's warning");
    fill_device(&report->devices[0]);
    return report;
}

bool collect(void *text, const char *bytes, size_t count)
{
    gv_text_add_bytes(text, bytes, count);
    return true;
}

struct gv_text render(const gpuvet_report *report, gpuvet_format format)
{
    struct gv_text text = {0};
    gpuvet_output output = {
        .struct_size = sizeof output, .format = format, .write = collect, .user = &text};
    if (gpuvet_report_write(report, &output, NULL) != GPUVET_OK || text.failed) {
        abort();
    }
    return text;
}
