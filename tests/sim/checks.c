#include "checks.h"

#include "channels.h"
#include "instance.h"
#include "raster.h"
#include "shaders.h"
#include "vram.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define CELL_KINDS "stuck,transition,coupling,flip,misread,fade"
#define VALUE_KINDS "result,shared,buffer,register,output,image"
#define TYPES "int,float,bool,i8,u8,i16,u16,i32,u32,i64,u64,f16,f32,f64"
#define ANY UINT64_MAX

enum {
    PAGE = 4096
};

/* In these tables, kinds and keys are lists of globs. */
static const struct whole_range {
    const char *kinds;
    const char *keys;
    uint64_t least;
    uint64_t most;
    bool is_power_of_two;
} whole_ranges[] = {
    {"*", "nth,every,count,size,turn,site,stride,bits,burst,below", 1, ANY, false},
    {"*", "lanes", 1, 4, false},
    {"*", "component,sample", 0, 3, false},
    {"*", "invocation", 0, 2047, false},
    {"*", "attachment", 0, 5, false},
    {"*", "level", 0, 14, false},
    {"gpu", "cores", 1, SIM_MAX_CORES, false},
    {"gpu", "channels", 2, 256, false},
    {"gpu", "interleave", 128, 65536, true},
    {"gpu", "rotate", 0, 1, false},
    {"stuck,transition,fade", "value", 0, 1, false},
    {"address-line", "bit", 12, 63, false},
    {"noise", "burst", 4, PAGE, true},
    {"texel", "xor", 1, ANY, false},
};

static const struct real_range {
    const char *kinds;
    const char *keys;
    double least;
    double most;
    const char *ends; /* as in mathematics: a round bracket leaves the end out */
} real_ranges[] = {
    {"*", "rate,share,chance", 0, 1, "(]"},
    {"*", "keep,bursts", 0, 1, "[]"},
    {"*", "after,idle,seconds", 0, INFINITY, "[)"},
    {"*", "factor", 0, INFINITY, "()"},
    {"gpu", "jitter", 0, 1, "[)"},
    {"upset", "per-second", 0, 1e6, "(]"},
    {"noise", "per-mib", 0, 1048576, "(]"},
};

static const struct choice {
    const char *kinds;
    const char *keys;
    const char *names;
    bool is_list; /* of globs */
} choices[] = {
    {"*", "on", "dispatch,draw,fill,upload,download,build,copy", true},
    {"*", "format", "rgba8,srgb,rgba16f,bc1,bc7,etc2,astc,depth-stencil", true},
    {"gpu", "core-ids", "nv,arm,amd,hidden", false},
    {"coupling", "edge", "rise,fall,any", false},
    {"coupling", "value", "0,1,flip", false},
    {"lane", "value", "0,1,flip,random", false},
    {"noise,transfer", "access,shaders", "read,write", true},
    {VALUE_KINDS, "access", "load,store", false},
    {"[!g]*", "type,operand-type", TYPES, true},
};

