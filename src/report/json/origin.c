#include "report/json/origin.h"

#include "report/json/fields.h"

#include <string.h>

enum {
    /* Far more than any member that tells the origin. */
    MAX_MEMBER_BYTES = 16384
};

static const char *const origin_keys[] = {"tool", "schema", "fleet_schema", "list_schema",
                                          "comparison_schema"};

gpuvet_status gv_check_origin(const json_t *root, gpuvet_error *error)
{
    const char *tool = json_string_value(json_object_get(json_object_get(root, "tool"), "name"));
    bool is_ours = tool && strcmp(tool, "gpuvet") == 0;
    double schema = json_number_value(json_object_get(root, "schema"));
    if (is_ours && json_object_get(root, "fleet_schema")) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "a summary of a fleet" GV_IS_NOT_A_RUN);
    }
    if (is_ours && json_object_get(root, "list_schema")) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "a list of devices or tests" GV_IS_NOT_A_RUN);
    }
    if (is_ours && json_object_get(root, "comparison_schema")) {
        return gv_fail(error, GPUVET_ERROR_FORMAT, "a comparison" GV_IS_NOT_A_RUN);
    }
    if (!is_ours || schema < (double)GV_JSON_SCHEMA) {
        return gv_fail(error, GPUVET_ERROR_FORMAT,
                       "not a gpuvet report: it lacks gpuvet's \"schema\" and \"tool\" fields");
    }
    if (schema > (double)GV_JSON_SCHEMA) {
        return gv_fail(error, GPUVET_ERROR_FORMAT,
                       "schema %.0f needs a newer gpuvet: this one reads schema %d", schema,
                       GV_JSON_SCHEMA);
    }
    return GPUVET_OK;
}

/* The value that `text` begins with, or NULL. */
static json_t *parse_value(const char *text, const char *end)
{
    return json_loadb(text, GV_MIN((size_t)(end - text), MAX_MEMBER_BYTES),
                      JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, NULL);
}

static void keep_if_origin(json_t *members, const char *key_text, const char *value_text,
                           const char *end)
{
    json_t *key = parse_value(key_text, end);
    for (size_t i = 0; json_is_string(key) && i < GV_COUNT_OF(origin_keys); i++) {
        if (strcmp(json_string_value(key), origin_keys[i]) == 0 &&
            !json_object_get(members, origin_keys[i])) {
            json_t *value = parse_value(value_text, end);
            json_object_set_new(members, origin_keys[i], value ? value : json_null());
        }
    }
    json_decref(key);
}

gpuvet_status gv_check_origin_of_text(const char *bytes, size_t count, gpuvet_error *error)
{
    json_t *members = json_object();
    if (!members) {
        return gv_fail_out_of_memory(error);
    }
    const char *last_string = NULL;
    bool in_string = false;
    int64_t depth = 0;
    for (size_t at = 0; at < count; at++) {
        char c = bytes[at];
        if (in_string) {
            in_string = c != '"';
            at += c == '\\';
        } else if (c == '"') {
            in_string = true;
            last_string = &bytes[at];
        } else if (c == ':' && depth == 1 && last_string) {
            keep_if_origin(members, last_string, &bytes[at + 1], bytes + count);
            last_string = NULL;
        } else {
            depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        }
    }
    gpuvet_status status = gv_check_origin(members, error);
    json_decref(members);
    return status;
}
