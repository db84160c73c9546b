#include "select/selector.h"

gpuvet_status gv_check_selectors(const char *list, gpuvet_error *error)
{
    struct gv_term term;
    struct gv_selector selector;
    while (gv_next_term(&list, &term)) {
        if (!gv_parse_selector(term, &selector)) {
            return gv_fail(error, GPUVET_ERROR_USAGE,
                           "--device: '%.*s' is not an index, a PCI address (0000:01:00.0), a "
                           "UUID, name:TEXT, all or visible",
                           GV_TERM_ARGUMENTS(term));
        }
    }
    return GPUVET_OK;
}
