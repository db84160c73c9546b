#include "harness/recurrence.h"

#include "base/random.h"
#include "harness/pace.h"

#include <math.h>

enum {
    RUNS = 5,
    RUNS_WITHOUT_ERROR = 2, /* after which more would tell nothing */
    MAX_MOVED = 3 * GV_SUSPECTS,
};

/* In how many runs a suspect's copies were as each name says. */
struct history {
    uint32_t mostly_wrong;
    uint32_t all_alike;
    uint32_t all_as_before;
    uint32_t few_alike;
    uint32_t digest;
};

/* One from each equal share, at uneven places: even steps could all fall on one core. */
void gv_offer_suspect(struct gv_suspects *suspects, uint32_t index)
{
    uint32_t shares = GV_MIN(suspects->wrong, GV_SUSPECTS);
    uint32_t share = suspects->wrong / shares;
    uint32_t next = suspects->count;
    if (suspects->offered++ == next * share + gv_mix32(next) % share && next < shares) {
        suspects->cases[suspects->count++] = index;
    }
}

void gv_count_copy(struct gv_copies *copies, bool is_wrong, bool is_alike, uint32_t result)
{
    copies->count++;
    copies->wrong += is_wrong;
    copies->alike += is_wrong && is_alike;
    copies->digest = gv_mix32(copies->digest + 1) ^ result;
}

bool gv_wants_move(const struct gv_test_context *test, const char *origin)
{
    const struct gv_case_evidence *so_far = gv_find_case_evidence(gv_result_so_far(test), origin);
    uint32_t moved = 0;
    for (size_t i = 0; so_far && i < GV_RECURRENCE_COUNT; i++) {
        moved += so_far->recurrences[i];
    }
    bool is_settled = so_far && moved > so_far->recurrences[GV_RECURS_SELDOM];
    return !is_settled && moved < MAX_MOVED && gv_check_stop(test) == GV_OK;
}

/* Beside a compiler's error, a bad core may give another wrong result in its share of the groups.
 */
static void add_run(struct history *history, const struct gv_copies *copies, uint32_t run,
                    struct gv_case_evidence *evidence)
{
    bool is_everywhere = copies->wrong >= copies->count - copies->count / 16;
    bool is_mostly_wrong = gv_is_most(copies->wrong, copies->count);
    history->mostly_wrong += is_mostly_wrong;
    history->all_alike += is_everywhere && 2 * copies->alike > copies->count;
    history->all_as_before += is_everywhere && (run == 0 || copies->digest == history->digest);
    history->few_alike += !is_mostly_wrong && copies->alike > 0;
    history->digest = copies->digest;
    evidence->matches += !is_mostly_wrong && copies->alike > 1;
    evidence->copies += copies->count;
    evidence->wrong_copies += copies->wrong;
}

static enum gv_recurrence recurrence_of(const struct history *history)
{
    return history->all_alike == RUNS       ? GV_RECURS_ALIKE
           : history->all_as_before == RUNS ? GV_RECURS_FIXED
           : history->mostly_wrong == RUNS  ? GV_RECURS_VARIED
           : history->few_alike > RUNS / 2  ? GV_RECURS_LOCALLY
                                            : GV_RECURS_SELDOM;
}

enum gv_status gv_move_suspects(struct gv_test_context *test, struct gv_move move)
{
    struct gv_case_evidence evidence = {.origin = move.origin};
    struct history histories[GV_SUSPECTS] = {0};
    for (uint32_t run = 0; run < (evidence.wrong_copies ? RUNS : RUNS_WITHOUT_ERROR); run++) {
        GV_TRY(gv_check_stop(test));
        struct gv_copies copies[GV_SUSPECTS] = {0};
        GV_TRY(move.run(move.user, copies));
        for (uint32_t i = 0; i < move.suspects; i++) {
            add_run(&histories[i], &copies[i], run, &evidence);
        }
    }
    for (uint32_t i = 0; i < move.suspects; i++) {
        evidence.recurrences[recurrence_of(&histories[i])]++;
    }
    struct gv_test_result found = {0};
    gv_test_add_case_evidence(&found, &evidence);
    gv_record(test, &found);
    return GV_OK;
}

double gv_units_for_copies(double units, double seconds)
{
    return units * (GV_PACE_SECONDS / (double)RUNS) / fmax(seconds, 1e-6);
}
