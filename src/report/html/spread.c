/* How the wrong words are spread over address bits, the burst and the memory channels. */
#include "report/common/queries.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <math.h>

enum {
    COLUMNS = 32,
    FIRST_ADDRESS_BIT = 2, /* of a word */
};

struct bar {
    uint32_t label;
    uint64_t count;
    double by_chance; /* the count that an even spread would give */
    bool stands_out;
};

struct bar_chart {
    const char *class_name;
    const char *title;
    const char *label_noun;
    const char *count_noun;
    uint64_t total;
    uint64_t top; /* the count at the top of the chart; 0 for that of the tallest bar */
    struct bar bars[GV_MAX_CHANNELS];
    uint32_t bar_count;
};

/* From 0 to 100, whatever a damaged report holds. */
static struct gv_figure height_of(double count, uint64_t top)
{
    return gv_decimal(fmin(count / (double)top, 1) * 100, 1);
}

static void add_chart(struct gv_text *page, const struct bar_chart *chart, const char *note)
{
    uint64_t top = chart->top;
    for (uint32_t i = 0; i < chart->bar_count && !chart->top; i++) {
        top = GV_MAX(top, chart->bars[i].count);
    }
    GV_HTML(page,
            "<section class='spread $'>\n<h3>$</h3>\n<p class='note'>$</p>\n"
            "<div class='bars$' style='--columns:$'>\n",
            chart->class_name, chart->title, note, chart->bar_count > COLUMNS / 2 ? " many" : "",
            gv_count(chart->top ? chart->bar_count : GV_MIN(chart->bar_count, COLUMNS)).text);
    for (const struct bar *bar = chart->bars; bar < chart->bars + chart->bar_count; bar++) {
        GV_HTML(page, "<div$ title='$ $: $ of $'><p>", bar->stands_out ? " data-wrong" : "",
                chart->label_noun, gv_count(bar->label).text, gv_count(bar->count).text,
                gv_count_of(chart->total, chart->count_noun).text);
        if (bar->count) {
            GV_HTML(page, "<i style='height:$%'></i>", height_of((double)bar->count, top).text);
        }
        GV_HTML(page, "<b style='bottom:$%'></b></p><span>$</span></div>\n",
                height_of(bar->by_chance, top).text, gv_count(bar->label).text);
    }
    GV_HTML(page,
            "</div>\n<p class='legend'><span><i class='e3'></i>$s; a full bar is $ of $</span>"
            "<span><i class='chance'></i>what an even spread would give</span></p>\n</section>\n",
            chart->count_noun, gv_count(top).text, gv_count(chart->total).text);
}

/* A half, but less for the high bits of a region whose size is no power of two. */
static double share_with_bit(uint64_t region_bytes, uint32_t bit)
{
    uint64_t value = UINT64_C(1) << bit;
    uint64_t rest = region_bytes % (2 * value);
    uint64_t with_bit = (region_bytes - rest) / 2 + (rest > value ? rest - value : 0);
    return (double)with_bit / (double)region_bytes;
}

static void add_address_bits(struct gv_text *page, const struct gv_evidence *evidence,
                             uint64_t words, uint64_t region_bytes)
{
    struct bar_chart chart = {"address-bits", "Errors by address bit", "bit",
                              "wrong word",   .total = words,          .top = words};
    for (uint32_t bit = GV_ADDRESS_BITS; bit-- > FIRST_ADDRESS_BIT;) {
        uint64_t count = evidence->words_by_address_bit[bit];
        if (UINT64_C(1) << bit < region_bytes) {
            chart.bars[chart.bar_count++] =
                (struct bar){bit, count, (double)words * share_with_bit(region_bytes, bit),
                             count == 0 || count == words};
        }
    }
    if (chart.bar_count) {
        add_chart(page, &chart,
                  "How many wrong words have each bit of their offset set. By chance it is about "
                  "half. A bold number marks a bit that is the same in all of them: every bit for "
                  "one bad cell, the high bits for a bad range, one or two for an address line. "
                  "Bits 2 to 5 are the position in the burst.");
    }
}

static void add_even_bar(struct bar_chart *chart, uint64_t count, uint32_t bars)
{
    double by_chance = (double)chart->total / bars;
    chart->bars[chart->bar_count] = (struct bar){chart->bar_count, count, by_chance, count > 0};
    chart->bar_count++;
}

static void add_burst(struct gv_text *page, const struct gv_evidence *evidence, uint64_t words)
{
    struct bar_chart chart = {"burst", "Errors by position in the burst", "word", "wrong word",
                              .total = words};
    for (uint32_t word = 0; word < GV_LONG_BURST_WORDS; word++) {
        add_even_bar(&chart, evidence->words_by_burst_word[word], GV_LONG_BURST_WORDS);
    }
    add_chart(page, &chart,
              "Memory sends 32 or 64 bytes at a time, as a burst. These are the 16 words of each "
              "64 bytes. Errors at many offsets but few positions point to the timing or wiring "
              "of the data lines.");
}

static void add_channels(struct gv_text *page, const struct gv_channel_map *map)
{
    struct bar_chart chart = {"channels", "Errors by memory channel", "channel", "failing place",
                              .total = gv_sorted_places(map)};
    uint32_t failing = 0;
    for (uint32_t i = 0; i < gv_held_channels(map); i++) {
        add_even_bar(&chart, map->failing_places[i], gv_held_channels(map));
        failing += map->failing_places[i] > 0;
    }
    struct gv_phrase note;
    GV_FORMAT(note.text,
              "A sample of the places with errors lies in %s of %s. The channels' numbers are "
              "arbitrary: they name no chip on the board, and differ from run to run.",
              gv_count(failing).text, gv_count_of(map->count, "channel").text);
    if (chart.total) {
        add_chart(page, &chart, note.text);
    }
}

void gv_html_spread(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_evidence evidence = gv_mapped_evidence(device);
    uint64_t words = 0;
    for (size_t i = 0; i < GV_LONG_BURST_WORDS; i++) {
        words = gv_sum(words, evidence.words_by_burst_word[i]);
    }
    if (words) {
        add_burst(page, &evidence, words);
        add_address_bits(page, &evidence, words, device->tested_bytes);
    }
    add_channels(page, &device->channels);
}
