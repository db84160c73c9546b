#include "select/select_devices.h"

#include "select/selector.h"
#include "select/visible.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TYPE_BIT(type) (1U << (type))
#define REAL_TYPES (~TYPE_BIT(GPUVET_DEVICE_SOFTWARE))

struct selection {
    const struct gv_adapter *adapters;
    size_t count;
    const struct gv_missing_gpus *missing;
    const gpuvet_options *options;
    bool *chosen;
    struct gv_outcome *outcome;

    bool chip_stands_in;            /* an integrated GPU was chosen for want of the card */
    bool is_named[GV_MAX_PCI_GPUS]; /* the missing GPUs that --device names by address */
    bool named_one_is_gone;         /* --device names one that is not even on the bus */
    bool name_fits_none;            /* another kind of term fits nothing that Vulkan lists */
};

static bool choose_types(struct selection *selection, unsigned types)
{
    bool found = false;
    for (size_t i = 0; i < selection->count; i++) {
        const struct gv_adapter *adapter = &selection->adapters[i];
        if (!adapter->duplicate && (TYPE_BIT(adapter->identity.type) & types)) {
            selection->chosen[i] = true;
            found = true;
        }
    }
    return found;
}

static uint32_t count_chosen(const struct selection *selection, unsigned types)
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

/* One that the user probably means to test. One that can have no Vulkan is meant only by a count.
 */
static bool is_card_missing(const struct selection *selection)
{
    const struct gv_missing_gpus *missing = selection->missing;
    for (size_t i = 0; i < missing->count; i++) {
        if (!missing->gpus[i].is_integrated &&
            (missing->gpus[i].why.absence < GV_ABSENCE_NO_VULKAN ||
             (missing->gpus[i].why.absence == GV_ABSENCE_NO_VULKAN &&
              selection->options->expect_devices > 0))) {
            return true;
        }
    }
    return false;
}

/* Each GPU that is missing gets a mention. */
static void note_missing(const struct selection *selection, const char *reason)
{
    struct gv_outcome *outcome = selection->outcome;
    if (outcome->cause != GPUVET_CAUSE_MISSING_DEVICE) {
        gv_outcome_worsen(outcome, GPUVET_CAUSE_MISSING_DEVICE, reason);
    } else if (!strstr(outcome->reason, reason)) {
        GV_APPEND(outcome->reason, "; %s", reason);
    }
}

static void note_no_gpu(const struct selection *selection)
{
    gv_outcome_worsen(selection->outcome, GPUVET_CAUSE_NO_GPU,
                      selection->count == 0 ? "Vulkan sees no GPU"
                                            : "Vulkan sees no GPU, only software that runs on the "
                                              "CPU (--allow-software tests that)");
}

static void fall_back_on_software(struct selection *selection)
{
    for (size_t i = 0; selection->options->allow_software && i < selection->count; i++) {
        if (selection->adapters[i].identity.type == GPUVET_DEVICE_SOFTWARE) {
            selection->chosen[i] = true;
            return;
        }
    }
    note_no_gpu(selection);
}

static void choose_default(struct selection *selection)
{
    if (choose_types(selection, TYPE_BIT(GPUVET_DEVICE_DISCRETE))) {
        return;
    }
    if (!choose_types(selection, REAL_TYPES)) {
        fall_back_on_software(selection);
        return;
    }
    if (count_chosen(selection, TYPE_BIT(GPUVET_DEVICE_INTEGRATED)) > 0 &&
        is_card_missing(selection)) {
        selection->chip_stands_in = true;
        note_missing(selection, "only the integrated GPU could be tested");
    }
}

static gpuvet_status choose_visible(struct selection *selection, gpuvet_error *error)
{
    struct gv_identity *cards = calloc(selection->count + 1, sizeof *cards);
    bool *visible = calloc(selection->count + 1, sizeof *visible);
    gpuvet_status status = GPUVET_OK;
    if (cards && visible) {
        size_t count = 0;
        for (size_t i = 0; i < selection->count; i++) {
            if (!selection->adapters[i].duplicate) {
                cards[count++] = selection->adapters[i].identity;
            }
        }
        struct gv_outcome refusal = {0};
        if (!gv_select_visible(cards, count, visible, &refusal)) {
            gv_outcome_worsen(selection->outcome, refusal.cause, refusal.reason);
        }
        for (size_t i = 0; i < count; i++) {
            selection->chosen[cards[i].index] |= visible[i];
        }
    } else {
        status = gv_fail_out_of_memory(error);
    }
    free(cards);
    free(visible);
    return status;
}

/* A card's second listing is chosen only by a term that fits no first one. */
static bool choose_matching(struct selection *selection, const struct gv_selector *selector)
{
    bool found = false;
    for (int duplicates = 0; !found && duplicates < 2; duplicates++) {
        for (size_t i = 0; i < selection->count; i++) {
            if (selection->adapters[i].duplicate == (duplicates == 1) &&
                gv_selector_matches(selector, &selection->adapters[i].identity)) {
                selection->chosen[i] = true;
                found = true;
            }
        }
    }
    return found;
}

