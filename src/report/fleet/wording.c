#include "report/fleet/wording.h"

#include "report/common/host.h"

#include <inttypes.h>
#include <string.h>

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
    if (row->standing == GV_STANDING_SLOW) {
        GV_FORMAT(detail.text, "slow: %s, %s%% of its model's median of %s",
                  gv_speed(row->bytes_per_second).text,
                  gv_decimal(row->bytes_per_second / row->median_bytes_per_second * 100, 0).text,
                  gv_speed(row->median_bytes_per_second).text);
    } else if (row->verdict == GPUVET_VERDICT_PASS && row->bytes_per_second > 0) {
        GV_APPEND(detail.text, ", %s", gv_speed(row->bytes_per_second).text);
    }
    return detail;
}

const char *gv_row_further_warning(const struct gv_fleet_row *row)
{
    return strcmp(row->warning, row->reason) == 0 ? "" : row->warning;
}

struct gv_phrase gv_describe_standings(const struct gpuvet_fleet *fleet)
{
    struct gv_phrase phrase = {""};
    for (size_t i = 0; i < GV_STANDING_COUNT; i++) {
        if (fleet->with_standing[i] || i == GV_STANDING_HEALTHY) {
            GV_APPEND(phrase.text, "%s %s%s", gv_count(fleet->with_standing[i]).text,
                      standings[i].counted, i == GV_STANDING_HEALTHY ? "." : ", ");
        }
    }
    return phrase;
}

struct gv_phrase gv_describe_sources(const struct gpuvet_fleet *fleet)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s for %s in %s",
              gv_count_of(fleet->row_count - fleet->unreadable_count, "result").text,
              gv_count_of(fleet->gpu_count, "GPU").text,
              gv_count_of(fleet->report_count, "report").text);
    if (fleet->unreadable_count) {
        GV_APPEND(phrase.text, "; %s could not be read",
                  gv_count_of(fleet->unreadable_count, "file").text);
    }
    return phrase;
}
