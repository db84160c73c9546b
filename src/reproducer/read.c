#include "reproducer/read.h"

#include "os/folder.h"
#include "reproducer/needs.h"
#include "reproducer/reader.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

enum {
    MAX_FILE_BYTES = 64 << 20,
    MAX_BUFFER_WORDS = 1 << 22,
    /* What every device can do. */
    MAX_GROUPS = 65535,
    MAX_SIDE = 4096,
    MAX_DEPTH = 256,
    MAX_LEVELS = 13,
    MAX_SUBGROUP_SIZE = 128,
};

static uint32_t read_named(struct gv_reader *reader, const json_t *object, const char *key,
                           gv_namer *namer)
{
    return gv_read_name(reader, json_object_get(object, key), key, namer);
}

/* Returns how many there were. */
static uint32_t read_into(struct gv_reader *reader, const json_t *object, const char *key,
                          uint32_t *words, size_t most)
{
    struct gv_words list = gv_read_words(reader, object, key, most);
    for (size_t i = 0; i < list.count; i++) {
        words[i] = list.words[i];
    }
    free(list.words);
    return (uint32_t)list.count;
}

static void read_buffer(struct gv_reader *reader, const json_t *object, uint32_t most,
                        struct gv_saved_buffer *buffer)
{
    if (!object || json_is_null(object)) {
        return;
    }
    buffer->count = gv_read_number(reader, object, "count", 1, most);
    buffer->is_on_device = gv_read_bool(reader, object, "on_device");
    buffer->address_word = gv_read_number(reader, object, "address_word", 0, GV_MAX_PUSH_WORDS - 2);
    struct gv_words list = gv_read_words(reader, object, "words", buffer->count);
    if (list.count == 1) {
        buffer->fill = list.words[0];
        free(list.words);
        return;
    }
    buffer->words = list.words;
    if (list.count != buffer->count) {
        gv_reader_refuse(reader, "\"words\" has %zu words, where \"count\" is %" PRIu32, list.count,
                         buffer->count);
    }
}

static void read_image(struct gv_reader *reader, const json_t *object,
                       struct gv_reproducer *reproducer)
{
    struct gv_image_spec *image = &reproducer->image;
    image->use = read_named(reader, object, "use", gv_use_word);
    image->format = read_named(reader, object, "format", gv_format_word);
    image->shape = read_named(reader, object, "shape", gv_shape_word);
    image->width = gv_read_number(reader, object, "width", 1,
                                  image->shape == GV_SHAPE_BUFFER ? UINT16_MAX + 1 : MAX_SIDE);
    image->height = gv_read_number(reader, object, "height", 1, MAX_SIDE);
    image->depth = gv_read_number(reader, object, "depth", 1, MAX_DEPTH);
    image->levels = gv_read_number(reader, object, "levels", 1, MAX_LEVELS);
    image->sampler.filter = read_named(reader, object, "filter", gv_filter_word);
    image->sampler.address = read_named(reader, object, "address", gv_address_word);
    image->sampler.compare = read_named(reader, object, "compare", gv_compare_word);
    image->sampler.is_unnormalized = gv_read_bool(reader, object, "unnormalized");
    read_buffer(reader, gv_read_optional(reader, object, "texels"), MAX_BUFFER_WORDS,
                &reproducer->texels);
    uint32_t words = reproducer->texels.count;
    if ((uint64_t)image->width * image->height * image->depth > MAX_BUFFER_WORDS) {
        gv_reader_refuse(reader, "\"image\" has more than %d texels", MAX_BUFFER_WORDS);
    } else if (words && words != (gv_level_offset(image, image->levels) + 3) / 4) {
        gv_reader_refuse(reader, "\"texels\" do not fit the image");
    }
}

/* Returns the number of a binding that has a buffer, and gives its size. */
static uint32_t read_binding(struct gv_reader *reader, const json_t *object,
                             const struct gv_reproducer *reproducer, uint32_t *words)
{
    uint32_t binding = gv_read_number(reader, object, "binding", 0, GV_BUFFER_BINDINGS - 1);
    *words = reproducer->buffers[binding].count;
    if (*words == 0) {
        gv_reader_refuse(reader, "\"binding\" %" PRIu32 " has no buffer", binding);
    }
    return binding;
}