SIM_PRINTF(3)
static _Noreturn void reject(const struct sim_item *item, const char *key, const char *format, ...)
{
    char reason[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (key && sim_has(item, key)) {
        sim_give_up("%s %s=%s: %s", item->kind, key, sim_text(item, key, ""), reason);
    }
    sim_give_up("%s: %s", item->kind, reason);
}

static void require(bool holds, const struct sim_item *item, const char *key, const char *reason)
{
    if (!holds) {
        reject(item, key, "%s", reason);
    }
}

static void check_whole(const struct sim_item *item, const char *key,
                        const struct whole_range *range)
{
    uint64_t number = sim_number(item, key, 0);
    if (number < range->least) {
        reject(item, key, "must be at least %" PRIu64, range->least);
    }
    if (number > range->most) {
        reject(item, key, "must be at most %" PRIu64, range->most);
    }
    require(!range->is_power_of_two || !(number & (number - 1)), item, key,
            "must be a power of two");
}

static void check_real(const struct sim_item *item, const char *key, const struct real_range *range)
{
    double real = sim_real(item, key, 0);
    if (!(range->ends[0] == '[' ? real >= range->least : real > range->least) ||
        !(range->ends[1] == ']' ? real <= range->most : real < range->most)) {
        reject(item, key, "must lie in %c%g, %g%c", range->ends[0], range->least, range->most,
               range->ends[1]);
    }
}

/* Whether one of the globs matches one of the names. */
static bool matches_any(const char *globs, const char *names)
{
    char name[32];
    while (sim_next_element(&names, name, sizeof name)) {
        if (sim_listed(globs, name)) {
            return true;
        }
    }
    return false;
}

static void check_choice(const struct sim_item *item, const char *key, const struct choice *choice)
{
    const char *text = sim_text(item, key, "");
    bool is_known = sim_listed(choice->names, text);
    char glob[128];
    while (choice->is_list && sim_next_element(&text, glob, sizeof glob)) {
        is_known = matches_any(glob, choice->names);
        if (!is_known) {
            break;
        }
    }
    if (!is_known) {
        reject(item, key, "the choices are %s", choice->names);
    }
}

#define APPLIES(row, item, key)                                                                    \
    (sim_listed((row).kinds, (item)->kind) && sim_listed((row).keys, key))

static void check_setting(const struct sim_item *item, const char *key)
{
    for (size_t i = 0; i < SIM_COUNT(whole_ranges); i++) {
        if (APPLIES(whole_ranges[i], item, key)) {
            check_whole(item, key, &whole_ranges[i]);
        }
    }
    for (size_t i = 0; i < SIM_COUNT(real_ranges); i++) {
        if (APPLIES(real_ranges[i], item, key)) {
            check_real(item, key, &real_ranges[i]);
        }
    }
    for (size_t i = 0; i < SIM_COUNT(choices); i++) {
        if (APPLIES(choices[i], item, key)) {
            check_choice(item, key, &choices[i]);
        }
    }
}

static void check_names(const struct sim_item *item)
{
    char glob[128];
    for (const char *rest = sim_text(item, "shader", "");
         sim_next_element(&rest, glob, sizeof glob);) {
        if (!sim_build_has_shader(glob, NULL)) {
            reject(item, "shader", "\"%s\" matches no shader of the build", glob);
        }
    }
    for (const char *rest = sim_text(item, "call", "");
         sim_next_element(&rest, glob, sizeof glob);) {
        if (!sim_stands_in_for(glob)) {
            reject(item, "call", "\"%s\" matches no function that is simulated", glob);
        }
    }
    static const char *const keys[] = {"named", "function", "variable"};
    for (size_t i = 0; i < SIM_COUNT(keys); i++) {
        const char *name = sim_text(item, keys[i], NULL);
        require(!name || sim_build_has_shader(sim_text(item, "shader", "*"), name), item, keys[i],
                "none of the shaders has that name");
    }
    static const char *const lists[] = {"op", "with", "shader", "call"};
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        require(sim_text(item, lists[i], "*")[0] != 0, item, lists[i], "names nothing");
    }
    sim_check_operations(item);
    (void)sim_raster_break(item);
}

static void check_triggers(const struct sim_item *item)
{
    if (sim_has(item, "nth")) {
        uint64_t nth = sim_number(item, "nth", 0);
        require(nth >= sim_number(item, "from", 1) && nth % sim_number(item, "every", 1) == 0 &&
                    sim_chance(sim_number(item, "seed", 0), nth) < sim_real(item, "rate", 1),
                item, "nth", "the other triggers leave that opportunity out");
    }
    const char *on = sim_text(item, "on", "*");
    if (sim_has(item, "call")) {
        require(!sim_has(item, "on"), item, "on", "a call is no command");
        require(sim_real(item, "idle", 0) == 0, item, "idle", "a call is no submission");
        require(!(sim_has(item, "shader") || sim_has(item, "named")) ||
                    matches_any(sim_text(item, "call", ""),
                                "vkCreateComputePipelines,vkCreateGraphicsPipelines"),
                item, "call", "has no shader to filter by");
    } else if (sim_has(item, "shader") || sim_has(item, "named") || sim_has(item, "op") ||
               sim_listed("cut,lost,hang,delay,crash," VALUE_KINDS, item->kind)) {
        require(matches_any(on, "dispatch,draw,copy"), item, "on", "runs no shader");
    }
    if (sim_is(item, "transfer") && !sim_has(item, "shaders")) {
        require(matches_any(on, "upload,download") && !sim_has(item, "shader"), item, NULL,
                "without \"shaders\", it strikes only uploads and downloads");
    }
}

