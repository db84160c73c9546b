/* Counts the first GPU's memory channels, then flips bits in one channel, and at random places, and
 * prints the diagnosis of each. Exits 0 if only the first is put in one channel.
 * Its one argument is a seed. */
#include "harness/examine/channels.h"
#include "base/random.h"
#include "diagnosis/diagnosis.h"
#include "harness/examine/contention.h"
#include "harness/sweep/sweeper.h"
#include "model/names.h"
#include "os/host.h"
#include "run/sizing.h"
#include "vk/instance.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PLANTED = 48
};

struct bench {
    struct gv_test_context test;
    struct gv_region region;
    uint64_t random;
    uint64_t places[PLANTED];
    struct gv_device_result device;
};

static uint64_t any_place(struct bench *bench)
{
    return gv_random64(&bench->random) % (bench->region.bytes / GV_PLACE_BYTES) * GV_PLACE_BYTES;
}

static enum gv_status choose_in_one_channel(struct bench *bench)
{
    uint64_t reference = any_place(bench);
    struct gv_contention contention;
    enum gv_status status =
        gv_contention_start(&contention, &bench->test, &bench->region, reference);
    for (uint32_t count = 0; count < PLANTED && status == GV_OK && !contention.doubt;) {
        uint64_t places[GV_COMPARED_PLACES];
        bool shares[GV_COMPARED_PLACES];
        for (size_t i = 0; i < GV_COMPARED_PLACES; i++) {
            places[i] = any_place(bench);
        }
        status = gv_compare_places(&contention, reference, places, GV_COMPARED_PLACES, shares);
        for (size_t i = 0; status == GV_OK && i < GV_COMPARED_PLACES && count < PLANTED; i++) {
            bench->places[count] = places[i];
            count += shares[i];
        }
    }
    gv_contention_finish(&contention);
    return status;
}

/* Writes zeros, flips a bit at each place, and has the verify shader find them. */
static enum gv_status plant_and_find(struct bench *bench, struct gv_test_result *found)
{
    struct gv_sweep sweep = {.action = GV_ACTION_WRITE, .bytes = bench->region.bytes};
    struct gv_script_run run;
    GV_TRY(gv_sweeper_run_one(bench->test.sweeper, &bench->test, &sweep, &run));
    for (uint32_t i = 0; i < PLANTED; i++) {
        uint64_t within = bench->places[i] % GV_SPAN_BYTES;
        struct gv_sweep flip = {.action = GV_ACTION_FLIP,
                                .pattern.key = {(uint32_t)within / 4, UINT32_C(1) << i % 32},
                                .offset = bench->places[i] - within,
                                .bytes = GV_SPAN_BYTES};
        GV_TRY(gv_sweeper_run_one(bench->test.sweeper, &bench->test, &flip, &run));
    }
    sweep.action = GV_ACTION_VERIFY;
    enum gv_status status = gv_sweeper_run_one(bench->test.sweeper, &bench->test, &sweep, &run);
    *found = run.found;
    GV_FORMAT(found->name, "memory.planted");
    /* As a recheck would find them. */
    for (uint32_t i = 0; found->details && i < found->details->word_count; i++) {
        found->details->words[i].recheck = GV_RECHECK_STORED;
    }
    return status;
}

static bool is_diagnosed(struct bench *bench, const char *title, enum gv_finding_kind kind,
                         const char *evidence)
{
    struct gv_test_result found = {0};
    struct gv_device_result *device = &bench->device;
    *device = (struct gv_device_result){
        .tested_bytes = bench->region.bytes, .tests = &found, .test_count = 1};
    if (plant_and_find(bench, &found) == GV_OK) {
        gv_plan_examination(device, &device->examination);
        (void)gv_map_channels(&bench->test, &bench->region, &device->slow_memory,
                              &device->examination, &device->channels);
        gv_diagnose(device);
    }
    free(found.details);
    device->tests = NULL;
    const struct gv_finding *finding = &device->findings[0];
    printf("%s: %" PRIu32 " channels in %.2f s%s%s. [%s] %s\n", title, device->channels.count,
           device->channels.seconds, device->channels.count ? "" : ": ", device->channels.reason,
           gv_name_of(&gv_finding_names, finding->kind), finding->evidence);
    return finding->kind == kind && strstr(finding->evidence, evidence);
}

static bool measure(struct bench *bench)
{
    bool holds =
        choose_in_one_channel(bench) == GV_OK &&
        is_diagnosed(bench, "one channel", GV_FINDING_MEMORY_CHANNEL, "All errors lie in 1 of");
    for (size_t i = 0; i < PLANTED; i++) {
        bench->places[i] = any_place(bench);
    }
    return is_diagnosed(bench, "scattered", GV_FINDING_UNSTABLE_MEMORY, "over all channels") &&
           holds;
}

int main(int argc, char **argv)
{
    static struct gv_watch watch = {.hang_timeout = 60, .slow_call_timeout = 60};
    static struct bench bench;
    static struct gv_size_remarks remarks;
    bench.random = argc > 1 ? strtoull(argv[1], NULL, 0) : gv_fresh_seed();
    printf("seed 0x%" PRIx64 "\n", bench.random);
    bench.test.seed = gv_random64(&bench.random);
    gv_active_clock_start(&watch.clock);
    struct gv_instance *instance = gv_instance_create(&remarks.refusal);
    size_t count = 0;
    const struct gv_adapter *adapters = instance ? gv_instance_adapters(instance, &count) : NULL;
    struct gv_test_context *test = &bench.test;
    bool is_open =
        count > 0 && gv_gpu_create(instance, 0, &watch, &test->gpu) == GV_OK &&
        gv_gpu_capabilities(test->gpu)->timestamps &&
        gv_sweeper_create(test->gpu, &bench.region, &test->sweeper) == GV_OK &&
        gv_allocate_region(test->gpu, adapters->identity.pci, &(struct gv_size_request){0},
                           &bench.region, &remarks) == GV_OK &&
        bench.region.bytes > 0;
    if (!is_open) {
        fprintf(stderr, "No GPU with timestamps could be set up. %s\n", remarks.refusal.reason);
    }
    bool holds = is_open && measure(&bench);
    gv_sweeper_destroy(test->sweeper);
    gv_region_finish(&bench.region);
    gv_gpu_destroy(test->gpu);
    gv_instance_release(instance);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
