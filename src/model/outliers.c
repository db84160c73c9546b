#include "model/outliers.h"

#include <stdlib.h>

/* The share of the median under which even a rough speed is sure to be an outlier. */
#define ROUGH_LIMIT 0.6
/* ECC takes at least 6% of a heap; versions of a driver reserve about the same. */
#define HEAP_SPREAD 1.03F

enum {
    MIN_SLOT_PEERS = 3
};

#define MAY_BE_SHARED "Other programs, the host or the shortness of the test may explain it."

static const struct rule {
    const char *title;
    double limit;  /* the share of the median under which it is an outlier, or else... */
    double excess; /* ...how far above the median it must be */
    float spread;  /* the greatest ratio of the scales of like samples */
    /* Slots differ by design, so a warning takes the same slot of other hosts as evidence. */
    bool depends_on_slot;
    const char *advice;
    const char *excuse;
} rules[GV_ASPECT_COUNT] = {
    [GV_ASPECT_BANDWIDTH] = {"Slow memory", .limit = 0.85, .spread = HEAP_SPREAD,
                             .advice = "Check its memory clock and cooling, and that nothing else "
                                       "uses it.",
                             .excuse = MAY_BE_SHARED},
    [GV_ASPECT_ARITHMETIC] = {"Slow arithmetic", .limit = 0.8, .spread = HEAP_SPREAD,
                              .advice = "Check its core clock, power limit and cooling, and that "
                                        "nothing else uses it.",
                              .excuse = MAY_BE_SHARED},
    [GV_ASPECT_LINK] = {"Slow link", .limit = 0.6, .spread = HEAP_SPREAD, .depends_on_slot = true,
                        .advice = "Reseat the card and its riser, and check the slot's width and "
                                  "generation.",
                        .excuse = "A narrower slot or a shared PCIe switch may explain it."},
    [GV_ASPECT_CORES] = {"Fewer cores", .limit = 1, .spread = HEAP_SPREAD,
                         .advice = "Check that it is the model that its name says, and that it is "
                                   "not partitioned.",
                         .excuse = ""},
    [GV_ASPECT_CELSIUS] = {"Runs hot", .excess = 15, .spread = 2, .depends_on_slot = true,
                           .advice = "Check its fans, heat sink and airflow.",
                           .excuse = "Its place in the case, or its last job, may explain it."},
    [GV_ASPECT_GPUS] = {"Fewer GPUs", .limit = 1, .spread = 1,
                        .advice = "Look for the missing GPU with lspci and in the system log.",
                        .excuse = "The node may be built that way, or have been tested in part."},
};

static int by_kind_and_scale(const void *left, const void *right)
{
    const struct gv_sample *a = ((const struct gv_peer *)left)->sample;
    const struct gv_sample *b = ((const struct gv_peer *)right)->sample;
    return a->kind != b->kind ? GV_ORDER(a->kind, b->kind) : GV_ORDER(a->scale, b->scale);
}

static bool is_excused(const struct gv_peer *peer)
{
    return peer->sample->trust == GV_TRUST_EXCUSED;
}

/* An owner's latest sample that needs no excuse comes first. */
static int by_owner(const void *left, const void *right)
{
    const struct gv_peer *a = left;
    const struct gv_peer *b = right;
    int order = GV_ORDER(a->owner, b->owner);
    order = order ? order : GV_ORDER(is_excused(a), is_excused(b));
    return order ? order : GV_ORDER(b->order, a->order);
}

/* Those that count come first. */
static int by_value(const void *left, const void *right)
{
    const struct gv_peer *a = left;
    const struct gv_peer *b = right;
    return a->counts != b->counts ? GV_ORDER(b->counts, a->counts)
                                  : GV_ORDER(a->sample->value, b->sample->value);
}

static int by_slot_and_value(const void *left, const void *right)
{
    const struct gv_peer *a = left;
    const struct gv_peer *b = right;
    return a->slot != b->slot ? GV_ORDER(a->slot, b->slot) : by_value(a, b);
}

static enum gv_deviation deviation_of(const struct rule *rule, const struct gv_sample *sample)
{
    double share = sample->value / sample->median;
    bool stands_out =
        rule->excess > 0 ? sample->value >= sample->median + rule->excess : share < rule->limit;
    if (!stands_out) {
        return GV_DEVIATION_NONE;
    }
    return sample->trust == GV_TRUST_EXCUSED ? GV_DEVIATION_NOTE : GV_DEVIATION_WARNING;
}

