/* The format is that of the kernel's Documentation/gpu/drm-usage-stats.rst. */
#include "sensors/drm_clients.h"

#include "base/format.h"
#include "os/file.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CLIENTS = 1024,
    MAX_FDINFO_BYTES = 16384,
};

struct search {
    const char *root;
    const char *pci;
    char folder[1024];
    uint64_t clients[MAX_CLIENTS]; /* each may have many descriptors, in many processes */
    size_t client_count;
    struct gv_drm_clients found;
};

/* What follows `key`, which begins with a newline, and any blanks. NULL if it is absent. */
static const char *value_of(const char *text, const char *key)
{
    const char *found = strstr(text, key);
    return found ? found + strlen(key) + strspn(found + strlen(key), " \t") : NULL;
}

static void add_client(struct search *search, const char *text)
{
    const char *pci = value_of(text, "\ndrm-pdev:");
    const char *id = value_of(text, "\ndrm-client-id:");
    /* i915's name for the card's memory, and xe's. */
    const char *resident = value_of(text, "\ndrm-resident-local0:");
    resident = resident ? resident : value_of(text, "\ndrm-resident-vram0:");
    if (!pci || !id || strncmp(pci, search->pci, strlen(search->pci)) != 0) {
        return;
    }
    uint64_t client = strtoull(id, NULL, 10);
    for (size_t i = 0; i < search->client_count; i++) {
        if (search->clients[i] == client) {
            return;
        }
    }
    search->clients[search->client_count++] = client;
    if (!resident) {
        return;
    }
    char *unit = NULL;
    uint64_t amount = strtoull(resident, &unit, 10);
    uint64_t scale = strncmp(unit, " KiB", 4) == 0   ? GV_KIB
                     : strncmp(unit, " MiB", 4) == 0 ? GV_MIB
                                                     : 1;
    search->found.tells_memory = true;
    search->found.resident_bytes += amount * scale;
}

static bool visit_descriptor(void *user, const char *name)
{
    struct search *search = user;
    char path[sizeof search->folder + 32];
    GV_FORMAT(path, "%s/%s", search->folder, name);
    char *text = NULL;
    size_t count = 0;
    if (gv_file_read(path, MAX_FDINFO_BYTES, &text, &count) == 0) {
        add_client(search, text);
    }
    free(text);
    return search->client_count < MAX_CLIENTS;
}

static bool visit_process(void *user, const char *name)
{
    struct search *search = user;
    if (name[0] >= '0' && name[0] <= '9') {
        GV_FORMAT(search->folder, "%s/%s/fdinfo", search->root, name);
        size_t known = search->client_count;
        gv_folder_list(search->folder, visit_descriptor, search);
        search->found.programs += search->client_count > known;
    }
    return search->client_count < MAX_CLIENTS;
}

struct gv_drm_clients gv_find_drm_clients(const char *pci)
{
    const char *root = getenv("GPUVET_PROCFS");
    struct search search = {.root = root && *root ? root : "/proc", .pci = pci};
    if (pci[0]) {
        gv_folder_list(search.root, visit_process, &search);
    }
    return search.found;
}