static void read_expectation(struct gv_reader *reader, const json_t *object,
                             struct gv_reproducer *reproducer)
{
    struct gv_expectation *expectation = &reproducer->expectation;
    uint32_t words = 0;
    expectation->exists = true;
    expectation->binding = read_binding(reader, object, reproducer, &words);
    expectation->type = read_named(reader, object, "type", gv_type_word);
    expectation->offset = gv_read_number(reader, object, "offset", 0, INT32_MAX);
    if (expectation->offset + gv_expected_bytes(expectation) > 4 * words) {
        gv_reader_refuse(reader, "\"offset\" lies beyond the end of its buffer");
    }
    expectation->ignored_bits = gv_read_bits(reader, object, "ignored_bits");
    expectation->allowed.nan = gv_read_bool(reader, object, "nan");
    const json_t *ranges = gv_read_list(reader, object, "allowed", GV_MAX_ALLOWED_RANGES);
    for (size_t i = 0; i < json_array_size(ranges); i++) {
        uint64_t low = gv_read_bits(reader, json_array_get(ranges, i), "from");
        uint64_t high = gv_read_bits(reader, json_array_get(ranges, i), "to");
        gv_allow_range(&expectation->allowed, low, high);
    }
}

static void read_given(struct gv_reader *reader, const json_t *list,
                       struct gv_reproducer *reproducer)
{
    while (reproducer->given_count < json_array_size(list)) {
        const json_t *object = json_array_get(list, reproducer->given_count);
        struct gv_given_words *given = &reproducer->given[reproducer->given_count++];
        uint32_t words = 0;
        given->binding = read_binding(reader, object, reproducer, &words);
        given->first = gv_read_number(reader, object, "first", 0, words);
        given->words = gv_read_words(reader, object, "words", words - given->first);
    }
}

static void check_bindings(struct gv_reader *reader, const struct gv_reproducer *reproducer)
{
    for (size_t i = 0; i < GV_BINDINGS; i++) {
        bool has_data =
            i < GV_BUFFER_BINDINGS ? reproducer->buffers[i].count > 0 : reproducer->image.width > 0;
        bool is_bound = reproducer->layout.bindings[i] != GV_DESCRIPTOR_NONE;
        if (i < GV_BUFFER_BINDINGS && has_data && !is_bound) {
            gv_reader_refuse(reader, "\"bindings\" lacks buffer %zu", i);
        } else if (!has_data && (i < GV_BUFFER_BINDINGS ? i == GV_RECEIPT_BINDING : is_bound)) {
            gv_reader_refuse(reader, "binding %zu has nothing to bind", i);
        }
    }
}

static void read_dispatch(struct gv_reader *reader, const json_t *object,
                          struct gv_reproducer *reproducer)
{
    static const char *const axes[] = {"x", "y", "z"};
    const json_t *groups = gv_read_field(reader, object, "groups", JSON_OBJECT);
    for (size_t i = 0; i < GV_COUNT_OF(axes); i++) {
        reproducer->groups[i] = gv_read_number(reader, groups, axes[i], 1, MAX_GROUPS);
    }
    read_into(reader, object, "push_constants", reproducer->push,
              reproducer->layout.push_bytes / 4);
    const json_t *buffers = gv_read_list(reader, object, "buffers", GV_BUFFER_BINDINGS);
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        bool is_uniform = reproducer->layout.bindings[i] == GV_DESCRIPTOR_UNIFORM;
        read_buffer(reader, json_array_get(buffers, i),
                    is_uniform ? GV_UNIFORM_BYTES / 4 : MAX_BUFFER_WORDS, &reproducer->buffers[i]);
    }
    const json_t *image = gv_read_optional(reader, object, "image");
    if (image) {
        read_image(reader, image, reproducer);
    }
    check_bindings(reader, reproducer);
    reproducer->receipt = (uint32_t)gv_read_bits(reader, object, "receipt");
    read_given(reader, gv_read_list(reader, object, "given", GV_MAX_GIVEN), reproducer);
    const json_t *expectation = gv_read_optional(reader, object, "expect");
    if (expectation) {
        read_expectation(reader, expectation, reproducer);
    }
}

