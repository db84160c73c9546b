#include "model/selector.h"

#include <inttypes.h>
#include <string.h>

/* Unlike tolower(), the same in every locale. */
static char lower(char letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return (char)(letter - 'A' + 'a');
    }
    return letter;
}

static bool begins_with(const char *text, struct gv_term prefix)
{
    size_t same = 0;
    while (same < prefix.length && text[same] && lower(text[same]) == lower(prefix.text[same])) {
        same++;
    }
    return same == prefix.length;
}

/* Consumes `prefix`, in any letter case, if the term begins with it. */
static bool take(struct gv_term *term, const char *prefix)
{
    size_t length = strlen(prefix);
    if (term->length < length || !begins_with(term->text, (struct gv_term){prefix, length})) {
        return false;
    }
    term->text += length;
    term->length -= length;
    return true;
}

/* Consumes up to `most` digits, and returns how many there were. */
static size_t take_number(struct gv_term *term, uint32_t base, size_t most, uint32_t *value)
{
    static const char digits[] = "0123456789abcdef";
    size_t count = 0;
    for (*value = 0; count < most && term->length > 0; count++) {
        const char *digit = memchr(digits, lower(*term->text), base);
        if (!digit) {
            break;
        }
        *value = *value * base + (uint32_t)(digit - digits);
        term->text++;
        term->length--;
    }
    return count;
}

static bool parse_pci(struct gv_term term, struct gv_selector *selector)
{
    uint32_t domain = 0;
    uint32_t bus = 0;
    uint32_t device = 0;
    uint32_t function = 0;
    if (!take_number(&term, 16, 8, &bus) || !take(&term, ":") ||
        !take_number(&term, 16, 2, &device)) {
        return false;
    }
    if (take(&term, ":")) {
        domain = bus;
        bus = device;
        if (!take_number(&term, 16, 2, &device)) {
            return false;
        }
    }
    if (!take(&term, ".") || !take_number(&term, 8, 1, &function) || term.length > 0 ||
        bus > 0xff || device > 0x1f) {
        return false;
    }
    GV_FORMAT(selector->id, "%04" PRIx32 ":%02" PRIx32 ":%02" PRIx32 ".%" PRIx32, domain, bus,
              device, function);
    selector->kind = GV_SELECT_PCI;
    return true;
}

static bool parse_uuid(struct gv_term term, struct gv_selector *selector)
{
    if (!take(&term, "GPU-")) {
        take(&term, "MIG-");
    }
    for (int part = 0; part < 8; part++) {
        bool dash = part >= 2 && part <= 5;
        uint32_t value = 0;
        if (dash) {
            take(&term, "-");
        }
        if (take_number(&term, 16, 4, &value) != 4) {
            return false;
        }
        GV_APPEND(selector->id, "%s%04" PRIx32, dash ? "-" : "", value);
    }
    selector->kind = GV_SELECT_UUID;
    return term.length == 0;
}

bool gv_parse_selector(struct gv_term term, struct gv_selector *selector)
{
    *selector = (struct gv_selector){0};
    struct gv_term rest = term;
    if (take(&rest, "name:")) {
        selector->kind = GV_SELECT_NAME;
        selector->name = rest;
        return rest.length > 0;
    }
    if (take(&rest, "all")) {
        selector->kind = GV_SELECT_ALL;
        return rest.length == 0;
    }
    if (take(&rest, "visible")) {
        selector->kind = GV_SELECT_VISIBLE;
        return rest.length == 0;
    }
    if (take_number(&rest, 10, 9, &selector->index) && rest.length == 0) {
        selector->kind = GV_SELECT_INDEX;
        return true;
    }
    return parse_pci(term, selector) || parse_uuid(term, selector);
}

static bool contains(const char *text, struct gv_term part)
{
    while (*text && !begins_with(text, part)) {
        text++;
    }
    return *text != '\0';
}

bool gv_selector_matches(const struct gv_selector *selector, const struct gv_identity *device)
{
    switch (selector->kind) {
    case GV_SELECT_INDEX:
        return selector->index == device->index;
    case GV_SELECT_PCI:
        return strcmp(selector->id, device->pci) == 0;
    case GV_SELECT_UUID:
        return strcmp(selector->id, device->uuid) == 0;
    case GV_SELECT_NAME:
        return contains(device->name, selector->name);
    default:
        return false;
    }
}
