#include "reproducer/amber.h"

#include "reproducer/amber_check.h"
#include "reproducer/amber_image.h"
#include "reproducer/format.h"
#include "spirv/assembly.h"

#include <inttypes.h>

/* What Amber puts before the name of each feature that it can enable. */
static const char *const prefixes[GV_FEATURE_COUNT] = {
    [GV_FEATURE_INT8] = "Float16Int8Features.",
    [GV_FEATURE_FLOAT16] = "Float16Int8Features.",
    [GV_FEATURE_INT16] = "",
    [GV_FEATURE_INT64] = "",
    [GV_FEATURE_FLOAT64] = "",
    [GV_FEATURE_MEMORY_MODEL] = "VulkanMemoryModelFeatures.",
    [GV_FEATURE_MEMORY_MODEL_DEVICE_SCOPE] = "VulkanMemoryModelFeatures.",
    [GV_FEATURE_FULL_SUBGROUPS] = "SubgroupSizeControl.",
    [GV_FEATURE_SUBGROUP_SIZE_CONTROL] = "SubgroupSizeControl.",
    [GV_FEATURE_SUBGROUP_EXTENDED_TYPES] = "ShaderSubgroupExtendedTypesFeatures.",
    [GV_FEATURE_KHR_MATRIX] = "CooperativeMatrixFeaturesKHR.",
    [GV_FEATURE_BUFFER_8] = "Storage8BitFeatures.",
    [GV_FEATURE_UNIFORM_8] = "Storage8BitFeatures.",
    [GV_FEATURE_PUSH_8] = "Storage8BitFeatures.",
    [GV_FEATURE_BUFFER_16] = "Storage16BitFeatures.",
    [GV_FEATURE_UNIFORM_16] = "Storage16BitFeatures.",
    [GV_FEATURE_PUSH_16] = "Storage16BitFeatures.",
    [GV_FEATURE_BUFFER_VARIABLE_POINTERS] = "VariablePointerFeatures.",
    [GV_FEATURE_VARIABLE_POINTERS] = "VariablePointerFeatures.",
    [GV_FEATURE_ZEROED_SHARED_MEMORY] = "ZeroInitializeWorkgroupMemoryFeatures.",
    [GV_FEATURE_EXTENDED_IMAGE_FORMATS] = "",
    [GV_FEATURE_IMAGE_READ_WITHOUT_FORMAT] = "",
    [GV_FEATURE_IMAGE_WRITE_WITHOUT_FORMAT] = "",
    [GV_FEATURE_EXTENDED_GATHER] = "",
    [GV_FEATURE_BUFFER_ADDRESSES] = "BufferDeviceAddressFeatures.",
};

static const char *const subgroup_operations[GV_FEATURE_COUNT] = {
    [GV_FEATURE_SUBGROUP_BASIC] = "basic",
    [GV_FEATURE_SUBGROUP_VOTE] = "vote",
    [GV_FEATURE_SUBGROUP_ARITHMETIC] = "arithmetic",
    [GV_FEATURE_SUBGROUP_BALLOT] = "ballot",
    [GV_FEATURE_SUBGROUP_SHUFFLE] = "shuffle",
    [GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE] = "shuffleRelative",
    [GV_FEATURE_SUBGROUP_CLUSTERED] = "clustered",
    [GV_FEATURE_SUBGROUP_QUAD] = "quad",
};

/* Amber looks for some features only once their extension is named, even if Vulkan 1.1 has them. */
static const char *extension_of(enum gv_feature feature)
{
    if (feature >= GV_FEATURE_BUFFER_16 && feature <= GV_FEATURE_PUSH_16) {
        return "VK_KHR_16bit_storage";
    }
    if (feature == GV_FEATURE_BUFFER_VARIABLE_POINTERS || feature == GV_FEATURE_VARIABLE_POINTERS) {
        return "VK_KHR_variable_pointers";
    }
    return gv_feature_extension(feature);
}

/* Amber's own program can hang if asked for two features of one structure. With a required size,
 * which divides the work group, drivers fill the subgroups anyway. */