static void read_layout(struct gv_reader *reader, const json_t *object, struct gv_layout *layout)
{
    const json_t *bindings = gv_read_list(reader, object, "bindings", GV_BINDINGS);
    for (size_t i = 0; i < json_array_size(bindings); i++) {
        enum gv_descriptor kind =
            gv_read_name(reader, json_array_get(bindings, i), "bindings", gv_descriptor_word);
        bool is_buffer = kind == GV_DESCRIPTOR_BUFFER || kind == GV_DESCRIPTOR_UNIFORM;
        if (kind != GV_DESCRIPTOR_NONE && is_buffer != (i < GV_BUFFER_BINDINGS)) {
            gv_reader_refuse(reader,
                             "\"bindings\" 0 to 3 are for buffers, and the rest for images");
        }
        layout->bindings[i] = kind;
    }
    layout->push_bytes = gv_read_number(reader, object, "push_bytes", 0, 4 * GV_MAX_PUSH_WORDS);
    if (layout->push_bytes % 4 != 0) {
        gv_reader_refuse(reader, "\"push_bytes\" must be a multiple of 4");
    }
}

static void read_run(struct gv_reader *reader, const json_t *object,
                     struct gv_reproducer *reproducer)
{
    const json_t *features = gv_read_list(reader, object, "features", GV_FEATURE_COUNT);
    for (size_t i = 0; i < json_array_size(features); i++) {
        const json_t *name = json_array_get(features, i);
        reproducer->needs[gv_read_name(reader, name, "features", gv_feature_word)] = true;
    }
    read_layout(reader, object, &reproducer->layout);
    reproducer->constants.count =
        read_into(reader, object, "constants", reproducer->constants.values, GV_MAX_CONSTANTS);
    uint32_t size = gv_read_number(reader, object, "subgroup_size", 0, MAX_SUBGROUP_SIZE);
    if (size & (size - 1)) {
        gv_reader_refuse(reader, "\"subgroup_size\" must be 0 or a power of two");
    }
    reproducer->subgroup_size = size;
    reproducer->full_subgroups = gv_read_bool(reader, object, "full_subgroups");
    const json_t *dispatch = gv_read_optional(reader, object, "dispatch");
    if (dispatch) {
        read_dispatch(reader, dispatch, reproducer);
    }
}

static void read_text(struct gv_reader *reader, const json_t *object, const char *key, char *text,
                      size_t size)
{
    const char *value = json_string_value(gv_read_field(reader, object, key, JSON_STRING));
    gv_format(text, size, "%s", value ? value : "");
}

static void read_root(struct gv_reader *reader, const json_t *root,
                      struct gv_reproducer *reproducer)
{
    uint32_t format = gv_read_number(reader, root, "gpuvet_reproducer", 1, INT32_MAX);
    if (format > GV_REPRODUCER_FORMAT) {
        gv_reader_refuse(reader, "it is of format %" PRIu32 ", which needs a newer gpuvet", format);
    }
    read_text(reader, root, "test", reproducer->test, sizeof reproducer->test);
    read_text(reader, root, "subject", reproducer->subject, sizeof reproducer->subject);
    read_run(reader, gv_read_field(reader, root, "run", JSON_OBJECT), reproducer);
}

/* An invalid shader, or one with the wrong data, can crash any driver, which would get the blame.
 */
static void check_checksum(struct gv_reader *reader, const json_t *root, struct gv_words shader)
{
    const json_t *saved = json_object_get(root, "checksum");
    char checksum[GV_CHECKSUM_SIZE];
    if (!gv_reproducer_checksum(shader, json_object_get(root, "run"), checksum)) {
        gv_reader_refuse(reader, "there is not enough memory to read it");
    } else if (saved && !(json_is_string(saved) && !strcmp(json_string_value(saved), checksum))) {
        gv_reader_refuse(reader,
                         "it or " GV_SHADER_FILE " has changed since it was saved; if that was "
                         "meant, check the shader with spirv-val and delete \"checksum\"");
    }
}

