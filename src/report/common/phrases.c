#include "report/common/phrases.h"

#include "report/common/queries.h"

#include <inttypes.h>
#include <string.h>

static char upper_case(char c)
{
    return (char)(c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c);
}

enum gv_tone gv_tone_of(gpuvet_verdict verdict)
{
    if (verdict == GPUVET_VERDICT_FAIL || verdict == GPUVET_VERDICT_DEVICE_ERROR) {
        return GV_TONE_BAD;
    }
    return verdict == GPUVET_VERDICT_PASS ? GV_TONE_GOOD : GV_TONE_DOUBTFUL;
}

struct gv_figure gv_verdict_word(gpuvet_verdict verdict)
{
    struct gv_figure word;
    GV_FORMAT(word.text, "%s", gpuvet_verdict_name(verdict));
    for (char *c = word.text; *c; c++) {
        *c = upper_case(*c);
    }
    return word;
}

struct gv_figure gv_verdict_and_cause(gpuvet_verdict verdict, gpuvet_cause cause)
{
    struct gv_figure words = gv_verdict_word(verdict);
    if (cause != GPUVET_CAUSE_NONE) {
        GV_APPEND(words.text, " (%s)", gpuvet_cause_name(cause));
    }
    return words;
}

const char *gv_status_word(gpuvet_test_status status)
{
    switch (status) {
    case GPUVET_TEST_WARN:
        return "WARN";
    case GPUVET_TEST_FAIL:
        return "FAIL";
    case GPUVET_TEST_ERROR:
        return "ERROR";
    default:
        return gpuvet_test_status_name(status);
    }
}

const char *gv_qualifiers(bool injected, bool software)
{
    static const char *const qualifiers[2][2] = {{"", " [software]"},
                                                 {" [injected]", " [injected] [software]"}};
    return qualifiers[injected][software];
}

struct gv_figure gv_device_tag(const struct gv_identity *identity)
{
    struct gv_figure tag;
    GV_FORMAT(tag.text, "%s %" PRIu32, gv_is_software(identity) ? "Device" : "GPU",
              identity->index);
    return tag;
}

struct gv_phrase gv_device_title(const struct gv_identity *identity)
{
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s: %s", gv_device_tag(identity).text, identity->name);
    if (identity->pci[0]) {
        GV_APPEND(title.text, " (%s)", identity->pci);
    }
    return title;
}

struct gv_phrase gv_sentence(const char *text)
{
    struct gv_phrase sentence;
    bool open = text[0] && !strchr(".?!", text[strlen(text) - 1]);
    GV_FORMAT(sentence.text, "%s%s", text, open ? "." : "");
    /* Only a plain word takes a capital: "memory.address" and "vkQueueSubmit" are names. */
    const char *after_word = text + strspn(text, "abcdefghijklmnopqrstuvwxyz");
    if ((strchr(" ,", *after_word) || strncmp(after_word, ". ", 2) == 0) &&
        strncmp(text, "gpuvet", strlen("gpuvet")) != 0) {
        sentence.text[0] = upper_case(sentence.text[0]);
    }
    return sentence;
}
