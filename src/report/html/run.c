/* The page of one run: the verdict and diagnosis first, then the evidence. */
#include "report/common/describe.h"
#include "report/common/device_summary.h"
#include "report/common/host.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"
#include "report/common/shader_support.h"
#include "report/html/page.h"
#include "report/html/render.h"
#include "report/html/sections.h"

#include <inttypes.h>

/* One pass over a device's summary takes the topics from `first` to `last`. */
struct excerpt {
    struct gv_text *page;
    enum gv_topic first;
    enum gv_topic last;
};

static void add_topic(void *user, enum gv_topic topic, const char *text)
{
    const struct excerpt *excerpt = user;
    if ((topic >= GV_TOPIC_UNITS && topic <= GV_TOPIC_LINK) || topic == GV_TOPIC_STEPS ||
        topic == GV_TOPIC_TUNING) {
        return; /* these have sections of their own */
    }
    if (topic == GV_TOPIC_DIAGNOSIS && excerpt->first <= topic) {
        GV_HTML(excerpt->page, "<dt>$</dt><dd class='diagnosis'>$</dd>\n", gv_topic_title(topic),
                text);
    } else if (excerpt->first <= topic && topic <= excerpt->last) {
        gv_html_fact(excerpt->page, gv_topic_title(topic), text);
    }
}

static void add_excerpt(struct gv_text *page, const struct gpuvet_report *report,
                        const struct gv_device_result *device, enum gv_topic first,
                        enum gv_topic last)
{
    gv_summarize_device(report, device,
                        &(struct gv_summary_sink){add_topic, &(struct excerpt){page, first, last}});
}

/* A pass that says nothing about a GPU must not look like one that does. */
static enum gv_tone tone_of(gpuvet_verdict verdict, bool is_clean)
{
    return verdict == GPUVET_VERDICT_PASS && !is_clean ? GV_TONE_DOUBTFUL : gv_tone_of(verdict);
}

static bool is_evidence(const struct gpuvet_report *report, const struct gv_device_result *device)
{
    return !gv_is_software(&device->identity) && !report->injected &&
           gv_device_totals(device).known_failures == 0;
}

static void add_badge(struct gv_text *page, const struct gpuvet_report *report,
                      const struct gv_device_result *device)
{
    bool software = gv_is_software(&device->identity);
    GV_HTML(page, "<span class='badge $'>$$</span>",
            gv_html_class(tone_of(device->outcome.verdict, is_evidence(report, device))),
            gv_verdict_and_cause(device->outcome.verdict, device->outcome.cause).text,
            gv_qualifiers(report->injected, software));
}

static void add_tile(struct gv_text *page, const char *title, const char *figure, const char *note,
                     bool bad)
{
    GV_HTML(page, "<div class='tile$'><span>$</span><b>$</b><small>$</small></div>\n",
            bad ? " bad" : "", title, figure, note);
}

static void add_tiles(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_totals totals = gv_device_totals(device);
    if (totals.tests == 0) {
        return;
    }
    gv_text_add(page, "<div class='tiles'>\n");
    struct gv_phrase note = gv_describe_errors(&totals);
    bool passed = device->outcome.verdict == GPUVET_VERDICT_PASS;
    if (!totals.errors) {
        GV_FORMAT(note.text, "%s", passed ? "in all that was checked" : "in what was checked");
    }
    add_tile(page, "Errors", gv_count(totals.errors).text, note.text, totals.errors > 0);

    GV_FORMAT(note.text, "of %s", gv_count_of(totals.tests, "test").text);
    add_tile(page, "Tests passed", gv_count(totals.with_status[GPUVET_TEST_PASS]).text, note.text,
             false);

    uint64_t covered = totals.bytes_verified ? gv_covered_bytes(device) : 0;
    GV_FORMAT(note.text, "%s of %s%s", gv_size_text(covered).text,
              gv_size_text(device->identity.heap_bytes).text,
              covered && !device->passes ? ", unfinished" : "");
    add_tile(page, "Memory covered", gv_percent(covered, device->identity.heap_bytes).text,
             note.text, false);

    const struct gv_test_result *timed = gv_bandwidth_test(device);
    if (timed) {
        add_tile(page, "Bandwidth", gv_speed(gv_test_speed(timed)).text, timed->name, false);
    }
    gv_text_add(page, "</div>\n");
}

static void add_fact(void *page, const char *title, const char *text)
{
    gv_html_fact(page, title, text);
}

/* Most readers have no use for these, so they are folded away. */
static void add_features(struct gv_text *page, const struct gv_shader_support *support)
{
    if (support->features[0]) {
        gv_text_add(page, "<details><summary>Features and float controls</summary>\n<dl>\n");
        gv_visit_feature_lists(support, add_fact, page);
        gv_text_add(page, "</dl>\n</details>\n");
    }
}

static void add_identity(struct gv_text *page, const struct gpuvet_report *report,
                         const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    struct gv_phrase kind;
    GV_FORMAT(kind.text, "%s, vendor 0x%04" PRIx32 ", device 0x%04" PRIx32,
              gpuvet_device_type_name(identity->type), identity->vendor_id, identity->device_id);
    gv_text_add(page, "<section class='identity'>\n<h3>Device and coverage</h3>\n<dl>\n");
    gv_html_fact(page, "Type", kind.text);
    gv_html_fact(page, "PCI address", identity->pci);
    gv_html_fact(page, "UUID", identity->uuid);
    gv_html_fact(page, "Driver", gv_describe_driver(identity).text);
    gv_html_fact(page, "Vulkan", identity->api_version);
    gv_html_fact(page, "Subgroups", gv_describe_subgroups(&identity->shaders).text);
    add_excerpt(page, report, device, GV_TOPIC_CARD, GV_TOPIC_NOTE);
    gv_text_add(page, "</dl>\n");
    add_features(page, &identity->shaders);
    gv_text_add(page, "</section>\n");
}

