/* The text formats of a fleet. */
#include "report/fleet/facts.h"
#include "report/fleet/history.h"
#include "report/fleet/identity.h"
#include "report/fleet/wording.h"
#include "report/text/render.h"

#include <stdlib.h>
#include <string.h>

/* Without -v. */
enum {
    MAX_HEALTHY_LISTED = 8,
    MAX_NOTED_LISTED = 20,
    LATEST_RESULTS_LISTED = 5,
};

static void print_fact(void *user, const char *title, const char *text)
{
    gv_print_line(user, GV_TONE_PLAIN, "      %s%s%s", title, title[0] ? ": " : "", text);
}

static void print_result(const struct gv_printer *printer, const struct gv_fleet_entry *entry,
                         const struct gv_fleet_row *row)
{
    double speed = row->samples[GV_ASPECT_BANDWIDTH].value;
    bool has_moved = gv_order_of_slots(row, entry->worst) != 0;
    gv_print_line(printer, GV_TONE_PLAIN, "        %-16s  %-12s  %-8s  %9s%s%s%s%s",
                  gv_row_time(row).text, gv_name_of(&gv_standing_names, row->judged.standing),
                  row->profile, speed > 0 ? gv_speed(speed).text : "-",
                  row->judged.cause ? "  " : "", gpuvet_cause_name(row->judged.cause),
                  has_moved ? "  as " : "", has_moved ? gv_row_place(row).text : "");
    if (printer->verbose) {
        gv_print_line(printer, GV_TONE_PLAIN, "          %s: %s", row->file,
                      gv_row_detail(row).text);
    }
}

static void print_history(const struct gv_printer *printer, const struct gv_fleet_entry *entry)
{
    size_t skipped = 0;
    for (size_t i = 0; i < entry->count && entry->count > 1; i++) {
        const struct gv_fleet_row *row = entry->rows[i];
        if (!printer->verbose && i > 0 && i + LATEST_RESULTS_LISTED < entry->count &&
            row != entry->worst && row != entry->before && row != entry->after) {
            skipped++;
            continue;
        }
        if (skipped) {
            gv_print_line(printer, GV_TONE_PLAIN, "        (%s)",
                          gv_count_of(skipped, "more result").text);
        }
        skipped = 0;
        print_result(printer, entry, row);
    }
}

static void print_entry(const struct gv_printer *printer, const struct gv_fleet_entry *entry)
{
    const struct gv_fleet_row *row = entry->worst;
    gv_print_line(printer, GV_TONE_PLAIN, "  %s%s%s%s: %s%s%s", gv_row_place(row).text,
                  row->name[0] ? " " : "", row->name, gv_qualifiers(row->injected, row->software),
                  gpuvet_cause_name(row->judged.cause), row->judged.cause ? ", " : "",
                  gv_row_detail(row).text);
    struct gv_printer lines = *printer;
    struct gv_fact_sink sink = {print_fact, &lines};
    gv_tell_findings(entry, &sink);
    if (row->judged.standing != GV_STANDING_HEALTHY || printer->verbose) {
        gv_tell_source(entry, &sink);
    }
    if (printer->verbose) {
        gv_tell_details(entry, &sink);
    }
    print_history(printer, entry);
}

static void print_title(const struct gv_printer *printer, enum gv_standing standing, size_t count)
{
    gv_print_line(printer, gv_standing_tone(standing), "%s (%s)", gv_standing_title(standing),
                  gv_count(count).text);
}

static void print_noted_nodes(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    size_t count = 0;
    for (size_t i = 0; i < fleet->short_node_count; i++) {
        const struct gv_short_node *node = &fleet->short_nodes[i];
        if (node->gpus.deviation != GV_DEVIATION_NOTE) {
            continue;
        }
        if (count++ == 0) {
            gv_print_line(printer, GV_TONE_STRONG, "Notes on nodes");
        }
        if (count <= MAX_NOTED_LISTED || printer->verbose) {
            gv_print_line(printer, GV_TONE_PLAIN, "  %s: %s", gv_row_place(&node->row).text,
                          gv_describe_short_node(node).text);
        }
    }
    if (count > MAX_NOTED_LISTED && !printer->verbose) {
        gv_print_line(printer, GV_TONE_PLAIN, "  -v lists %s.",
                      gv_count_of(count - MAX_NOTED_LISTED, "more node").text);
    }
    gv_text_add(printer->text, count ? "\n" : "");
}

struct folded {
    const char *name;
    size_t node;
    double speed;
};

static int by_model_and_node(const void *left, const void *right)
{
    const struct folded *a = left;
    const struct folded *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : GV_ORDER(a->node, b->node);
}

