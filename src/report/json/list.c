#include "report/json/builder.h"
#include "report/json/render.h"

enum {
    LIST_SCHEMA = 1
};

#define GV_OWNER struct gpuvet_list
static const struct gv_field list_fields[] = {
    GV_FIELD("label", OWNED_TEXT, ALWAYS, label),
    GV_FIELD("host", TEXT, ALWAYS, host),
    GV_FIELD("error", TEXT, ALWAYS, error.message),
    GV_FIELD("warnings", WARNINGS, ALWAYS, warnings),
    {0},
};

#undef GV_OWNER
#define GV_OWNER struct gv_listed_test
static const struct gv_field test_fields[] = {
    GV_FIELD("name", TEXT, ALWAYS, name),
    GV_NAME_FIELD("kind", gv_test_kind_names, ALWAYS, kind),
    GV_FIELD("summary", OWNED_TEXT, ALWAYS, summary),
    {0},
};

/* With the fields that it has in the report of a run. */
static void put_device(struct gv_text *text, json_t *devices, const struct gv_identity *identity)
{
    json_t *device = gv_json_put_device(text, devices, identity);
    gv_json_put(text, gv_json_put(text, device, "memory", json_object()), "heap_bytes",
                gv_json_count(identity->heap_bytes));
}

void gv_render_list_json(struct gv_text *text, const struct gpuvet_list *list)
{
    json_t *root = json_pack("{sis{ssss}}", "list_schema", LIST_SCHEMA, "tool", "name", "gpuvet",
                             "version", gpuvet_version());
    gv_json_put_fields(text, root, list_fields, list);
    json_t *entries = gv_json_put(text, root, list->devices ? "devices" : "tests", json_array());
    for (size_t i = 0; i < list->count; i++) {
        if (list->devices) {
            put_device(text, entries, &list->devices[i]);
        } else {
            gv_json_put_object(text, entries, NULL, test_fields, &list->tests[i]);
        }
    }
    gv_json_dump(text, root, 0);
    gv_text_add(text, "\n");
}