/* For peers that are sorted by_value(). Does nothing unless `least` of them count. */
static void judge(const struct rule *rule, struct gv_peer *peers, size_t count, size_t least,
                  bool may_warn)
{
    size_t counted = 0;
    while (counted < count && peers[counted].counts) {
        counted++;
    }
    if (counted < least) {
        return;
    }
    /* Of two middle values the better, so that the worse of two cards is held against the other. */
    double median = peers[(counted - (rule->excess > 0)) / 2].sample->value;
    for (size_t i = 0; i < count; i++) {
        struct gv_sample *sample = peers[i].sample;
        sample->median = median;
        sample->peers = (uint32_t)counted;
        sample->deviation = deviation_of(rule, sample);
        if (sample->deviation == GV_DEVIATION_WARNING && !may_warn) {
            sample->deviation = GV_DEVIATION_NOTE;
        }
    }
}

static void judge_equals(const struct rule *rule, struct gv_peer *peers, size_t count)
{
    qsort(peers, count, sizeof *peers, by_owner);
    size_t sound = 0;
    for (size_t i = 0; i < count; i++) {
        peers[i].counts = i == 0 || peers[i].owner != peers[i - 1].owner;
        sound += peers[i].counts && !is_excused(&peers[i]);
    }
    /* GPUs that other programs have slowed would hide one that is slow by itself. */
    for (size_t i = 0; i < count && sound >= 2; i++) {
        peers[i].counts &= !is_excused(&peers[i]);
    }
    qsort(peers, count, sizeof *peers, by_value);
    judge(rule, peers, count, 2, !rule->depends_on_slot);
    if (!rule->depends_on_slot) {
        return;
    }
    qsort(peers, count, sizeof *peers, by_slot_and_value);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && peers[end].slot == peers[first].slot) {
            end++;
        }
        if (peers[first].slot) {
            judge(rule, &peers[first], end - first, MIN_SLOT_PEERS, true);
        }
    }
}

bool gv_is_sure_outlier(const struct gv_sample *sample)
{
    return sample->deviation == GV_DEVIATION_WARNING &&
           (sample->trust == GV_TRUST_FULL || sample->value < ROUGH_LIMIT * sample->median);
}

bool gv_are_alike(enum gv_aspect aspect, const struct gv_sample *a, const struct gv_sample *b)
{
    return a->kind && a->kind == b->kind &&
           GV_MAX(a->scale, b->scale) <= GV_MIN(a->scale, b->scale) * rules[aspect].spread;
}

void gv_find_outliers(enum gv_aspect aspect, struct gv_peer *peers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        peers[i].sample->median = 0;
        peers[i].sample->peers = 0;
        peers[i].sample->deviation = GV_DEVIATION_NONE;
    }
    qsort(peers, count, sizeof *peers, by_kind_and_scale);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (end = first + 1;
             end < count && gv_are_alike(aspect, peers[first].sample, peers[end].sample);) {
            end++;
        }
        judge_equals(&rules[aspect], &peers[first], end - first);
    }
}

const char *gv_aspect_name(enum gv_aspect aspect)
{
    return aspect == GV_ASPECT_GPUS ? "gpus" : gv_measure_name(gv_measure_of(aspect));
}

const char *gv_outlier_title(enum gv_aspect aspect)
{
    return rules[aspect].title;
}

static struct gv_figure figure_of(enum gv_aspect aspect, double value)
{
    return aspect == GV_ASPECT_GPUS ? gv_decimal(value, 0)
                                    : gv_measure_text(gv_measure_of(aspect), value);
}

struct gv_outlier_text gv_describe_outlier(enum gv_aspect aspect, const struct gv_sample *sample,
                                           const char *where)
{
    struct gv_outlier_text outlier;
    GV_FORMAT(outlier.text, "%s: %s, against a median of %s among %s %s%s.", rules[aspect].title,
              figure_of(aspect, sample->value).text, figure_of(aspect, sample->median).text,
              gv_count(sample->peers).text,
              aspect == GV_ASPECT_GPUS ? "nodes with this model" : "equal GPUs", where);
    return outlier;
}

const char *gv_outlier_advice(enum gv_aspect aspect, enum gv_deviation deviation)
{
    return deviation == GV_DEVIATION_WARNING ? rules[aspect].advice : rules[aspect].excuse;
}
