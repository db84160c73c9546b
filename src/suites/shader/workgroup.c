/* shader.workgroup.<1d|2d|3d|offset>.<basic|barriers|atomics>. A case is one item, and a chunk one
 * tile. One pipeline serves all three kinds for a group size. */
#include "base/random.h"
#include "harness/cases/case_runner.h"
#include "suites/shader/workgroup_plan.h"

#include <inttypes.h>
#include <string.h>

extern const struct gv_shader gv_shader_workgroup;

/* These, and the words that an item reports, are as in workgroup.comp. */
enum kind {
    BASIC,
    BARRIERS,
    ATOMICS,
    KIND_COUNT,
};

enum argument {
    ARGUMENT_FIRST_ITEM = 0,
    ARGUMENT_FIRST_GROUP = 3,
    ARGUMENT_KEY = 6,
};

enum {
    ID_WORDS = 8,
    MAX_WORDS = 9,
    TICKET_WORD = 1,
    WIDE_GROUPS = 512,
};

/* A value that an item reports: a word of its own, or `halves` of 16 bits. */
struct field {
    const char *name;
    uint32_t halves;
};

/* The last word of each kind is the item's place in device memory. */
static const struct kind_info {
    const char *name;
    uint32_t words;
    uint32_t chip_words; /* the first ones, which never lay in device memory */
    struct field fields[7];
} kinds[KIND_COUNT] = {
    [BASIC] = {"basic",
               9,
               8,
               {{"global id", 3},
                {"local id", 3},
                {"group id", 3},
                {"group size", 3},
                {"groups in the dispatch", 3},
                {"local index", 1},
                {"times run", 0}}},
    [BARRIERS] = {"barriers",
                  3,
                  1,
                  {{"neighbour's value in shared memory", 0},
                   {"neighbour's value in the buffer", 0},
                   {"own value in the buffer", 0}}},
    [ATOMICS] = {"atomics",
                 3,
                 2,
                 {{"shared counter", 0}, {"ticket", 0}, {"dispatch's counter", 0}}},
};

struct workgroup_subject {
    enum kind kind;
    uint32_t key;
    struct gv_item_range range;
    struct gv_group_box tile;
};

/* Walks a tile's items in the order of their cases. */
struct item {
    uint32_t index; /* within the chunk */
    uint32_t local_index;
    uint32_t local[3];
    uint32_t group[3];            /* within the tile */
    uint32_t first_ids[ID_WORDS]; /* what the group's first item reports */
    bool ticket_taken[GV_LARGEST_GROUP];
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    static const char *const sets[GV_RANGE_SET_COUNT] = {"1d", "2d", "3d", "offset"};
    gv_format(name, GV_NAME_SIZE, "shader.workgroup.%s.%s", sets[member / KIND_COUNT],
              kinds[member % KIND_COUNT].name);
}

static struct gv_pipeline_spec pipeline_spec(const struct gv_group_box *box)
{
    return (struct gv_pipeline_spec){.shader = &gv_shader_workgroup,
                                     .layout = &gv_case_layout,
                                     .constants =
                                         GV_CONSTANTS(box->size[0], box->size[1], box->size[2])};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    struct gv_item_range ranges[GV_MAX_RANGES];
    uint32_t count =
        gv_item_ranges((enum gv_range_set)(test->member / KIND_COUNT), test->capabilities, ranges);
    for (uint32_t i = 0; i < count * GV_REGIONS; i++) {
        struct gv_group_box region;
        if (gv_range_region(&ranges[i / GV_REGIONS], i % GV_REGIONS, &region)) {
            GV_TRY(gv_precompile(test, pipeline_spec(&region)));
        }
    }
    return GV_OK;
}

/* Counts up, x first. False when it comes round to zero. */
static bool advance(uint32_t position[3], const uint32_t sides[3])
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (++position[axis] < sides[axis]) {
            return true;
        }
        position[axis] = 0;
    }
    return false;
}

static uint32_t reported(const struct gv_chunk *chunk, uint32_t word, uint32_t index)
{
    return ((const uint32_t *)chunk->outputs)[word * chunk->count + index];
}

