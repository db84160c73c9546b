/* A fleet's wording, and its text formats. */
#include "report/fleet.h"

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
    struct gv_phrase place;
    GV_FORMAT(place.text, "%s", row->host[0] ? row->host : row->file);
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

static void print_field(const struct gv_printer *printer, const char *title, const char *text)
{
    if (text[0]) {
        gv_print_line(printer, GV_TONE_PLAIN, "      %s%s", title, text);
    }
}

static void print_row(const struct gv_printer *printer, const struct gv_fleet_row *row)
{
    bool detail_is_reason = row->subject != GV_SUBJECT_DEVICE;
    struct gv_phrase detail = gv_row_detail(row);
    gv_print_line(printer, GV_TONE_PLAIN, "  %s%s%s%s: %s%s%s", gv_row_place(row).text,
                  row->name[0] ? " " : "", row->name, gv_marks(row->injected, row->software),
                  gpuvet_cause_name(row->cause), row->cause ? ", " : "",
                  detail_is_reason ? row->detail : detail.text);
    if (row->subject == GV_SUBJECT_FILE ||
        (row->standing == GV_STANDING_HEALTHY && !printer->verbose)) {
        return;
    }
    if (!detail_is_reason && strcmp(gv_sentence(row->detail).text, row->reason) != 0) {
        print_field(printer, "", row->reason);
    }
    print_field(printer, "Label: ", row->label);
    print_field(printer, "Report: ", row->file);
    if (printer->verbose) {
        print_field(printer, "Started: ", row->started);
        print_field(printer, "Advice: ", row->advice);
        print_field(printer, "Replay: ", row->replay);
    }
}

void gv_render_fleet_text(const struct gv_printer *printer, const struct gpuvet_fleet *fleet,
                          bool with_healthy)
{
    const struct gv_fleet_row *row = fleet->rows;
    for (size_t standing = 0; standing < GV_STANDING_COUNT; standing++) {
        size_t count = fleet->with_standing[standing];
        if (count == 0 || (standing == GV_STANDING_HEALTHY && !with_healthy)) {
            continue;
        }
        gv_print_line(printer, standings[standing].tone, "%s (%s)", standings[standing].title,
                      gv_count(count).text);
        for (size_t i = 0; i < count; i++) {
            print_row(printer, row++);
        }
        gv_text_add(printer->text, "\n");
    }
    gpuvet_verdict verdict = gpuvet_fleet_verdict(fleet);
    gv_print_line(printer, GV_TONE_PLAIN, "%s.", gv_describe_sources(fleet).text);
    gv_print_line(printer, gv_tone_of(verdict), "%s: %s", gv_verdict_word(verdict).text,
                  gv_describe_standings(fleet).text);
}

void gv_render_fleet_brief(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    const size_t max_path = 40;
    for (size_t i = 0; i < fleet->row_count; i++) {
        const struct gv_fleet_row *row = &fleet->rows[i];
        struct gv_phrase place = gv_row_place(row);
        /* The end of a path tells files apart. */
        if (row->subject == GV_SUBJECT_FILE && strlen(row->file) > max_path) {
            const char *tail = row->file + strlen(row->file) - max_path;
            const char *slash = strchr(tail, '/');
            GV_FORMAT(place.text, "...%s", slash ? slash : tail);
        }
        struct gv_phrase line;
        GV_FORMAT(line.text, "%s%s %s: %s", gv_verdict_and_cause(row->verdict, row->cause).text,
                  gv_marks(row->injected, row->software), place.text, gv_row_detail(row).text);
        gv_print_brief(printer, gv_standing_tone(row->standing), line.text);
    }
}
