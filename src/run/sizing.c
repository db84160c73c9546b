#include "run/sizing.h"

#include "os/host_memory.h"
#include "sensors/drm_clients.h"

#include <inttypes.h>

#define SOFTWARE_DEFAULT (64 * GV_MIB)
#define SHARED_DEFAULT_LIMIT (2 * GV_GIB)
/* A driver may keep some of what it calls free, but not one part in this many of the heap. */
enum {
    MISSING_PART = 5
};

static uint64_t less(uint64_t bytes, uint64_t part)
{
    return bytes - GV_MIN(bytes, part);
}

static uint64_t whole_granules(uint64_t bytes)
{
    return bytes / GV_REGION_GRANULE * GV_REGION_GRANULE;
}

/* Whole MiB, where the difference does not matter, are easier to read and to type. */
static uint64_t round_size(uint64_t bytes)
{
    return bytes >= GV_GIB ? bytes / GV_MIB * GV_MIB : whole_granules(bytes);
}

/* Left free for the desktop, the driver and the other tests' buffers. */
static uint64_t reserve_of(const struct gv_heap *heap)
{
    uint64_t scaled = GV_MIN(GV_MAX(heap->bytes / 32, 128 * GV_MIB), 512 * GV_MIB);
    return GV_MIN(scaled, heap->bytes / 8);
}

struct gv_size_plan gv_plan_size(const struct gv_size_request *request, const struct gv_heap *heap,
                                 gpuvet_device_type type, uint64_t host_free_bytes)
{
    struct gv_size_plan plan = {.least = GV_REGION_GRANULE, .headroom = reserve_of(heap) / 4};
    plan.free_bytes = heap->free_bytes;
    plan.most = less(heap->free_bytes, plan.headroom);
    if (heap->shares_host_memory) {
        plan.free_bytes = GV_MIN(heap->free_bytes, host_free_bytes);
        plan.most = GV_MIN(plan.most, host_free_bytes - host_free_bytes / 4);
        uint64_t limit = type == GPUVET_DEVICE_SOFTWARE ? SOFTWARE_DEFAULT : SHARED_DEFAULT_LIMIT;
        plan.wanted = GV_MIN(limit, plan.free_bytes / 4);
    } else {
        /* Without a budget, what others hold is unknown, and taking it would page them out. */
        uint64_t unknown = heap->has_budget ? 0 : GV_MIN(heap->bytes / 16, 512 * GV_MIB);
        plan.wanted = less(heap->free_bytes, reserve_of(heap) + unknown);
        plan.least = request->max ? plan.least : GV_MAX(plan.least, heap->bytes / 2);
    }
    plan.most = round_size(plan.most);
    plan.wanted = request->max ? plan.most : round_size(GV_MIN(plan.wanted, plan.most));

    plan.exact = request->bytes > 0 || request->percent > 0;
    if (plan.exact) {
        double share = (double)heap->bytes * request->percent / 100;
        uint64_t bytes = request->bytes ? request->bytes : GV_MAX((uint64_t)share, 1);
        plan.wanted = whole_granules(bytes + GV_REGION_GRANULE - 1);
        plan.least = plan.wanted;
    }
    uint64_t from_main = less(heap->free_bytes, heap->window_bytes + reserve_of(heap));
    plan.from_window = whole_granules(GV_MIN(heap->window_bytes, less(plan.wanted, from_main)));
    return plan;
}

/* `shortage` is the reason, unless it is empty. */
static void refuse(const struct gv_size_plan *plan, const struct gv_heap *heap, uint64_t available,
                   const char *shortage, struct gv_outcome *refusal)
{
    char reason[GV_REASON_SIZE];
    if (shortage[0]) {
        GV_FORMAT(reason, "%s", shortage);
    } else if (plan->exact) {
        GV_FORMAT(reason, "%s was asked for, but only %s is available",
                  gv_size_text(plan->wanted).text, gv_size_text(available).text);
    } else if (plan->wanted < plan->least) {
        GV_FORMAT(reason,
                  "the GPU is busy: only %s of its %s is free. Close the programs that use it",
                  gv_size_text(plan->free_bytes).text, gv_size_text(heap->bytes).text);
    } else {
        GV_FORMAT(reason,
                  "the GPU is busy, or has less memory than it claims: only %s of its %s could be "
                  "allocated",
                  gv_size_text(available).text, gv_size_text(heap->bytes).text);
    }
    if (available >= GV_MIB) {
        GV_APPEND(reason, "; --size %" PRIu64 "M tests what is available", available / GV_MIB);
    }
    bool is_busy = !plan->exact && !shortage[0];
    gv_outcome_worsen(refusal, is_busy ? GPUVET_CAUSE_BUSY : GPUVET_CAUSE_OUT_OF_MEMORY, reason);
}

