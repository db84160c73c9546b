#include "select/shortfall.h"

#include <inttypes.h>
#include <string.h>

uint32_t gv_count_chosen(const struct selection *selection, unsigned types)
{
    uint32_t count = 0;
    for (size_t i = 0; i < selection->count; i++) {
        count += selection->chosen[i] && (TYPE_BIT(selection->adapters[i].identity.type) & types);
    }
    return count;
}

static bool lists_type(const struct selection *selection, unsigned types)
{
    for (size_t i = 0; i < selection->count; i++) {
        if (TYPE_BIT(selection->adapters[i].identity.type) & types) {
            return true;
        }
    }
    return false;
}

static bool is_set_up(const struct gv_missing_gpu *gpu)
{
    return gpu->why.absence == GV_ABSENCE_SET_UP || gpu->why.absence == GV_ABSENCE_NO_VULKAN;
}

/* Whether each GPU that was asked for is on the bus, and only the set-up keeps it from Vulkan.
 * A missing GPU takes a node out of service, and a missing driver must not. */
static bool set_up_explains(const struct selection *selection)
{
    const struct gv_missing_gpus *missing = selection->missing;
    uint32_t expected = selection->options->expect_devices;
    uint32_t found = selection->integrated_stands_in ? 0 : gv_count_chosen(selection, REAL_TYPES);
    if (missing->is_wsl && found == 0 && !missing->bus_shows_gpus) {
        return true; /* its bus shows no real GPU, whatever the machine has */
    }
    bool wants_cards = missing->count > 0 && !missing->gpus[0].is_integrated;
    uint32_t named = 0;
    uint32_t excused = 0;
    bool named_one_is_suspect = false;
    bool any_is_suspect = false;
    for (size_t i = 0; i < missing->count; i++) {
        const struct gv_missing_gpu *gpu = &missing->gpus[i];
        bool counts = !gpu->is_integrated || !wants_cards;
        named += selection->is_named[i];
        named_one_is_suspect |= selection->is_named[i] && !is_set_up(gpu);
        excused += counts && is_set_up(gpu);
        any_is_suspect |= counts && gpu->why.absence < GV_ABSENCE_SET_UP;
    }
    if (selection->named_one_is_gone || named_one_is_suspect) {
        return false;
    }
    if (named > 0 && !selection->name_fits_none) {
        return found + named >= expected;
    }
    /* Beside a card that works, a spare one without a driver must not make up the count. */
    bool lists_card = lists_type(selection, REAL_TYPES & ~TYPE_BIT(GPUVET_DEVICE_INTEGRATED));
    return expected > 0 && !lists_card && !missing->card_may_be_gone && !any_is_suspect &&
           excused > 0 && found + excused >= expected;
}

/* Whole or not at all. */
static void add_sentence(struct gv_outcome *outcome, const char *sentence)
{
    size_t length = strlen(outcome->reason);
    if (length == 0) {
        GV_FORMAT(outcome->reason, "%s", sentence);
    } else if (sentence[0] && length + strlen(". ") + strlen(sentence) < sizeof outcome->reason) {
        bool is_lower = sentence[0] >= 'a' && sentence[0] <= 'z';
        GV_APPEND(outcome->reason, "%s %c%s", outcome->reason[length - 1] == '.' ? "" : ".",
                  is_lower ? sentence[0] - 'a' + 'A' : sentence[0], sentence + 1);
    }
}

/* Gives each distinct cause that fits. The warnings have the rest. */
static void add_causes(const struct selection *selection)
{
    const struct gv_missing_gpus *missing = selection->missing;
    bool any_is_named = memchr(selection->is_named, true, sizeof selection->is_named) != NULL;
    for (size_t i = 0; i < missing->count; i++) {
        const struct gv_missing_gpu *gpu = &missing->gpus[i];
        if ((!any_is_named || selection->is_named[i]) &&
            !strstr(selection->outcome->reason, gpu->why.text)) {
            char cause[GV_REASON_SIZE];
            GV_FORMAT(cause, "%s GPU%s%s: %s", gpu->maker, gpu->pci.address[0] ? " " : "",
                      gpu->pci.address, gpu->why.text);
            add_sentence(selection->outcome, cause);
        }
    }
    if (missing->count == 0 && !lists_type(selection, REAL_TYPES)) {
        add_sentence(selection->outcome, missing->otherwise.text);
    }
}

void gv_judge_shortfall(const struct selection *selection)
{
    const struct gv_missing_gpus *missing = selection->missing;
    struct gv_outcome *outcome = selection->outcome;
    uint32_t expected = selection->options->expect_devices;
    uint32_t found = gv_count_chosen(selection, REAL_TYPES);
    if (outcome->cause == GPUVET_CAUSE_NONE && found >= expected) {
        return;
    }
    gpuvet_cause cause = found < expected ? GPUVET_CAUSE_MISSING_DEVICE : outcome->cause;
    bool is_excused = cause == GPUVET_CAUSE_MISSING_DEVICE && set_up_explains(selection);
    char reason[sizeof outcome->reason] = "";
    /* The Slurm health check takes these words to mean a missing GPU. */
    if (found < expected && !is_excused) {
        GV_FORMAT(reason, "found %" PRIu32 " of the %" PRIu32 " GPUs expected%s", found, expected,
                  outcome->cause ? ": " : "");
    }
    GV_APPEND(reason, "%s", outcome->reason);
    bool one_has_failed = missing->count > 0 && missing->gpus[0].why.absence == GV_ABSENCE_FAILED;
    bool lacks_driver =
        !lists_type(selection, REAL_TYPES) && (missing->count > 0 || missing->vulkan_is_broken);
    if (!is_excused && found == 0 && one_has_failed) {
        cause = GPUVET_CAUSE_MISSING_DEVICE;
    } else if (is_excused || (cause == GPUVET_CAUSE_NO_GPU && lacks_driver)) {
        cause = GPUVET_CAUSE_NO_DRIVER;
    }
    *outcome = (struct gv_outcome){0};
    /* Health checks log only a reason's first words. */
    bool cause_leads = cause == GPUVET_CAUSE_NO_DRIVER;
    gv_outcome_worsen(outcome, cause, cause_leads ? "" : reason);
    add_causes(selection);
    add_sentence(outcome, cause_leads ? reason : "");
}
