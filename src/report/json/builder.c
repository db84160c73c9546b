#include "report/json/builder.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

json_t *gv_json_text(const char *string)
{
    json_t *value = json_string(string);
    if (!value) {
        struct gv_text repaired = {0};
        gv_text_escape(&repaired, GV_ESCAPE_UTF8, string);
        value = repaired.failed ? NULL : json_string(gv_text_string(&repaired));
        gv_text_finish(&repaired);
    }
    return value;
}

json_t *gv_json_count(uint64_t count)
{
    if (count <= INT64_MAX) {
        return json_integer((json_int_t)count);
    }
    char digits[24];
    GV_FORMAT(digits, "%" PRIu64, count);
    return json_string(digits);
}

json_t *gv_json_real(double value)
{
    if (isnan(value)) {
        return json_null();
    }
    /* Printed to 15 digits, the very largest doubles would round up and overflow the reader. */
    if (fabs(value) > 1e308) {
        return json_string(value > 0 ? "infinity" : "-infinity");
    }
    return json_real(fabs(value) < 1e9 ? round(value * 1e6) / 1e6 : round(value));
}

json_t *gv_json_put(struct gv_text *text, json_t *parent, const char *key, json_t *value)
{
    if (key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value)) {
        text->failed = true;
        return NULL;
    }
    return value;
}

static uint64_t integer_at(const void *member, size_t size)
{
    return size == sizeof(uint64_t) ? *(const uint64_t *)member : *(const uint32_t *)member;
}

static void put_items(struct gv_text *text, json_t *list, const char *items)
{
    while (*items) {
        size_t length = strcspn(items, ",");
        char item[GV_BLEND_SIZE];
        GV_FORMAT(item, "%.*s", (int)length, items);
        gv_json_put(text, list, NULL, gv_json_text(item));
        items += length + (items[length] == ',');
    }
}

static json_t *list_of(struct gv_text *text, const struct gv_field *field, const void *member)
{
    json_t *list = json_array();
    if (field->type == GV_FIELD_WARNINGS) {
        const struct gv_warnings *warnings = member;
        for (uint32_t i = 0; i < warnings->count; i++) {
            gv_json_put(text, list, NULL, gv_json_text(warnings->text[i]));
        }
    } else if (field->type == GV_FIELD_ITEMS) {
        put_items(text, list, member);
    } else if (field->type == GV_FIELD_POWERS) {
        for (uint32_t power = 1; power; power <<= 1) {
            if (*(const uint32_t *)member & power) {
                gv_json_put(text, list, NULL, gv_json_count(power));
            }
        }
    } else if (field->type == GV_FIELD_CORES) {
        for (uint32_t core = 0; core < GV_CORE_ID_LIMIT; core++) {
            if (gv_core_set_has(member, core)) {
                gv_json_put(text, list, NULL, gv_json_count(core));
            }
        }
    } else {
        for (size_t i = 0; i < field->size / sizeof(uint64_t); i++) {
            gv_json_put(text, list, NULL, gv_json_count(((const uint64_t *)member)[i]));
        }
    }
    return list;
}

static json_t *value_of(struct gv_text *text, const struct gv_field *field, const void *member)
{
    char hex[24];
    unsigned enumerator = 0;
    switch (field->type) {
    case GV_FIELD_TEXT:
        return gv_json_text(member);
    case GV_FIELD_OWNED_TEXT:
        return gv_json_text(*(const char *const *)member);
    case GV_FIELD_BOOL:
        return json_boolean(*(const bool *)member);
    case GV_FIELD_COUNT:
        return gv_json_count(integer_at(member, field->size));
    case GV_FIELD_HEX:
    case GV_FIELD_PCI_ID:
        GV_FORMAT(hex, "0x%0*" PRIx64, field->type == GV_FIELD_HEX ? (int)field->size * 2 : 4,
                  integer_at(member, field->size));
        return json_string(hex);
    case GV_FIELD_REAL:
    case GV_FIELD_MEASURE:
        return gv_json_real(*(const double *)member);
    case GV_FIELD_NAME:
        memcpy(&enumerator, member, sizeof enumerator);
        return json_string(gv_name_of(field->names, enumerator));
    default:
        return list_of(text, field, member);
    }
}

