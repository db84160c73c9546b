#include "report/fleet/identity.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* An id that shows up in two places within this time is not one card's. */
    MIN_SECONDS_TO_MOVE = 300
};

/* Runs of digits compare as numbers, so that node9 comes before node10. */
static int compare_names(const char *a, const char *b)
{
    for (; *a && *b; a++, b++) {
        size_t a_digits = strspn(a, "0123456789");
        size_t b_digits = strspn(b, "0123456789");
        if (a_digits && b_digits && a_digits != b_digits) {
            return GV_ORDER(a_digits, b_digits);
        }
        if (*a != *b) {
            break;
        }
    }
    return GV_ORDER((unsigned char)*a, (unsigned char)*b);
}

int gv_order_of_hosts(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = GV_ORDER(a->subject == GV_SUBJECT_FILE, b->subject == GV_SUBJECT_FILE);
    order = order ? order : compare_names(a->host, b->host);
    order = order ? order : compare_names(a->host_model, b->host_model);
    return order ? order : strcmp(a->host_id, b->host_id);
}

int gv_order_of_slots(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = gv_order_of_hosts(a, b);
    order = order ? order : GV_ORDER(b->subject, a->subject);
    return order ? order : strcmp(a->pci, b->pci);
}

/* The index counts only for want of better: it varies between jobs. */
int gv_order_of_places(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = gv_order_of_slots(a, b);
    order = order ? order : strcmp(a->uuid, b->uuid);
    return order || a->pci[0] || a->uuid[0] ? order : GV_ORDER(a->index, b->index);
}

int gv_order_of_dates(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = GV_ORDER(a->time, b->time);
    order = order ? order : GV_ORDER(b->own.standing, a->own.standing);
    return order ? order : strcmp(a->file, b->file);
}

static int by_place_and_date(const void *a, const void *b)
{
    int order = gv_order_of_places(a, b);
    return order ? order : gv_order_of_dates(a, b);
}

static int compare_cards(const struct gv_fleet_row *a, const struct gv_fleet_row *b)
{
    int order = strcmp(a->card, b->card);
    return order ? order : GV_ORDER(a->pci_ids, b->pci_ids);
}

static int by_card_and_date(const void *a, const void *b)
{
    int order = compare_cards(a, b);
    return order ? order : gv_order_of_dates(a, b);
}

int gv_by_gpu_and_date(const void *left, const void *right)
{
    const struct gv_fleet_row *a = left;
    const struct gv_fleet_row *b = right;
    return a->gpu != b->gpu ? GV_ORDER(a->gpu, b->gpu) : gv_order_of_dates(a, b);
}

static const char *card_of(const struct gv_fleet_row *row)
{
    return row->has_card_uuid ? row->uuid : row->serial;
}

/* For the rows from `first` on that have its place, by date. Returns where they end. A row without
 * a serial number is taken to be of the card that was there before, or else after. */
static size_t number_place(struct gpuvet_fleet *fleet, size_t first)
{
    struct gv_fleet_row *rows = fleet->rows;
    const char *card = card_of(&rows[first]);
    size_t end = first + 1;
    while (end < fleet->row_count && rows[first].subject == GV_SUBJECT_DEVICE &&
           gv_order_of_places(&rows[first], &rows[end]) == 0) {
        card = card[0] ? card : card_of(&rows[end]);
        end++;
    }
    for (size_t i = first, gpu = first; i < end; i++) {
        const char *own = card_of(&rows[i]);
        if (own[0] && strcmp(own, card) != 0) {
            card = own;
            gpu = i;
        }
        rows[i].card = card;
        rows[i].gpu = gpu;
    }
    return end;
}

/* For the rows from `first` on that have its card, by date. Returns where they end. */
static size_t follow_card(struct gpuvet_fleet *fleet, size_t first)
{
    struct gv_fleet_row *rows = fleet->rows;
    bool is_one_card = rows[first].card[0] != '\0';
    size_t end = first + 1;
    for (; end < fleet->row_count && compare_cards(&rows[first], &rows[end]) == 0; end++) {
        is_one_card &= rows[end].time - rows[end - 1].time >= MIN_SECONDS_TO_MOVE ||
                       gv_order_of_places(&rows[end - 1], &rows[end]) == 0;
    }
    for (size_t i = first; i < end && is_one_card; i++) {
        rows[i].gpu = rows[first].gpu;
    }
    return end;
}

void gv_identify_gpus(struct gpuvet_fleet *fleet)
{
    struct gv_fleet_row *rows = fleet->rows;
    size_t count = fleet->row_count;
    qsort(rows, count, sizeof *rows, by_place_and_date);
    for (size_t i = 0; i < count; i++) {
        rows[i].node =
            i > 0 && gv_order_of_hosts(&rows[i - 1], &rows[i]) == 0 ? rows[i - 1].node : i;
    }
    for (size_t first = 0; first < count;) {
        first = number_place(fleet, first);
    }
    qsort(rows, count, sizeof *rows, by_card_and_date);
    for (size_t first = 0; first < count;) {
        first = follow_card(fleet, first);
    }
    qsort(rows, count, sizeof *rows, gv_by_gpu_and_date);
}
