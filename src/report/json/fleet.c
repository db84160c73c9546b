#include "report/fleet/facts.h"
#include "report/fleet/history.h"
#include "report/json/builder.h"
#include "report/json/render.h"

enum {
    FLEET_SCHEMA = 1
};

#define GV_OWNER struct gv_fleet_row
static const struct gv_field row_fields[] = {
    GV_NAME_FIELD("subject", gv_subject_names, ALWAYS, subject),
    GV_NAME_FIELD("standing", gv_standing_names, ALWAYS, judged.standing),
    GV_NAME_FIELD("verdict", gv_verdict_names, ALWAYS, judged.verdict),
    GV_NAME_FIELD("cause", gv_cause_names, ALWAYS, judged.cause),
    GV_FIELD("reason", OWNED_TEXT, ALWAYS, judged.reason),
    GV_FIELD("warning", OWNED_TEXT, ALWAYS, judged.warning),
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
    GV_FIELD("bytes_per_second", REAL, IF_SET, samples[GV_ASPECT_BANDWIDTH].value),
    GV_FIELD("median_bytes_per_second", REAL, IF_SET, samples[GV_ASPECT_BANDWIDTH].median),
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

static json_t *count_standings(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    json_t *standings = json_object();
    for (unsigned i = 0; i < GV_STANDING_COUNT; i++) {
        gv_json_put(text, standings, gv_name_of(&gv_standing_names, i),
                    gv_json_count(fleet->with_standing[i]));
    }
    return standings;
}

static void put_outlier(struct gv_text *text, json_t *object, enum gv_aspect aspect,
                        const struct gv_sample *sample)
{
    gv_json_put(text, object, "measure", json_string(gv_aspect_name(aspect)));
    gv_json_put(text, object, "level",
                json_string(sample->deviation == GV_DEVIATION_WARNING ? "warning" : "note"));
    gv_json_put(text, object, "value", gv_json_real(sample->value));
    gv_json_put(text, object, "median", gv_json_real(sample->median));
    gv_json_put(text, object, "peers", gv_json_count(sample->peers));
}

static void put_device(struct gv_text *text, json_t *result, const struct gv_fleet_row *row)
{
    gv_json_put_fields(text, result, row_device_fields, row);
    if (row->serial[0]) {
        gv_json_put(text, result, "serial", gv_json_text(row->serial));
    }
    json_t *measures = gv_json_put(text, result, "measures", json_object());
    json_t *outliers = NULL;
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        const struct gv_sample *sample = &row->samples[aspect];
        if (sample->value > 0) {
            gv_json_put(text, measures, gv_aspect_name(aspect), gv_json_real(sample->value));
        }
        if (sample->deviation) {
            outliers = outliers ? outliers : gv_json_put(text, result, "outliers", json_array());
            put_outlier(text, gv_json_put(text, outliers, NULL, json_object()), aspect, sample);
        }
    }
}

static json_t *result_at(struct gv_text *text, const struct gpuvet_fleet *fleet, size_t i)
{
    json_t *result = json_object();
    gv_json_put_fields(text, result, row_fields, &fleet->rows[i]);
    if (fleet->rows[i].subject == GV_SUBJECT_DEVICE) {
        put_device(text, result, &fleet->rows[i]);
    }
    return result;
}

static json_t *history_at(struct gv_text *text, const struct gpuvet_fleet *fleet, size_t i)
{
    const struct gv_fleet_entry *entry = &fleet->entries[i];
    if (entry->count == 1 && entry->course == GV_COURSE_NONE) {
        return NULL;
    }
    json_t *history = json_object();
    json_t *results = gv_json_put(text, history, "results", json_array());
    for (size_t r = 0; r < entry->count; r++) {
        gv_json_put(text, results, NULL, gv_json_count((uint64_t)(entry->rows[r] - fleet->rows)));
    }
    gv_json_put(text, history, "course", json_string(gv_name_of(&gv_course_names, entry->course)));
    gv_json_put(text, history, "summary", gv_json_text(gv_describe_course(entry).text));
    json_t *trends = gv_json_put(text, history, "trends", json_object());
    for (enum gv_aspect aspect = 0; aspect <= GV_ASPECT_ARITHMETIC; aspect++) {
        struct gv_speed_trend trend = gv_trend_of(entry, aspect);
        if (trend.first) {
            gv_json_put(text, trends, gv_aspect_name(aspect), gv_json_real(trend.change));
        }
    }
    return history;
}

static json_t *short_node_at(struct gv_text *text, const struct gpuvet_fleet *fleet, size_t i)
{
    json_t *node = json_object();
    gv_json_put(text, node, "host", gv_json_text(fleet->short_nodes[i].row.host));
    put_outlier(text, node, GV_ASPECT_GPUS, &fleet->short_nodes[i].gpus);
    return node;
}

/* Item by item: one tree of all of them would take many times the fleet's own memory. `item_at`
 * returns NULL for one that is left out. */
static void add_list(struct gv_text *text, const char *key, const struct gpuvet_fleet *fleet,
                     size_t count,
                     json_t *(*item_at)(struct gv_text *, const struct gpuvet_fleet *, size_t))
{
    gv_text_printf(text, "  \"%s\": [", key);
    const char *separator = "";
    for (size_t i = 0; i < count; i++) {
        json_t *item = item_at(text, fleet, i);
        if (item) {
            gv_text_printf(text, "%s\n    ", separator);
            gv_json_dump(text, item, 2);
            separator = ",";
        }
    }
    gv_text_add(text, separator[0] ? "\n  ]" : "]");
}

void gv_render_fleet_json(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    gv_text_add(text, "{\n");
    add_member(text, "fleet_schema", json_integer(FLEET_SCHEMA));
    add_member(text, "tool", json_pack("{ssss}", "name", "gpuvet", "version", gpuvet_version()));
    add_member(text, "verdict", json_string(gpuvet_verdict_name(gpuvet_fleet_verdict(fleet))));
    add_member(text, "reports", gv_json_count(fleet->report_count));
    add_member(text, "unreadable", gv_json_count(fleet->unreadable_count));
    add_member(text, "gpus", gv_json_count(fleet->gpu_count));
    add_member(text, "strict", json_boolean(fleet->strict));
    add_member(text, "standings", count_standings(text, fleet));
    add_list(text, "results", fleet, fleet->shown_count, result_at);
    gv_text_add(text, ",\n");
    add_list(text, "histories", fleet, fleet->entry_count, history_at);
    gv_text_add(text, ",\n");
    add_list(text, "nodes", fleet, fleet->short_node_count, short_node_at);
    gv_text_add(text, "\n}\n");
}
