/* `--device visible`: the GPUs that a scheduler gave this job. */
#ifndef GV_SELECT_VISIBLE_H
#define GV_SELECT_VISIBLE_H

#include "model/report.h"

/* Sets chosen[i] for each of the job's GPUs among `devices`, which are in index order. If it
 * cannot tell which they are, or one is missing, it returns false and says why in `refusal`. */
bool gv_select_visible(const struct gv_identity *devices, size_t count, bool *chosen,
                       struct gv_outcome *refusal);

#endif
