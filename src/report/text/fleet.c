/* The text formats of a fleet. */
#include "report/fleet/wording.h"
#include "report/text/render.h"

#include <string.h>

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
                  row->name[0] ? " " : "", row->name, gv_qualifiers(row->injected, row->software),
                  gpuvet_cause_name(row->cause), row->cause ? ", " : "",
                  detail_is_reason ? row->detail : detail.text);
    if (row->subject == GV_SUBJECT_FILE ||
        (row->standing == GV_STANDING_HEALTHY && !printer->verbose)) {
        return;
    }
    if (!detail_is_reason && strcmp(gv_sentence(row->detail).text, row->reason) != 0) {
        print_field(printer, "", row->reason);
    }
    print_field(printer, "Warning: ", gv_row_further_warning(row));
    print_field(printer, "System: ", row->host_system);
    print_field(printer, "Label: ", row->label);
    print_field(printer, "Report: ", row->file);
    if (printer->verbose) {
        print_field(printer, "Started: ", row->started);
        print_field(printer, "Advice: ", row->advice);
        print_field(printer, "Replay: ", row->replay);
    }
}

static void print_fleet(const struct gv_printer *printer, const struct gpuvet_fleet *fleet,
                        bool with_healthy)
{
    const struct gv_fleet_row *row = fleet->rows;
    for (enum gv_standing standing = 0; standing < GV_STANDING_COUNT; standing++) {
        size_t count = fleet->with_standing[standing];
        if (count == 0 || (standing == GV_STANDING_HEALTHY && !with_healthy)) {
            continue;
        }
        gv_print_line(printer, gv_standing_tone(standing), "%s (%s)", gv_standing_title(standing),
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

void gv_render_fleet_text(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    print_fleet(printer, fleet, true);
}

void gv_render_fleet_summary(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    print_fleet(printer, fleet, false);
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
                  gv_qualifiers(row->injected, row->software), place.text, gv_row_detail(row).text);
        gv_print_brief(printer, gv_standing_tone(row->standing), line.text, "");
    }
}

void gv_render_fleet_warnings(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    for (const struct gv_fleet_row *row = fleet->rows; row < fleet->rows + fleet->row_count;
         row++) {
        if (row->warning[0]) {
            gv_print_brief_warning(printer, gv_row_place(row).text, row->warning);
        }
    }
}
