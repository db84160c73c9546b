/* The loader has no interface for this but its messages. One that is not known here leaves its
 * driver counted as loaded, which never excuses a missing GPU. */
#include "vk/driver_log.h"

#include "base/format.h"

#include <string.h>

static const char *after(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static const char *file_name(const char *path)
{
    for (const char *next = path; *next; next++) {
        path = *next == '/' || *next == '\\' ? next + 1 : path;
    }
    return path;
}

/* A long message loses its middle: it begins with a path, and ends with the cause. */
static void keep(char complaint[GV_COMPLAINT_SIZE], const char *message)
{
    size_t length = strlen(message);
    if (length < GV_COMPLAINT_SIZE) {
        gv_format(complaint, GV_COMPLAINT_SIZE, "%s", message);
        return;
    }
    gv_format(complaint, GV_COMPLAINT_SIZE / 2, "%s", message);
    const char *end = message + length - (GV_COMPLAINT_SIZE / 2 - strlen("..."));
    while ((*end & 0xc0) == 0x80) {
        end++; /* to the start of a UTF-8 character */
    }
    gv_append(complaint, GV_COMPLAINT_SIZE, "...%s", end);
}

static void add_driver(struct gv_driver_log *log, const char *path)
{
    if (log->count < GV_LOGGED_DRIVERS) {
        struct gv_driver *driver = &log->drivers[log->count++];
        GV_FORMAT(driver->manifest, "%s", log->manifest);
        GV_FORMAT(driver->library, "%s", file_name(path));
        GV_FORMAT(driver->path, "%s", path);
        driver->state = GV_DRIVER_LOADED;
    }
}

/* Marks the driver whose library the message names. One path may be the end of another. */
static void mark(struct gv_driver_log *log, const char *message, enum gv_driver_state state,
                 const char *complaint)
{
    size_t longest = 0;
    for (size_t i = 0; i < log->count; i++) {
        if (strstr(message, log->drivers[i].path)) {
            longest = GV_MAX(longest, strlen(log->drivers[i].path));
        }
    }
    for (size_t i = 0; i < log->count; i++) {
        struct gv_driver *driver = &log->drivers[i];
        if (driver->state == GV_DRIVER_LOADED && strlen(driver->path) == longest &&
            strstr(message, driver->path)) {
            driver->state = state;
            keep(driver->complaint, complaint);
        }
    }
}

static void ignore_manifest(struct gv_driver_log *log, const char *message)
{
    for (size_t i = 0; i < log->count; i++) {
        char quoted[sizeof log->manifest + 2];
        GV_FORMAT(quoted, "\"%s\"", log->drivers[i].manifest);
        if (strstr(message, quoted)) {
            log->drivers[i].state = GV_DRIVER_IGNORED;
        }
    }
}

/* Such a message begins with the name of one of the loader's functions. */
static const char *without_function(const char *message)
{
    const char *end = message + strcspn(message, " :");
    return *end == ':' ? end + strspn(end, ": ") : message;
}

void gv_driver_log_add(struct gv_driver_log *log, const char *message, bool is_error)
{
    const char *manifest = after(message, "Found ICD manifest file ");
    const char *library = after(message, "Searching for ICD drivers named ");
    if (manifest) {
        manifest = file_name(manifest);
        GV_FORMAT(log->manifest, "%.*s", (int)strcspn(manifest, ","), manifest);
    } else if (library) {
        add_driver(log, library);
    } else if (strstr(message, "Failed loading library associated with ICD")) {
        /* The system's own complaint came just before. */
        mark(log, message, GV_DRIVER_UNLOADABLE, log->error);
        log->error[0] = '\0';
    } else if (strstr(message, "was wrong bit-type")) {
        mark(log, message, GV_DRIVER_IGNORED, "");
    } else if (strstr(message, "Driver library architecture doesn't match") && log->count > 0) {
        log->drivers[log->count - 1].state = GV_DRIVER_IGNORED;
    } else if (strstr(message, "ignored because")) {
        ignore_manifest(log, message);
    } else if (strstr(message, "Failed to detect any valid GPUs")) {
        log->found_no_device = true;
    } else if ((is_error && after(message, "loader_scanned_icd_add")) ||
               strstr(message, "Skipping this driver")) {
        mark(log, message, GV_DRIVER_REFUSED, without_function(message));
    } else if (is_error && !strstr(message, "Found no drivers")) {
        keep(log->error, message);
    }
}