/* NULL if it cannot be read. */
static char *read_file(struct gv_reader *reader, const char *path, size_t *size)
{
    char *bytes = NULL;
    enum gv_path_kind kind = gv_path_kind(path);
    int error = kind == GV_PATH_STREAM ? EINVAL : gv_file_read(path, MAX_FILE_BYTES, &bytes, size);
    if (error == ENOENT) {
        gv_reader_refuse(reader, "it is missing; name one of the folders that --reproducers made");
    } else if (error) {
        gv_reader_refuse(reader, "it cannot be read: %s", strerror(error));
    }
    return error ? NULL : bytes;
}

static json_t *read_json(struct gv_reader *reader, const char *path)
{
    size_t size = 0;
    char *bytes = read_file(reader, path, &size);
    if (!bytes) {
        return NULL;
    }
    size_t mark = strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t error;
    json_t *root = json_loadb(bytes + mark, size - mark, JSON_REJECT_DUPLICATES, &error);
    if (!root) {
        gv_reader_refuse(reader, "it is not JSON in UTF-8: line %d: %s", error.line, error.text);
    }
    free(bytes);
    return root;
}

static struct gv_words read_shader_file(struct gv_reader *reader, const char *path)
{
    size_t size = 0;
    void *bytes = read_file(reader, path, &size);
    if (size % sizeof(uint32_t) != 0) {
        gv_reader_refuse(reader, "the shader is not SPIR-V: its size is no multiple of 4 bytes");
    }
    return (struct gv_words){bytes, bytes ? size / sizeof(uint32_t) : 0};
}

static void check_shader(struct gv_reader *reader, const struct gv_reproducer *reproducer)
{
    struct gv_module module;
    const char *problem = gv_read_shader(reproducer, &module);
    if (problem) {
        gv_reader_refuse(reader, "the shader cannot be read as SPIR-V: %s", problem);
    }
    gv_module_finish(&module);
}

/* Returns the file that the reader's problem, if any, is about. */
static const char *read_files(struct gv_reader *reader, const char *json, const char *shader,
                              struct gv_reproducer *reproducer)
{
    json_t *root = read_json(reader, json);
    if (root) {
        read_root(reader, root, reproducer);
    }
    const char *file = json;
    if (!reader->problem[0]) {
        reproducer->shader = shader ? read_shader_file(reader, shader)
                                    : gv_read_words(reader, root, "shader", MAX_BUFFER_WORDS);
        check_shader(reader, reproducer);
        file = shader && reader->problem[0] ? shader : json;
        check_checksum(reader, root, reproducer->shader);
    }
    json_decref(root);
    return file;
}

bool gv_read_reproducer(const char *path, struct gv_reproducer *reproducer,
                        char problem[GV_REASON_SIZE])
{
    *reproducer = (struct gv_reproducer){0};
    enum gv_path_kind kind = gv_path_kind(path);
    if (kind != GV_PATH_FILE && kind != GV_PATH_FOLDER) {
        gv_format(problem, GV_REASON_SIZE, "there is no such file or folder");
        return false;
    }
    int length = (int)(kind == GV_PATH_FOLDER ? strlen(path) : gv_folder_length(path));
    const char *slash = kind == GV_PATH_FOLDER ? "/" : "";
    char json[GV_PATH_SIZE];
    char shader[GV_PATH_SIZE];
    GV_FORMAT(json, "%.*s%s" GV_REPRODUCER_FILE, length, path, slash);
    GV_FORMAT(shader, "%.*s%s" GV_SHADER_FILE, length, path, slash);
    /* In its own folder, the shader's file counts, so that it can be edited. */
    bool is_copy = kind == GV_PATH_FILE && strcmp(path, json) != 0 &&
                   (strstr(path + length, ".json") || gv_path_kind(json) == GV_PATH_MISSING);
    bool has_shader = !is_copy && gv_path_kind(shader) != GV_PATH_MISSING;
    struct gv_reader reader = {""};
    const char *file =
        read_files(&reader, is_copy ? path : json, has_shader ? shader : NULL, reproducer);
    gv_format(problem, GV_REASON_SIZE, "%s: %s", file + gv_folder_length(file), reader.problem);
    gv_add_evident_needs(reproducer);
    return !reader.problem[0];
}
