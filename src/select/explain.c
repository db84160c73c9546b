#include "select/explain.h"

#include "model/report.h"
#include "os/advice.h"
#include "os/library.h"
#include "sensors/kfd.h"

#include <stdlib.h>
#include <string.h>

#define WSL_ADVICE "Run gpuvet's Windows build, gpuvet.exe, which can be started from WSL too."

/* The Vulkan drivers that can serve a kind of GPU, by parts of their libraries' names. */
struct family {
    uint32_t vendor_id;
    const char *kernel_driver; /* NULL for any other */
    const char *libraries[2];
    enum gv_advice install;
};

static const struct family families[] = {
    {GV_VENDOR_NVIDIA, "nouveau", {"nouveau"}, GV_REPLACE_NOUVEAU},
    {GV_VENDOR_NVIDIA, NULL, {"nvidia", "nvoglv"}, GV_INSTALL_NVIDIA},
    {GV_VENDOR_AMD, NULL, {"radeon", "amdvlk"}, GV_INSTALL_MESA},
    {GV_VENDOR_INTEL, NULL, {"intel", "igvk"}, GV_INSTALL_MESA},
};

static const struct family *family_of(uint32_t vendor_id, const char *kernel_driver)
{
    static const struct family unknown = {.install = GV_INSTALL_ANY_DRIVER};
    for (size_t i = 0; i < GV_COUNT_OF(families); i++) {
        const struct family *family = &families[i];
        if (family->vendor_id == vendor_id &&
            (!family->kernel_driver || strcmp(family->kernel_driver, kernel_driver) == 0)) {
            return family;
        }
    }
    return &unknown;
}

/* The one that got furthest, or NULL. */
static const struct gv_driver *best_driver(const struct gv_driver_log *log,
                                           const struct family *family)
{
    const struct gv_driver *best = NULL;
    for (size_t i = 0; i < log->count; i++) {
        const struct gv_driver *driver = &log->drivers[i];
        for (size_t j = 0; j < GV_COUNT_OF(family->libraries) && family->libraries[j]; j++) {
            if (strstr(driver->library, family->libraries[j]) &&
                driver->state > (best ? best->state : GV_DRIVER_IGNORED)) {
                best = driver;
            }
        }
    }
    return best;
}

bool gv_has_driver_for(uint32_t vendor_id, const struct gv_driver_log *log)
{
    return best_driver(log, family_of(vendor_id, "")) != NULL;
}

GV_PRINTF(2) static struct gv_explanation explain(enum gv_absence absence, const char *format, ...)
{
    struct gv_explanation explanation = {absence, ""};
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(explanation.text, sizeof explanation.text, format, arguments);
    va_end(arguments);
    return explanation;
}

/* Outside text comes last, so that it is what gets cut. */
static struct gv_explanation quoting(struct gv_explanation explanation, const char *complaint)
{
    if (complaint[0]) {
        GV_APPEND(explanation.text, " Vulkan says: %s", complaint);
    }
    return explanation;
}

static bool is_nvidia_for_linux(const struct gv_driver *driver)
{
    return strstr(driver->library, "_nvidia.so") != NULL;
}

/* NVIDIA's driver refuses to start in the same words without libEGL as without a working GPU. */
static bool lacks_a_library(const struct gv_driver *driver)
{
    if (driver->state != GV_DRIVER_REFUSED || !is_nvidia_for_linux(driver)) {
        return driver->state == GV_DRIVER_UNLOADABLE;
    }
    struct gv_library *egl = gv_library_open("libEGL.so.1", "libEGL.dll");
    if (egl) {
        gv_library_close(egl);
    }
    return !egl;
}

static struct gv_explanation explain_unloadable(const struct gv_driver *driver)
{
    enum gv_advice advice =
        is_nvidia_for_linux(driver) ? GV_INSTALL_NVIDIA_LIBRARIES : GV_REPAIR_DRIVER;
    return quoting(explain(GV_ABSENCE_SET_UP, "the driver %s does not load. %s", driver->library,
                           gv_advice(advice)),
                   driver->complaint);
}

static struct gv_explanation explain_refusal(const struct gv_driver *driver)
{
    return quoting(explain(GV_ABSENCE_UNEXPLAINED,
                           "the driver %s does not start, as happens when it finds no working "
                           "GPU. %s",
                           driver->library, gv_advice(GV_CHECK_SYSTEM_LOG)),
                   driver->complaint);
}

