/* The terms of --device. */
#ifndef GV_MODEL_SELECTOR_H
#define GV_MODEL_SELECTOR_H

#include "base/glob_list.h"
#include "model/report.h"

enum gv_selector_kind {
    GV_SELECT_ALL,
    GV_SELECT_VISIBLE,
    GV_SELECT_INDEX,
    GV_SELECT_PCI,
    GV_SELECT_UUID,
    GV_SELECT_NAME,
};

struct gv_selector {
    enum gv_selector_kind kind;
    uint32_t index;
    char id[40];         /* a PCI address or UUID, spelled as gv_identity spells it */
    struct gv_term name; /* to be found in the device's name, in any letter case */
};

bool gv_parse_selector(struct gv_term term, struct gv_selector *selector);

/* For all but GV_SELECT_ALL and GV_SELECT_VISIBLE. */
bool gv_selector_matches(const struct gv_selector *selector, const struct gv_identity *device);

#endif
