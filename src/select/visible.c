/* Vulkan ignores the variables that schedulers set, so they are read here. A wrong guess would
 * test another job's GPU and report on it as ours: whatever is ambiguous is refused. */
#include "select/visible.h"

#include "select/visible_pool.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool refuse(struct visible_search *search, gpuvet_cause cause, const char *why)
{
    struct gv_outcome *refusal = search->refusal;
    refusal->cause = cause;
    refusal->verdict = cause == GPUVET_CAUSE_MISSING_DEVICE ? GPUVET_VERDICT_DEVICE_ERROR
                                                            : GPUVET_VERDICT_NOT_TESTED;
    GV_FORMAT(refusal->reason, "%s%s",
              cause == GPUVET_CAUSE_UNSUPPORTED ? "cannot tell which GPUs are this job's: " : "",
              why);
    if (search->grant.variable) {
        GV_APPEND(refusal->reason, " (%s=%s)", search->grant.variable, search->grant.value);
    }
    return false;
}

static bool read_grant(struct visible_search *search, const char *variable)
{
    struct grant *grant = &search->grant;
    const char *value = getenv(variable);
    grant->variable = variable;
    grant->value = value ? value : "";
    grant->count = 0;
    const char *next = grant->value;
    while (*next && strcmp(grant->value, "none") != 0) {
        next += strspn(next, " ");
        size_t length = strcspn(next, ",");
        if (length == 2 && strncmp(next, "-1", length) == 0) {
            break; /* as it does for CUDA */
        }
        if (length == 0 || length >= sizeof grant->entries[0] || grant->count == MAX_GPUS) {
            return refuse(search, GPUVET_CAUSE_UNSUPPORTED, "this is not a list of GPUs");
        }
        char *entry = grant->entries[grant->count++];
        for (size_t i = 0; i < length; i++) {
            entry[i] = (char)tolower((unsigned char)next[i]);
        }
        entry[length] = '\0';
        next += length + (next[length] == ',');
    }
    return grant->count > 0 || refuse(search, GPUVET_CAUSE_NO_GPU, "this job was given no GPU");
}

static bool read_index(const char *entry, size_t *index)
{
    size_t length = strlen(entry);
    if (length > 4 || strspn(entry, "0123456789") != length) {
        return false;
    }
    *index = strtoul(entry, NULL, 10);
    return true;
}

/* Whether the grant is the indices below `count`, so that their order does not matter. */
static bool grant_covers(const struct grant *grant, size_t count)
{
    bool named[MAX_GPUS] = {false};
    for (size_t i = 0; i < grant->count; i++) {
        size_t index = 0;
        if (!read_index(grant->entries[i], &index) || index >= count || named[index]) {
            return false;
        }
        named[index] = true;
    }
    return grant->count == count;
}

static bool find_uuid(struct visible_search *search, const char *entry, size_t *index)
{
    bool mig = strncmp(entry, "mig-", 4) == 0;
    if ((!mig && strncmp(entry, "gpu-", 4) != 0) || !entry[4]) {
        return refuse(search, GPUVET_CAUSE_UNSUPPORTED, "an entry is neither index nor UUID");
    }
    const char *digits = strchr(entry, '-') + 1;
    size_t matches = 0;
    for (size_t i = 0; i < search->pool.count; i++) {
        if (!search->pool.uuids[i][0]) {
            return refuse(search, GPUVET_CAUSE_UNSUPPORTED, "the GPUs' UUIDs are not known");
        }
        if (strncmp(search->pool.uuids[i], digits, strlen(digits)) == 0) {
            *index = i;
            matches++;
        }
    }
    if (matches > 1) {
        return refuse(search, GPUVET_CAUSE_UNSUPPORTED, "a shortened UUID fits several GPUs");
    }
    if (matches == 0 && mig) {
        return refuse(search, GPUVET_CAUSE_NO_GPU, "Vulkan does not list this job's MIG instance");
    }
    if (matches == 0) {
        return refuse(search, GPUVET_CAUSE_MISSING_DEVICE, "a GPU of this job is missing");
    }
    return true;
}

/* Leaves in the pool what the grant names, in the grant's order. */
static bool narrow_pool(struct visible_search *search)
{
    struct pool *pool = &search->pool;
    struct pool kept = {.count = search->grant.count};
    if (grant_covers(&search->grant, pool->count)) {
        kept.doubt = pool->doubt;
    }
    for (size_t i = 0; i < search->grant.count; i++) {
        const char *entry = search->grant.entries[i];
        size_t index = 0;
        if (!read_index(entry, &index)) {
            if (!find_uuid(search, entry, &index)) {
                return false;
            }
        } else if (search->grant.count > pool->count || (index >= pool->count && !pool->doubt)) {
            return refuse(search, GPUVET_CAUSE_MISSING_DEVICE, "a GPU of this job is missing");
        } else if (pool->doubt && !kept.doubt) {
            return refuse(search, GPUVET_CAUSE_UNSUPPORTED, pool->doubt);
        }
        kept.gpus[i] = pool->gpus[index];
        GV_FORMAT(kept.uuids[i], "%s", pool->uuids[index]);
    }
    *pool = kept;
    return true;
}

