#include "sensors/board.h"

#include "os/file.h"
#include "os/pci.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_GPUS = 64,
    MAX_LIST_BYTES = 16 << 20,
};

/* The caller frees it. NULL if the system has none. */
static char *read_pci_ids(void)
{
    const char *paths[] = {getenv("GPUVET_PCI_IDS"), "/usr/share/hwdata/pci.ids",
                           "/usr/share/misc/pci.ids", "/usr/share/pci.ids"};
    size_t count = paths[0] ? 1 : GV_COUNT_OF(paths);
    for (size_t i = 0; i < count; i++) {
        char *text = NULL;
        size_t size = 0;
        if (paths[i] && gv_file_read(paths[i], MAX_LIST_BYTES, &text, &size) == 0) {
            return text;
        }
    }
    return NULL;
}

/* Vendors, their devices and each device's boards are indented by 0, 1 and 2 tabs. Searches from
 * `line` to the end of its level, and returns what follows `key` there, or NULL. */
static const char *find_entry(const char *line, size_t level, const char *key)
{
    for (; line; line = strchr(line, '\n')) {
        line += *line == '\n';
        size_t tabs = strspn(line, "\t");
        if (tabs == level && strncmp(line + tabs, key, strlen(key)) == 0) {
            return line + tabs + strlen(key);
        }
        if (!*line || (tabs < level && !strchr("#\r\n", line[tabs]))) {
            break;
        }
    }
    return NULL;
}

static const char *find_id(const char *after, size_t level, uint32_t id)
{
    char key[16];
    GV_FORMAT(key, "%04" PRIx32 "  ", id);
    return after ? find_entry(level ? strchr(after, '\n') : after, level, key) : NULL;
}

static void copy_name(char *name, size_t size, const char *entry)
{
    if (entry && !name[0]) {
        gv_format(name, size, "%.*s", (int)strcspn(entry, "\r\n"), entry);
    }
}

void gv_name_board(const struct gv_identity *identity, struct gv_card *card)
{
    struct gv_pci_gpu gpus[MAX_GPUS];
    size_t count =
        identity->pci[0] && !card->subsystem_vendor_id ? gv_list_pci_gpus(gpus, MAX_GPUS) : 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(gpus[i].address, identity->pci) == 0) {
            card->subsystem_vendor_id = gpus[i].subsystem_vendor_id;
            card->subsystem_id = gpus[i].subsystem_id;
        }
    }
    char *list = card->subsystem_vendor_id ? read_pci_ids() : NULL;
    copy_name(card->vendor, sizeof card->vendor, find_id(list, 0, card->subsystem_vendor_id));
    const char *chip = find_id(find_id(list, 0, identity->vendor_id), 1, identity->device_id);
    char key[32];
    GV_FORMAT(key, "%04" PRIx32 " %04" PRIx32 "  ", card->subsystem_vendor_id, card->subsystem_id);
    copy_name(card->board, sizeof card->board,
              chip ? find_entry(strchr(chip, '\n'), 2, key) : NULL);
    free(list);
}
