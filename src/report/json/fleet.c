#include "report/json/builder.h"
#include "report/json/render.h"

enum {
    FLEET_SCHEMA = 1
};

#define GV_OWNER struct gv_fleet_row
static const struct gv_field row_fields[] = {
    GV_NAME_FIELD("subject", gv_subject_names, ALWAYS, subject),
    GV_NAME_FIELD("standing", gv_standing_names, ALWAYS, standing),
    GV_NAME_FIELD("verdict", gv_verdict_names, ALWAYS, verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, cause),
    GV_FIELD("reason", OWNED_TEXT, ALWAYS, reason),
    GV_FIELD("warning", OWNED_TEXT, ALWAYS, warning),
    GV_FIELD("advice", OWNED_TEXT, ALWAYS, advice),
    GV_FIELD("file", OWNED_TEXT, ALWAYS, file),
    GV_FIELD("host", OWNED_TEXT, ALWAYS, host),
    GV_FIELD("host_model", OWNED_TEXT, ALWAYS, host_model),
    GV_FIELD("host_system", OWNED_TEXT, ALWAYS, host_system),
    GV_FIELD("host_id", OWNED_TEXT, ALWAYS, host_id),
    GV_FIELD("started", OWNED_TEXT, ALWAYS, started),
    GV_FIELD("profile", OWNED_TEXT, ALWAYS, profile),
    GV_FIELD("label", OWNED_TEXT, ALWAYS, label),
    GV_FIELD("injected", BOOL, ALWAYS, injected),
    {0},
};

static const struct gv_field row_device_fields[] = {
    GV_FIELD("software", BOOL, ALWAYS, software),
    GV_FIELD("index", COUNT, ALWAYS, index),
    GV_FIELD("name", OWNED_TEXT, ALWAYS, name),
    GV_FIELD("pci", OWNED_TEXT, ALWAYS, pci),
    GV_FIELD("uuid", OWNED_TEXT, ALWAYS, uuid),
    GV_FIELD("driver", OWNED_TEXT, ALWAYS, driver),
    GV_FIELD("error_count", COUNT, ALWAYS, errors),
    GV_FIELD("tested_bytes", COUNT, ALWAYS, tested_bytes),
    GV_FIELD("host_bytes", COUNT, IF_SET, host_bytes),
    GV_FIELD("heap_bytes", COUNT, ALWAYS, heap_bytes),
    GV_FIELD("speed_test", OWNED_TEXT, ALWAYS, speed_test),
    GV_FIELD("bytes_per_second", REAL, IF_SET, bytes_per_second),
    GV_FIELD("median_bytes_per_second", REAL, IF_SET, median_bytes_per_second),
    GV_FIELD("replay", OWNED_TEXT, ALWAYS, replay),
    {0},
};

static void add_member(struct gv_text *text, const char *key, json_t *value)
{
    text->failed |= !value;
    gv_text_printf(text, "  \"%s\": ", key);
    gv_json_dump(text, value, 1);
    gv_text_add(text, ",\n");
}

/* Row by row: one tree of all of them would take many times the fleet's own memory. */
void gv_render_fleet_json(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    json_t *standings = json_object();
    for (unsigned i = 0; i < GV_STANDING_COUNT; i++) {
        gv_json_put(text, standings, gv_name_of(&gv_standing_names, i),
                    gv_json_count(fleet->with_standing[i]));
    }
    gv_text_add(text, "{\n");
    add_member(text, "fleet_schema", json_integer(FLEET_SCHEMA));
    add_member(text, "tool", json_pack("{ssss}", "name", "gpuvet", "version", gpuvet_version()));
    add_member(text, "verdict", json_string(gpuvet_verdict_name(gpuvet_fleet_verdict(fleet))));
    add_member(text, "reports", gv_json_count(fleet->report_count));
    add_member(text, "unreadable", gv_json_count(fleet->unreadable_count));
    add_member(text, "gpus", gv_json_count(fleet->gpu_count));
    add_member(text, "standings", standings);
    gv_text_add(text, "  \"results\": [");
    for (size_t i = 0; i < fleet->row_count; i++) {
        json_t *row = json_object();
        gv_json_put_fields(text, row, row_fields, &fleet->rows[i]);
        if (fleet->rows[i].subject == GV_SUBJECT_DEVICE) {
            gv_json_put_fields(text, row, row_device_fields, &fleet->rows[i]);
        }
        gv_text_add(text, i ? ",\n    " : "\n    ");
        gv_json_dump(text, row, 2);
    }
    gv_text_add(text, "\n  ]\n}\n");
}
