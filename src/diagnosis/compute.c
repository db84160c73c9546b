/* Wrong computations: a core's fault is local, an unstable chip's passes, and the driver's is
 * neither. wrong_work.c reads the sign of each kind of work. This file drops those that another
 * fault explains, and shares the rest out among the culprits. */
#include "diagnosis/case_summary.h"
#include "diagnosis/rules.h"

enum {
    /* Neighbouring cores share parts, so one fault may show on this many. */
    MAX_STRAY_CORES = 2,
    /* A link that spoils one word in this many can strike every copy of a case. */
    DENSE_LINK_WORDS = 512,
};

/* Sets of signs. */
enum {
    CORE = 1 << GV_SIGN_CORE,
    CHIP = 1 << GV_SIGN_CHIP,
    STRAY = 1 << GV_SIGN_STRAY,
    PARTIAL = 1 << GV_SIGN_PARTIAL,
    DRIVER = 1 << GV_SIGN_DRIVER,
    ERRATIC = 1 << GV_SIGN_ERRATIC,
    UNCLEAR = 1 << GV_SIGN_UNCLEAR,
    /* As CHIP, but of work on shared data, which one core may have written wrongly for all. */
    CHIP_OR_DATA = 1 << GV_SIGN_COUNT,
};

struct circumstances {
    const struct gv_device_result *device;
    bool memory_failed;
    bool transfers_failed; /* so inputs and results may be damaged on their way */
    bool transfers_mostly_fail;
    bool integers_failed; /* on some cores, which then spoil the data and addresses of others */
    struct gv_core_set integer_cores;
    /* The driver breaks integers or barriers, and so may spoil any shader in some groups only. */
    bool basics_miscompiled;
};

static bool is_on_named_cores(const struct gv_wrong_work *work)
{
    return work->sign == GV_SIGN_CORE && gv_names_few_cores(work);
}

static bool uses_memory(const struct gv_wrong_work *work)
{
    return gv_work_has(work, GV_TRAIT_UNIT_USES_MEMORY | GV_TRAIT_READS_SHARED_CACHE) ||
           work->evidence.through_memory > work->evidence.wrong / 2;
}

/* Data that all groups read cannot single out a core. The words that groups synchronize on are
 * each group's own, so those can. */
static bool bad_memory_explains(const struct gv_wrong_work *work)
{
    return uses_memory(work) &&
           (!is_on_named_cores(work) || gv_work_has(work, GV_TRAIT_TESTS_SYNCHRONIZATION));
}

/* One upload feeds all groups, so it can make them wrong alike. Where each group's data crosses by
 * itself, only a link that spoils very much can. */
static bool bad_transfers_explain(const struct circumstances *known,
                                  const struct gv_wrong_work *work)
{
    if (work->evidence.like_damage > work->evidence.wrong / 2) {
        return true;
    }
    if (gv_work_has(work, GV_TRAIT_UPLOADS_INPUTS)) {
        return !is_on_named_cores(work);
    }
    if (!gv_work_has(work, GV_TRAIT_CROSSES_LINK)) {
        return false;
    }
    bool is_alike = work->evidence.recurrences[GV_RECURS_ALIKE] > 0;
    bool races = work->sign == GV_SIGN_DRIVER && gv_work_has(work, GV_TRAIT_TESTS_SYNCHRONIZATION);
    return known->transfers_mostly_fail || !(is_alike || races);
}

/* A link can spoil the same word of each group's results. A miscompilation would recur in most of
 * the cases that were moved. */
static bool is_alike_by_damage(const struct gv_wrong_work *work)
{
    const struct gv_case_evidence *evidence = &work->evidence;
    return evidence->like_damage > 0 && !gv_is_most(evidence->wrong_copies, evidence->copies);
}

/* A test's own work shows whether the set that it shares with its blend holds lasting errors. */
static bool may_read_bad_set(const struct gv_wrong_work *work)
{
    struct gv_wrong_work own;
    for (uint32_t i = 0; gv_get_wrong_work(work->test, i, &own); i++) {
        if (!own.evidence.origin) {
            return gv_work_has(&own, GV_TRAIT_READS_SHARED_CACHE) &&
                   (1 << own.sign & (DRIVER | ERRATIC | UNCLEAR));
        }
    }
    return false;
}

static uint32_t count_outside(const struct gv_core_set *cores, const struct gv_core_set *others)
{
    struct gv_core_set all = *others;
    gv_core_set_join(&all, cores);
    return all.count - others->count;
}

/* The work's sign as a set, given the other faults; 0 if they explain it. */
static unsigned weigh(const struct circumstances *known, const struct gv_wrong_work *work)
{
    unsigned sign = 1U << work->sign;
    if ((known->memory_failed && bad_memory_explains(work)) ||
        (known->transfers_failed && bad_transfers_explain(known, work))) {
        return 0;
    }
    if (known->transfers_failed && sign == DRIVER && is_alike_by_damage(work)) {
        return work->evidence.recurrences[GV_RECURS_LOCALLY] > 0 ? CORE : 0;
    }
    if (known->basics_miscompiled && sign != DRIVER && work->evidence.matches == 0) {
        return 0;
    }
    if (sign == DRIVER && known->device->core_count == 1) {
        return UNCLEAR; /* the work had nowhere else to run */
    }
    if (!uses_memory(work)) {
        return sign;
    }
    if (known->integers_failed) {
        const struct gv_core_set *cores = &work->evidence.cores;
        bool fits = cores->count > 0 && count_outside(cores, &known->integer_cores) == 0;
        return fits ? sign & (CORE | STRAY) : 0;
    }
    /* A small round reaches few cores, even with an error that recurs on all. */
    if (may_read_bad_set(work) && (sign == DRIVER || !gv_names_few_cores(work))) {
        return UNCLEAR;
    }
    return sign == CHIP ? CHIP_OR_DATA : sign;
}

