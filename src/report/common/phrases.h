/* The names of verdicts and devices. Phrases may hold outside text: the caller escapes them.
 * A result lives until the end of the full expression. */
#ifndef GV_REPORT_COMMON_PHRASES_H
#define GV_REPORT_COMMON_PHRASES_H

#include "base/figures.h"
#include "model/report.h"

#define GV_INJECTED_NOTICE                                                                         \
    "INJECTED: errors are planted on purpose (--inject). This run says nothing about the GPU."
#define GV_SOFTWARE_NOTICE "SOFTWARE: this device runs on the CPU. No GPU was tested."
#define GV_OFFSET_NOTICE                                                                           \
    "Offsets count bytes into the tested region; they are not physical addresses."

struct gv_phrase {
    char text[1536];
};

/* How a line is coloured. */
enum gv_tone {
    GV_TONE_PLAIN,
    GV_TONE_STRONG,
    GV_TONE_GOOD,
    GV_TONE_DOUBTFUL,
    GV_TONE_BAD,
};

enum gv_tone gv_tone_of(gpuvet_verdict verdict);

/* "PASS", "DEVICE-ERROR". */
struct gv_figure gv_verdict_word(gpuvet_verdict verdict);

/* "FAIL (wrong-data)". */
struct gv_figure gv_verdict_and_cause(gpuvet_verdict verdict, gpuvet_cause cause);

/* "pass", "FAIL": in capitals where there is trouble. */
const char *gv_status_word(gpuvet_test_status status);

/* " [injected]", " [software]", both, or "". */
const char *gv_qualifiers(bool injected, bool software);

/* "GPU 0", or "Device 0" for one that is no GPU. */
struct gv_figure gv_device_tag(const struct gv_identity *identity);

/* "GPU 0: NVIDIA H100 (0000:01:00.0)". */
struct gv_phrase gv_device_title(const struct gv_identity *identity);

/* `text` with a capital and a full stop; "" stays "". */
struct gv_phrase gv_sentence(const char *text);

#endif
