#include "report/fleet/facts.h"

#include "report/common/columns.h"
#include "report/fleet/history.h"
#include "report/fleet/wording.h"

#include <math.h>
#include <string.h>

static void tell(const struct gv_fact_sink *sink, const char *title, const char *text)
{
    if (text[0]) {
        sink->add(sink->user, title, text);
    }
}

struct gv_phrase gv_describe_course(const struct gv_fleet_entry *entry)
{
    /* Around the dates of the results before and after the change. */
    static const char *const words[][3] = {
        [GV_COURSE_BEGAN_FAILING] = {"Passed on ", ", and has failed since ", "."},
        [GV_COURSE_FAILS_AGAIN] = {"Passed on ", " after a failure, but failed again on ", "."},
        [GV_COURSE_PASSES_LESS] = {"Failed on ", ", and passes now (",
                                   "), but in a shorter or different test or with a warning, which "
                                   "does not prove a repair."},
        [GV_COURSE_REPAIRED] = {"Failed on ", ", and passes now: on ",
                                " it passed what it had failed. It was repaired, or the fault "
                                "comes and goes."},
        [GV_COURSE_REPLACED] = {"Replaced: it failed on ", ", and on ",
                                " another card was in its slot"},
        [GV_COURSE_REPLACEMENT] = {"It replaces a card that failed on ",
                                   ", and was first tested in its slot on ", "."},
    };
    struct gv_phrase phrase = {""};
    if (entry->course == GV_COURSE_NONE) {
        return phrase;
    }
    const char *const *around = words[entry->course];
    GV_FORMAT(phrase.text, "%s%s%s%s%s", around[0], gv_row_date(entry->before).text, around[1],
              gv_row_date(entry->after).text, around[2]);
    if (entry->course == GV_COURSE_REPLACED) {
        GV_APPEND(phrase.text, " (%s).",
                  gv_name_of(&gv_standing_names, entry->after->judged.standing));
    }
    return phrase;
}

static void tell_trend(const struct gv_fleet_entry *entry, enum gv_aspect aspect,
                       const struct gv_fact_sink *sink)
{
    struct gv_speed_trend trend = gv_trend_of(entry, aspect);
    if (!trend.first || (!trend.direction && aspect != GV_ASPECT_BANDWIDTH)) {
        return;
    }
    enum gv_measure measure = gv_measure_of(aspect);
    struct gv_phrase phrase;
    if (trend.direction) {
        GV_FORMAT(phrase.text, "%s %s by %s%%, from %s on %s to %s", gv_measure_title(measure),
                  trend.direction < 0 ? "fell" : "rose",
                  gv_decimal(fabs(trend.change) * 100, 0).text,
                  gv_measure_text(measure, trend.first->samples[aspect].value).text,
                  gv_row_date(trend.first).text,
                  gv_measure_text(measure, trend.last->samples[aspect].value).text);
    } else {
        GV_FORMAT(phrase.text, "%s is steady since %s", gv_measure_title(measure),
                  gv_row_date(trend.first).text);
    }
    tell(sink, "Trend", gv_sentence(phrase.text).text);
}

/* The latest that the worst result would hide. */
static void tell_other_warning(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink)
{
    for (size_t i = entry->count; i-- > 0;) {
        const char *warning = entry->rows[i]->own.warning;
        if (warning[0] && strcmp(warning, entry->worst->own.warning) != 0) {
            struct gv_phrase title;
            GV_FORMAT(title.text, "Warning on %s", gv_row_date(entry->rows[i]).text);
            tell(sink, title.text, warning);
            return;
        }
    }
}

void gv_tell_findings(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink)
{
    const struct gv_fleet_row *row = entry->worst;
    const struct gv_judgement *judged = &row->judged;
    if (row->subject == GV_SUBJECT_DEVICE &&
        strcmp(gv_sentence(row->detail).text, judged->reason) != 0) {
        tell(sink, "", judged->reason);
    }
    tell(sink, "Warning", strcmp(judged->warning, judged->reason) != 0 ? judged->warning : "");
    tell_other_warning(entry, sink);
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        const struct gv_fleet_row *latest = gv_latest_with(entry, aspect);
        const struct gv_sample *sample = &latest->samples[aspect];
        bool is_note = sample->deviation == GV_DEVIATION_NOTE;
        /* The worst result has told its own warnings, if it passed. */
        if (is_note || (sample->deviation && latest != row)) {
            struct gv_outlier_text outlier = gv_describe_outlier(aspect, sample, "");
            GV_APPEND(outlier.text, " %s", gv_outlier_advice(aspect, sample->deviation));
            tell(sink, is_note ? "Note" : "Warning", outlier.text);
        }
    }
    tell(sink, "History", gv_describe_course(entry).text);
    tell_trend(entry, GV_ASPECT_BANDWIDTH, sink);
    tell_trend(entry, GV_ASPECT_ARITHMETIC, sink);
}

bool gv_has_notes(const struct gv_fleet_entry *entry)
{
    bool has = entry->course != GV_COURSE_NONE ||
               gv_trend_of(entry, GV_ASPECT_BANDWIDTH).direction < 0 ||
               gv_trend_of(entry, GV_ASPECT_ARITHMETIC).direction < 0;
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        has |= gv_latest_with(entry, aspect)->samples[aspect].deviation != GV_DEVIATION_NONE;
    }
    return has;
}

void gv_tell_source(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink)
{
    const struct gv_fleet_row *row = entry->worst;
    tell(sink, "System", row->host_system);
    tell(sink, "Label", row->label);
    tell(sink, "Report", row->subject == GV_SUBJECT_FILE ? "" : row->file);
}

void gv_tell_details(const struct gv_fleet_entry *entry, const struct gv_fact_sink *sink)
{
    const struct gv_fleet_row *row = entry->worst;
    const struct gv_fleet_row *latest = entry->rows[entry->count - 1];
    struct gv_phrase medians = {""};
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        double median = gv_latest_with(entry, aspect)->samples[aspect].median;
        if (median > 0) {
            GV_APPEND(medians.text, "%s%s %s", medians.text[0] ? ", " : "",
                      gv_columns[aspect].title,
                      gv_measure_text(gv_measure_of(aspect), median).text);
        }
    }
    tell(sink, "Started", row->started);
    tell(sink, "Advice", gv_row_advice(row));
    tell(sink, "Medians", medians.text);
    tell(sink, "UUID", latest->uuid);
    tell(sink, "Serial", latest->serial);
    tell(sink, "VBIOS", latest->vbios);
    tell(sink, "Driver", latest->driver);
    tell(sink, "Replay", row->replay);
}