static void add_device(struct gv_text *page, const struct gpuvet_report *report, size_t position)
{
    const struct gv_device_result *device = &report->devices[position];
    GV_HTML(page, "<article id='device-$'>\n<header><h2>$: $</h2>", gv_count(position).text,
            gv_device_tag(&device->identity).text, device->identity.name);
    add_badge(page, report, device);
    GV_HTML(page, "</header>\n<dl class='findings $'>",
            gv_html_class(tone_of(device->outcome.verdict, false)));
    add_excerpt(page, report, device, GV_TOPIC_REASON, GV_TOPIC_WARNING);
    gv_text_add(page, "</dl>\n");
    add_tiles(page, device);
    gv_html_clock_steps(page, device);
    add_identity(page, report, device);
    gv_html_sheet(page, device);
    gv_html_comparison(page, device);
    gv_html_units(page, device);
    gv_html_error_map(page, device);
    gv_html_wrong_bits(page, device);
    gv_html_spread(page, device);
    gv_html_wrong_words(page, device);
    gv_html_wrong_results(page, device);
    gv_html_error_rate(page, report, device);
    gv_html_charts(page, report, device);
    gv_html_matrices(page, device);
    gv_html_tests(page, device);
    if (device->replay[0]) {
        GV_HTML(page,
                "<section class='replay'>\n<h3>Replay</h3>\n<p class='note'>This command repeats "
                "the run with the same data.</p>\n<pre>$</pre>\n</section>\n",
                device->replay);
    }
    gv_text_add(page, "</article>\n");
}

static void add_device_list(struct gv_text *page, const struct gpuvet_report *report)
{
    gv_text_add(page, "<nav><ul>\n");
    for (int rank = gv_verdict_rank(GPUVET_VERDICT_FAIL); rank >= 0; rank--) {
        for (size_t i = 0; i < report->device_count; i++) {
            const struct gv_device_result *device = &report->devices[i];
            if (gv_verdict_rank(device->outcome.verdict) == rank) {
                GV_HTML(page, "<li><div><a href='#device-$'>$</a><small>$</small></div>",
                        gv_count(i).text, gv_device_title(&device->identity).text,
                        device->finding_count ? device->findings[0].summary
                                              : gv_brief_detail(report, device, 0).text);
                add_badge(page, report, device);
                gv_text_add(page, "</li>\n");
            }
        }
    }
    gv_text_add(page, "</ul></nav>\n");
}

static void add_verdict(struct gv_text *page, const struct gpuvet_report *report)
{
    bool software = gv_has_software(report);
    bool is_clean = true;
    for (size_t i = 0; i < report->device_count; i++) {
        is_clean &= is_evidence(report, &report->devices[i]);
    }
    gv_html_begin_verdict(page, tone_of(report->outcome.verdict, is_clean),
                          gv_verdict_word(report->outcome.verdict).text,
                          gv_plain_run_verdict(report).text);
    if (report->label[0]) {
        GV_HTML(page, "<p class='label'>Label: <b>$</b></p>\n", report->label);
    }
    gv_html_end_verdict(page);
    if (report->injected) {
        GV_HTML(page, "<p class='notice'>$</p>\n", GV_INJECTED_NOTICE);
    }
    if (software) {
        GV_HTML(page, "<p class='notice'>$</p>\n",
                report->device_count == 1
                    ? GV_SOFTWARE_NOTICE
                    : "SOFTWARE: a device marked so runs on the CPU, and is no GPU.");
    }
    if (!report->complete) {
        GV_HTML(page, "<p class='notice'>UNFINISHED: this report was saved $ into the run.</p>\n",
                gv_duration(report->seconds).text);
    }
    for (uint32_t i = 0; i < report->warnings.count; i++) {
        GV_HTML(page, "<p class='notice'>Warning: $</p>\n",
                gv_sentence(report->warnings.text[i]).text);
    }
}

static void add_footer(struct gv_text *page, const struct gpuvet_report *report)
{
    char seed[24];
    GV_FORMAT(seed, "0x%016" PRIx64, report->seed);
    GV_HTML(page, "<footer>gpuvet $ &middot; seed $<br><code>", report->tool_version, seed);
    for (size_t i = 0; i < report->command_count; i++) {
        GV_HTML(page, "$$", i ? " " : "", report->command[i]);
    }
    gv_text_add(page, "</code></footer>\n");
}

void gv_render_html(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gv_phrase described =
        gv_describe_host(report->host_model, report->host_id, report->host_system);
    const char *host = described.text[0] ? described.text : report->host;
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s%s: %s - gpuvet", gv_verdict_word(report->outcome.verdict).text,
              gv_qualifiers(report->injected, gv_has_software(report)),
              report->device_count == 1 ? report->devices[0].identity.name : host);
    gv_html_begin(text, title.text);
    GV_HTML(text,
            "<header class='masthead'><b>gpuvet</b><span>$ &middot; $ &middot; $ profile &middot; "
            "$</span></header>\n",
            host, report->started, report->profile, gv_duration(report->seconds).text);
    add_verdict(text, report);
    if (report->device_count > 1) {
        add_device_list(text, report);
    }
    for (size_t i = 0; i < report->device_count; i++) {
        add_device(text, report, i);
    }
    add_footer(text, report);
    gv_html_end(text);
}