/* Where the budget does not show other programs, the kernel's list of them may. */
static void allow_for_hidden_users(struct gv_heap *heap, const char *pci,
                                   struct gv_size_remarks *remarks)
{
    struct gv_drm_clients clients = gv_find_drm_clients(pci);
    heap->has_budget = clients.tells_memory;
    heap->free_bytes = less(heap->free_bytes, clients.resident_bytes);
    heap->window_bytes = GV_MIN(heap->window_bytes, heap->free_bytes);
    GV_FORMAT(remarks->note,
              "the driver does not show this user what %s hold of the GPU's memory, so a busy GPU "
              "may go unnoticed; run as root to see it",
              heap->has_budget ? "other users' programs" : "other programs");
}

/* `*granted` is what the device had if it ran out, and `*available` what the region can have of
 * that. If the plan needs more, the region is of no use. */
static enum gv_status fill_region(struct gv_gpu *gpu, const struct gv_size_plan *plan,
                                  struct gv_region *region, uint64_t *granted, uint64_t *available)
{
    uint64_t from_main = plan->wanted - plan->from_window;
    GV_TRY(gv_region_resize(region, gpu, from_main));
    *granted = region->met_device_limit ? region->bytes + plan->from_window : 0;
    *available = region->bytes;
    if (region->bytes < from_main) {
        /* The heap's size was only a hint. Pipelines and buffers still need room. */
        *available = whole_granules(less(region->bytes, GV_MIN(plan->headroom, region->bytes / 8)));
    }
    if (*available + plan->from_window >= plan->least) {
        GV_TRY(gv_region_resize(region, gpu, *available));
        GV_TRY(gv_region_add_window(region, gpu, plan->from_window));
        *available = region->bytes;
    }
    return GV_OK;
}

enum gv_status gv_allocate_region(struct gv_gpu *gpu, const char *pci,
                                  const struct gv_size_request *request, struct gv_region *region,
                                  struct gv_size_remarks *remarks)
{
    struct gv_heap heap = gv_gpu_heap(gpu);
    if (heap.may_hide_others) {
        allow_for_hidden_users(&heap, pci, remarks);
    }
    struct gv_size_plan plan =
        gv_plan_size(request, &heap, gv_gpu_capabilities(gpu)->type, gv_host_free_bytes());
    uint64_t available = plan.most;
    uint64_t granted = 0;
    if (plan.wanted <= plan.most && plan.wanted >= plan.least) {
        GV_TRY(fill_region(gpu, &plan, region, &granted, &available));
    }
    bool region_was_limited = region->met_commit_limit;
    if (region_was_limited) {
        GV_FORMAT(remarks->warning,
                  "only %s of %s could be allocated: Windows counts video memory against RAM plus "
                  "the page file. Enlarge the page file, or close other programs",
                  gv_size_text(available).text, gv_size_text(plan.wanted).text);
    }
    /* Only a budget rules out that other programs hold the rest. */
    if (heap.has_budget && !heap.may_hide_others && !heap.shares_host_memory &&
        !region_was_limited && granted > 0 && granted < plan.wanted &&
        granted + heap.bytes / MISSING_PART < plan.most) {
        remarks->free_bytes = plan.free_bytes;
        remarks->granted_bytes = granted;
        GV_FORMAT(remarks->warning, "only %s could be allocated, though the driver calls %s free",
                  gv_size_text(granted).text, gv_size_text(plan.free_bytes).text);
    }
    if (region->bytes == 0 || available < plan.least) {
        gv_region_finish(region);
        refuse(&plan, &heap, available, region_was_limited ? remarks->warning : "",
               &remarks->refusal);
    }
    return GV_OK;
}