static struct gv_case_summary summarize(const struct circumstances *known, unsigned signs)
{
    struct gv_case_summary summary = {0};
    for (size_t i = 0; i < known->device->test_count; i++) {
        struct gv_wrong_work work;
        for (uint32_t number = 0; gv_get_wrong_work(&known->device->tests[i], number, &work);
             number++) {
            if (weigh(known, &work) & signs) {
                gv_add_wrong_work(&summary, &work);
            }
        }
    }
    return summary;
}

static bool spoils_most_transfers(const struct gv_test_result *test)
{
    uint64_t words = test->bytes_verified / sizeof(uint32_t);
    return test->kind == GV_KIND_LINK && gv_test_error_count(test) > words / DENSE_LINK_WORDS;
}

static void note_basics(struct circumstances *known, const struct gv_test_result *test)
{
    struct gv_wrong_work work;
    if (test->kind != GV_KIND_COMPUTE || !gv_get_wrong_work(test, 0, &work) || uses_memory(&work)) {
        return;
    }
    unsigned sign = weigh(known, &work);
    if (sign == CORE && gv_work_has(&work, GV_TRAIT_BASIC_ARITHMETIC)) {
        known->integers_failed = true;
        known->integer_cores = work.evidence.cores;
    }
    known->basics_miscompiled |=
        sign == DRIVER &&
        gv_work_has(&work, GV_TRAIT_BASIC_ARITHMETIC | GV_TRAIT_TESTS_SYNCHRONIZATION);
}

static struct circumstances find_circumstances(const struct gv_device_result *device,
                                               enum gv_memory_health memory, bool link_failed)
{
    struct circumstances known = {device, .memory_failed = memory != GV_SOUND_MEMORY};
    /* There the host's buffers lie in the same memory. */
    known.transfers_failed =
        link_failed || (known.memory_failed && device->identity.type == GPUVET_DEVICE_INTEGRATED);
    for (size_t i = 0; i < device->test_count; i++) {
        known.transfers_mostly_fail |= spoils_most_transfers(&device->tests[i]);
    }
    for (size_t i = 0; i < device->test_count; i++) {
        note_basics(&known, &device->tests[i]);
    }
    return known;
}

/* Which signs each culprit answers for. */
struct shares {
    unsigned core;
    unsigned chip;
};

static struct shares share_out(const struct circumstances *known, bool has_driver_fault)
{
    struct gv_case_summary core = summarize(known, CORE);
    struct gv_case_summary stray = summarize(known, STRAY);
    const struct gv_core_set *cores = &core.evidence.cores;
    bool has_core = core.tests > 0;
    uint32_t other_cores = count_outside(&stray.evidence.cores, cores);
    /* A core's integer units can spoil its work in any other unit. */
    bool is_in_other_units = !core.basic_unit && gv_count_other_units(&stray, &core) > 1;
    bool is_on_other_cores = stray.evidence.cores.count > 0 ? other_cores > 1 : !has_core;
    bool is_scattered = other_cores > MAX_STRAY_CORES || (is_in_other_units && is_on_other_cores);
    bool is_unstable = is_scattered ||
                       (core.cores_seen > 1 && cores->count > core.cores_seen / 2) ||
                       summarize(known, has_core ? CHIP : CHIP | CHIP_OR_DATA).tests > 0 ||
                       (!has_core && !has_driver_fault && summarize(known, ERRATIC).unit_count > 1);
    if (!is_unstable) {
        bool explains_partial = has_core || stray.tests > 0 || !has_driver_fault;
        return (struct shares){.core = CORE | STRAY | (explains_partial ? PARTIAL : 0)};
    }
    /* On an unstable chip, a core stands out only by errors that keep coming back. */
    unsigned chip = CHIP | CHIP_OR_DATA | STRAY | PARTIAL | ERRATIC;
    bool stands_out = core.evidence.recurrences[GV_RECURS_LOCALLY] > 0;
    return stands_out ? (struct shares){CORE, chip} : (struct shares){.chip = chip | CORE};
}

static bool blame(struct gv_device_result *device, const struct gv_case_summary *summary,
                  enum gv_finding_kind kind)
{
    if (summary->tests > 0) {
        struct gv_finding finding = gv_explain_wrong_cases(summary, kind);
        gv_add_finding(device, &finding);
    }
    return summary->tests > 0;
}

void gv_find_compute_faults(struct gv_device_result *device, enum gv_memory_health memory,
                            bool link_failed)
{
    struct circumstances known = find_circumstances(device, memory, link_failed);
    struct gv_case_summary driver = summarize(&known, DRIVER);
    struct shares shares = share_out(&known, driver.tests > 0);
    struct gv_case_summary core = summarize(&known, shares.core);
    struct gv_case_summary chip = summarize(&known, shares.chip);

    bool found = blame(device, &core, GV_FINDING_COMPUTE_UNIT);
    found |= blame(device, &chip, GV_FINDING_UNSTABLE_CHIP);
    found |= blame(device, &driver, GV_FINDING_DRIVER);
    if (!found) {
        struct gv_case_summary rest = summarize(&known, ERRATIC | UNCLEAR);
        blame(device, &rest, GV_FINDING_UNKNOWN);
    }
}