static void check_masks(const struct sim_item *item)
{
    uint64_t mask = 0;
    uint64_t value = 0;
    sim_pair(item, "match", &mask, &value);
    require(!(value & ~mask), item, "match", "the value has bits outside the mask");
    require(sim_changeable_bits(item) != 0, item, NULL, "set, clear and xor change no bit");
    require(!sim_has(item, "pixel") ||
                !(sim_has(item, "core") || sim_has(item, "group") || sim_has(item, "invocation")),
            item, "pixel", "a fragment has no core, group or invocation");
}

static void require_pages(const struct sim_item *item, const char *key)
{
    require(sim_number(item, key, 0) % PAGE == 0, item, key, "must be a multiple of 4K");
}

/* What one setting means for another. */
static void check_kind(const struct sim_item *item)
{
    uint64_t offset = sim_number(item, "offset", 0);
    uint64_t bit = sim_number(item, "bit", 0);
    if (sim_listed(VALUE_KINDS, item->kind)) {
        check_masks(item);
    } else if (sim_is(item, "gpu")) {
        require(sim_has(item, "channels") || !sim_has(item, "interleave"), item, "interleave",
                "needs channels");
    } else if (sim_is(item, "lane")) {
        uint64_t lines = 8 * sim_number(item, "burst", 32);
        require(bit < lines, item, "bit", "must lie within the burst");
        require(sim_number(item, "bits", 1) <= lines - bit, item, "bits",
                "must lie within the burst");
    } else if (sim_is(item, "alias")) {
        require_pages(item, "offset");
        require_pages(item, "target");
        require_pages(item, "size");
        require(sim_number(item, "target", 0) != offset, item, "target", "is the range itself");
    } else if (sim_is(item, "wrap")) {
        require_pages(item, "size");
    } else if (sim_is(item, "swap")) {
        require(sim_number(item, "first", 0) != sim_number(item, "second", 1), item, NULL,
                "first and second are the same operand");
    } else if (sim_is(item, "replace")) {
        require(strcmp(sim_text(item, "op", ""), sim_text(item, "with", "")) != 0, item, "with",
                "is the instruction itself");
    } else if (sim_is(item, "slow")) {
        require(sim_real(item, "factor", 0) != 1, item, "factor", "changes nothing");
    } else if (sim_is(item, "fail")) {
        require(sim_real(item, "result", -1) != 0, item, "result", "is success");
    } else if (sim_is(item, "refuse")) {
        require(sim_has(item, "above") || sim_has(item, "total"), item, NULL,
                "needs \"above\" or \"total\"");
    }
}

static uint64_t own_bytes(const struct sim_gpu *gpu)
{
    const VkMemoryHeap *heaps = gpu->memory.memoryHeaps;
    return heaps[SIM_OWN_HEAP].size +
           (gpu->model->splits_off_window ? heaps[SIM_WINDOW_HEAP].size : 0);
}

static bool range_has_channel(const struct sim_item *item, struct sim_channels channels)
{
    uint64_t offset = sim_number(item, "offset", 0);
    uint64_t two_rows = 2 * (uint64_t)channels.count * channels.interleave;
    uint64_t size = sim_number(item, "size", two_rows);
    for (uint64_t at = offset - offset % channels.interleave;
         at < offset + (size < two_rows ? size : two_rows); at += channels.interleave) {
        if (sim_channel_at(channels, at) == sim_number(item, "channel", 0)) {
            return true;
        }
    }
    return false;
}

