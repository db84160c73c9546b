/* Where the errors are, which bits they hit, and a sample of them. */
#include "report/common/describe.h"
#include "report/common/queries.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAP_COLUMNS = 32,
    SHADES = 4,
    WORDS_SHOWN = 8,
    TESTS_SHOWN = 4,
};

static bool has_region_errors(const struct gv_test_result *test)
{
    return test->kind != GV_KIND_LINK && (test->word_errors || test->host_word_errors);
}

/* Copies move errors, and logic tests make their own: if a memory test found any, only the memory
 * tests say where the memory is bad. */
static bool memory_tests_found_errors(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].kind == GV_KIND_MEMORY && has_region_errors(&device->tests[i])) {
            return true;
        }
    }
    return false;
}

struct error_map {
    bool memory_only;
    uint64_t words; /* that the tests counted */
    uint64_t placed;
    uint64_t cell_bytes;
    size_t cell_count;
    uint64_t cells[GV_DENSITY_BINS];
    uint64_t rose[32];
    uint64_t fell[32];
};

static bool is_mapped(const struct error_map *map, const struct gv_test_result *test)
{
    return has_region_errors(test) && (test->kind == GV_KIND_MEMORY || !map->memory_only);
}

static void place(struct error_map *map, uint64_t offset, uint64_t words)
{
    uint64_t *cell = &map->cells[GV_MIN(offset / map->cell_bytes, map->cell_count - 1)];
    *cell = gv_sum(*cell, words);
    map->placed = gv_sum(map->placed, words);
}

static void add_to_map(struct error_map *map, const struct gv_test_result *test)
{
    const struct gv_evidence *evidence = &test->details->evidence;
    if (evidence->bin_count && test->word_errors) {
        for (uint32_t i = 0; i < evidence->bin_count; i++) {
            place(map, i * evidence->bin_bytes, evidence->density[i]);
        }
        for (size_t bit = 0; bit < 32; bit++) {
            map->rose[bit] = gv_sum(map->rose[bit], evidence->rose[bit]);
            map->fell[bit] = gv_sum(map->fell[bit], evidence->fell[bit]);
        }
        return;
    }
    for (uint32_t i = 0; i < test->details->word_count; i++) {
        const struct gv_word_error *word = &test->details->words[i];
        place(map, word->offset, 1);
        for (size_t bit = 0; bit < 32; bit++) {
            map->rose[bit] += (word->actual & ~word->expected) >> bit & 1;
            map->fell[bit] += (word->expected & ~word->actual) >> bit & 1;
        }
    }
}

static struct error_map map_errors(const struct gv_device_result *device)
{
    uint64_t last_byte = device->tested_bytes ? device->tested_bytes - 1 : 0;
    struct error_map map = {
        .memory_only = memory_tests_found_errors(device),
        .cell_bytes = last_byte / GV_DENSITY_BINS + 1,
    };
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (is_mapped(&map, test) && test->details) {
            map.cell_bytes = GV_MAX(map.cell_bytes, test->details->evidence.bin_bytes);
        }
    }
    map.cell_count = (size_t)(last_byte / map.cell_bytes) + 1;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (is_mapped(&map, test)) {
            map.words = gv_sum(map.words, gv_test_error_count(test));
            if (test->details) {
                add_to_map(&map, test);
            }
        }
    }
    return map;
}

struct gv_evidence gv_mapped_evidence(const struct gv_device_result *device)
{
    struct error_map map = {.memory_only = memory_tests_found_errors(device)};
    struct gv_evidence sum = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (is_mapped(&map, test) && test->details) {
            gv_evidence_add(&sum, &test->details->evidence);
        }
    }
    return sum;
}

static void add_cells(struct gv_text *page, const struct error_map *map, uint64_t max_words)
{
    for (size_t i = 0; i < map->cell_count; i++) {
        uint64_t offset = i * map->cell_bytes;
        if (i % MAP_COLUMNS == 0) {
            GV_HTML(page, "\n<span>$</span>", gv_size_text(offset).text);
        }
        if (map->cells[i] == 0) {
            gv_text_add(page, "<i></i>");
            continue;
        }
        /* A logarithmic scale: one word must show beside a dead range. */
        double shade =
            ceil(log1p((double)map->cells[i]) / log1p((double)max_words) * (double)SHADES);
        gv_text_printf(page, "<i class='e%d' title='from offset 0x%" PRIx64 ": %s'></i>",
                       (int)shade, offset, gv_count_of(map->cells[i], "wrong word").text);
    }
}