static bool asks_for_full_subgroups(const struct gv_reproducer *reproducer)
{
    return reproducer->full_subgroups && !reproducer->subgroup_size;
}

static void add_features(struct gv_text *text, const struct gv_reproducer *reproducer,
                         char remark[GV_REASON_SIZE])
{
    for (int i = GV_FEATURE_NONE + 1; i < GV_FEATURE_COUNT; i++) {
        if (i == GV_FEATURE_FULL_SUBGROUPS ? !asks_for_full_subgroups(reproducer)
                                           : !reproducer->needs[i]) {
            continue;
        }
        const char *name = gv_feature_name((enum gv_feature)i);
        const char *extension = extension_of((enum gv_feature)i);
        char line[128];
        GV_FORMAT(line, "DEVICE_EXTENSION %s\n", extension ? extension : "");
        if (extension && !strstr(gv_text_string(text), line)) {
            gv_text_add(text, line);
        }
        if (prefixes[i]) {
            gv_text_printf(text, "DEVICE_FEATURE %s%s\n", prefixes[i], name);
        } else if (subgroup_operations[i]) {
            gv_text_printf(text, "DEVICE_FEATURE SubgroupSupportedOperations.%s\n",
                           subgroup_operations[i]);
        } else if (!extension || strcmp(extension, name) != 0) {
            gv_append(remark, GV_REASON_SIZE, "%s%s", remark[0] ? ", " : "Amber cannot enable ",
                      name);
        }
    }
}

/* Amber ends a shader at the first "END", even within a name. */
static void add_shader(struct gv_text *text, const struct gv_module *module)
{
    gv_text_printf(text, "\nSHADER compute shader SPIRV-ASM TARGET_ENV spv1.%" PRIu32 "\n",
                   gv_spirv_minor_version(module));
    size_t start = text->count;
    gv_disassemble(text, module);
    for (char *end = text->failed ? NULL : strstr(text->bytes + start, "END"); end;
         end = strstr(end, "END")) {
        end[2] = 'd';
    }
    gv_text_add(text, "END\n\n");
}

static void add_buffer(struct gv_text *text, const char *name, const struct gv_saved_buffer *buffer,
                       uint32_t bytes)
{
    gv_text_printf(text, "BUFFER %s DATA_TYPE uint%" PRIu32, name, 8 * bytes);
    if (buffer->words) {
        gv_text_add(text, " DATA");
        gv_add_amber_values(text, buffer, bytes, "\n ");
        gv_text_add(text, "\nEND\n");
        return;
    }
    /* Where `bytes` is not 4, the word's bytes are all alike. */
    uint64_t fill = (uint64_t)buffer->fill << 32 | buffer->fill;
    gv_text_printf(text, " SIZE %" PRIu32 " FILL %" PRIu64 "\n", 4 * buffer->count / bytes,
                   fill >> (64 - 8 * bytes));
}

static const char *add_data(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    for (uint32_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        char name[16];
        GV_FORMAT(name, "binding%" PRIu32, i);
        if (reproducer->buffers[i].address_word) {
            return "Amber cannot put a buffer's address into push constants";
        }
        if (reproducer->buffers[i].count > 0) {
            add_buffer(text, name, &reproducer->buffers[i], gv_amber_bytes(reproducer, i));
        }
    }
    uint32_t words[GV_MAX_PUSH_WORDS];
    struct gv_saved_buffer push = {.count = reproducer->layout.push_bytes / 4,
                                   .words = memcpy(words, reproducer->push, sizeof words)};
    if (push.count > 0) {
        add_buffer(text, "push", &push, 4);
    }
    return reproducer->image.width ? gv_add_amber_image(text, reproducer) : NULL;
}

