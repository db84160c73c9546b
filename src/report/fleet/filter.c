#include "report/fleet/filter.h"

#include "base/text_buffer.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool has_value(struct gv_filter_term *term, const char *prefix)
{
    size_t length = strlen(prefix);
    if (term->text.length <= length || strncasecmp(term->text.text, prefix, length) != 0) {
        return false;
    }
    term->value = (struct gv_term){term->text.text + length, term->text.length - length};
    return true;
}

static gpuvet_status parse(struct gv_filter_term *term, gpuvet_error *error)
{
    if (has_value(term, "host:")) {
        term->kind = GV_FILTER_HOST;
    } else if (has_value(term, "serial:")) {
        term->kind = GV_FILTER_SERIAL;
    } else if (!gv_parse_selector(term->text, &term->selector) ||
               term->selector.kind == GV_SELECT_VISIBLE) {
        return gv_fail_safely(error, GPUVET_ERROR_USAGE,
                              "--device: for saved reports, '%.*s' is not an index, a PCI address "
                              "(0000:01:00.0), a UUID, name:TEXT, serial:TEXT, host:GLOB or all",
                              GV_TERM_ARGUMENTS(term->text));
    }
    return GPUVET_OK;
}

gpuvet_status gv_filter_init(struct gv_fleet_filter *filter, const char *list, gpuvet_error *error)
{
    *filter = (struct gv_fleet_filter){0};
    if (!list) {
        return GPUVET_OK;
    }
    size_t most = 1;
    for (const char *letter = list; *letter; letter++) {
        most += *letter == ',';
    }
    filter->text = gv_copy_text(list);
    filter->terms = calloc(most, sizeof *filter->terms);
    if (!filter->text || !filter->terms) {
        return gv_fail_out_of_memory(error);
    }
    gpuvet_status status = GPUVET_OK;
    struct gv_term text;
    for (list = filter->text; status == GPUVET_OK && gv_next_term(&list, &text);) {
        struct gv_filter_term *term = &filter->terms[filter->count++];
        term->text = text;
        status = parse(term, error);
        filter->device_terms += term->kind != GV_FILTER_HOST;
    }
    /* "all" alone must not hide the trouble of a run that found no GPU. */
    if (status == GPUVET_OK && filter->count == 1 && filter->terms[0].kind == GV_FILTER_SELECTOR &&
        filter->terms[0].selector.kind == GV_SELECT_ALL) {
        gv_filter_finish(filter);
    }
    return status;
}

void gv_filter_finish(struct gv_fleet_filter *filter)
{
    free(filter->text);
    free(filter->terms);
    *filter = (struct gv_fleet_filter){0};
}

static bool matches_host(const struct gv_filter_term *term, const struct gpuvet_report *report)
{
    return term->kind == GV_FILTER_HOST &&
           (gv_glob_matches(term->value, report->host) ||
            (report->host_id[0] && gv_glob_matches(term->value, report->host_id)));
}

static bool matches_device(const struct gv_filter_term *term, const struct gv_device_result *device)
{
    if (term->kind == GV_FILTER_SERIAL) {
        return strlen(device->card.serial) == term->value.length &&
               strncasecmp(device->card.serial, term->value.text, term->value.length) == 0;
    }
    return term->kind == GV_FILTER_SELECTOR &&
           (term->selector.kind == GV_SELECT_ALL ||
            gv_selector_matches(&term->selector, &device->identity));
}

bool gv_filter_names_host(struct gv_fleet_filter *filter, const struct gpuvet_report *report)
{
    bool names = false;
    for (size_t i = 0; i < filter->count; i++) {
        if (matches_host(&filter->terms[i], report)) {
            names = filter->terms[i].has_matched = true;
        }
    }
    return names;
}

bool gv_filter_wants_device(struct gv_fleet_filter *filter, const struct gpuvet_report *report,
                            const struct gv_device_result *device)
{
    bool is_on_host = !gv_filter_has_hosts(filter);
    for (size_t i = 0; i < filter->count; i++) {
        is_on_host |= matches_host(&filter->terms[i], report);
    }
    bool wants = is_on_host && filter->device_terms == 0;
    for (size_t i = 0; i < filter->count && is_on_host; i++) {
        if (matches_device(&filter->terms[i], device)) {
            wants = filter->terms[i].has_matched = true;
        }
    }
    /* A host without the GPU that was asked for has not matched. */
    if (wants) {
        gv_filter_names_host(filter, report);
    }
    return wants;
}
