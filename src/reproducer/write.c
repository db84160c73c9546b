/* Jansson's functions take NULL for a value and then fail, so one check at the end is enough. */
#include "reproducer/write.h"

#include "reproducer/format.h"

#include <inttypes.h>

static json_t *pack_words(const uint32_t *words, size_t count)
{
    struct gv_text text = {0};
    for (size_t i = 0; i < count; i++) {
        gv_text_printf(&text, "%s%" PRIx32, i ? " " : "", words[i]);
    }
    json_t *string = text.failed ? NULL : json_string(gv_text_string(&text));
    gv_text_finish(&text);
    return string;
}

static json_t *pack_bits(uint64_t bits)
{
    return json_sprintf("0x%" PRIx64, bits);
}

/* Returns the array, or NULL. */
static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) != 0) {
        json_decref(array);
        return NULL;
    }
    return array;
}

static json_t *pack_buffer(const struct gv_saved_buffer *buffer)
{
    if (buffer->count == 0) {
        return json_null();
    }
    return json_pack(
        "{sIsosbsI}", "count", (json_int_t)buffer->count, "words",
        buffer->words ? pack_words(buffer->words, buffer->count) : pack_words(&buffer->fill, 1),
        "on_device", buffer->is_on_device, "address_word", (json_int_t)buffer->address_word);
}

static json_t *pack_image(const struct gv_reproducer *reproducer)
{
    const struct gv_image_spec *image = &reproducer->image;
    const struct gv_sampler_spec *sampler = &image->sampler;
    if (image->width == 0) {
        return json_null();
    }
    return json_pack("{ss ss ss si si si si ss ss ss sb so}", "use", gv_use_word(image->use),
                     "format", gv_format_word(image->format), "shape", gv_shape_word(image->shape),
                     "width", (int)image->width, "height", (int)GV_MAX(image->height, 1), "depth",
                     (int)GV_MAX(image->depth, 1), "levels", (int)GV_MAX(image->levels, 1),
                     "filter", gv_filter_word(sampler->filter), "address",
                     gv_address_word(sampler->address), "compare",
                     gv_compare_word(sampler->compare), "unnormalized", sampler->is_unnormalized,
                     "texels", pack_buffer(&reproducer->texels));
}

static json_t *pack_expectation(const struct gv_expectation *expectation)
{
    if (!expectation->exists) {
        return json_null();
    }
    const struct gv_allowed *allowed = &expectation->allowed;
    uint64_t mask = UINT64_MAX >> (64 - gv_bits_of(expectation->type));
    json_t *ranges = json_array();
    for (uint32_t i = 0; i < allowed->count; i++) {
        ranges =
            append(ranges, json_pack("{soso}", "from", pack_bits(allowed->ranges[i].low & mask),
                                     "to", pack_bits(allowed->ranges[i].high & mask)));
    }
    return json_pack("{si si ss so sb so}", "binding", (int)expectation->binding, "offset",
                     (int)expectation->offset, "type", gv_type_word(expectation->type), "allowed",
                     ranges, "nan", allowed->nan, "ignored_bits",
                     pack_bits(expectation->ignored_bits));
}

static json_t *pack_dispatch(const struct gv_reproducer *reproducer)
{
    if (!gv_is_dispatched(reproducer)) {
        return json_null();
    }
    json_t *buffers = json_array();
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        buffers = append(buffers, pack_buffer(&reproducer->buffers[i]));
    }
    json_t *list = json_array();
    for (uint32_t i = 0; i < reproducer->given_count; i++) {
        const struct gv_given_words *given = &reproducer->given[i];
        list = append(list, json_pack("{sisiso}", "binding", (int)given->binding, "first",
                                      (int)given->first, "words",
                                      pack_words(given->words.words, given->words.count)));
    }
    const uint32_t *groups = reproducer->groups;
    return json_pack("{s{sisisi} so so so so so so}", "groups", "x", (int)groups[0], "y",
                     (int)groups[1], "z", (int)groups[2], "push_constants",
                     pack_words(reproducer->push, reproducer->layout.push_bytes / 4), "buffers",
                     buffers, "image", pack_image(reproducer), "receipt",
                     pack_bits(reproducer->receipt), "given", list, "expect",
                     pack_expectation(&reproducer->expectation));
}

static json_t *pack_run(const struct gv_reproducer *reproducer)
{
    json_t *features = json_array();
    for (uint32_t i = GV_FEATURE_NONE + 1; i < GV_FEATURE_COUNT; i++) {
        features =
            reproducer->needs[i] ? append(features, json_string(gv_feature_word(i))) : features;
    }
    size_t count = GV_BINDINGS;
    while (count > 0 && reproducer->layout.bindings[count - 1] == GV_DESCRIPTOR_NONE) {
        count--;
    }
    json_t *bindings = json_array();
    for (size_t i = 0; i < count; i++) {
        bindings =
            append(bindings, json_string(gv_descriptor_word(reproducer->layout.bindings[i])));
    }
    return json_pack("{so so si so si sb so}", "features", features, "bindings", bindings,
                     "push_bytes", (int)reproducer->layout.push_bytes, "constants",
                     pack_words(reproducer->constants.values, reproducer->constants.count),
                     "subgroup_size", (int)reproducer->subgroup_size, "full_subgroups",
                     reproducer->full_subgroups, "dispatch", pack_dispatch(reproducer));
}

static int add_bytes(const char *bytes, size_t count, void *text)
{
    gv_text_add_bytes(text, bytes, count);
    return 0;
}

void gv_write_reproducer(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    json_t *run = pack_run(reproducer);
    char checksum[GV_CHECKSUM_SIZE] = "";
    text->failed |= !run || !gv_reproducer_checksum(reproducer->shader, run, checksum);
    json_t *root =
        json_pack("{si ss ss ss so so}", "gpuvet_reproducer", GV_REPRODUCER_FORMAT, "test",
                  reproducer->test, "subject", reproducer->subject, "checksum", checksum, "run",
                  run, "shader", pack_words(reproducer->shader.words, reproducer->shader.count));
    text->failed |= !root || json_dump_callback(root, add_bytes, text, JSON_INDENT(2)) != 0;
    gv_text_add(text, "\n");
    json_decref(root);
}