/* A line for each model. */
static void print_folded(const struct gv_printer *printer, struct folded *gpus, size_t count)
{
    qsort(gpus, count, sizeof *gpus, by_model_and_node);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t hosts = 0;
        double least = 0;
        double most = 0;
        for (; end < count && strcmp(gpus[first].name, gpus[end].name) == 0; end++) {
            double speed = gpus[end].speed;
            hosts += end == first || gpus[end].node != gpus[end - 1].node;
            least = speed > 0 && (speed < least || least == 0) ? speed : least;
            most = GV_MAX(most, speed);
        }
        struct gv_phrase speeds = {""};
        if (most > 0) {
            GV_FORMAT(speeds.text, ", %s", gv_speed(least).text);
        }
        if (strcmp(gv_speed(least).text, gv_speed(most).text) != 0) {
            GV_APPEND(speeds.text, " to %s", gv_speed(most).text);
        }
        gv_print_line(printer, GV_TONE_PLAIN, "  %s: %s on %s%s", gpus[first].name,
                      gv_count_of(end - first, "GPU").text, gv_count_of(hosts, "host").text,
                      speeds.text);
    }
}

/* Those with a note are listed, and the others folded. */
static void print_many_healthy(const struct gv_printer *printer,
                               const struct gv_fleet_entry *entries, size_t count)
{
    struct folded *gpus = calloc(count, sizeof *gpus);
    if (!gpus) {
        printer->text->failed = true;
        return;
    }
    size_t noted = 0;
    for (size_t i = 0; i < count; i++) {
        const struct gv_fleet_row *row = gv_latest_with(&entries[i], GV_ASPECT_BANDWIDTH);
        gpus[i] = (struct folded){row->name, row->node, row->samples[GV_ASPECT_BANDWIDTH].value};
        noted += gv_has_notes(&entries[i]);
    }
    print_folded(printer, gpus, count);
    free(gpus);
    gv_print_line(printer, GV_TONE_PLAIN, "  -v lists each, and --device picks some.");
    if (noted) {
        gv_text_add(printer->text, "\n");
        gv_print_line(printer, GV_TONE_STRONG, "Of those, with notes (%s%s)", gv_count(noted).text,
                      noted > MAX_NOTED_LISTED ? "; -v lists all" : "");
    }
    for (size_t i = 0, listed = 0; i < count && listed < MAX_NOTED_LISTED; i++) {
        if (gv_has_notes(&entries[i])) {
            print_entry(printer, &entries[i]);
            listed++;
        }
    }
}

static void print_fleet(const struct gv_printer *printer, const struct gpuvet_fleet *fleet,
                        bool with_healthy)
{
    const struct gv_fleet_entry *entries = fleet->entries;
    for (enum gv_standing standing = 0; standing < GV_STANDING_COUNT; standing++) {
        size_t count = fleet->entries_with_standing[standing];
        bool is_healthy = standing == GV_STANDING_HEALTHY;
        if (is_healthy) {
            print_noted_nodes(printer, fleet);
        }
        if (count == 0 || (is_healthy && !with_healthy)) {
            continue;
        }
        print_title(printer, standing, count);
        bool folds = is_healthy && count > MAX_HEALTHY_LISTED && !printer->verbose;
        if (folds) {
            print_many_healthy(printer, entries, count);
        }
        for (size_t i = 0; i < count && !folds; i++) {
            print_entry(printer, &entries[i]);
        }
        entries += count;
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
    for (size_t i = 0; i < fleet->shown_count; i++) {
        const struct gv_fleet_row *row = &fleet->rows[i];
        struct gv_phrase place = gv_row_place(row);
        /* The end of a path tells files apart. */
        if (row->subject == GV_SUBJECT_FILE && strlen(row->file) > max_path) {
            const char *tail = row->file + strlen(row->file) - max_path;
            const char *slash = strchr(tail, '/');
            GV_FORMAT(place.text, "...%s", slash ? slash : tail);
        }
        struct gv_phrase line;
        GV_FORMAT(line.text, "%s%s %s: %s",
                  gv_verdict_and_cause(row->judged.verdict, row->judged.cause).text,
                  gv_qualifiers(row->injected, row->software), place.text, gv_row_detail(row).text);
        gv_print_brief(printer, gv_standing_tone(row->judged.standing), line.text, "");
    }
}

void gv_render_fleet_warnings(const struct gv_printer *printer, const struct gpuvet_fleet *fleet)
{
    for (size_t i = 0; i < fleet->shown_count; i++) {
        const struct gv_fleet_row *row = &fleet->rows[i];
        if (row->judged.warning[0]) {
            gv_print_brief_warning(printer, gv_row_place(row).text, row->judged.warning);
        }
    }
}
