#include "report/fleet/rank.h"

#include <stdlib.h>
#include <string.h>

/* Below this share of its model's median a card is called slow. */
#define SLOW_SHARE 0.85

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Runs of digits compare as numbers, so that node9 comes before node10. */
static int compare_hosts(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        size_t a_digits = strspn(a, "0123456789");
        size_t b_digits = strspn(b, "0123456789");
        if (a_digits && b_digits && a_digits != b_digits) {
            return ORDER(a_digits, b_digits);
        }
        if (*a != *b) {
            break;
        }
    }
    return ORDER((unsigned char)*a, (unsigned char)*b);
}

/* 0 for results of one GPU. Its index counts only for want of better: it varies between jobs. */
static int compare_places(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = ORDER(a->subject == GV_SUBJECT_FILE, b->subject == GV_SUBJECT_FILE);
    order = order ? order : compare_hosts(a->host, b->host);
    order = order ? order : compare_hosts(a->host_model, b->host_model);
    order = order ? order : strcmp(a->host_id, b->host_id);
    order = order ? order : ORDER(b->subject, a->subject);
    order = order ? order : strcmp(a->pci, b->pci);
    order = order ? order : strcmp(a->uuid, b->uuid);
    return order || a->pci[0] || a->uuid[0] ? order : ORDER(a->index, b->index);
}

/* The worst first, then the latest. */
static int compare_results(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = ORDER(a->standing, b->standing);
    order = order ? order : strcmp(b->started, a->started);
    order = order ? order : strcmp(a->file, b->file);
    return order ? order : ORDER(a->index, b->index);
}

static int by_place(const void *a, const void *b)
{
    int order = compare_places(a, b);
    return order ? order : compare_results(a, b);
}

static int by_standing(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    return a->standing != b->standing ? ORDER(a->standing, b->standing) : by_place(a, b);
}

static bool is_comparable(const struct gv_fleet_row *row)
{
    return row->verdict == GPUVET_VERDICT_PASS && row->bytes_per_second > 0;
}

/* Under 1 GiB, caches and the cost of a dispatch make speed depend on the region's size. One GPU
 * has other clocks and other memory in another model of phone. */
static int compare_models(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = ORDER(is_comparable(b), is_comparable(a));
    order = order ? order : strcmp(a->name, b->name);
    order = order ? order : strcmp(a->host_model, b->host_model);
    order = order ? order : strcmp(a->speed_test, b->speed_test);
    return order ? order : ORDER(GV_MIN(a->tested_bytes, GV_GIB), GV_MIN(b->tested_bytes, GV_GIB));
}

static int by_model_and_speed(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    int order = compare_models(a, b);
    return order ? order : ORDER(a->bytes_per_second, b->bytes_per_second);
}

static void compare_with_median(struct gv_fleet_row *rows, size_t count)
{
    /* The upper median, so that the slower of two cards is measured against the other. */
    double median = count > 1 ? rows[count / 2].bytes_per_second : 0;
    for (struct gv_fleet_row *row = rows; row < rows + count; row++) {
        row->median_bytes_per_second = median;
        if (row->bytes_per_second < median * SLOW_SHARE) {
            row->standing = GV_STANDING_SLOW;
        } else {
            row->standing = row->warning[0] ? GV_STANDING_WARNED : GV_STANDING_HEALTHY;
        }
    }
}

void gv_fleet_rank(struct gpuvet_fleet *fleet)
{
    struct gv_fleet_row *rows = fleet->rows;
    size_t count = fleet->row_count;
    if (count == 0) {
        return;
    }
    qsort(rows, count, sizeof *rows, by_model_and_speed);
    for (size_t first = 0, end = 0; first < count && is_comparable(&rows[first]); first = end) {
        while (end < count && compare_models(&rows[first], &rows[end]) == 0) {
            end++;
        }
        compare_with_median(&rows[first], end - first);
    }

    qsort(rows, count, sizeof *rows, by_place);
    fleet->gpu_count = 0;
    memset(fleet->with_standing, 0, sizeof fleet->with_standing);
    for (size_t i = 0; i < count; i++) {
        struct gv_fleet_row *row = &rows[i];
        row->repeats = i > 0 && compare_places(row - 1, row) == 0;
        fleet->gpu_count += row->subject == GV_SUBJECT_DEVICE && !row->software && !row->repeats;
        fleet->with_standing[row->standing]++;
    }
    qsort(rows, count, sizeof *rows, by_standing);
}
