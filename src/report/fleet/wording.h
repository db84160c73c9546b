/* The wording that a fleet's formats share. As in phrases.h, the caller escapes it. */
#ifndef GV_REPORT_FLEET_WORDING_H
#define GV_REPORT_FLEET_WORDING_H

#include "report/common/phrases.h"
#include "report/fleet/fleet.h"

/* "Failed", "Slower than others of their model". */
const char *gv_standing_title(enum gv_standing standing);
enum gv_tone gv_standing_tone(enum gv_standing standing);

/* "node17 GPU 0 0000:01:00.0", "Google Pixel 8 #5c1e09b7 GPU 0", a host alone, or a file. */
struct gv_phrase gv_row_place(const struct gv_fleet_row *row);

/* The row's detail, or how it stands out among its equals. */
struct gv_phrase gv_row_detail(const struct gv_fleet_row *row);

/* The row's advice, or that for a figure in which it is an outlier, or "". */
const char *gv_row_advice(const struct gv_fleet_row *row);

/* "2026-01-31" within a sentence, and "2026-01-31 08:00" in a table. Both are UTC. */
struct gv_figure gv_row_date(const struct gv_fleet_row *row);
struct gv_figure gv_row_time(const struct gv_fleet_row *row);

/* How many GPUs it has and should have, and the advice. */
struct gv_phrase gv_describe_short_node(const struct gv_short_node *node);

/* "2 failed, 1 not tested, 97 healthy.", which counts each GPU once; and "104 results for 100
 * GPUs in 13 reports". */
struct gv_phrase gv_describe_standings(const struct gpuvet_fleet *fleet);
struct gv_phrase gv_describe_sources(const struct gpuvet_fleet *fleet);

#endif