/* For a start that failed though the loader may have drivers. */
static struct gv_explanation explain_start(const struct gv_driver_log *log)
{
    if (log->start == GV_START_NO_LOADER) {
        return explain(GV_ABSENCE_SET_UP, "%s. %s", log->failure, gv_advice(GV_INSTALL_LOADER));
    }
    bool is_drivers = log->start == GV_START_DRIVER_BROKEN;
    return quoting(explain(is_drivers ? GV_ABSENCE_SET_UP : GV_ABSENCE_UNEXPLAINED, "%s%s. %s",
                           log->failure, is_drivers ? ", though memory is free" : "",
                           gv_advice(GV_CHOOSE_DRIVER)),
                   log->error);
}

static struct gv_explanation explain_no_driver(const char *problem, enum gv_advice install,
                                               const struct gv_driver_log *log)
{
    static const char *const filters[] = {"VK_DRIVER_FILES", "VK_ICD_FILENAMES",
                                          "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE"};
    struct gv_explanation explanation = explain(GV_ABSENCE_SET_UP, "%s", problem);
    for (size_t i = 0; i < GV_COUNT_OF(filters); i++) {
        if (getenv(filters[i])) {
            GV_APPEND(explanation.text, " %s is set, and may hide the driver.", filters[i]);
            break;
        }
    }
    GV_APPEND(explanation.text, " %s", gv_advice(install));
    return quoting(explanation, log->error);
}

static bool is_instinct(const struct gv_pci_gpu *gpu)
{
    struct gv_kfd_gpu listed;
    for (unsigned node = 0; gpu->vendor_id == GV_VENDOR_AMD && gv_next_kfd_gpu(&node, &listed);) {
        if (strcmp(listed.address, gpu->address) == 0) {
            return gpu->is_accelerator || listed.is_compute_only;
        }
    }
    return gpu->is_accelerator;
}

/* For a GPU whose Vulkan driver may be installed, and which the system finds no fault with. */
static struct gv_explanation explain_unlisted(const struct gv_pci_gpu *gpu,
                                              const struct gv_peers *peers,
                                              const struct gv_driver *driver,
                                              const struct gv_driver_log *log)
{
    if (gpu->vendor_id == GV_VENDOR_NVIDIA && gv_count_mig_gpus() >= peers->missing) {
        return explain(GV_ABSENCE_NO_VULKAN,
                       "it is in MIG mode, which has no Vulkan. To test it, turn MIG off with "
                       "nvidia-smi -mig 0.");
    }
    if (log->start == GV_START_FAILED) {
        return explain_start(log);
    }
    if (driver && driver->state == GV_DRIVER_REFUSED && !peers->vendor_is_listed) {
        return explain_refusal(driver);
    }
    if (peers->twin_is_listed) {
        return explain(GV_ABSENCE_UNEXPLAINED,
                       "its driver works for another of its model, so it has failed, or it is not "
                       "this container's or job's. Read the system log.");
    }
    return quoting(explain(GV_ABSENCE_UNEXPLAINED,
                           "its driver does not list it. It has failed, it is too new or too old "
                           "for that driver, or it is not this container's or job's. %s",
                           gv_advice(GV_CHECK_SYSTEM_LOG)),
                   log->error);
}