static uint32_t global_id(const struct workgroup_subject *subject, const struct item *item,
                          uint32_t axis)
{
    uint32_t group = subject->tile.first_group[axis] + item->group[axis];
    return subject->range.offset[axis] + group * subject->range.local[axis] + item->local[axis];
}

/* From the range alone, not from how it was cut up. */
static uint32_t real_group_size(const struct gv_item_range *range, uint32_t group, uint32_t axis)
{
    return GV_MIN(range->local[axis], range->global[axis] - group * range->local[axis]);
}

static void begin_group(const struct workgroup_subject *subject, struct item *item)
{
    uint32_t halves[2 * ID_WORDS] = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t group = subject->tile.first_group[axis] + item->group[axis];
        halves[axis] = global_id(subject, item, axis);
        halves[6 + axis] = group;
        halves[9 + axis] = real_group_size(&subject->range, group, axis);
        halves[12 + axis] = subject->tile.groups[axis];
    }
    for (size_t i = 0; i < ID_WORDS; i++) {
        item->first_ids[i] = halves[2 * i] + (halves[2 * i + 1] << 16);
    }
    item->local_index = 0;
    memset(item->ticket_taken, 0, sizeof item->ticket_taken);
}

static inline void next_item(const struct workgroup_subject *subject, const struct gv_chunk *chunk,
                             struct item *item)
{
    if (subject->kind == ATOMICS) {
        item->ticket_taken[reported(chunk, TICKET_WORD, item->index) % GV_LARGEST_GROUP] = true;
    }
    item->index++;
    item->local_index++;
    if (!advance(item->local, subject->tile.size)) {
        advance(item->group, subject->tile.groups);
        begin_group(subject, item);
    }
}

static void find_item(const struct workgroup_subject *subject, const struct gv_chunk *chunk,
                      uint32_t index, struct item *item)
{
    *item = (struct item){0};
    begin_group(subject, item);
    while (item->index < index) {
        next_item(subject, chunk, item);
    }
}

/* Within a group, only the global id, the local id and the local index change. */
static void expect_ids(const struct item *item, uint32_t words[MAX_WORDS])
{
    const uint32_t *local = item->local;
    memcpy(words, item->first_ids, sizeof item->first_ids);
    words[0] += local[0] + (local[1] << 16);
    words[1] += local[2] + (local[0] << 16);
    words[2] += local[1] + (local[2] << 16);
    words[7] += item->local_index << 16;
    words[ID_WORDS] = 1;
}

static uint32_t published(uint32_t key, uint32_t index)
{
    return key + index * UINT32_C(0x9e3779b9);
}

/* Tickets come in any order: one is right if it is in range and no earlier item has it. */
static uint32_t expected_ticket(const struct gv_chunk *chunk, const struct item *item,
                                uint32_t group_items)
{
    uint32_t ticket = reported(chunk, TICKET_WORD, item->index);
    if (ticket < group_items && !item->ticket_taken[ticket]) {
        return ticket;
    }
    const bool *unused = memchr(item->ticket_taken, false, group_items);
    return (uint32_t)(unused - item->ticket_taken);
}

static inline void expect(const struct workgroup_subject *subject, const struct gv_chunk *chunk,
                          const struct item *item, uint32_t words[MAX_WORDS])
{
    uint32_t group_items = gv_volume(subject->tile.size);
    if (subject->kind == BASIC) {
        expect_ids(item, words);
    } else if (subject->kind == BARRIERS) {
        bool last = item->local_index + 1 == group_items;
        uint32_t neighbour = last ? item->index - item->local_index : item->index + 1;
        words[0] = published(subject->key, neighbour);
        words[1] = published(subject->key + 1, neighbour);
        words[2] = published(subject->key + 1, item->index);
    } else {
        words[0] = group_items;
        words[TICKET_WORD] = expected_ticket(chunk, item, group_items);
        words[2] = item->index == 0 ? chunk->count : 0;
    }
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct workgroup_subject *subject = context;
    const struct kind_info *kind = &kinds[subject->kind];
    struct item item;
    for (find_item(subject, chunk, 0, &item); item.index < chunk->count;
         next_item(subject, chunk, &item)) {
        uint32_t expected[MAX_WORDS] = {0};
        expect(subject, chunk, &item, expected);
        uint32_t word = 0;
        while (word < kind->words && expected[word] == reported(chunk, word, item.index)) {
            word++;
        }
        if (word < kind->words) {
            chunk->verdicts[item.index] = GV_CASE_WRONG;
            counts->wrong_cases++;
            counts->through_memory += word >= kind->chip_words;
        }
    }
    counts->cases += chunk->count;
}