static gpuvet_status explain_mismatch(struct selection *selection, struct gv_term term,
                                      const struct gv_selector *selector, gpuvet_error *error)
{
    char reason[GV_REASON_SIZE];
    for (size_t i = 0; selector->kind == GV_SELECT_PCI && i < selection->missing->count; i++) {
        if (strcmp(selection->missing->gpus[i].pci.address, selector->id) == 0) {
            selection->is_named[i] = true;
            note_missing(selection, "Vulkan cannot see a GPU that --device names");
            return GPUVET_OK;
        }
    }
    selection->named_one_is_gone |=
        selector->kind == GV_SELECT_PCI && selection->missing->bus_shows_gpus;
    if (selection->count == 0) {
        note_no_gpu(selection);
        return GPUVET_OK;
    }
    selection->name_fits_none = true;
    GV_FORMAT(reason, "no device matches '%.*s'", GV_TERM_ARGUMENTS(term));
    note_missing(selection, reason);
    if (selection->options->expect_devices > 0) {
        return GPUVET_OK;
    }
    return gv_fail(error, GPUVET_ERROR_USAGE, "--device: %s; --list-devices shows what there is",
                   reason);
}

static gpuvet_status choose_named(struct selection *selection, const char *list,
                                  gpuvet_error *error)
{
    gpuvet_status status = GPUVET_OK;
    struct gv_term term;
    struct gv_selector selector;
    while (status == GPUVET_OK && gv_next_term(&list, &term) &&
           gv_parse_selector(term, &selector)) {
        if (selector.kind == GV_SELECT_VISIBLE) {
            status = choose_visible(selection, error);
        } else if (selector.kind == GV_SELECT_ALL) {
            if (!choose_types(selection, REAL_TYPES)) {
                fall_back_on_software(selection);
            }
        } else if (!choose_matching(selection, &selector)) {
            status = explain_mismatch(selection, term, &selector, error);
        }
    }
    return status;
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
    uint32_t found = selection->chip_stands_in ? 0 : count_chosen(selection, REAL_TYPES);
    if (missing->is_wsl && found == 0) {
        return true; /* its bus shows no real GPU, whatever the machine has */
    }
    bool wants_cards =
        missing->expects_card || (missing->count > 0 && !missing->gpus[0].is_integrated);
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
    bool lists_card = lists_type(selection, TYPE_BIT(GPUVET_DEVICE_DISCRETE));
    return expected > 0 && !lists_card && !any_is_suspect && excused > 0 &&
           found + excused >= expected;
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

/* Settles whether the hardware or the set-up is to blame for what could not be chosen. */
static void conclude(const struct selection *selection)
{
    const struct gv_missing_gpus *missing = selection->missing;
    struct gv_outcome *outcome = selection->outcome;
    uint32_t expected = selection->options->expect_devices;
    uint32_t found = count_chosen(selection, REAL_TYPES);
    if (outcome->cause == GPUVET_CAUSE_NONE && found >= expected) {
        return;
    }
    gpuvet_cause cause = found < expected ? GPUVET_CAUSE_MISSING_DEVICE : outcome->cause;
    bool is_excused = cause == GPUVET_CAUSE_MISSING_DEVICE && set_up_explains(selection);
    char reason[sizeof outcome->reason] = "";
    /* Scripts take these words to mean a missing GPU. */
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

gpuvet_status gv_select_devices(const gpuvet_options *options, const struct gv_adapter *adapters,
                                size_t count, const struct gv_missing_gpus *missing, bool *chosen,
                                struct gv_outcome *outcome, gpuvet_error *error)
{
    memset(chosen, 0, count * sizeof *chosen);
    struct selection selection = {.adapters = adapters,
                                  .count = count,
                                  .missing = missing,
                                  .options = options,
                                  .chosen = chosen,
                                  .outcome = outcome};
    gpuvet_status status = GPUVET_OK;
    if (options->devices) {
        status = choose_named(&selection, options->devices, error);
    } else {
        choose_default(&selection);
    }
    conclude(&selection);
    return status;
}

bool gv_selects_all(const gpuvet_options *options)
{
    const char *list = options->devices;
    struct gv_term term;
    struct gv_selector selector;
    while (list && gv_next_term(&list, &term)) {
        if (gv_parse_selector(term, &selector) && selector.kind == GV_SELECT_ALL) {
            return true;
        }
    }
    return false;
}

void gv_pin_device(const struct gv_adapter *adapters, size_t count, size_t index, char *text,
                   size_t size)
{
    const struct gv_identity *device = &adapters[index].identity;
    bool own_pci = device->pci[0] && !adapters[index].duplicate;
    bool own_uuid = device->uuid[0] && !adapters[index].duplicate;
    for (size_t i = 0; i < count; i++) {
        if (i != index && !adapters[i].duplicate) {
            own_pci = own_pci && strcmp(device->pci, adapters[i].identity.pci) != 0;
            own_uuid = own_uuid && strcmp(device->uuid, adapters[i].identity.uuid) != 0;
        }
    }
    if (own_pci || own_uuid) {
        gv_format(text, size, "%s", own_pci ? device->pci : device->uuid);
    } else {
        gv_format(text, size, "%" PRIu32, device->index);
    }
}
