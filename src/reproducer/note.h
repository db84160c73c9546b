/* The note that goes into a bug tracker. */
#ifndef GV_REPRODUCER_NOTE_H
#define GV_REPRODUCER_NOTE_H

#include "base/text_buffer.h"
#include "model/report.h"
#include "reproducer/run.h"

/* From the smallest on. */
enum gv_reproducer_form {
    GV_FORM_INSTRUCTION,
    GV_FORM_REDUCED,
    GV_FORM_WHOLE,
    GV_FORM_PIPELINE, /* the driver failed on it, so it has no case and was not checked */
};

/* Where a reproducer comes from, and what it did there. */
struct gv_origin {
    enum gv_reproducer_form form;
    const struct gv_identity *device;
    struct gv_reproduction reproduction;
    char replay[GV_REASON_SIZE];
    /* Optional. */
    const char *known_defect;
    const char *source;                /* of a shader that was made at run time */
    const struct gv_case_error *wrong; /* as the test told it */
};

/* `amber_remark` says why there is no script, or else what it cannot do; it may be "". */
void gv_write_note(struct gv_text *text, const struct gv_reproducer *reproducer,
                   const struct gv_origin *origin, bool has_amber, const char *amber_remark);

#endif