static void describe_axes(char *text, size_t size, const char *prefix, const uint32_t *values,
                          uint32_t count)
{
    gv_append(text, size, "%s%s", prefix, count > 1 ? "(" : "");
    for (uint32_t axis = 0; axis < count && axis < 3; axis++) {
        gv_append(text, size, "%s%" PRIu32, axis > 0 ? ", " : "", values[axis]);
    }
    gv_append(text, size, "%s", count > 1 ? ")" : "");
}

/* The field that starts at half-word `start`. */
static void describe_field(char *text, size_t size, const struct field *field, uint32_t start,
                           const uint32_t words[MAX_WORDS])
{
    gv_format(text, size, "%s ", field->name);
    if (field->halves == 0) {
        gv_append(text, size, "0x%08" PRIx32, words[start / 2]);
        return;
    }
    uint32_t values[3] = {0};
    for (uint32_t i = 0; i < field->halves; i++) {
        values[i] = words[(start + i) / 2] >> (start + i) % 2 * 16 & 0xffff;
    }
    describe_axes(text, size, "", values, field->halves);
}

/* Shows the first wrong field. */
static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct workgroup_subject *subject = context;
    const struct gv_item_range *range = &subject->range;
    struct item item;
    find_item(subject, chunk, index, &item);
    uint32_t id[] = {global_id(subject, &item, 0), global_id(subject, &item, 1),
                     global_id(subject, &item, 2)};
    size_t size = sizeof error->inputs;
    describe_axes(error->inputs, size, "item ", id, range->dimensions);
    describe_axes(error->inputs, size, " of ", range->global, range->dimensions);
    describe_axes(error->inputs, size, " at offset ", range->offset, range->dimensions);
    describe_axes(error->inputs, size, ", in groups of ", range->local, range->dimensions);

    const struct kind_info *kind = &kinds[subject->kind];
    uint32_t expected[MAX_WORDS] = {0};
    uint32_t actual[MAX_WORDS] = {0};
    expect(subject, chunk, &item, expected);
    for (uint32_t word = 0; word < kind->words; word++) {
        actual[word] = reported(chunk, word, index);
    }
    const struct field *field = kind->fields;
    for (uint32_t start = 0; start < 2 * kind->words && !strcmp(error->expected, error->actual);
         field++) {
        describe_field(error->expected, sizeof error->expected, field, start, expected);
        describe_field(error->actual, sizeof error->actual, field, start, actual);
        start += field->halves ? field->halves : 2;
    }
}

/* Any ticket in range would do, but for one that an earlier item has. */
static void explain_ticket(const struct gv_chunk *chunk, const struct item *item,
                           uint32_t group_items, struct gv_explanation *explanation)
{
    uint32_t ticket = reported(chunk, TICKET_WORD, item->index);
    if (ticket >= group_items) {
        gv_allow_range(&explanation->allowed, 0, group_items - 1);
        return;
    }
    uint32_t holder = item->index - item->local_index;
    while (reported(chunk, TICKET_WORD, holder) != ticket) {
        holder++;
    }
    explanation->given.planes = 1u << TICKET_WORD;
    explanation->given.first = holder;
    explanation->given.count = 1;
    if (ticket > 0) {
        gv_allow_range(&explanation->allowed, 0, ticket - 1);
    }
    if (ticket + 1 < group_items) {
        gv_allow_range(&explanation->allowed, ticket + 1, group_items - 1);
    }
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct workgroup_subject *subject = context;
    struct item item;
    find_item(subject, chunk, index, &item);
    uint32_t expected[MAX_WORDS] = {0};
    expect(subject, chunk, &item, expected);
    uint32_t word = 0;
    while (word + 1 < kinds[subject->kind].words &&
           expected[word] == reported(chunk, word, index)) {
        word++;
    }
    explanation->plane = word;
    explanation->type = GV_U32;
    if (subject->kind == ATOMICS && word == TICKET_WORD) {
        explain_ticket(chunk, &item, gv_volume(subject->tile.size), explanation);
    } else {
        gv_allow(&explanation->allowed, expected[word]);
    }
}

