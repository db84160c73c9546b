#include "report/text/several.h"

#include "report/common/plain_verdict.h"
#include "report/common/queries.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct line {
    enum gv_topic topic;
    char *text;
    bool is_done; /* printed, or left out */
};

struct summary {
    const struct gv_device_result *device;
    struct line *lines;
    size_t count;
    bool failed;
    bool is_told; /* its trouble has been printed */
    bool is_chosen;
};

struct summaries {
    const struct gv_printer *printer;
    const struct gpuvet_report *report;
    struct summary *all;
    size_t count;
};

static void gather(void *user, enum gv_topic topic, const char *text)
{
    struct summary *summary = user;
    struct line *lines = realloc(summary->lines, (summary->count + 1) * sizeof *lines);
    char *copy = lines ? gv_copy_text(text) : NULL;
    summary->lines = lines ? lines : summary->lines;
    summary->failed |= !copy;
    if (copy) {
        lines[summary->count++] = (struct line){.topic = topic, .text = copy};
    }
}

static bool has_trouble(const struct gv_device_result *device)
{
    return device->outcome.verdict != GPUVET_VERDICT_PASS || device->finding_count > 0;
}

/* These are read together, so they are merged all or not at all. */
static bool tells_of_trouble(enum gv_topic topic)
{
    return topic == GV_TOPIC_REASON || topic == GV_TOPIC_DURING || topic == GV_TOPIC_FAULT ||
           topic == GV_TOPIC_DIAGNOSIS || topic == GV_TOPIC_ALTERNATIVE ||
           topic == GV_TOPIC_EVIDENCE || topic == GV_TOPIC_ADVICE || topic == GV_TOPIC_ERRORS;
}

static bool is_of_clock_table(enum gv_topic topic)
{
    return topic == GV_TOPIC_STEPS || topic == GV_TOPIC_TUNING;
}

static bool is_always_caveat(enum gv_topic topic)
{
    return topic == GV_TOPIC_WARNING || topic == GV_TOPIC_NOTE || topic == GV_TOPIC_LIMITS ||
           topic == GV_TOPIC_CHECKED || topic == GV_TOPIC_BASELINE || topic == GV_TOPIC_UNITS;
}

/* What weakens a pass is never left out, and neither is a table of several clocks. */
static bool is_caveat(const struct gv_device_result *device, enum gv_topic topic)
{
    if (topic == GV_TOPIC_TESTS) {
        return device->ended_early || device->restarts > 0 || gv_skipped_most(device);
    }
    if (topic == GV_TOPIC_COVERAGE) {
        return device->host_bytes > 0 || device->tested_bytes < device->identity.heap_bytes / 4 * 3;
    }
    if (topic == GV_TOPIC_HISTORY) {
        const struct gv_memory_history *history = &device->card.history;
        return history->lifetime_uncorrected || history->uncorrected || history->remapped_rows ||
               history->retired_pages;
    }
    return is_always_caveat(topic) || (is_of_clock_table(topic) && device->clock_steps.count > 1);
}

static bool say_the_same(const struct line *a, const struct line *b)
{
    /* Merging some of its lines would tear a table apart. */
    if (is_of_clock_table(a->topic)) {
        return a == b;
    }
    /* "Checked" holds the length of the stress tests, which differs by a moment among devices. */
    const char *a_time = a->topic == GV_TOPIC_CHECKED ? strstr(a->text, " for ") : NULL;
    const char *b_time = b->topic == GV_TOPIC_CHECKED ? strstr(b->text, " for ") : NULL;
    if (!a_time || !b_time) {
        return a->topic == b->topic && strcmp(a->text, b->text) == 0;
    }
    static const char time[] = "0123456789. forhmins";
    return strncmp(a->text, b->text, (size_t)(a_time - a->text) + 1) == 0 &&
           strcmp(a_time + strspn(a_time, time), b_time + strspn(b_time, time)) == 0;
}

static struct line *find(const struct summary *summary, const struct line *like)
{
    for (size_t i = 0; i < summary->count; i++) {
        if (say_the_same(&summary->lines[i], like)) {
            return &summary->lines[i];
        }
    }
    return NULL;
}

/* Sensor readings, serial numbers and commands, for example. */
static void leave_out_details(const struct summaries *summaries, struct summary *summary)
{
    for (struct line *line = summary->lines; line < summary->lines + summary->count; line++) {
        for (size_t i = 0; i < summaries->count && !is_caveat(summary->device, line->topic); i++) {
            const struct summary *other = &summaries->all[i];
            line->is_done |= !has_trouble(other->device) && !find(other, line) &&
                             !strcmp(other->device->identity.name, summary->device->identity.name);
        }
        line->is_done |= line->topic == GV_TOPIC_REPLAY;
    }
}

/* "GPU 3: NAME (0000:04:00.0)", "GPUs 0-2, 5" or "All 8 GPUs". */
static void print_chosen(const struct summaries *summaries)
{
    struct gv_phrase list = {""};
    const struct gv_identity *last = NULL;
    size_t count = 0;
    bool has_software = false;
    for (size_t i = 0; i < summaries->count; i++) {
        const struct summary *summary = &summaries->all[i];
        if (!summary->is_chosen) {
            continue;
        }
        uint32_t index = summary->device->identity.index;
        bool follows = last && index == last->index + 1;
        bool is_followed = i + 1 < summaries->count && summary[1].is_chosen &&
                           summary[1].device->identity.index == index + 1;
        if (!follows || !is_followed) {
            GV_APPEND(list.text, "%s%" PRIu32, follows ? "-" : last ? ", " : "", index);
        }
        last = &summary->device->identity;
        has_software |= gv_is_software(last);
        count++;
    }
    const char *noun = has_software ? "Devices" : "GPUs";
    struct gv_phrase title;
    if (count == 1) {
        title = gv_device_title(last);
    } else if (count == summaries->count) {
        GV_FORMAT(title.text, "All %zu %s", count, has_software ? "devices" : noun);
    } else {
        GV_FORMAT(title.text, "%s %s", noun, list.text);
    }
    gv_print_line(summaries->printer, GV_TONE_STRONG, "%s%s", title.text,
                  gv_qualifiers(summaries->report->injected, count == 1 && has_software));
}

