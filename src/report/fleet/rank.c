#include "report/fleet/rank.h"

#include "base/hash.h"
#include "report/common/phrases.h"
#include "report/common/queries.h"
#include "report/fleet/history.h"
#include "report/fleet/identity.h"
#include "report/fleet/nodes.h"
#include "report/fleet/rows.h"

#include <stdlib.h>
#include <string.h>

static void forget_ranking(struct gpuvet_fleet *fleet)
{
    size_t kept = 0;
    for (size_t i = 0; i < fleet->row_count; i++) {
        if (!fleet->rows[i].is_derived) {
            memmove(&fleet->rows[kept++], &fleet->rows[i], sizeof fleet->rows[i]);
        }
    }
    fleet->row_count = kept;
    fleet->shown_count = 0;
    fleet->gpu_count = 0;
    memset(fleet->with_standing, 0, sizeof fleet->with_standing);
    memset(fleet->entries_with_standing, 0, sizeof fleet->entries_with_standing);
}

/* For rows that are sorted by GPU and date. */
static void find_outliers(struct gpuvet_fleet *fleet)
{
    struct gv_peer *peers = gv_fleet_allocate(fleet, fleet->row_count, sizeof *peers);
    for (enum gv_aspect aspect = 0; peers && aspect < GV_ASPECT_GPUS; aspect++) {
        for (size_t i = 0; i < fleet->row_count; i++) {
            struct gv_fleet_row *row = &fleet->rows[i];
            peers[i] = (struct gv_peer){&row->samples[aspect], row->gpu, .order = i,
                                        .slot = row->pci[0] ? gv_hash_text(0, row->pci) : 0};
        }
        gv_find_outliers(aspect, peers, fleet->row_count);
    }
    free(peers);
}

/* Its `gpu` is above that of every other row. */
static void add_derived(struct gpuvet_fleet *fleet, struct gv_fleet_row row)
{
    row.is_derived = true;
    row.gpu = fleet->row_count;
    gv_fleet_add_row(fleet, &row);
}

static void add_derived_rows(struct gpuvet_fleet *fleet)
{
    for (size_t i = 0; i < fleet->short_node_count; i++) {
        if (fleet->short_nodes[i].gpus.deviation == GV_DEVIATION_WARNING) {
            add_derived(fleet, fleet->short_nodes[i].row);
        }
    }
    for (size_t i = 0; i < fleet->filter.count; i++) {
        const struct gv_filter_term *term = &fleet->filter.terms[i];
        if (!term->has_matched) {
            struct gv_phrase option;
            GV_FORMAT(option.text, "--device %.*s", GV_TERM_ARGUMENTS(term->text));
            add_derived(fleet,
                        gv_untested_row(fleet, option.text, "it matches no GPU in the reports"));
        }
    }
}

struct wanted {
    bool gpu;
    bool node;
    bool node_has_gpu;
};

/* A GPU is shown with all its results. So is whatever may have kept it from a test: a file that
 * cannot be read, and the trouble of its node or of a node whose GPUs are unknown. */
static void hide_unwanted(struct gpuvet_fleet *fleet)
{
    struct wanted *wanted = gv_fleet_allocate(fleet, fleet->row_count, sizeof *wanted);
    if (!wanted) {
        return;
    }
    struct gv_fleet_row *end = fleet->rows + fleet->row_count;
    for (const struct gv_fleet_row *row = fleet->rows; row < end; row++) {
        wanted[row->gpu].gpu |= row->is_wanted;
        wanted[row->node].node |= row->is_wanted;
        wanted[row->node].node_has_gpu |= row->subject == GV_SUBJECT_DEVICE;
    }
    bool has_hosts = gv_filter_has_hosts(&fleet->filter);
    for (struct gv_fleet_row *row = fleet->rows; row < end; row++) {
        const struct wanted *node = &wanted[row->node];
        row->is_hidden = row->subject == GV_SUBJECT_RUN
                             ? !node->node && (node->node_has_gpu || has_hosts)
                             : row->subject == GV_SUBJECT_DEVICE && !wanted[row->gpu].gpu;
    }
    size_t kept = 0;
    for (size_t i = 0; i < fleet->short_node_count; i++) {
        if (wanted[fleet->short_nodes[i].row.node].node) {
            memmove(&fleet->short_nodes[kept++], &fleet->short_nodes[i],
                    sizeof *fleet->short_nodes);
        }
    }
    fleet->short_node_count = kept;
    free(wanted);
}

