#include "report/csv/render.h"

#include "base/bits.h"
#include "model/wrong_words.h"

#include <inttypes.h>
#include <string.h>

#define HEADER                                                                                     \
    "device,pci,test,pass,sweep,seconds,place,offset,expected,actual,wrong_bits,wrong_bit_count,"  \
    "burst_word,after_pause,source_offset,injected_run\n"

struct table {
    struct gv_text *text;
    const struct gv_device_result *device;
    bool injected;
};

/* Adds outside text and a comma. A spreadsheet must not take it for a formula. */
static void add_name(struct gv_text *text, const char *name)
{
    if (!name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789.:-")] && name[0] != '-') {
        gv_text_add(text, name);
        gv_text_add(text, ",");
        return;
    }
    struct gv_text safe = {0};
    gv_text_escape(&safe, GV_ESCAPE_TERMINAL, name);
    gv_text_add(text, strchr("=+-@ ", name[0]) ? "\"'" : "\"");
    for (const char *c = gv_text_string(&safe); *c; c++) {
        gv_text_add_bytes(text, c, 1);
        gv_text_add(text, *c == '"' ? "\"" : "");
    }
    gv_text_add(text, "\",");
    text->failed |= safe.failed;
    gv_text_finish(&safe);
}

static void add_row(void *user, const struct gv_test_result *test, const struct gv_word_error *word)
{
    const struct table *table = user;
    struct gv_text *text = table->text;
    uint32_t wrong_bits = word->expected ^ word->actual;
    char source[24] = "";
    if (word->has_source) {
        GV_FORMAT(source, "0x%010" PRIx64, word->source_offset);
    }
    gv_text_printf(text, "%" PRIu32 ",", table->device->identity.index);
    add_name(text, table->device->identity.pci);
    add_name(text, test->name);
    gv_text_printf(text,
                   "%" PRIu64 ",%" PRIu32 ",%s,%s,0x%010" PRIx64 ",0x%08" PRIx32 ",0x%08" PRIx32
                   ",0x%08" PRIx32 ",%" PRIu32 ",%" PRIu64 ",%d,%s,%d\n",
                   word->pass, word->sweep, gv_decimal(word->at, 3).text,
                   test->kind == GV_KIND_LINK ? "buffer" : "region", word->offset, word->expected,
                   word->actual, wrong_bits, gv_count_bits(wrong_bits),
                   word->offset / 4 % GV_LONG_BURST_WORDS, word->after_pause, source,
                   table->injected);
}

void gv_render_errors_csv(struct gv_text *text, const struct gpuvet_report *report)
{
    gv_text_add(text, HEADER);
    for (size_t i = 0; i < report->device_count; i++) {
        struct table table = {text, &report->devices[i], report->injected};
        gv_visit_known_words(table.device, add_row, &table);
    }
}
