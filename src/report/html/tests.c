/* The table of tests, with one row for each group, and that of changes from the baseline. */
#include "model/names.h"
#include "report/common/comparison.h"
#include "report/common/describe.h"
#include "report/common/groups.h"
#include "report/html/page.h"
#include "report/html/sections.h"

void gv_html_comparison(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_text rows = {0};
    for (int change = GV_NEW_FAILURE; change < GV_KNOWN_FAILURE; change++) {
        for (const struct gv_test_result *test = device->tests;
             test < device->tests + device->test_count; test++) {
            if ((int)test->comparison == change) {
                GV_HTML(&rows,
                        "<tr><td>$</td><td>$</td><td>$</td><td class='wide note'>$</td></tr>\n",
                        gv_comparison_noun(test->comparison), test->name,
                        test->expected ? gv_name_of(&gv_baseline_status_names, test->expected) : "",
                        gv_describe_test(test).text);
            }
        }
    }
    page->failed |= rows.failed;
    if (rows.count) {
        gv_text_printf(page,
                       "<section class='tests'>\n<h3>Changes from the baseline</h3>\n<table "
                       "class='rows'>\n<thead><tr><th>Change</th><th>Test</th><th>Baseline</th><th "
                       "class='wide'>Result</th></tr></thead>\n%s</table>\n</section>\n",
                       rows.bytes);
    }
    gv_text_finish(&rows);
}

void gv_html_tests(struct gv_text *page, const struct gv_device_result *device)
{
    if (device->test_count == 0) {
        return;
    }
    gv_text_add(
        page,
        "<section class='tests'>\n<h3>Tests</h3>\n<table class='rows'>\n<thead><tr><th>Status</th>"
        "<th>Test</th><th class='number'>Time</th><th class='wide'>Result</th></tr></thead>\n");
    for (size_t first = 0; first < device->test_count;) {
        const struct gv_test_result *tests = &device->tests[first];
        size_t size = gv_group_size(tests, device->test_count - first);
        struct gv_totals totals = gv_test_totals(tests, size);
        gpuvet_test_status status = totals.worst->status;
        GV_HTML(page,
                "<tr><td><span class='status $'>$</span></td><td>$</td><td class='number'>$</td>"
                "<td class='wide note'>$</td></tr>\n",
                gpuvet_test_status_name(status), gv_status_word(status),
                size == 1 ? tests->name : gv_group_of(tests).text,
                totals.seconds > 0 ? gv_duration(totals.seconds).text : "",
                size == 1 ? gv_describe_test(tests).text : gv_describe_group(tests, size).text);
        first += size;
    }
    gv_text_add(page, "</table>\n</section>\n");
}