void gv_html_error_map(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_totals totals = gv_device_totals(device);
    if (!device->tested_bytes || (!totals.bytes_verified && !totals.word_errors)) {
        return;
    }
    struct error_map map = map_errors(device);
    uint64_t max_words = 0;
    for (size_t i = 0; i < map.cell_count; i++) {
        max_words = GV_MAX(max_words, map.cells[i]);
    }
    /* Only then is an empty cell known to be a clean one. */
    bool whole = device->passes > 0 && map.placed >= map.words;
    GV_HTML(page,
            "<section class='error-map'>\n<h3>Errors across the region</h3>\n"
            "<p class='note'>Each cell is $. $</p>\n"
            "<div class='map$' role='img' aria-label='$ across the region'>",
            gv_size_text(map.cell_bytes).text, GV_OFFSET_NOTICE, whole ? " whole" : "",
            gv_count_of(map.words, "wrong word").text);
    add_cells(page, &map, max_words);
    GV_HTML(page, "\n</div>\n<p class='legend'><span><i class='$'></i>$</span>",
            whole ? "clean" : "not-run", whole ? "no errors" : "none recorded; not fully checked");
    if (max_words) {
        GV_HTML(page,
                "<span><i class='e1'></i><i class='e2'></i><i class='e3'></i><i class='e4'></i>up "
                "to $ in a cell$</span>",
                gv_count_of(max_words, "wrong word").text,
                map.memory_only ? ", over all memory tests" : "");
    }
    if (map.placed < map.words) {
        GV_HTML(page, "<span>The places of $ of $ are known.</span>", gv_count(map.placed).text,
                gv_count_of(map.words, "wrong word").text);
    }
    gv_text_add(page, "</p>\n</section>\n");
}

static void add_bar(struct gv_text *page, const char *class_name, uint64_t count, double tallest)
{
    if (count) {
        GV_HTML(page, "<i class='$' style='height:$%'></i>", class_name,
                gv_decimal((double)count / tallest * 100, 1).text);
    }
}

/* Under the bars of their bits. */
static void add_byte_lanes(struct gv_text *page, const struct error_map *map)
{
    uint64_t lanes[4] = {0};
    uint64_t all = 0;
    for (size_t bit = 0; bit < 32; bit++) {
        uint64_t count = gv_sum(map->rose[bit], map->fell[bit]);
        lanes[bit / 8] = gv_sum(lanes[bit / 8], count);
        all = gv_sum(all, count);
    }
    gv_text_add(page, "<div class='lanes'>");
    for (size_t lane = GV_COUNT_OF(lanes); lane-- > 0;) {
        GV_HTML(page, "<span$ title='$'>byte $: $</span>", lanes[lane] ? " data-wrong" : "",
                gv_count_of(lanes[lane], "wrong bit").text, gv_count(lane).text,
                lanes[lane] ? gv_percent(lanes[lane], all).text : "none");
    }
    gv_text_add(page, "</div>\n");
}

void gv_html_wrong_bits(struct gv_text *page, const struct gv_device_result *device)
{
    struct error_map map = map_errors(device);
    uint64_t tallest = 0;
    size_t worst_bit = 0;
    for (size_t bit = 0; bit < 32; bit++) {
        uint64_t height = gv_sum(map.rose[bit], map.fell[bit]);
        worst_bit = height > tallest ? bit : worst_bit;
        tallest = GV_MAX(tallest, height);
    }
    if (tallest == 0) {
        return;
    }
    GV_HTML(page,
            "<section class='wrong-bits'>\n<h3>Wrong bits by position</h3>\n"
            "<p class='note'>The data lanes: each bit of the 32-bit word, and below them the "
            "share of each byte. The tallest bar: bit $, wrong $.</p>\n<div "
            "class='bits'>\n",
            gv_count(worst_bit).text, gv_count_of(tallest, "time").text);
    for (size_t bit = 32; bit-- > 0;) {
        GV_HTML(page, "<div$ title='bit $: $ rose, $ fell'><p>",
                map.rose[bit] || map.fell[bit] ? " data-wrong" : "", gv_count(bit).text,
                gv_count(map.rose[bit]).text, gv_count(map.fell[bit]).text);
        add_bar(page, "rose", map.rose[bit], (double)tallest);
        add_bar(page, "fell", map.fell[bit], (double)tallest);
        gv_text_printf(page, "</p><span>%zu</span></div>\n", bit);
    }
    gv_text_add(page, "</div>\n");
    add_byte_lanes(page, &map);
    gv_text_add(page, "<p class='legend'><span><i class='rose'></i>0 read as 1</span>"
                      "<span><i class='fell'></i>1 read as 0</span></p>\n</section>\n");
}

