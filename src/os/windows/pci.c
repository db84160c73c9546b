#include "os/pci.h"
#include "os/windows/system.h"

#include <cfgmgr32.h>
#include <setupapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_property(HDEVINFO devices, SP_DEVINFO_DATA *device, DWORD property, void *value,
                          DWORD size)
{
    return SetupDiGetDeviceRegistryPropertyA(devices, device, property, NULL, value, size, NULL);
}

static uint32_t hex_after(const char *id, const char *key)
{
    const char *found = strstr(id, key);
    return found ? (uint32_t)strtoul(found + strlen(key), NULL, 16) : 0;
}

/* By the PCI class in its hardware ids, such as PCI\VEN_10DE&DEV_2684&CC_0300: a card that has no
 * driver is not in Windows' own class of display adapters. */
static bool read_gpu(HDEVINFO devices, SP_DEVINFO_DATA *device, struct gv_pci_gpu *gpu)
{
    char ids[2048] = {0};
    if (!read_property(devices, device, SPDRP_HARDWAREID, ids, sizeof ids - 2)) {
        return false;
    }
    const char *id = ids;
    while (*id && !strstr(id, "&CC_03")) {
        id += strlen(id) + 1;
    }
    if (!*id) {
        return false;
    }
    *gpu = (struct gv_pci_gpu){
        .vendor_id = hex_after(id, "VEN_"),
        .device_id = hex_after(id, "DEV_"),
        /* Only the first id, the most exact, is sure to have these. */
        .subsystem_vendor_id = hex_after(ids, "SUBSYS_") & 0xffff,
        .subsystem_id = hex_after(ids, "SUBSYS_") >> 16,
        .device_node = (uint32_t)device->DevInst,
    };
    read_property(devices, device, SPDRP_SERVICE, gpu->driver, sizeof gpu->driver - 1);
    unsigned segment_and_bus = 0;
    unsigned slot_and_function = 0;
    if (read_property(devices, device, SPDRP_BUSNUMBER, &segment_and_bus, sizeof(DWORD)) &&
        read_property(devices, device, SPDRP_ADDRESS, &slot_and_function, sizeof(DWORD))) {
        snprintf(gpu->address, sizeof gpu->address, "%04x:%02x:%02x.%x",
                 segment_and_bus >> 8 & 0xffff, segment_and_bus & 0xff,
                 slot_and_function >> 16 & 0x1f, slot_and_function & 7);
    }
    return true;
}

size_t gv_list_pci_gpus(struct gv_pci_gpu *gpus, size_t capacity)
{
    HDEVINFO devices = SetupDiGetClassDevsA(NULL, "PCI", NULL, DIGCF_ALLCLASSES | DIGCF_PRESENT);
    if (!gv_is_handle(devices)) {
        return 0;
    }
    size_t count = 0;
    SP_DEVINFO_DATA device = {.cbSize = sizeof device};
    for (DWORD i = 0; count < capacity && SetupDiEnumDeviceInfo(devices, i, &device); i++) {
        count += read_gpu(devices, &device, &gpus[count]);
    }
    SetupDiDestroyDeviceInfoList(devices);
    return count;
}

struct gv_pci_condition gv_pci_condition(const struct gv_pci_gpu *gpu)
{
    struct gv_pci_condition condition = {GV_PCI_READY, ""};
    ULONG status = 0;
    ULONG problem = 0;
    if (CM_Get_DevNode_Status(&status, &problem, gpu->device_node, 0) != CR_SUCCESS ||
        !(status & DN_HAS_PROBLEM)) {
        problem = 0;
    }
    if (problem == CM_PROB_DISABLED) {
        condition.state = GV_PCI_BLOCKED;
        snprintf(condition.text, sizeof condition.text,
                 "it is disabled. Enable it in Device Manager.");
    } else if (!gpu->driver[0] || _stricmp(gpu->driver, "BasicDisplay") == 0) {
        condition.state = GV_PCI_UNBOUND;
        snprintf(condition.text, sizeof condition.text, "Windows has no driver from its maker.");
    } else if (problem != 0) {
        bool stopped = problem == CM_PROB_FAILED_START || problem == CM_PROB_FAILED_POST_START;
        condition.state = stopped ? GV_PCI_FAILED : GV_PCI_BLOCKED;
        snprintf(condition.text, sizeof condition.text,
                 "Device Manager shows code %lu for it. Restart, and install its driver again%s.",
                 problem, stopped ? "; if the code stays, the card has probably failed" : "");
    }
    return condition;
}

size_t gv_count_mig_gpus(void)
{
    return 0;
}
