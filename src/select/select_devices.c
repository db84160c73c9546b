#include "select/select_devices.h"

#include "select/selector.h"
#include "select/shortfall.h"
#include "select/visible.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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

/* One that the user probably means to test. */
static bool is_card_missing(const struct selection *selection)
{
    for (size_t i = 0; i < selection->missing->count; i++) {
        const struct gv_missing_gpu *gpu = &selection->missing->gpus[i];
        /* Nobody means one that can have no Vulkan, or is another's, unless they count it. */
        bool is_meant =
            gpu->why.absence <= GV_ABSENCE_SET_UP || selection->options->expect_devices > 0;
        if (is_meant && !gpu->is_integrated) {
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

static void choose_all(struct selection *selection)
{
    if (!choose_types(selection, REAL_TYPES)) {
        fall_back_on_software(selection);
    } else if (gv_count_chosen(selection, TYPE_BIT(GPUVET_DEVICE_DISCRETE)) == 0 &&
               gv_count_chosen(selection, TYPE_BIT(GPUVET_DEVICE_INTEGRATED)) > 0 &&
               is_card_missing(selection)) {
        selection->integrated_stands_in = true;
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
            choose_all(selection);
        } else if (!choose_matching(selection, &selector)) {
            status = explain_mismatch(selection, term, &selector, error);
        }
    }
    return status;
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
    } else if (!choose_types(&selection, TYPE_BIT(GPUVET_DEVICE_DISCRETE))) {
        choose_all(&selection);
    }
    gv_judge_shortfall(&selection);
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

void gv_portable_options(const struct gv_adapter *adapters, size_t count, size_t index, char *text,
                         size_t size)
{
    unsigned rivals = 0; /* the types that may be chosen in its place */
    for (size_t i = 0; i < count; i++) {
        gpuvet_device_type type = adapters[i].identity.type;
        rivals |= i < index || type != GPUVET_DEVICE_SOFTWARE ? TYPE_BIT(type) : 0;
    }
    const struct gv_identity *device = &adapters[index].identity;
    bool is_software = device->type == GPUVET_DEVICE_SOFTWARE;
    int word = (int)strspn(device->name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (adapters[index].duplicate || (is_software && rivals && word == 0)) {
        /* Nothing else reaches it. */
        gv_format(text, size, " --device %" PRIu32, device->index);
    } else if (is_software && rivals) {
        gv_format(text, size, " --device name:%.*s", GV_MIN(word, 32), device->name);
    } else if (is_software) {
        gv_format(text, size, " --allow-software");
    } else {
        bool is_passed_over =
            device->type != GPUVET_DEVICE_DISCRETE && (rivals & TYPE_BIT(GPUVET_DEVICE_DISCRETE));
        gv_format(text, size, "%s", is_passed_over ? " --device all" : "");
    }
}