/* The digits that differ are marked. */
static void add_actual(struct gv_text *page, const struct gv_word_error *word)
{
    gv_text_add(page, "0x");
    for (int shift = 28; shift >= 0; shift -= 4) {
        bool wrong = ((word->expected ^ word->actual) >> shift & 0xf) != 0;
        gv_text_printf(page, wrong ? "<mark>%" PRIx32 "</mark>" : "%" PRIx32,
                       word->actual >> shift & 0xf);
    }
}

static void add_word_row(struct gv_text *page, const struct gv_test_result *test,
                         const struct gv_word_error *word)
{
    GV_HTML(page, "<tr><td class='wide'>$</td>", test->name);
    gv_text_printf(
        page, "<td><code>0x%" PRIx64 "</code></td><td><code>0x%08" PRIx32 "</code></td><td><code>",
        word->offset, word->expected);
    add_actual(page, word);
    GV_HTML(page, "</code></td><td class='wide note'>$$</td></tr>\n",
            gv_describe_word_remarks(word).text,
            test->kind == GV_KIND_LINK ? "; in the transfer buffer" : "");
}

void gv_html_wrong_words(struct gv_text *page, const struct gv_device_result *device)
{
    size_t shown = 0;
    /* Each test's first error before any test's second. */
    for (uint32_t sample = 0; sample < GV_WORD_SAMPLES; sample++) {
        for (size_t i = 0; i < device->test_count && shown < WORDS_SHOWN; i++) {
            const struct gv_test_result *test = &device->tests[i];
            if (!test->details || sample >= test->details->word_count ||
                !gv_is_first_at_offset(test->details, sample)) {
                continue;
            }
            if (shown++ == 0) {
                gv_text_add(
                    page,
                    "<section class='wrong-words'>\n<h3>A sample of the wrong words</h3>\n"
                    "<table class='rows'>\n<thead><tr><th class='wide'>Test</th><th>Offset</th>"
                    "<th>Expected</th><th>Actual</th><th class='wide'>Remarks</th></tr></thead>\n");
            }
            add_word_row(page, test, &test->details->words[sample]);
        }
    }
    if (shown) {
        gv_text_add(page, "</table>\n</section>\n");
    }
}

static void add_wrong_result(struct gv_text *page, const struct gv_device_result *device,
                             const struct gv_test_result *test)
{
    GV_HTML(page,
            "<div class='case'>\n<p><span class='status $'>$</span> <b>$</b> <span "
            "class='note'>$</span></p>\n<dl>\n",
            gpuvet_test_status_name(test->status), gv_status_word(test->status), test->name,
            gv_describe_test(test).text);
    if (test->details->case_count) {
        const struct gv_case_error *wrong = &test->details->cases[0];
        GV_HTML(page,
                "<dt>Inputs</dt><dd><code>$</code></dd>\n<dt>Expected</dt><dd><code>$</code></dd>\n"
                "<dt>Actual</dt><dd><code>$</code> <span class='note'>$</span></dd>\n",
                wrong->inputs, wrong->expected, wrong->actual, gv_describe_case_error(wrong).text);
    }
    gv_html_fact(page, "Cores", gv_describe_cores(test->details).text);
    gv_html_fact(page, "Reproducer", test->details->reproducer);
    gv_html_fact(page, "No reproducer", test->details->no_reproducer);
    struct gv_text replay = {0};
    gv_add_test_replay(&replay, device, test);
    page->failed |= replay.failed;
    if (replay.count) {
        GV_HTML(page, "<dt>Replay</dt><dd><code>$</code></dd>\n", replay.bytes);
    }
    gv_text_finish(&replay);
    gv_text_add(page, "</dl>\n</div>\n");
}

void gv_html_wrong_results(struct gv_text *page, const struct gv_device_result *device)
{
    size_t seen = 0;
    for (int failed = 1; failed >= 0; failed--) {
        for (size_t i = 0; i < device->test_count; i++) {
            const struct gv_test_result *test = &device->tests[i];
            if (!test->details || (!test->details->case_count && !test->details->core_count) ||
                (test->status == GPUVET_TEST_FAIL) != failed) {
                continue;
            }
            if (seen++ == 0) {
                gv_text_add(page, "<section class='wrong-results'>\n<h3>Wrong results</h3>\n");
            }
            if (seen <= TESTS_SHOWN) {
                add_wrong_result(page, device, test);
            }
        }
    }
    if (seen > TESTS_SHOWN) {
        GV_HTML(page, "<p class='note'>The JSON report has the details of $.</p>\n",
                gv_count_of(seen - TESTS_SHOWN, "more test").text);
    }
    gv_text_add(page, seen ? "</section>\n" : "");
}
