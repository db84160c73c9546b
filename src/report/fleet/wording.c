#include "report/fleet/wording.h"

#include "report/common/host.h"

#include <inttypes.h>

static const struct {
    const char *title;
    const char *counted;
    enum gv_tone tone;
} standings[GV_STANDING_COUNT] = {
    [GV_STANDING_FAILED] = {"Failed", "failed", GV_TONE_BAD},
    [GV_STANDING_DEVICE_ERROR] = {"Device errors", "with a device error", GV_TONE_BAD},
    [GV_STANDING_NOT_TESTED] = {"Not tested", "not tested", GV_TONE_DOUBTFUL},
    [GV_STANDING_UNFINISHED] = {"Unfinished", "unfinished", GV_TONE_DOUBTFUL},
    [GV_STANDING_SLOW] = {"Slower than others of their model", "slow", GV_TONE_DOUBTFUL},
    [GV_STANDING_WARNED] = {"Passed with warnings", "with warnings", GV_TONE_DOUBTFUL},
    [GV_STANDING_INJECTED] = {"Injected errors: no evidence about the GPU", "injected",
                              GV_TONE_DOUBTFUL},
    [GV_STANDING_SOFTWARE] = {"Software devices: no GPU was tested", "on software",
                              GV_TONE_DOUBTFUL},
    [GV_STANDING_HEALTHY] = {"Healthy", "healthy", GV_TONE_GOOD},
};

const char *gv_standing_title(enum gv_standing standing)
{
    return standings[standing].title;
}

enum gv_tone gv_standing_tone(enum gv_standing standing)
{
    return standings[standing].tone;
}

struct gv_phrase gv_row_place(const struct gv_fleet_row *row)
{
    struct gv_phrase place = gv_describe_host(row->host_model, row->host_id, "");
    if (!place.text[0]) {
        GV_FORMAT(place.text, "%s", row->host[0] ? row->host : row->file);
    }
    if (row->subject == GV_SUBJECT_DEVICE) {
        GV_APPEND(place.text, " %s %" PRIu32 "%s%s", row->software ? "Device" : "GPU", row->index,
                  row->pci[0] ? " " : "", row->pci);
    }
    return place;
}

struct gv_phrase gv_row_detail(const struct gv_fleet_row *row)
{
    struct gv_phrase detail;
    GV_FORMAT(detail.text, "%s", row->detail);
    if (row->own.verdict != GPUVET_VERDICT_PASS) {
        return detail;
    }
    struct gv_phrase outliers = {""};
    for (enum gv_aspect aspect = GV_ASPECT_BANDWIDTH + 1; aspect < GV_ASPECT_GPUS; aspect++) {
        const char *title = gv_outlier_title(aspect);
        if (row->samples[aspect].deviation == GV_DEVIATION_WARNING) {
            GV_APPEND(outliers.text, "%s%c%s", outliers.text[0] ? ", " : "", title[0] - 'A' + 'a',
                      title + 1);
        }
    }
    const struct gv_sample *speed = &row->samples[GV_ASPECT_BANDWIDTH];
    if (speed->deviation == GV_DEVIATION_WARNING) {
        GV_FORMAT(
            detail.text, "slow: %s, %s%% of its model's median of %s", gv_speed(speed->value).text,
            gv_decimal(speed->value / speed->median * 100, 0).text, gv_speed(speed->median).text);
    } else if (outliers.text[0]) {
        detail = outliers;
    } else if (speed->value > 0) {
        GV_APPEND(detail.text, ", %s", gv_speed(speed->value).text);
    }
    return detail;
}

const char *gv_row_advice(const struct gv_fleet_row *row)
{
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS && !row->advice[0]; aspect++) {
        if (row->samples[aspect].deviation == GV_DEVIATION_WARNING) {
            return gv_outlier_advice(aspect, GV_DEVIATION_WARNING);
        }
    }
    return row->advice;
}

struct gv_figure gv_row_date(const struct gv_fleet_row *row)
{
    struct gv_figure date = {"an unknown date"};
    if (row->time >= 0) {
        GV_FORMAT(date.text, "%.10s", row->started);
    }
    return date;
}

struct gv_figure gv_row_time(const struct gv_fleet_row *row)
{
    struct gv_figure time = {"undated"};
    if (row->time >= 0) {
        GV_FORMAT(time.text, "%.10s %.5s", row->started, row->started + 11);
    }
    return time;
}

struct gv_phrase gv_describe_short_node(const struct gv_short_node *node)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s %s", node->row.detail, node->row.advice);
    return phrase;
}

struct gv_phrase gv_describe_standings(const struct gpuvet_fleet *fleet)
{
    struct gv_phrase phrase = {""};
    for (size_t i = 0; i < GV_STANDING_COUNT; i++) {
        if (fleet->entries_with_standing[i] || i == GV_STANDING_HEALTHY) {
            GV_APPEND(phrase.text, "%s %s%s", gv_count(fleet->entries_with_standing[i]).text,
                      standings[i].counted, i == GV_STANDING_HEALTHY ? "." : ", ");
        }
    }
    return phrase;
}

struct gv_phrase gv_describe_sources(const struct gpuvet_fleet *fleet)
{
    size_t results = 0;
    for (size_t i = 0; i < fleet->shown_count; i++) {
        results += fleet->rows[i].subject != GV_SUBJECT_FILE;
    }
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s for %s in %s", gv_count_of(results, "result").text,
              gv_count_of(fleet->gpu_count, "GPU").text,
              gv_count_of(fleet->report_count, "report").text);
    if (fleet->unreadable_count) {
        GV_APPEND(phrase.text, "; %s could not be read",
                  gv_count_of(fleet->unreadable_count, "file").text);
    }
    return phrase;
}