/* The tile, continued along x in a range that has only groups of its size. */
static struct workgroup_subject widened(const struct workgroup_subject *subject)
{
    struct workgroup_subject wide = *subject;
    struct gv_group_box *tile = &wide.tile;
    uint32_t groups = GV_MIN(GV_TILE_ITEMS / gv_volume(tile->size), WIDE_GROUPS);
    tile->groups[0] = GV_MAX(tile->groups[0], groups / (tile->groups[1] * tile->groups[2]));
    for (uint32_t axis = 0; axis < 3; axis++) {
        struct gv_item_range *range = &wide.range;
        range->offset[axis] += tile->first_group[axis] * (range->local[axis] - tile->size[axis]);
        range->local[axis] = tile->size[axis];
        range->global[axis] = (tile->first_group[axis] + tile->groups[axis]) * tile->size[axis];
    }
    return wide;
}

static enum gv_status check_tile(struct gv_test_context *test,
                                 const struct workgroup_subject *subject)
{
    const struct gv_group_box *tile = &subject->tile;
    struct gv_case_kernel kernel = {
        .pipeline = pipeline_spec(tile),
        .operation = subject->kind,
        .group_size = gv_volume(tile->size),
        .word_bytes = 4,
        .output_planes = kinds[subject->kind].words,
        .work = kinds[subject->kind].words - 1,
        .has_scratch = true,
    };
    struct gv_chunk chunk;
    GV_TRY(gv_chunk_init(test, &kernel, 0, gv_volume(tile->groups) * kernel.group_size, &chunk));
    for (uint32_t axis = 0; axis < 3; axis++) {
        chunk.groups[axis] = tile->groups[axis];
        chunk.arguments[ARGUMENT_FIRST_ITEM + axis] =
            subject->range.offset[axis] + tile->first_group[axis] * subject->range.local[axis];
        chunk.arguments[ARGUMENT_FIRST_GROUP + axis] = tile->first_group[axis];
    }
    chunk.arguments[ARGUMENT_KEY] = subject->key;
    struct workgroup_subject wide = widened(subject);
    struct gv_cases cases = {
        kernel, subject, NULL, judge, describe, explain, .wide.subject = &wide};
    memcpy(cases.wide.groups, wide.tile.groups, sizeof cases.wide.groups);
    return gv_check_chunk(test, &cases, &chunk, NULL);
}

/* Tiles are small and fixed, not sized from measured time: their shapes are this test's inputs,
 * which a replay must see again. */
static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_item_range ranges[GV_MAX_RANGES];
    uint32_t count =
        gv_item_ranges((enum gv_range_set)(test->member / KIND_COUNT), test->capabilities, ranges);
    uint64_t state = test->seed;
    for (uint32_t i = 0; i < count * GV_REGIONS; i++) {
        struct workgroup_subject subject = {.kind = (enum kind)(test->member % KIND_COUNT),
                                            .range = ranges[i / GV_REGIONS]};
        struct gv_group_box region;
        if (!gv_range_region(&subject.range, i % GV_REGIONS, &region)) {
            continue;
        }
        for (uint32_t tile = 0; gv_region_tile(&region, tile, &subject.tile); tile++) {
            subject.key = gv_random32(&state);
            GV_TRY(check_tile(test, &subject));
        }
    }
    return GV_OK;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.25 * run->count, 0.7 * run->count);
}

const struct gv_suite gv_suite_shader_workgroup = {
    .name = "shader.workgroup",
    .summary = "ids, barriers and atomics, in ranges that their group size does not divide",
    GV_CASE_TEST,
    .member_count = (uint32_t)GV_RANGE_SET_COUNT * KIND_COUNT,
    .member_name = member_name,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