static bool take_pool(struct visible_search *search)
{
    for (size_t i = 0; i < search->pool.count; i++) {
        if (!search->pool.gpus[i]) {
            return refuse(search, GPUVET_CAUSE_NO_GPU, "Vulkan does not list a GPU of this job");
        }
    }
    for (size_t i = 0; i < search->pool.count; i++) {
        search->chosen[search->pool.gpus[i] - search->devices] = true;
    }
    return true;
}

static const char *first_set(const char *const *variables, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (getenv(variables[i])) {
            return variables[i];
        }
    }
    return NULL;
}

static bool same_value(const char *variable, const char *other)
{
    const char *value = getenv(variable);
    const char *other_value = getenv(other);
    return value && other_value && strcmp(value, other_value) == 0;
}

/* A step inherits SLURM_JOB_GPUS from its batch script, which may have run on another node. */
static const char *slurm_variable(void)
{
    if (getenv("SLURM_STEP_GPUS")) {
        return "SLURM_STEP_GPUS";
    }
    return getenv("SLURM_JOB_GPUS") && !getenv("SLURM_STEP_ID") ? "SLURM_JOB_GPUS" : NULL;
}

/* Where Slurm's own numbers are 0 to n-1 and just n GPUs show, either a control group hides the
 * rest, or one of the job's has died and another job's has taken its number. */
static bool check_not_renumbered(struct visible_search *search, uint32_t vendor)
{
    const char *slurm = slurm_variable();
    const struct gv_identity *last = search->pool.gpus[search->pool.count - 1];
    if (slurm && same_value(slurm, search->grant.variable) && last &&
        grant_covers(&search->grant, search->pool.count) &&
        gv_count_hidden(search, vendor, last->pci) > 0) {
        return refuse(search, GPUVET_CAUSE_UNSUPPORTED,
                      "Slurm names the node's first GPUs, but Vulkan lists others");
    }
    return true;
}

/* Whether the GPUs that show are, by their places on the bus, the very ones that are granted. */
static bool shows_just_the_grant(const struct visible_search *search, uint32_t vendor)
{
    const struct grant *grant = &search->grant;
    bool named[MAX_GPUS] = {false};
    for (size_t i = 0; i < grant->count; i++) {
        size_t index = 0;
        if (!read_index(grant->entries[i], &index) || index >= MAX_GPUS) {
            return false;
        }
        named[index] = true;
    }
    for (size_t i = 0; i < search->pool.count && search->bus_count > 0; i++) {
        size_t place = i + gv_count_hidden(search, vendor, search->pool.gpus[i]->pci);
        if (place >= MAX_GPUS || !named[place]) {
            return false;
        }
    }
    return grant->count == search->pool.count;
}

/* Slurm's own variables and NVIDIA_VISIBLE_DEVICES number the host's GPUs, of which a control
 * group or a container shows only those that are granted. */
static bool choose_by_host_numbers(struct visible_search *search, uint32_t vendor,
                                   const char *variable)
{
    gv_pool_from_vulkan(search, vendor);
    if (!read_grant(search, variable) || !check_not_renumbered(search, vendor)) {
        return false;
    }
    bool confined = shows_just_the_grant(search, vendor);
    bool all = strcmp(search->grant.value, "all") == 0;
    return (confined || all || narrow_pool(search)) && take_pool(search);
}

static bool choose_cuda(struct visible_search *search)
{
    struct pool *pool = &search->pool;
    gv_pool_from_vulkan(search, GV_VENDOR_NVIDIA);
    const char *order = getenv("CUDA_DEVICE_ORDER");
    bool by_bus = order && strcmp(order, "PCI_BUS_ID") == 0;
    for (size_t i = 1; i < pool->count && !by_bus; i++) {
        if (strcmp(pool->gpus[i]->name, pool->gpus[0]->name) != 0) {
            pool->doubt = "CUDA numbers unlike GPUs by speed unless CUDA_DEVICE_ORDER=PCI_BUS_ID";
        }
    }
    return read_grant(search, "CUDA_VISIBLE_DEVICES") &&
           check_not_renumbered(search, GV_VENDOR_NVIDIA) && narrow_pool(search) &&
           take_pool(search);
}

static const char *const rocm_variables[] = {"ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES",
                                             "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"};

