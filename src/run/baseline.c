#include "run/baseline.h"

#include "model/names.h"
#include "report/text_file.h"

#include <string.h>

#define IMPROVEMENT "UnexpectedImprovement("

/* What deqp-runner writes when it has a baseline itself, in its various versions. */
static const struct {
    const char *name;
    enum gv_baseline_status expected;
} other_names[] = {
    {"ExpectedFail", GV_EXPECT_FAIL},
    {"KnownFail", GV_EXPECT_FAIL},
    {"KnownFlake", GV_EXPECT_FLAKE},
    {"UnexpectedPass", GV_EXPECT_PASS},
};

/* In any letter case, whatever the locale. */
static bool spells(struct gv_term text, const char *name)
{
    bool is_same = text.length == strlen(name);
    for (size_t i = 0; is_same && i < text.length; i++) {
        is_same = (text.text[i] | ('a' - 'A')) == (name[i] | ('a' - 'A'));
    }
    return is_same;
}

static bool read_status(struct gv_term text, enum gv_baseline_status *expected)
{
    size_t start = strlen(IMPROVEMENT);
    if (text.length > start && spells((struct gv_term){text.text, start}, IMPROVEMENT) &&
        text.text[text.length - 1] == ')') {
        text = (struct gv_term){text.text + start, text.length - start - 1};
    }
    for (unsigned i = 0; i < GV_BASELINE_STATUS_COUNT; i++) {
        if (spells(text, gv_name_of(&gv_baseline_status_names, i))) {
            *expected = (enum gv_baseline_status)i;
            return true;
        }
    }
    for (size_t i = 0; i < GV_COUNT_OF(other_names); i++) {
        if (spells(text, other_names[i].name)) {
            *expected = other_names[i].expected;
            return true;
        }
    }
    return false;
}

/* Only a duration may follow the status. A decimal comma makes two fields of it. */
static bool has_usual_fields(const struct gv_text_line *line)
{
    bool is_usual = line->field_count >= 2 && line->field_count <= GV_MAX_FIELDS;
    for (size_t i = 2; is_usual && i < line->field_count; i++) {
        is_usual = strspn(line->fields[i].text, "0123456789.eE+-") >= line->fields[i].length;
    }
    return is_usual;
}

static bool read_line(void *index, const struct gv_text_line *line, gpuvet_error *problem)
{
    if (!has_usual_fields(line)) {
        GV_FORMAT(problem->message,
                  "give a test's name, a comma and its status, as in shader.int.i32.div.w1,Fail");
        return false;
    }
    struct gv_indexed_test *test = gv_find_indexed_test(index, line->fields[0]);
    enum gv_baseline_status expected = GV_EXPECT_NOTHING;
    if (!test) {
        GV_FORMAT(problem->message,
                  "there is no test '%.*s'; a baseline has no globs and no header",
                  GV_TERM_ARGUMENTS(line->fields[0]));
    } else if (!read_status(line->fields[1], &expected)) {
        GV_FORMAT(problem->message,
                  "'%.*s' is not a status; give Pass, Warn, Skip, Fail, Crash, Timeout or Flake",
                  GV_TERM_ARGUMENTS(line->fields[1]));
    } else if (expected >= GV_EXPECT_FAIL && test->kind != GV_KIND_SHADER) {
        GV_FORMAT(problem->message, "%s tests the hardware, so no baseline can excuse its failure",
                  test->name);
    } else if (test->expected != GV_EXPECT_NOTHING && test->expected != expected) {
        GV_FORMAT(problem->message, "an earlier line gives %s the status %s", test->name,
                  gv_name_of(&gv_baseline_status_names, test->expected));
    } else {
        test->expected = expected;
        return true;
    }
    return false;
}

gpuvet_status gv_read_baseline(struct gv_test_index *index, const char *path, gpuvet_error *error)
{
    return gv_visit_lines("--baseline", path, read_line, index, error);
}
