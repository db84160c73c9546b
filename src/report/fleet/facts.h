/* What is said of a fleet's entry below its first line, for text and HTML alike. */
#ifndef GV_REPORT_FLEET_FACTS_H
#define GV_REPORT_FLEET_FACTS_H

#include "report/common/phrases.h"
#include "report/fleet/fleet.h"

/* `title` may be "". `text` is never empty, and may hold outside text. */
struct gv_fact_sink {
    void (*add)(void *user, const char *title, const char *text);
    void *user;
};

/* Its diagnosis, warnings and notes, and what its history shows. */
void gv_tell_findings(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink);

/* Where its worst result is from. */
void gv_tell_source(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink);

/* Advice, the card's identity, its model's medians, and the replay command. */
void gv_tell_details(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink);

/* Whether it is worth a look even if it is healthy: it stands out, slows down, or is a spare. */
bool gv_has_notes(const struct gv_fleet_entry *entry);

/* "" for GV_COURSE_NONE. */
struct gv_phrase gv_describe_course(const struct gv_fleet_entry *entry);

#endif
