#include "report/json/reader.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void gv_json_refuse(struct gv_json_reader *reader, const char *key, const char *problem)
{
    if (reader->status == GPUVET_OK) {
        reader->status = gv_fail(reader->error, GPUVET_ERROR_FORMAT, "damaged: \"%s\"%s%s %s", key,
                                 reader->place[0] ? " in " : "", reader->place, problem);
    }
}

void *gv_json_need(struct gv_json_reader *reader, void *memory)
{
    if (!memory && reader->status == GPUVET_OK) {
        reader->status =
            gv_fail(reader->error, GPUVET_ERROR_OUT_OF_MEMORY, "not enough memory to read it");
    }
    return memory;
}

const json_t *gv_json_get(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

const json_t *gv_json_get_container(struct gv_json_reader *reader, const json_t *object,
                                    const char *key, json_type type)
{
    const json_t *value = gv_json_get(object, key);
    if (value && json_typeof(value) != type) {
        gv_json_refuse(reader, key, type == JSON_ARRAY ? "is not a list" : "is not an object");
        return NULL;
    }
    return value;
}

const char *gv_json_as_text(struct gv_json_reader *reader, const char *key, const json_t *value)
{
    if (!json_is_string(value)) {
        gv_json_refuse(reader, key, "is not text");
        return "";
    }
    return json_string_value(value);
}

static bool parse_count(const char *text, uint64_t *count)
{
    bool hex = text[0] == '0' && text[1] == 'x';
    const char *digits = hex ? text + 2 : text;
    if (!digits[0] || digits[strspn(digits, hex ? "0123456789abcdefABCDEF" : "0123456789")]) {
        return false;
    }
    errno = 0;
    *count = strtoull(digits, NULL, hex ? 16 : 10);
    return errno == 0;
}

uint64_t gv_json_as_count(struct gv_json_reader *reader, const char *key, const json_t *value)
{
    if (json_is_integer(value) && json_integer_value(value) >= 0) {
        return (uint64_t)json_integer_value(value);
    }
    /* Tools that hold numbers as doubles write 1e+17 or 3.0. */
    double real = json_real_value(value);
    if (json_is_real(value) && real >= 0 && real < 0x1p64 && real == floor(real)) {
        return (uint64_t)real;
    }
    uint64_t count = 0;
    if (!json_is_string(value) || !parse_count(json_string_value(value), &count)) {
        gv_json_refuse(reader, key, "is not a whole number from 0 to 2^64 - 1");
    }
    return count;
}

double gv_json_as_real(struct gv_json_reader *reader, const char *key, const json_t *value)
{
    if (json_is_number(value)) {
        return json_number_value(value);
    }
    if (!value || json_is_null(value)) {
        return (double)NAN;
    }
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    bool negative = text[0] == '-';
    if (strcmp(text + negative, "infinity") != 0) {
        gv_json_refuse(reader, key, "is not a number");
    }
    return negative ? -HUGE_VAL : HUGE_VAL;
}

void gv_json_mark_cut(struct gv_json_reader *reader, const char *key)
{
    char quoted[GV_NAME_SIZE];
    GV_FORMAT(quoted, "\"%s\"", key);
    if (!strstr(reader->cut_lists, quoted)) {
        GV_APPEND(reader->cut_lists, "%s%s", reader->cut_lists[0] ? ", " : "", quoted);
    }
}

void gv_json_note_cuts(struct gv_json_reader *reader, const char *key, struct gv_warnings *list)
{
    if (!reader->cut_lists[0]) {
        return;
    }
    if (list->count == GV_WARNINGS) {
        list->count--;
        gv_json_mark_cut(reader, key);
    }
    char note[GV_REASON_SIZE];
    GV_FORMAT(note, "The saved report has more entries than this version can show, in %s.",
              reader->cut_lists);
    gv_warnings_add(list, note);
    reader->cut_lists[0] = '\0';
}

size_t gv_json_list_size(struct gv_json_reader *reader, const char *key, const json_t *value,
                         size_t capacity)
{
    if (value && !json_is_array(value)) {
        gv_json_refuse(reader, key, "is not a list");
    }
    if (json_array_size(value) > capacity) {
        gv_json_mark_cut(reader, key);
    }
    return GV_MIN(json_array_size(value), capacity);
}

uint32_t gv_json_as_counts(struct gv_json_reader *reader, const char *key, const json_t *value,
                           uint64_t *counts, size_t capacity)
{
    size_t count = gv_json_list_size(reader, key, value, capacity);
    for (size_t i = 0; i < count; i++) {
        counts[i] = gv_json_as_count(reader, key, json_array_get(value, i));
    }
    return (uint32_t)count;
}

static void get_warnings(struct gv_json_reader *reader, const char *key, const json_t *value,
                         struct gv_warnings *warnings)
{
    size_t count = gv_json_list_size(reader, key, value, GV_WARNINGS);
    for (size_t i = 0; i < count; i++) {
        gv_warnings_add(warnings, gv_json_as_text(reader, key, json_array_get(value, i)));
    }
}

/* An item is kept whole or not at all, since a part of a name may be another name. */
static void get_items(struct gv_json_reader *reader, const struct gv_field *field,
                      const json_t *value, char *items)
{
    size_t count = gv_json_list_size(reader, field->key, value, SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        const char *item = gv_json_as_text(reader, field->key, json_array_get(value, i));
        const char *comma = items[0] ? "," : "";
        if (strchr(item, ',') || strlen(items) + strlen(comma) + strlen(item) >= field->size) {
            gv_json_mark_cut(reader, field->key);
        } else {
            gv_append(items, field->size, "%s%s", comma, item);
        }
    }
}

static void get_cores(struct gv_json_reader *reader, const char *key, const json_t *value,
                      struct gv_core_set *cores)
{
    size_t count = gv_json_list_size(reader, key, value, GV_CORE_ID_LIMIT);
    for (size_t i = 0; i < count; i++) {
        uint64_t core = gv_json_as_count(reader, key, json_array_get(value, i));
        if (core < GV_CORE_ID_LIMIT) {
            gv_core_set_add(cores, (uint32_t)core);
        } else {
            gv_json_mark_cut(reader, key);
        }
    }
}

static void get_powers(struct gv_json_reader *reader, const char *key, const json_t *value,
                       uint32_t *sum)
{
    size_t count = gv_json_list_size(reader, key, value, SIZE_MAX);
    for (size_t i = 0; i < count; i++) {
        uint64_t power = gv_json_as_count(reader, key, json_array_get(value, i));
        if (power > UINT32_MAX || power & (power - 1)) {
            gv_json_refuse(reader, key, "is not a list of powers of two");
        }
        *sum |= (uint32_t)power;
    }
}

static void get_integer(struct gv_json_reader *reader, const struct gv_field *field,
                        const json_t *value, void *member)
{
    uint64_t count = gv_json_as_count(reader, field->key, value);
    if (field->size == sizeof count) {
        *(uint64_t *)member = count;
    } else if (count <= UINT32_MAX) {
        *(uint32_t *)member = (uint32_t)count;
    } else {
        gv_json_refuse(reader, field->key, "does not fit in 32 bits");
    }
}

static void get_owned_text(struct gv_json_reader *reader, const char *text, char **member)
{
    char *copy = gv_json_need(reader, gv_copy_text(text));
    if (copy) {
        free(*member);
        *member = copy;
    }
}

static void get_field(struct gv_json_reader *reader, const struct gv_field *field,
                      const json_t *value, void *member)
{
    const char *key = field->key;
    unsigned enumerator = 0;
    switch (field->type) {
    case GV_FIELD_TEXT:
        gv_format(member, field->size, "%s", gv_json_as_text(reader, key, value));
        break;
    case GV_FIELD_OWNED_TEXT:
        get_owned_text(reader, gv_json_as_text(reader, key, value), member);
        break;
    case GV_FIELD_BOOL:
        if (!json_is_boolean(value)) {
            gv_json_refuse(reader, key, "is neither true nor false");
        }
        *(bool *)member = json_is_true(value);
        break;
    case GV_FIELD_COUNT:
    case GV_FIELD_HEX:
    case GV_FIELD_PCI_ID:
        get_integer(reader, field, value, member);
        break;
    case GV_FIELD_COUNTS:
        gv_json_as_counts(reader, key, value, member, field->size / sizeof(uint64_t));
        break;
    case GV_FIELD_REAL:
    case GV_FIELD_MEASURE:
        *(double *)member = gv_json_as_real(reader, key, value);
        break;
    case GV_FIELD_NAME:
        gv_value_of(field->names, gv_json_as_text(reader, key, value), &enumerator);
        memcpy(member, &enumerator, sizeof enumerator);
        break;
    case GV_FIELD_WARNINGS:
        get_warnings(reader, key, value, member);
        break;
    case GV_FIELD_ITEMS:
        get_items(reader, field, value, member);
        break;
    case GV_FIELD_POWERS:
        get_powers(reader, key, value, member);
        break;
    case GV_FIELD_CORES:
        get_cores(reader, key, value, member);
        break;
    }
}

void gv_json_get_fields(struct gv_json_reader *reader, const json_t *object,
                        const struct gv_field *fields, void *owner)
{
    for (const struct gv_field *field = fields; field->key; field++) {
        const json_t *value = gv_json_get(object, field->key);
        if (value || field->type == GV_FIELD_MEASURE) {
            get_field(reader, field, value, (char *)owner + field->offset);
        } else if (field->presence == GV_REQUIRED) {
            gv_json_refuse(reader, field->key, "is missing");
        }
    }
}