static void judge(struct gpuvet_fleet *fleet, struct gv_fleet_row *row)
{
    struct gv_judgement *judged = &row->judged;
    *judged = row->own;
    if (judged->verdict != GPUVET_VERDICT_PASS) {
        return;
    }
    struct gv_phrase warning = {""};
    for (enum gv_aspect aspect = GV_ASPECT_BANDWIDTH + 1; aspect < GV_ASPECT_GPUS; aspect++) {
        const struct gv_sample *sample = &row->samples[aspect];
        if (sample->deviation == GV_DEVIATION_WARNING) {
            GV_APPEND(warning.text, "%s%s", warning.text[0] ? " " : "",
                      gv_describe_outlier(aspect, sample, "").text);
        }
    }
    if (warning.text[0]) {
        GV_APPEND(warning.text, "%s%s", row->own.warning[0] ? " " : "", row->own.warning);
        judged->standing = GV_STANDING_WARNED;
        judged->warning = gv_fleet_keep(fleet, warning.text);
        bool has_diagnosis = strcmp(row->own.reason, row->own.warning) != 0;
        judged->reason = has_diagnosis ? row->own.reason : judged->warning;
    }
    const struct gv_sample *bandwidth = &row->samples[GV_ASPECT_BANDWIDTH];
    bool is_slow = bandwidth->deviation == GV_DEVIATION_WARNING;
    judged->standing = is_slow ? GV_STANDING_SLOW : judged->standing;
    if (fleet->strict && (row->has_warning || warning.text[0] || gv_is_sure_outlier(bandwidth))) {
        judged->standing = GV_STANDING_FAILED;
        judged->verdict = GPUVET_VERDICT_FAIL;
        judged->cause = GPUVET_CAUSE_WARNING;
        if (!judged->reason[0]) {
            judged->reason =
                gv_fleet_keep(fleet, gv_describe_outlier(GV_ASPECT_BANDWIDTH, bandwidth, "").text);
        }
    }
}

/* The worst first, then the latest. */
static int by_place(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    int order = GV_ORDER(a->is_hidden, b->is_hidden);
    order = order ? order : gv_order_of_places(a, b);
    order = order ? order : GV_ORDER(a->judged.standing, b->judged.standing);
    order = order ? order : strcmp(b->started, a->started);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : GV_ORDER(a->index, b->index);
}

static int by_standing(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    int order = GV_ORDER(a->is_hidden, b->is_hidden);
    order = order ? order : GV_ORDER(a->judged.standing, b->judged.standing);
    return order ? order : by_place(a, b);
}

static void sort_and_count(struct gpuvet_fleet *fleet)
{
    struct gv_fleet_row *rows = fleet->rows;
    qsort(rows, fleet->row_count, sizeof *rows, by_place);
    for (size_t i = 0; i < fleet->row_count && !rows[i].is_hidden; i++) {
        rows[i].repeats = i > 0 && gv_order_of_places(&rows[i - 1], &rows[i]) == 0;
        fleet->with_standing[rows[i].judged.standing]++;
        fleet->shown_count++;
    }
    qsort(rows, fleet->row_count, sizeof *rows, by_standing);
    gv_gather_entries(fleet);
    for (size_t i = 0; i < fleet->entry_count; i++) {
        const struct gv_fleet_row *worst = fleet->entries[i].worst;
        fleet->gpu_count += worst->subject == GV_SUBJECT_DEVICE && !worst->software;
        fleet->entries_with_standing[worst->judged.standing]++;
    }
}

void gv_fleet_rank(struct gpuvet_fleet *fleet)
{
    if (fleet->is_ranked || fleet->row_count == 0) {
        return;
    }
    forget_ranking(fleet);
    gv_identify_gpus(fleet);
    find_outliers(fleet);
    gv_find_short_nodes(fleet);
    add_derived_rows(fleet);
    if (fleet->filter.count > 0) {
        hide_unwanted(fleet);
    }
    for (size_t i = 0; i < fleet->row_count; i++) {
        judge(fleet, &fleet->rows[i]);
    }
    sort_and_count(fleet);
    fleet->is_ranked = true;
}

static gpuvet_verdict verdict_of_report(const struct gpuvet_report *report)
{
    gpuvet_verdict verdict = report->outcome.verdict;
    bool is_of_no_gpu = report->injected || gv_has_software(report);
    return verdict == GPUVET_VERDICT_RUNNING || (verdict == GPUVET_VERDICT_PASS && is_of_no_gpu)
               ? GPUVET_VERDICT_NOT_TESTED
               : verdict;
}

gpuvet_verdict gpuvet_fleet_verdict(const gpuvet_fleet *fleet)
{
    if (!fleet || fleet->row_count == 0) {
        return GPUVET_VERDICT_NOT_TESTED;
    }
    gpuvet_verdict worst = GPUVET_VERDICT_PASS;
    if (fleet->only_report) {
        worst = verdict_of_report(fleet->only_report);
    } else if (fleet->strict || fleet->filter.count > 0) {
        gv_fleet_rank(fleet->self);
    }
    for (size_t i = 0; i < fleet->row_count && !fleet->only_report; i++) {
        const struct gv_fleet_row *row = &fleet->rows[i];
        if (!row->is_hidden) {
            worst = gv_worse_verdict(worst, row->judged.verdict);
        }
    }
    return fleet->out_of_memory ? gv_worse_verdict(worst, GPUVET_VERDICT_NOT_TESTED) : worst;
}
