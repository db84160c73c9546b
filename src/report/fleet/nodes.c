#include "report/fleet/nodes.h"

#include "base/hash.h"
#include "report/fleet/identity.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* The tasks of one job, each with its own GPUs, begin within this time. */
    JOB_SECONDS = 600,
    MIN_NODES_TO_WARN = 3,
};

struct node {
    const struct gv_fleet_row *latest; /* of the runs that were not given named GPUs */
    struct gv_sample gpus;
};

static bool is_gpu(const struct gv_fleet_row *row)
{
    return row->subject == GV_SUBJECT_DEVICE && !row->software;
}

static int by_place(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    return a->node != b->node ? GV_ORDER(a->node, b->node) : gv_order_of_places(a, b);
}

/* For the rows of one node, by place. It has the GPUs that its latest run saw, and any since. */
static struct node count_gpus(const struct gv_fleet_row *rows, size_t count)
{
    struct node node = {0};
    for (const struct gv_fleet_row *row = rows; row < rows + count; row++) {
        if (is_gpu(row) && row->reach != GV_REACH_NAMED &&
            (!node.latest || row->time > node.latest->time)) {
            node.latest = row;
        }
    }
    if (!node.latest) {
        return node;
    }
    int64_t since = node.latest->time - (node.latest->reach == GV_REACH_VISIBLE ? JOB_SECONDS : 0);
    const struct gv_fleet_row *counted = NULL;
    for (const struct gv_fleet_row *row = rows; row < rows + count; row++) {
        if (is_gpu(row) && row->time >= since) {
            node.gpus.value += !counted || (row->pci[0] ? strcmp(counted->pci, row->pci)
                                                        : gv_order_of_places(counted, row)) != 0;
            counted = row;
        }
    }
    node.gpus.kind = gv_hash_text(0, node.latest->name);
    return node;
}

static int by_model_and_count(const void *left, const void *right)
{
    const struct gv_sample *a = &((const struct node *)left)->gpus;
    const struct gv_sample *b = &((const struct node *)right)->gpus;
    return a->kind != b->kind ? GV_ORDER(a->kind, b->kind) : GV_ORDER(a->value, b->value);
}

/* For nodes that are sorted by_model_and_count(). Nodes are also built, and given to jobs, with
 * half as many GPUs or fewer. */
static bool may_be_by_design(const struct node *nodes, size_t count, size_t i)
{
    const struct node *node = &nodes[i];
    bool has_twin = (i > 0 && by_model_and_count(node - 1, node) == 0) ||
                    (i + 1 < count && by_model_and_count(node, node + 1) == 0);
    return node->gpus.peers < MIN_NODES_TO_WARN ||
           (node->gpus.value * 2 <= node->gpus.median &&
            (has_twin || node->latest->reach == GV_REACH_VISIBLE));
}

static void add_short_node(struct gpuvet_fleet *fleet, const struct node *node)
{
    fleet->short_nodes = gv_fleet_grow(fleet, fleet->short_nodes, sizeof *fleet->short_nodes,
                                       fleet->short_node_count, &fleet->short_node_capacity);
    const struct gv_fleet_row *run = node->latest;
    const char *text =
        gv_fleet_keep(fleet, gv_describe_outlier(GV_ASPECT_GPUS, &node->gpus, "").text);
    if (fleet->out_of_memory) {
        return;
    }
    struct gv_fleet_row row = {
        .subject = GV_SUBJECT_RUN,
        .own = {GV_STANDING_WARNED, GPUVET_VERDICT_PASS, .reason = text, .warning = text},
        .has_warning = true,
        .file = run->file,
        .host = run->host,
        .host_model = run->host_model,
        .host_system = run->host_system,
        .host_id = run->host_id,
        .started = run->started,
        .profile = run->profile,
        .label = run->label,
        .pci = "",
        .uuid = "",
        .detail = text,
        .advice = gv_outlier_advice(GV_ASPECT_GPUS, node->gpus.deviation),
        .time = run->time,
        .node = run->node,
    };
    fleet->short_nodes[fleet->short_node_count++] = (struct gv_short_node){row, node->gpus};
}

static int by_host(const void *a, const void *b)
{
    return gv_order_of_hosts(&((const struct gv_short_node *)a)->row,
                             &((const struct gv_short_node *)b)->row);
}

static void compare_nodes(struct gpuvet_fleet *fleet, struct node *nodes, struct gv_peer *peers)
{
    const struct gv_fleet_row *rows = fleet->rows;
    size_t count = 0;
    for (size_t first = 0, end = 0; first < fleet->row_count; first = end) {
        while (end < fleet->row_count && rows[end].node == rows[first].node) {
            end++;
        }
        nodes[count] = count_gpus(&rows[first], end - first);
        peers[count] = (struct gv_peer){.sample = &nodes[count].gpus, .owner = count};
        count += nodes[count].latest != NULL;
    }
    gv_find_outliers(GV_ASPECT_GPUS, peers, count);
    qsort(nodes, count, sizeof *nodes, by_model_and_count);
    for (size_t i = 0; i < count; i++) {
        if (nodes[i].gpus.deviation) {
            nodes[i].gpus.deviation =
                may_be_by_design(nodes, count, i) ? GV_DEVIATION_NOTE : GV_DEVIATION_WARNING;
            add_short_node(fleet, &nodes[i]);
        }
    }
}

void gv_find_short_nodes(struct gpuvet_fleet *fleet)
{
    fleet->short_node_count = 0;
    struct node *nodes = gv_fleet_allocate(fleet, fleet->row_count, sizeof *nodes);
    struct gv_peer *peers = gv_fleet_allocate(fleet, fleet->row_count, sizeof *peers);
    if (nodes && peers) {
        qsort(fleet->rows, fleet->row_count, sizeof *fleet->rows, by_place);
        compare_nodes(fleet, nodes, peers);
    }
    if (fleet->short_node_count > 0) {
        qsort(fleet->short_nodes, fleet->short_node_count, sizeof *fleet->short_nodes, by_host);
    }
    free(nodes);
    free(peers);
}