static void add_binding(struct gv_text *text, const struct gv_reproducer *reproducer,
                        uint32_t binding)
{
    enum gv_descriptor kind = reproducer->layout.bindings[binding];
    bool is_buffer = binding < GV_BUFFER_BINDINGS;
    if (kind == GV_DESCRIPTOR_NONE || (is_buffer && reproducer->buffers[binding].count == 0)) {
        return;
    }
    if (is_buffer) {
        gv_text_printf(text, "  BIND BUFFER binding%" PRIu32 " AS %s", binding,
                       gv_descriptor_word(kind));
    } else if (kind == GV_DESCRIPTOR_SAMPLER) {
        gv_text_add(text, "  BIND SAMPLER sampler");
    } else {
        gv_text_printf(text, "  BIND BUFFER image AS %s%s", gv_descriptor_word(kind),
                       kind == GV_DESCRIPTOR_TEXTURE ? " SAMPLER sampler" : "");
    }
    gv_text_printf(text, " DESCRIPTOR_SET 0 BINDING %" PRIu32 "\n", binding);
}

static void add_pipeline(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    gv_text_add(text, "\nPIPELINE compute pipeline\n  ATTACH shader");
    for (uint32_t i = 0; i < reproducer->constants.count; i++) {
        gv_text_printf(text, " \\\n    SPECIALIZE %" PRIu32 " AS uint32 %" PRIu32, i,
                       reproducer->constants.values[i]);
    }
    gv_text_add(text, "\n");
    if (reproducer->subgroup_size || reproducer->full_subgroups) {
        gv_text_add(text, "  SUBGROUP shader\n");
        gv_text_add(text, asks_for_full_subgroups(reproducer) ? "    FULLY_POPULATED on\n" : "");
        if (reproducer->subgroup_size) {
            gv_text_printf(text, "    REQUIRED_SIZE %" PRIu32 "\n", reproducer->subgroup_size);
        }
        gv_text_add(text, "  END\n");
    }
    for (uint32_t i = 0; i < GV_BINDINGS; i++) {
        add_binding(text, reproducer, i);
    }
    if (reproducer->layout.push_bytes) {
        gv_text_add(text, "  BIND BUFFER push AS push_constant\n");
    }
    const uint32_t *groups = reproducer->groups;
    gv_text_printf(text, "END\n\nRUN pipeline %" PRIu32 " %" PRIu32 " %" PRIu32 "\n\n", groups[0],
                   groups[1], groups[2]);
}

static const char *add_dispatch(struct gv_text *text, const struct gv_reproducer *reproducer,
                                uint64_t actual, char remark[GV_REASON_SIZE])
{
    const struct gv_expectation *expectation = &reproducer->expectation;
    if (!gv_is_dispatched(reproducer)) {
        return "Amber makes a pipeline only to run it, and this one needs more than zeros for that";
    }
    if (expectation->exists && !gv_allows_some_value(expectation)) {
        return "the outputs are wrong only as a whole, which Amber cannot check";
    }
    const char *obstacle = add_data(text, reproducer);
    add_pipeline(text, reproducer);
    gv_text_printf(text, "# The shader ran.\nEXPECT binding%d IDX 0 %s 0x%08" PRIx32 "\n",
                   GV_RECEIPT_BINDING, expectation->exists ? "EQ" : "NE", reproducer->receipt);
    if (expectation->exists && !gv_add_amber_checks(text, reproducer, actual)) {
        gv_append(remark, GV_REASON_SIZE,
                  "%sThe script refuses this wrong value, but Amber cannot be told all that is "
                  "allowed",
                  remark[0] ? ". " : "");
    }
    return obstacle;
}

void gv_write_amber(struct gv_text *text, const struct gv_reproducer *reproducer,
                    const struct gv_module *module, uint64_t actual, char remark[GV_REASON_SIZE])
{
    remark[0] = '\0';
    gv_text_printf(text, "#!amber\n# From gpuvet's test %s.\n# ", reproducer->test);
    gv_text_escape(text, GV_ESCAPE_TERMINAL, reproducer->subject);
    gv_text_add(text, "\n\nINSTANCE_EXTENSION VK_KHR_get_physical_device_properties2\n");
    add_features(text, reproducer, remark);
    add_shader(text, module);
    const char *obstacle = add_dispatch(text, reproducer, actual, remark);
    if (obstacle) {
        gv_text_finish(text);
        gv_format(remark, GV_REASON_SIZE, "%s", obstacle);
    }
}