struct misfit {
    const char *key;
    const char *reason; /* NULL if the item can strike the GPU */
};

static struct misfit find_misfit(const struct sim_item *item, const struct sim_gpu *gpu)
{
    static const char beyond[] = "lies beyond the GPU's memory";
    uint64_t heap = own_bytes(gpu);
    uint64_t reach = heap < sim_number(item, "below", ANY) ? heap : sim_number(item, "below", ANY);
    uint64_t offset = sim_number(item, "offset", 0);
    uint64_t victim = sim_number(item, "victim", 0);
    uint64_t bit = sim_number(item, "bit", 0);
    const struct {
        bool applies;
        struct misfit misfit;
    } rules[] = {
        {sim_number(item, "core", 0) >= gpu->cores, {"core", "the GPU has no such core"}},
        {sim_has(item, "channel") && !sim_has(gpu->item, "channels"),
         {"channel", "the GPU has no channels"}},
        {offset >= heap, {"offset", beyond}},
        {victim >= heap, {"victim", beyond}},
        {sim_has(item, "channel") && !range_has_channel(item, sim_channels_of(gpu->item)),
         {"channel", "the range has no address in that channel"}},
        {sim_number(item, "target", 0) >= heap, {"target", beyond}},
        {sim_listed(CELL_KINDS, item->kind) && offset + bit / 8 >= heap, {"bit", beyond}},
        {victim + sim_number(item, "victim-bit", 0) / 8 >= heap, {"victim-bit", beyond}},
        {sim_is(item, "address-line") && UINT64_C(1) << bit >= reach,
         {"bit", "no address has that bit set"}},
        {sim_is(item, "wrap") && sim_number(item, "size", heap / 2) >= reach,
         {"size", "no address is that high"}},
        {sim_is(item, "transfer") && sim_number(item, "at", 0) + bit / 8 >= heap,
         {"at", "no copy is that long"}},
        {!gpu->graphics && (sim_listed("raster,output", item->kind) ||
                            (sim_has(item, "pixel") && !sim_is(item, "texel"))),
         {NULL, "the GPU cannot draw"}},
    };
    for (size_t i = 0; i < SIM_COUNT(rules); i++) {
        if (rules[i].applies) {
            return rules[i].misfit;
        }
    }
    return (struct misfit){0};
}

/* It is enough that the item can strike one of the GPUs that it is for. */
static void check_fit(const struct sim_item *item)
{
    struct misfit misfit = {"gpu", sim_has(item, "gpu") ? "there is no such GPU" : NULL};
    int index = 0;
    for (const struct sim_item *described = sim_first_gpu_item(); described;
         described = sim_next(described, "gpu", SIM_NO_GPU), index++) {
        struct sim_gpu gpu = {0};
        if (sim_number(item, "gpu", (uint64_t)index) == (uint64_t)index &&
            sim_gpu_describe(&gpu, index, described)) {
            misfit = find_misfit(item, &gpu);
            if (!misfit.reason) {
                return;
            }
        }
    }
    require(!misfit.reason, item, misfit.key, misfit.reason);
}

void sim_check_specification(void)
{
    for (const struct sim_item *item = sim_first_item(); item; item = item->next) {
        for (size_t i = 0; i < item->setting_count; i++) {
            const struct sim_setting *setting = &item->settings[i];
            require(sim_text(item, setting->key, NULL) == setting->text, item, setting->key,
                    "is given twice");
            check_setting(item, setting->key);
        }
        check_names(item);
        check_triggers(item);
        check_kind(item);
    }
    for (const struct sim_item *item = sim_first_item(); item; item = item->next) {
        if (sim_listed("gpu,log", item->kind)) {
            require(!sim_has(item, "gpu"), item, "gpu", "is only for faults");
        } else {
            check_fit(item);
        }
    }
}

void sim_check_rewrites(void)
{
    for (const struct sim_item *item = sim_first_item(); item; item = item->next) {
        require(atomic_load(&item->altered) > 0 || atomic_load(&item->unaltered) == 0, item, "op",
                "it met such instructions, and with these settings could alter none");
    }
}
