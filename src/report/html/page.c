#include "report/html/page.h"

#include <string.h>

static const unsigned char style[] = {
#include "report_css.inc"
};

void gv_html(struct gv_text *page, const char *markup, const char *const *values)
{
    for (const char *slot; *values && (slot = strchr(markup, '$')) != NULL; markup = slot + 1) {
        gv_text_add_bytes(page, markup, (size_t)(slot - markup));
        gv_text_escape(page, GV_ESCAPE_MARKUP, *values++);
    }
    gv_text_add(page, markup);
}

void gv_html_begin_with(struct gv_text *page, const char *title, const char *script_hash,
                        const unsigned char *more_style, size_t size)
{
    gv_text_add(page, "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
                      "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
                      "<meta http-equiv='Content-Security-Policy' "
                      "content=\"default-src 'none'; style-src 'unsafe-inline'");
    if (script_hash) {
        GV_HTML(page, "; script-src 'sha256-$'", script_hash);
    }
    GV_HTML(page, "\">\n<title>$</title>\n<style>\n", title);
    gv_text_add_bytes(page, (const char *)style, sizeof style);
    gv_text_add_bytes(page, (const char *)more_style, size);
    gv_text_add(page, "</style>\n</head>\n<body>\n<main>\n");
}

void gv_html_begin(struct gv_text *page, const char *title)
{
    gv_html_begin_with(page, title, NULL, style, 0);
}

void gv_html_end(struct gv_text *page)
{
    gv_text_add(page, "</main>\n</body>\n</html>\n");
}

const char *gv_html_class(enum gv_tone tone)
{
    if (tone == GV_TONE_BAD) {
        return "bad";
    }
    return tone == GV_TONE_GOOD ? "good" : "doubtful";
}

void gv_html_begin_verdict(struct gv_text *page, enum gv_tone tone, const char *word,
                           const char *sentence)
{
    static const char *const signs[] = {
        [GV_TONE_GOOD] = "M7 12.5l3.5 3.5 6.5-7.5",
        [GV_TONE_DOUBTFUL] = "M12 6.5v6.5m0 4v.1",
        [GV_TONE_BAD] = "M8 8l8 8m0-8l-8 8",
    };
    GV_HTML(page,
            "<section class='verdict $' id='verdict'>\n"
            "<svg viewBox='0 0 24 24' aria-hidden='true'><circle cx='12' cy='12' r='12'/>"
            "<path d='$'/></svg>\n<div>\n<h1>$</h1>\n<p class='lead'>$</p>\n",
            gv_html_class(tone), signs[tone], word, sentence);
}

void gv_html_end_verdict(struct gv_text *page)
{
    gv_text_add(page, "</div>\n</section>\n");
}

void gv_html_fact(struct gv_text *page, const char *term, const char *value)
{
    if (value[0]) {
        GV_HTML(page, "<dt>$</dt><dd>$</dd>\n", term, value);
    }
}
