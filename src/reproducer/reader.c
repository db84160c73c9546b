#include "reproducer/reader.h"

#include <inttypes.h>
#include <stdlib.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    MAX_NAMES = 256
};

void gv_reader_refuse(struct gv_reader *reader, const char *format, ...)
{
    if (!reader->problem[0]) {
        va_list arguments;
        va_start(arguments, format);
        gv_vformat(reader->problem, sizeof reader->problem, format, arguments);
        va_end(arguments);
    }
}

const json_t *gv_read_field(struct gv_reader *reader, const json_t *object, const char *key,
                            json_type type)
{
    static const char *const types[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "a list",
                                        [JSON_STRING] = "a string",
                                        [JSON_INTEGER] = "a whole number",
                                        [JSON_TRUE] = "true or false"};
    const json_t *value = json_object_get(object, key);
    if (!value) {
        gv_reader_refuse(reader, "\"%s\" is missing", key);
    } else if ((json_is_false(value) ? JSON_TRUE : json_typeof(value)) != type) {
        gv_reader_refuse(reader, "\"%s\" must be %s", key, types[type]);
        value = NULL;
    }
    return value;
}

const json_t *gv_read_list(struct gv_reader *reader, const json_t *object, const char *key,
                           size_t most)
{
    const json_t *list = gv_read_field(reader, object, key, JSON_ARRAY);
    if (json_array_size(list) > most) {
        gv_reader_refuse(reader, "\"%s\" has more than %zu items", key, most);
        return NULL;
    }
    return list;
}

const json_t *gv_read_optional(struct gv_reader *reader, const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : gv_read_field(reader, object, key, JSON_OBJECT);
}

bool gv_read_bool(struct gv_reader *reader, const json_t *object, const char *key)
{
    const json_t *value = gv_read_field(reader, object, key, JSON_TRUE);
    return json_is_true(value);
}

uint32_t gv_read_number(struct gv_reader *reader, const json_t *object, const char *key,
                        uint32_t least, uint32_t most)
{
    json_int_t number = json_integer_value(gv_read_field(reader, object, key, JSON_INTEGER));
    if (number < least || number > most) {
        gv_reader_refuse(reader, "\"%s\" must be from %" PRIu32 " to %" PRIu32 ", not %lld", key,
                         least, most, (long long)number);
        return 0;
    }
    return (uint32_t)number;
}

/* Consumes a number in hex of up to `digits`, which a space or the end must follow. */
static uint64_t take_hex(struct gv_reader *reader, const char **text, const char *key,
                         size_t digits)
{
    const char *start = *text;
    size_t length = strcspn(start, " ");
    *text += length + strspn(start + length, " ");
    size_t prefix = strncmp(start, "0x", 2) == 0 ? 2 : 0;
    if (length == prefix || length - prefix > digits ||
        strspn(start + prefix, HEX_DIGITS) < length - prefix) {
        gv_reader_refuse(reader, "\"%s\" has '%.*s', which is not a hex number of up to %zu digits",
                         key, (int)GV_MIN(length, 40), start, digits);
        return 0;
    }
    return strtoull(start + prefix, NULL, 16);
}

static const char *read_string(struct gv_reader *reader, const json_t *object, const char *key)
{
    const char *text = json_string_value(gv_read_field(reader, object, key, JSON_STRING));
    return text ? text + strspn(text, " ") : "";
}

uint64_t gv_read_bits(struct gv_reader *reader, const json_t *object, const char *key)
{
    const char *text = read_string(reader, object, key);
    uint64_t bits = take_hex(reader, &text, key, 16);
    if (*text) {
        gv_reader_refuse(reader, "\"%s\" must be one number", key);
    }
    return bits;
}

struct gv_words gv_read_words(struct gv_reader *reader, const json_t *object, const char *key,
                              size_t most)
{
    const char *text = read_string(reader, object, key);
    struct gv_words list = {calloc(strlen(text) / 2 + 1, sizeof *list.words), 0};
    while (list.words && *text && list.count < most) {
        list.words[list.count++] = (uint32_t)take_hex(reader, &text, key, 8);
    }
    if (!list.words) {
        gv_reader_refuse(reader, "there is not enough memory to read it");
    } else if (*text) {
        gv_reader_refuse(reader, "\"%s\" has more than %zu words", key, most);
    }
    return list;
}

uint32_t gv_read_name(struct gv_reader *reader, const json_t *value, const char *key,
                      gv_namer *namer)
{
    const char *text = json_string_value(value);
    if (!text) {
        gv_reader_refuse(reader, "\"%s\" lacks a name", key);
        return 0;
    }
    for (uint32_t i = 0; i < MAX_NAMES; i++) {
        if (namer(i) && strcmp(namer(i), text) == 0) {
            return i;
        }
    }
    gv_reader_refuse(reader, "\"%s\" has '%.100s', which this gpuvet does not know", key, text);
    return 0;
}
