/* Finding the reports of a fleet, in files and folders. */
#include "base/hash.h"
#include "base/text_buffer.h"
#include "os/file.h"
#include "report/fleet/one_report.h"
#include "report/fleet/rows.h"
#include "report/json/origin.h"
#include "report/read.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_FOLDER_DEPTH = 8
};

struct gv_visit {
    struct gv_file_id id;
    size_t path; /* that of the caller's which led there, from 1; 0 in a free slot */
};

/* The slot that holds `id`, or a free one. */
static struct gv_visit *find_visit(struct gv_visit *visits, size_t capacity,
                                   const struct gv_file_id *id)
{
    uint64_t hash = gv_hash_number(gv_hash_number(id->number, id->size), id->modified);
    size_t i = (size_t)(hash % capacity);
    while (visits[i].path && memcmp(&visits[i].id, id, sizeof *id) != 0) {
        i = (i + 1) % capacity;
    }
    return &visits[i];
}

/* Keeps the table at most half full. */
static bool make_room_for_visit(struct gpuvet_fleet *fleet)
{
    if (fleet->visit_count < fleet->visit_capacity / 2) {
        return true;
    }
    size_t capacity = fleet->visit_capacity * 2 + 64;
    struct gv_visit *visits = gv_fleet_allocate(fleet, capacity, sizeof *visits);
    if (!visits) {
        return false;
    }
    for (size_t i = 0; i < fleet->visit_capacity; i++) {
        if (fleet->visits[i].path) {
            *find_visit(visits, capacity, &fleet->visits[i].id) = fleet->visits[i];
        }
    }
    free(fleet->visits);
    fleet->visits = visits;
    fleet->visit_capacity = capacity;
    return true;
}

/* False for a file or folder that was reached before, under whatever name. */
static bool is_first_visit(struct gpuvet_fleet *fleet, const char *path)
{
    struct gv_file_id id;
    if (gv_file_identify(path, &id) != 0 || !make_room_for_visit(fleet)) {
        return true;
    }
    struct gv_visit *visit = find_visit(fleet->visits, fleet->visit_capacity, &id);
    if (visit->path) {
        fleet->has_revisited |= visit->path <= fleet->path_count;
        return false;
    }
    *visit = (struct gv_visit){id, fleet->path_count + 1};
    fleet->visit_count++;
    return true;
}

/* Returns the report, or NULL if there is none to add. gpuvet's other JSON files, often saved
 * beside its reports, count only if they were named. */
static struct gpuvet_report *add_file(struct gpuvet_fleet *fleet, const char *path, bool named)
{
    struct gpuvet_report *report = NULL;
    gpuvet_error cause;
    if (!is_first_visit(fleet, path)) {
        return NULL;
    }
    if (gv_read_file(path, &report, &cause) == GPUVET_OK) {
        gv_fleet_add_report(fleet, path, report);
    } else if (named || !strstr(cause.message, GV_IS_NOT_A_RUN)) {
        gv_fleet_add_unreadable(fleet, path, cause.message);
    }
    return report;
}

static bool is_json_name(const char *name)
{
    const char *extension = strrchr(name, '.');
    return extension && strcasecmp(extension, ".json") == 0;
}

struct walk {
    struct gpuvet_fleet *fleet;
    const char *folder;
    int depth;
};

static bool add_entry(void *user, const char *name);

static void add_folder(struct gpuvet_fleet *fleet, const char *path, int depth)
{
    if (depth > MAX_FOLDER_DEPTH) {
        gv_fleet_add_unreadable(fleet, path, "folders are nested too deeply to be searched");
        return;
    }
    if (!is_first_visit(fleet, path)) {
        return;
    }
    int failure = gv_folder_list(path, add_entry, &(struct walk){fleet, path, depth});
    if (failure) {
        char cause[256];
        GV_FORMAT(cause, "cannot be listed: %s", strerror(failure));
        gv_fleet_add_unreadable(fleet, path, cause);
    }
}

static bool add_entry(void *user, const char *name)
{
    const struct walk *walk = user;
    if (name[0] == '.') {
        return true;
    }
    struct gv_text path = {0};
    bool has_slash = walk->folder[strlen(walk->folder) - 1] == '/';
    gv_text_printf(&path, "%s%s%s", walk->folder, has_slash ? "" : "/", name);
    if (path.failed) {
        walk->fleet->out_of_memory = true;
        return false;
    }
    enum gv_path_kind kind = gv_path_kind(path.bytes);
    if (kind == GV_PATH_FOLDER) {
        add_folder(walk->fleet, path.bytes, walk->depth + 1);
    } else if (is_json_name(name) && kind == GV_PATH_STREAM) {
        /* Nobody may ever write to it, and opening it would wait for that. */
        gv_fleet_add_unreadable(walk->fleet, path.bytes, "not a regular file");
    } else if (is_json_name(name)) {
        gpuvet_report_destroy(add_file(walk->fleet, path.bytes, false));
    }
    gv_text_finish(&path);
    return !walk->fleet->out_of_memory;
}

static gpuvet_status check_whole(const gpuvet_fleet *fleet, gpuvet_error *error)
{
    return fleet->out_of_memory
               ? gv_fail(error, GPUVET_ERROR_OUT_OF_MEMORY, "not enough memory for so many reports")
               : GPUVET_OK;
}

gpuvet_status gpuvet_fleet_add(gpuvet_fleet *fleet, const char *path, gpuvet_error *error)
{
    if (!fleet || !path) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the fleet or the path is NULL");
    }
    gpuvet_report_destroy(fleet->only_report);
    fleet->only_report = NULL;
    size_t rows_before = fleet->row_count;
    fleet->has_revisited = false;
    if (path[0] && gv_path_kind(path) == GV_PATH_FOLDER) {
        add_folder(fleet, path, 0);
        if (fleet->row_count == rows_before && !fleet->has_revisited) {
            gv_fleet_add_unreadable(fleet, path, "the folder holds no *.json file of a run");
        }
    } else if (fleet->path_count == 0) {
        gv_fleet_stand_for(fleet, add_file(fleet, path, true));
    } else {
        gpuvet_report_destroy(add_file(fleet, path, true));
    }
    fleet->path_count++;
    return check_whole(fleet, error);
}