struct gv_explanation gv_explain_missing_gpu(const struct gv_pci_gpu *gpu,
                                             const struct gv_peers *peers,
                                             const struct gv_driver_log *log)
{
    struct gv_pci_condition system = gv_pci_condition(gpu);
    bool is_unbound = system.state == GV_PCI_UNBOUND || system.state == GV_PCI_REJECTED;
    if (system.state == GV_PCI_FAILED) {
        return explain(GV_ABSENCE_FAILED, "%s", system.text);
    }
    if (is_unbound && peers->twin_is_bound) {
        return explain(GV_ABSENCE_UNEXPLAINED,
                       "the kernel's driver took another of its model but not this one, so it has "
                       "probably failed. Read the system log.");
    }
    if (is_instinct(gpu) && system.state == GV_PCI_REJECTED) {
        return explain(GV_ABSENCE_UNEXPLAINED, "%s", system.text);
    }
    if (is_instinct(gpu)) {
        return explain(GV_ABSENCE_NO_VULKAN, "it is an Instinct accelerator, which has no Vulkan "
                                             "driver, so gpuvet cannot test it.");
    }
    if (log->start == GV_START_NO_LOADER || log->start == GV_START_DRIVER_BROKEN) {
        return explain_start(log);
    }
    const struct family *family = family_of(gpu->vendor_id, gpu->driver);
    const struct gv_driver *driver = best_driver(log, family);
    if (driver && !peers->vendor_is_listed && lacks_a_library(driver)) {
        return explain_unloadable(driver);
    }
    if (system.state == GV_PCI_BLOCKED) {
        return explain(GV_ABSENCE_SET_UP, "%s", system.text);
    }
    /* A loader that started and named no driver is one that does not tell. */
    bool may_have_driver =
        driver || peers->vendor_is_listed || (log->count == 0 && log->start != GV_START_NO_DRIVER);
    if (system.state == GV_PCI_REJECTED && may_have_driver) {
        return explain(GV_ABSENCE_UNEXPLAINED, "%s", system.text);
    }
    /* NVIDIA's kernel module does not stay loaded if it can start no card. */
    if (system.state == GV_PCI_UNBOUND && driver && is_nvidia_for_linux(driver)) {
        return explain(
            GV_ABSENCE_UNEXPLAINED,
            "NVIDIA's driver is installed, but its kernel module has not taken the card. "
            "The module is not built for this kernel, or the card has failed: modprobe "
            "nvidia and dmesg say which.");
    }
    if (system.state == GV_PCI_UNBOUND && !peers->twin_is_listed) {
        return explain(GV_ABSENCE_SET_UP, "%s %s", system.text, gv_advice(family->install));
    }
    if (!may_have_driver) {
        return explain_no_driver("no Vulkan driver for it was found.", family->install, log);
    }
    if (system.state == GV_PCI_WITHHELD) {
        return explain(GV_ABSENCE_WITHHELD, "%s", system.text);
    }
    return explain_unlisted(gpu, peers, driver, log);
}

/* The driver that got least far, leaving out those that a sound one of their name stands in for,
 * as when a system has the drivers of several processors. NULL if all started. */
static const struct gv_driver *broken_driver(const struct gv_driver_log *log)
{
    const struct gv_driver *worst = NULL;
    for (size_t i = 0; i < log->count; i++) {
        const struct gv_driver *driver = &log->drivers[i];
        struct family namesakes = {.libraries = {driver->library}};
        if (best_driver(log, &namesakes) == driver &&
            driver->state < (worst ? worst->state : GV_DRIVER_LOADED)) {
            worst = driver;
        }
    }
    return worst;
}

bool gv_explain_no_gpu(const struct gv_driver_log *log, struct gv_explanation *explanation)
{
    const struct gv_driver *broken = broken_driver(log);
    if (gv_is_wsl()) {
        *explanation =
            explain(GV_ABSENCE_SET_UP,
                    "this is WSL, where GPUs have no Vulkan driver of their own. " WSL_ADVICE);
    } else if (log->start != GV_START_OK && log->start != GV_START_NO_DRIVER) {
        *explanation = explain_start(log);
    } else if (broken && lacks_a_library(broken)) {
        *explanation = explain_unloadable(broken);
    } else if (broken && is_nvidia_for_linux(broken)) {
        *explanation = explain_refusal(broken);
    } else if (log->start == GV_START_NO_DRIVER) {
        *explanation = quoting(explain_no_driver("the Vulkan loader found no working driver.",
                                                 GV_INSTALL_ANY_DRIVER, log),
                               broken ? broken->complaint : "");
    } else {
        /* Drivers that are always installed may refuse to start for want of their GPU. */
        *explanation =
            explain_no_driver("none of its drivers found one.", GV_INSTALL_ANY_DRIVER, log);
        return false;
    }
    return true;
}

struct gv_explanation gv_explain_translation(void)
{
    return explain(GV_ABSENCE_SET_UP,
                   "its driver translates Vulkan to another graphics API, so an error may be the "
                   "translation's. %s",
                   gv_is_wsl() ? WSL_ADVICE : gv_advice(GV_INSTALL_ANY_DRIVER));
}