static bool choose_rocm(struct visible_search *search)
{
    if (!gv_pool_from_kfd(search)) {
        gv_pool_from_vulkan(search, GV_VENDOR_AMD);
        search->pool.doubt = "the order in which ROCm numbers them cannot be read";
    }
    const char *outer = first_set(rocm_variables, GV_COUNT_OF(rocm_variables));
    if (!read_grant(search, outer) || !check_not_renumbered(search, GV_VENDOR_AMD) ||
        !narrow_pool(search)) {
        return false;
    }
    /* HIP counts among the GPUs that ROCr leaves, but Slurm writes one list into both. */
    const char *inner = first_set(rocm_variables + 1, GV_COUNT_OF(rocm_variables) - 1);
    if (inner && !same_value(inner, outer) && !(read_grant(search, inner) && narrow_pool(search))) {
        return false;
    }
    return take_pool(search);
}

/* The variable that speaks of this vendor's GPUs, or NULL. */
static const char *variable_for(uint32_t vendor)
{
    if (vendor == GV_VENDOR_AMD && first_set(rocm_variables, GV_COUNT_OF(rocm_variables))) {
        return first_set(rocm_variables, GV_COUNT_OF(rocm_variables));
    }
    if (vendor == GV_VENDOR_NVIDIA && getenv("CUDA_VISIBLE_DEVICES")) {
        return "CUDA_VISIBLE_DEVICES";
    }
    /* Images set NVIDIA_VISIBLE_DEVICES=all, whatever a Slurm job was given. */
    if (vendor == GV_VENDOR_NVIDIA && getenv("NVIDIA_VISIBLE_DEVICES") && !getenv("SLURM_JOB_ID")) {
        return "NVIDIA_VISIBLE_DEVICES";
    }
    return slurm_variable();
}

/* Slurm sets every vendor's variable alike, so the vendor is that of the cards: integrated GPUs
 * count only on a machine that has none. */
static bool find_vendor(struct visible_search *search, uint32_t *vendor)
{
    const struct gv_identity *found = NULL;
    bool any_gpu = false;
    for (int integrated = 0; integrated < 2 && !found; integrated++) {
        for (size_t i = 0; i < search->count; i++) {
            const struct gv_identity *device = &search->devices[i];
            any_gpu |= device->type != GPUVET_DEVICE_SOFTWARE;
            if (device->type == GPUVET_DEVICE_SOFTWARE || !variable_for(device->vendor_id) ||
                (device->type == GPUVET_DEVICE_INTEGRATED) != integrated) {
                continue;
            }
            if (found && found->vendor_id != device->vendor_id) {
                return refuse(search, GPUVET_CAUSE_UNSUPPORTED,
                              "the scheduler's list could mean the GPUs of several vendors");
            }
            found = device;
        }
    }
    if (!any_gpu) {
        return refuse(search, GPUVET_CAUSE_NO_GPU, "Vulkan lists no GPU for this job");
    }
    if (!found) {
        return refuse(search, GPUVET_CAUSE_UNSUPPORTED,
                      "no scheduler variable, such as CUDA_VISIBLE_DEVICES, ROCR_VISIBLE_DEVICES "
                      "or SLURM_STEP_GPUS, names any of the GPUs here");
    }
    *vendor = found->vendor_id;
    bool nvidia_unseen = *vendor != GV_VENDOR_NVIDIA && variable_for(GV_VENDOR_NVIDIA) &&
                         gv_count_hidden(search, GV_VENDOR_NVIDIA, NULL) > 0;
    bool amd_unseen = *vendor != GV_VENDOR_AMD && found->type == GPUVET_DEVICE_INTEGRATED &&
                      gv_count_hidden(search, GV_VENDOR_AMD, NULL) > 0;
    if (nvidia_unseen || amd_unseen) {
        return refuse(search, GPUVET_CAUSE_UNSUPPORTED,
                      "the scheduler's list could mean a card that Vulkan does not list");
    }
    return true;
}

bool gv_select_visible(const struct gv_identity *devices, size_t count, bool *chosen,
                       struct gv_outcome *refusal)
{
    struct visible_search search = {.devices = devices, .count = count, .refusal = refusal};
    search.chosen = chosen;
    search.bus_count = gv_list_pci_gpus(search.bus, MAX_GPUS);
    uint32_t vendor = 0;
    if (!find_vendor(&search, &vendor)) {
        return false;
    }
    const char *variable = variable_for(vendor);
    if (strncmp(variable, "SLURM_", 6) == 0 || strcmp(variable, "NVIDIA_VISIBLE_DEVICES") == 0) {
        return choose_by_host_numbers(&search, vendor, variable);
    }
    return vendor == GV_VENDOR_NVIDIA ? choose_cuda(&search) : choose_rocm(&search);
}
