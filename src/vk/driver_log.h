/* What became of Vulkan's start and of each driver, by the messages of the Khronos loader. */
#ifndef GV_VK_DRIVER_LOG_H
#define GV_VK_DRIVER_LOG_H

#include <stdbool.h>
#include <stddef.h>

enum {
    GV_LOGGED_DRIVERS = 48,
    GV_COMPLAINT_SIZE = 160,
};

enum gv_start {
    GV_START_OK,
    GV_START_NO_LOADER,     /* or one that is too old */
    GV_START_NO_DRIVER,     /* none loaded */
    GV_START_FAILED,        /* a call failed, as it may if a driver or a GPU is broken */
    GV_START_DRIVER_BROKEN, /* a call failed for lack of memory, though there is plenty */
};

/* From worst to best. */
enum gv_driver_state {
    GV_DRIVER_IGNORED,    /* for another processor, or turned off */
    GV_DRIVER_UNLOADABLE, /* its library would not load */
    GV_DRIVER_REFUSED,    /* its library loaded, but would not start */
    GV_DRIVER_LOADED,
};

struct gv_driver {
    char manifest[64]; /* without its folder */
    char library[64];  /* the same */
    char path[256];    /* of the library, as the manifest gives it */
    enum gv_driver_state state;
    char complaint[GV_COMPLAINT_SIZE];
};

/* Starts zeroed. Other loaders, such as Android's, name no drivers. */
struct gv_driver_log {
    enum gv_start start;
    char failure[GV_COMPLAINT_SIZE]; /* a clause that says why Vulkan did not start, or "" */
    struct gv_driver drivers[GV_LOGGED_DRIVERS];
    size_t count;
    char manifest[64];             /* the one that the loader is reading */
    char error[GV_COMPLAINT_SIZE]; /* the latest that names no driver, or "" */
    bool found_no_device;          /* which the loader reports as a failure */
};

void gv_driver_log_add(struct gv_driver_log *log, const char *message, bool is_error);

#endif
