#include "reproducer/note.h"

#include <gpuvet/gpuvet.h>
#include <inttypes.h>

/* A line of an indented code block, in which Markdown leaves outside text alone. */
GV_PRINTF(3) static void add_fact(struct gv_text *text, const char *label, const char *format, ...)
{
    gv_text_printf(text, "    %-10s", label);
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(text, GV_ESCAPE_TERMINAL, format, arguments);
    va_end(arguments);
    gv_text_add(text, "\n");
}

static void add_device(struct gv_text *text, const struct gv_reproducer *reproducer,
                       const struct gv_origin *origin)
{
    const struct gv_identity *device = origin->device;
    add_fact(text, "Device", "%s (%04" PRIx32 ":%04" PRIx32 ")", device->name, device->vendor_id,
             device->device_id);
    add_fact(text, "Driver", "%s %s, Vulkan %s", device->driver_id, device->driver_version,
             device->api_version);
    add_fact(text, "Found by", "gpuvet %s", gpuvet_version());
    if (origin->known_defect && origin->known_defect[0]) {
        add_fact(text, "Known", "%s", origin->known_defect);
    }
    char needs[GV_REASON_SIZE] = "";
    for (int i = GV_FEATURE_NONE + 1; i < GV_FEATURE_COUNT; i++) {
        if (reproducer->needs[i]) {
            GV_APPEND(needs, ", %s", gv_feature_name((enum gv_feature)i));
        }
    }
    if (reproducer->subgroup_size) {
        GV_APPEND(needs, ", subgroups of %" PRIu32, reproducer->subgroup_size);
    }
    add_fact(text, "Needs", "%s%s", gv_feature_name(GV_FEATURE_NONE), needs);
}

static void add_case(struct gv_text *text, const struct gv_reproducer *reproducer,
                     const struct gv_origin *origin)
{
    const struct gv_expectation *expectation = &reproducer->expectation;
    const struct gv_reproduction *reproduction = &origin->reproduction;
    add_fact(text, "Case", "%s", reproducer->subject);
    if (origin->wrong) {
        add_fact(text, "", "expected %s, actual %s", origin->wrong->expected,
                 origin->wrong->actual);
    }
    add_fact(text, "Checked", "the %s at byte %" PRIu32 " of binding %" PRIu32,
             gv_number_formats[expectation->type].name, expectation->offset, expectation->binding);
    char value[GV_REASON_SIZE] = "";
    gv_append_expected(value, sizeof value, expectation);
    add_fact(text, "Allowed", "%s", value);
    value[0] = '\0';
    gv_append_number(value, sizeof value, expectation->type, reproduction->actual);
    add_fact(text, "Actual", "%s", value);
    add_fact(text, "Repeats", "wrong in %" PRIu32 " of %d runs%s", reproduction->wrong,
             GV_REPRODUCER_RUNS, reproduction->is_steady ? ", each time alike" : "");
}

static void add_failure(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    add_fact(text, "Failure", "%s", reproducer->subject);
    for (uint32_t i = 0; i < reproducer->constants.count; i++) {
        add_fact(text, i ? "" : "Constants", "SpecId %" PRIu32 " = %" PRIu32, i,
                 reproducer->constants.values[i]);
    }
}

static void add_remarks(struct gv_text *text, const struct gv_reproducer *reproducer,
                        const struct gv_origin *origin)
{
    static const char *const forms[] = {
        [GV_FORM_INSTRUCTION] = ("loads the operands, applies that one instruction and stores the "
                                 "result. A narrow operand is the low bits of its word"),
        [GV_FORM_REDUCED] = "is the test's shader, cut down to this one operation",
        [GV_FORM_WHOLE] = "is the test's whole shader: no smaller one failed",
        [GV_FORM_PIPELINE] = "is that shader, which gpuvet has not given to the driver again",
    };
    gv_text_printf(text, "\n`shader.spv` %s.\n", forms[origin->form]);
    if (origin->form == GV_FORM_PIPELINE && gv_is_dispatched(reproducer)) {
        gv_text_add(text, "The reproducer runs one work group of it, on zeros.\n");
    }
    if (origin->source) {
        gv_text_add(text, "`source.txt` is the program that it was made from.\n");
    }
    if (reproducer->given_count > 0) {
        gv_text_add(text, "The verdict rests on other outputs that a driver may choose, such as "
                          "subgroup ids or the order of atomics.\n");
    }
    if (origin->form != GV_FORM_PIPELINE && !origin->reproduction.is_steady) {
        gv_text_add(text, "The result varies from run to run, so the cause may be a race, or the "
                          "hardware.\n");
    }
}

void gv_write_note(struct gv_text *text, const struct gv_reproducer *reproducer,
                   const struct gv_origin *origin, bool has_amber, const char *amber_remark)
{
    bool has_case = reproducer->expectation.exists;
    gv_text_printf(text, "# %s in %s\n\n",
                   has_case ? "Wrong result" : "The driver fails on a shader", reproducer->test);
    add_device(text, reproducer, origin);
    gv_text_add(text, "\n");
    if (has_case) {
        add_case(text, reproducer, origin);
    } else {
        add_failure(text, reproducer);
    }
    add_remarks(text, reproducer, origin);
    gv_text_printf(text,
                   "\nTo run it, in the folder of these files:\n\n    gpuvet%s --reproduce .\n",
                   origin->device->type == GPUVET_DEVICE_SOFTWARE ? " --allow-software" : "");
    if (has_amber) {
        gv_text_add(text, "    amber -v 1.2 test.amber\n");
    }
    if (amber_remark[0]) {
        gv_text_printf(text, "\n%s%s.\n",
                       has_amber ? "" : "There is no Amber script: ", amber_remark);
    }
    gv_text_printf(text, "\nTo run the test that found it:\n\n    %s\n", origin->replay);
}
