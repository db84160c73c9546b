#include "run/test_index.h"

#include "report/text_file.h"

#include <stdlib.h>
#include <string.h>

#define SHADER_PREFIX "shader."
#define ALL_SHADER_TESTS SHADER_PREFIX "*,logic.signature"

static int by_name(const void *left, const void *right)
{
    const struct gv_indexed_test *const *a = left;
    const struct gv_indexed_test *const *b = right;
    return strcmp((*a)->name, (*b)->name);
}

bool gv_test_index_init(struct gv_test_index *index)
{
    size_t suite_count = 0;
    const struct gv_suite *const *suites = gv_suites(&suite_count);
    size_t count = 0;
    for (size_t i = 0; i < suite_count; i++) {
        count += GV_MAX(suites[i]->member_count, 1);
    }
    *index = (struct gv_test_index){
        .tests = calloc(count + 1, sizeof *index->tests),
        .by_name = calloc(count + 1, sizeof(struct gv_indexed_test *)),
    };
    if (!index->tests || !index->by_name) {
        return false;
    }
    for (size_t i = 0; i < suite_count; i++) {
        for (uint32_t member = 0; member < GV_MAX(suites[i]->member_count, 1); member++) {
            struct gv_indexed_test *test = &index->tests[index->count];
            gv_member_name(suites[i], member, test->name);
            test->kind = suites[i]->kind;
            index->by_name[index->count++] = test;
        }
    }
    qsort(index->by_name, count, sizeof(struct gv_indexed_test *), by_name);
    return true;
}

void gv_test_index_finish(struct gv_test_index *index)
{
    free(index->tests);
    free(index->by_name);
}

/* Where the names begin that are not less than the first `length` bytes of `start`. */
static size_t find_start(const struct gv_test_index *index, const char *start, size_t length)
{
    size_t low = 0;
    for (size_t high = index->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strncmp(index->by_name[middle]->name, start, length) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct gv_indexed_test *gv_find_indexed_test(const struct gv_test_index *index, struct gv_term name)
{
    static const char *const prefixes[] = {"", SHADER_PREFIX};
    for (size_t i = 0; i < GV_COUNT_OF(prefixes); i++) {
        char whole[2 * GV_NAME_SIZE];
        GV_FORMAT(whole, "%s%.*s", prefixes[i], GV_TERM_ARGUMENTS(name));
        size_t place = find_start(index, whole, sizeof whole);
        if (place < index->count && strcmp(index->by_name[place]->name, whole) == 0) {
            return index->by_name[place];
        }
    }
    return NULL;
}

struct marker {
    struct gv_test_index *index;
    enum gv_test_list list;
};

/* Only the names that begin as the glob does are tried, so a long list of names is quick. */
static bool mark_matches(const struct marker *marker, const char *prefix, struct gv_term glob,
                         const char *suffix)
{
    const struct gv_test_index *index = marker->index;
    char whole[4 * GV_NAME_SIZE];
    GV_FORMAT(whole, "%s%.*s%s", prefix, GV_TERM_ARGUMENTS(glob), suffix);
    struct gv_term pattern = {whole, strlen(whole)};
    size_t fixed = strcspn(whole, "*?");
    bool matches = false;
    for (size_t i = find_start(index, whole, fixed);
         i < index->count && strncmp(index->by_name[i]->name, whole, fixed) == 0; i++) {
        struct gv_indexed_test *test = index->by_name[i];
        if (gv_glob_matches(pattern, test->name) &&
            (marker->list != GV_IN_SHADER_TESTS ||
             gv_any_glob_matches(ALL_SHADER_TESTS, test->name))) {
            test->lists |= marker->list;
            matches = true;
        }
    }
    return matches;
}

/* In --skip a glob is a short name only if it is no whole one: "m*" spares shader.matrix. */
static bool mark_glob(const struct marker *marker, struct gv_term glob, const char *suffix)
{
    bool matches = mark_matches(marker, "", glob, suffix);
    if (marker->list == GV_IN_SHADER_TESTS || (marker->list == GV_IN_SKIP && !matches)) {
        matches |= mark_matches(marker, SHADER_PREFIX, glob, suffix);
    }
    return matches;
}

static bool mark_or_refuse(const struct marker *marker, struct gv_term glob, gpuvet_error *problem)
{
    if (mark_glob(marker, glob, "")) {
        return true;
    }
    GV_FORMAT(problem->message, "no test matches '%.*s'", GV_TERM_ARGUMENTS(glob));
    if (glob.length > 0 && mark_glob(marker, glob, "*")) {
        GV_APPEND(problem->message, ", but '%.*s*' would", GV_TERM_ARGUMENTS(glob));
    } else if (marker->list == GV_IN_TESTS && mark_matches(marker, SHADER_PREFIX, glob, "")) {
        GV_APPEND(problem->message, ", but '" SHADER_PREFIX "%.*s' would", GV_TERM_ARGUMENTS(glob));
    } else {
        GV_APPEND(problem->message, "; --list-tests shows the names");
    }
    return false;
}

static bool mark_line(void *marker, const struct gv_text_line *line, gpuvet_error *problem)
{
    struct gv_term glob = line->fields[0];
    if (line->field_count > 1 || memchr(glob.text, ' ', glob.length)) {
        GV_FORMAT(problem->message, "give one name or glob on a line, as --list-tests -q does");
        return false;
    }
    return mark_or_refuse(marker, glob, problem);
}

static gpuvet_status mark_file(struct marker *marker, const char *option, struct gv_term term,
                               gpuvet_error *error)
{
    char *path = calloc(term.length, 1);
    if (!path) {
        return gv_fail_out_of_memory(error);
    }
    memcpy(path, term.text + 1, term.length - 1);
    gpuvet_status status = gv_visit_lines(option, path, mark_line, marker, error);
    free(path);
    return status;
}

gpuvet_status gv_mark_tests(struct gv_test_index *index, enum gv_test_list list, const char *terms,
                            gpuvet_error *error)
{
    static const char *const options[] = {
        [GV_IN_TESTS] = "--test", [GV_IN_SHADER_TESTS] = "--shader-test", [GV_IN_SKIP] = "--skip"};
    struct marker marker = {index, list};
    gpuvet_status status = GPUVET_OK;
    struct gv_term term;
    while (status == GPUVET_OK && gv_next_term(&terms, &term)) {
        gpuvet_error problem;
        if (term.length > 0 && term.text[0] == '@') {
            status = mark_file(&marker, options[list], term, error);
        } else if (!mark_or_refuse(&marker, term, &problem)) {
            status = gv_fail(error, GPUVET_ERROR_USAGE, "%s: %s", options[list], problem.message);
        }
    }
    return status;
}
