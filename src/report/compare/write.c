/* The public function that writes a comparison. */
#include "report/write.h"
#include "report/compare/render.h"

static void (*const formats[])(const struct gv_printer *, const struct gpuvet_comparison *) = {
    [GPUVET_FORMAT_TEXT] = gv_render_comparison_text,
    [GPUVET_FORMAT_BRIEF] = gv_render_comparison_brief,
    [GPUVET_FORMAT_WARNINGS] = gv_render_comparison_warnings,
    [GPUVET_FORMAT_HTML] = gv_render_comparison_html,
    [GPUVET_FORMAT_JSON] = gv_render_comparison_json,
};

gpuvet_status gpuvet_comparison_write(const gpuvet_comparison *comparison,
                                      const gpuvet_output *output, gpuvet_error *error)
{
    if (!comparison) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no comparison to write");
    }
    gpuvet_output ours;
    gpuvet_status status = gv_import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    if ((unsigned)ours.format >= GV_COUNT_OF(formats) || !formats[ours.format]) {
        return gv_fail(error, GPUVET_ERROR_USAGE,
                       "a comparison can be written only as text, brief lines, warnings, HTML or "
                       "JSON");
    }
    struct gv_text text = {0};
    formats[ours.format](&(struct gv_printer){.text = &text, ours.color, ours.verbose}, comparison);
    return gv_deliver(&text, &ours, error);
}