static bool is_set(const struct gv_field *field, const char *member)
{
    bool is_text = field->type == GV_FIELD_TEXT || field->type == GV_FIELD_ITEMS;
    for (size_t i = 0; i < (is_text ? 1 : field->size); i++) {
        if (member[i]) {
            return true;
        }
    }
    return false;
}

static bool is_left_out(const struct gv_field *field, const void *member)
{
    if (field->type == GV_FIELD_MEASURE) {
        return isnan(*(const double *)member);
    }
    return field->presence == GV_IF_SET && !is_set(field, member);
}

bool gv_json_has_values(const struct gv_field *fields, const void *owner)
{
    for (const struct gv_field *field = fields; field->key; field++) {
        if (is_set(field, (const char *)owner + field->offset)) {
            return true;
        }
    }
    return false;
}

void gv_json_put_fields(struct gv_text *text, json_t *object, const struct gv_field *fields,
                        const void *owner)
{
    for (const struct gv_field *field = fields; field->key; field++) {
        const void *member = (const char *)owner + field->offset;
        if (!is_left_out(field, member)) {
            gv_json_put(text, object, field->key, value_of(text, field, member));
        }
    }
}

json_t *gv_json_put_object(struct gv_text *text, json_t *parent, const char *key,
                           const struct gv_field *fields, const void *owner)
{
    json_t *object = gv_json_put(text, parent, key, json_object());
    gv_json_put_fields(text, object, fields, owner);
    return object;
}

json_t *gv_json_put_device(struct gv_text *text, json_t *devices,
                           const struct gv_identity *identity)
{
    json_t *device = gv_json_put_object(text, devices, NULL, gv_identity_fields, identity);
    gv_json_put_object(text, device, "driver", gv_driver_fields, identity);
    if (gv_json_has_values(gv_shader_fields, &identity->shaders)) {
        gv_json_put_fields(text, device, gv_shader_fields, &identity->shaders);
        gv_json_put_object(text, device, "float_controls", gv_float_control_fields,
                           &identity->shaders);
    }
    return device;
}

static int add_dumped(const char *bytes, size_t count, void *text)
{
    gv_text_add_bytes(text, bytes, count);
    return 0;
}

static bool is_nested(json_t *value)
{
    const char *key = NULL;
    json_t *child = NULL;
    json_object_foreach(value, key, child)
    {
        if (json_array_size(child) || json_object_size(child)) {
            return true;
        }
    }
    return json_is_object(json_array_get(value, 0));
}

/* Not JSON_INDENT: it would give a line to each of a report's many thousand numbers. */
/* NOLINTNEXTLINE(misc-no-recursion): only as deep as the documents that the writers build. */
static void lay_out(struct gv_text *text, json_t *value, int depth)
{
    if (!is_nested(value)) {
        size_t flags = JSON_ENCODE_ANY | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15);
        text->failed |= json_dump_callback(value, add_dumped, text, flags) != 0;
        return;
    }
    const char *separator = json_is_object(value) ? "{" : "[";
    const char *key = NULL;
    json_t *child = NULL;
    json_object_foreach(value, key, child)
    {
        gv_text_printf(text, "%s\n%*s\"%s\": ", separator, 2 * depth + 2, "", key);
        lay_out(text, child, depth + 1);
        separator = ",";
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        gv_text_printf(text, "%s\n%*s", separator, 2 * depth + 2, "");
        lay_out(text, json_array_get(value, i), depth + 1);
        separator = ",";
    }
    gv_text_printf(text, "\n%*s%s", 2 * depth, "", json_is_object(value) ? "}" : "]");
}

void gv_json_dump(struct gv_text *text, json_t *value, int depth)
{
    if (!text->failed) {
        lay_out(text, value, depth);
    }
    json_decref(value);
}