/* Whether the chosen devices have the line still to print, and no other has. With `alone`, the
 * others do not matter. */
static bool is_of_chosen(const struct summaries *summaries, const struct line *line, bool alone)
{
    for (size_t i = 0; i < summaries->count; i++) {
        const struct line *same = find(&summaries->all[i], line);
        bool is_chosen = summaries->all[i].is_chosen;
        if ((same && !same->is_done) != is_chosen && (is_chosen || !alone)) {
            return false;
        }
    }
    return true;
}

/* Prints the lines of `first`, which is chosen, that belong under the heading of the chosen. A
 * device in trouble keeps all but its caveats together. */
static void print_lines(const struct summaries *summaries, const struct summary *first)
{
    for (const struct line *line = first->lines; line < first->lines + first->count; line++) {
        bool alone = has_trouble(first->device) && !is_always_caveat(line->topic);
        if (line->is_done || !is_of_chosen(summaries, line, alone)) {
            continue;
        }
        gv_print_topic(summaries->printer, line->topic, line->text);
        for (size_t i = 0; i < summaries->count; i++) {
            const struct summary *summary = &summaries->all[i];
            for (size_t j = 0; summary->is_chosen && j < summary->count; j++) {
                summary->lines[j].is_done |= say_the_same(&summary->lines[j], line);
            }
        }
    }
}

static bool shares_trouble(const struct summary *summary, const struct summary *other)
{
    bool shares = has_trouble(other->device) &&
                  summary->device->outcome.verdict == other->device->outcome.verdict &&
                  summary->device->outcome.cause == other->device->outcome.cause;
    for (size_t i = 0; i < summary->count && shares; i++) {
        shares = !tells_of_trouble(summary->lines[i].topic) || find(other, &summary->lines[i]);
    }
    return shares;
}

static void print_trouble(const struct summaries *summaries, const struct summary *first)
{
    for (struct summary *other = summaries->all; other < summaries->all + summaries->count;
         other++) {
        other->is_chosen = shares_trouble(first, other) && shares_trouble(other, first);
        other->is_told |= other->is_chosen;
    }
    print_chosen(summaries);
    gv_print_device_verdict(summaries->printer, summaries->report, first->device);
    print_lines(summaries, first);
    for (size_t i = 0; i < summaries->count; i++) {
        const struct summary *summary = &summaries->all[i];
        for (size_t j = 0; summary->is_chosen && j < summary->count; j++) {
            struct line *line = &summary->lines[j];
            if (line->topic == GV_TOPIC_REPLAY && !line->is_done) {
                gv_print_topic(summaries->printer, line->topic, line->text);
                line->is_done = true;
            }
        }
    }
    gv_text_add(summaries->printer->text, "\n");
}

/* Each line that is left, under the heading of the devices that have it. */
static void print_rest(const struct summaries *summaries, bool only_warnings)
{
    for (const struct summary *first = summaries->all; first < summaries->all + summaries->count;
         first++) {
        for (const struct line *line = first->lines; line < first->lines + first->count; line++) {
            if (line->is_done || (only_warnings && line->topic != GV_TOPIC_WARNING)) {
                continue;
            }
            for (size_t i = 0; i < summaries->count; i++) {
                const struct line *same = find(&summaries->all[i], line);
                summaries->all[i].is_chosen = same && !same->is_done;
            }
            print_chosen(summaries);
            print_lines(summaries, first);
            gv_text_add(summaries->printer->text, "\n");
        }
    }
}

static void print_all(const struct summaries *summaries)
{
    for (size_t i = 0; i < summaries->count; i++) {
        if (!has_trouble(summaries->all[i].device) &&
            gv_warning_count(summaries->all[i].device) == 0) {
            leave_out_details(summaries, &summaries->all[i]);
        }
    }
    for (int rank = gv_verdict_rank(GPUVET_VERDICT_FAIL); rank >= 0; rank--) {
        for (size_t i = 0; i < summaries->count; i++) {
            const struct summary *summary = &summaries->all[i];
            if (has_trouble(summary->device) && !summary->is_told &&
                gv_verdict_rank(summary->device->outcome.verdict) == rank) {
                print_trouble(summaries, summary);
            }
        }
    }
    print_rest(summaries, true);
    print_rest(summaries, false);
}

void gv_print_merged_summaries(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    struct summaries summaries = {printer, report, .count = report->device_count};
    summaries.all = calloc(summaries.count, sizeof *summaries.all);
    if (!summaries.all) {
        printer->text->failed = true;
        return;
    }
    for (size_t i = 0; i < summaries.count; i++) {
        struct summary *summary = &summaries.all[i];
        summary->device = &report->devices[i];
        gv_summarize_device(report, summary->device, &(struct gv_summary_sink){gather, summary});
        printer->text->failed |= summary->failed;
    }
    print_all(&summaries);
    for (size_t i = 0; i < summaries.count; i++) {
        for (size_t j = 0; j < summaries.all[i].count; j++) {
            free(summaries.all[i].lines[j].text);
        }
        free(summaries.all[i].lines);
    }
    free(summaries.all);
}
