#include "execute.h"

#include "device.h"
#include "idle.h"
#include "log.h"
#include "pipeline.h"
#include "texels.h"

#include <inttypes.h>
#include <string.h>

/* What `speed` takes a work group of a sweep to move. */
#define GROUP_BYTES (128.0 * 1024)
/* How many times as fast compressed memory is when it holds a constant. */
#define COMPRESSION_GAIN 3
/* A clock of few bits wraps this soon, so that a short run meets it. */
#define NANOSECONDS_TO_WRAP 1e6

static bool has_address(const struct sim_range *range)
{
    return range->data && range->address != SIM_NO_ADDRESS;
}

static void cut_short(uint32_t *groups, double keep)
{
    size_t longest = 0;
    for (size_t axis = 1; axis < 3; axis++) {
        longest = groups[axis] > groups[longest] ? axis : longest;
    }
    uint32_t kept = (uint32_t)(groups[longest] * keep);
    groups[longest] = kept < groups[longest] ? kept : groups[longest] - (groups[longest] > 0);
}

static void run_pipeline(struct sim_device *device, struct sim_command command,
                         struct sim_pipeline *pipeline, const struct sim_occasion *occasion)
{
    if (device->gpu->rotates) {
        command.core_shift = (uint32_t)(pipeline->dispatches % device->gpu->cores);
    }
    pipeline->dispatches++;
    for (size_t i = 0; i < pipeline->rewrite_count; i++) {
        if (sim_strikes_logged(pipeline->rewrites[i].item, occasion) &&
            pipeline->rewrites[i].variant) {
            command.pipeline = pipeline->rewrites[i].variant;
        }
    }
    SIM_EACH (item, "cut", occasion->gpu) {
        if (sim_strikes_logged(item, occasion)) {
            cut_short(command.groups, sim_real(item, "keep", 0.5));
        }
    }
    if (!pipeline->group_by_group) {
        sim_replay(device, &command, NULL);
        return;
    }
    for (uint32_t group = 0; group < command.groups[0]; group++) {
        sim_replay(device, &command, &group);
        sim_cells_couple(&device->cells, occasion);
    }
}

static void fill(const struct sim_range *range, uint32_t word)
{
    for (uint64_t at = 0; at + sizeof word <= range->bytes; at += sizeof word) {
        memcpy(range->data + at, &word, sizeof word);
    }
}

static const char *traffic_of(const struct sim_command *command, const struct sim_program *program)
{
    const struct sim_range *to = &command->bound.ranges[0];
    const struct sim_range *from = &command->bound.ranges[1];
    if (command->kind == SIM_DISPATCH) {
        return has_address(to) && has_address(from) && !sim_is_channel_probe(program) ? "copy"
                                                                                      : "dispatch";
    }
    static const char *const by_kind[] = {[SIM_DRAW] = "draw",
                                          [SIM_UPLOAD_IMAGE] = "upload",
                                          [SIM_DOWNLOAD_IMAGE] = "download",
                                          [SIM_BUILD_SCENE] = "build",
                                          [SIM_FILL] = "fill"};
    if (command->kind != SIM_COPY) {
        return by_kind[command->kind];
    }
    if (to->on_device != from->on_device) {
        return to->on_device ? "upload" : "download";
    }
    return "copy";
}

static struct sim_bindings accesses_of(const struct sim_command *command,
                                       const struct sim_pipeline *pipeline)
{
    struct sim_bindings bound = command->bound;
    struct sim_buffer_use use = {.written = 1 << 0, .read = 1 << 1};
    if (pipeline) {
        use = pipeline->buffer_use;
    }
    for (size_t i = 0; i < SIM_BINDINGS; i++) {
        bound.ranges[i].is_read = use.read >> i & 1;
        bound.ranges[i].is_written = use.written >> i & 1;
    }
    bound.ranges[0].is_overwritten = command->kind == SIM_COPY || command->kind == SIM_FILL;
    return bound;
}

static double slowness(const struct sim_command *command, const struct sim_occasion *occasion)
{
    double factor = 1;
    SIM_EACH (item, "slow", occasion->gpu) {
        bool bound = false;
        for (size_t i = 0; i < SIM_BINDINGS; i++) {
            uint64_t first = 0;
            uint64_t end = 0;
            bound |= sim_overlap(item, &command->bound.ranges[i], &first, &end);
        }
        if (bound && sim_strikes_logged(item, occasion)) {
            factor *= sim_real(item, "factor", 20);
        }
    }
    return factor;
}

/* How long the command took by the device's clock. */
static double device_seconds(const struct sim_device *device, const struct sim_command *command,
                             const struct sim_occasion *occasion, double measured)
{
    double speed = (double)sim_number(device->gpu->item, "speed", 0);
    double seconds = measured;
    if (speed > 0 && !occasion->program) {
        seconds = (double)command->bound.ranges[0].bytes / speed;
    } else if (speed > 0 && sim_is_sweep(occasion->program)) {
        seconds = (double)sim_group_count(command) * GROUP_BYTES / speed;
    }
    const struct sim_range *ranges = command->bound.ranges;
    if (occasion->program && sim_is_sweep(occasion->program) && !ranges[0].on_device &&
        sim_has_host_heap(device->gpu)) {
        seconds *= sim_real(device->gpu->item, "link", 20);
    }
    if (has_address(&ranges[0]) && ranges[0].compressed &&
        memcmp(ranges[0].data, ranges[0].data + 4, ranges[0].bytes - 4) == 0) {
        seconds /= COMPRESSION_GAIN;
    }
    return seconds * slowness(command, occasion);
}

static void set_query(const struct sim_device *device, const struct sim_command *command)
{
    uint32_t bits = device->gpu->timestamp_bits;
    uint64_t valid = bits < 64 ? (UINT64_C(1) << bits) - 1 : UINT64_MAX;
    double period = sim_timestamp_period(device->gpu);
    command->query->ticks =
        ((uint64_t)(device->clock * 1e9 / period) - (uint64_t)(NANOSECONDS_TO_WRAP / period)) &
        valid;
    atomic_store(&command->query->available, command->kind == SIM_TIMESTAMP);
}

static bool is_dropped(const struct sim_occasion *occasion)
{
    SIM_EACH (item, "drop", occasion->gpu) {
        if ((occasion->program || sim_has(item, "on")) && sim_strikes_logged(item, occasion)) {
            return true;
        }
    }
    return false;
}

static void trace(const struct sim_command *command, const struct sim_occasion *occasion,
                  double overhead)
{
    const struct sim_range *target = &command->bound.ranges[0];
    if (sim_tracing("commands", occasion->gpu)) {
        sim_log("command", occasion->gpu,
                "\"on\":\"%s\",\"shader\":\"%s\",\"groups\":%" PRIu64 ",\"offset\":%" PRId64
                ",\"bytes\":%" PRIu64 ",\"overhead\":%.6f",
                occasion->on, occasion->program ? occasion->program->shader : "",
                sim_group_count(command), (int64_t)target->address, target->bytes, overhead);
    }
}

const struct sim_item *sim_execute(struct sim_device *device, const struct sim_command *command,
                                   double idle)
{
    if (command->query) {
        set_query(device, command);
        return NULL;
    }
    struct sim_pipeline *pipeline =
        command->pipeline ? sim_objects_find(&device->objects, SIM_KEY(command->pipeline)) : NULL;
    const struct sim_program *program = pipeline ? &pipeline->program : NULL;
    struct sim_occasion occasion = {.gpu = device->gpu->index,
                                    .on = traffic_of(command, program),
                                    .program = program,
                                    .idle = idle};
    double started = sim_now();
    if (pipeline) {
        const struct sim_item *loss = sim_loss(&occasion);
        if (loss) {
            return loss;
        }
        sim_disrupt(&occasion);
    }
    if (is_dropped(&occasion)) {
        return NULL;
    }
    if (pipeline && sim_is_channel_probe(program)) {
        /* It writes nothing that matters, and running thousands would be slow. */
        device->clock += sim_probe_seconds(device->gpu->item, command, pipeline->dispatches++) *
                         slowness(command, &occasion);
        trace(command, &occasion, 0);
        return NULL;
    }
    const struct sim_range *ranges = command->bound.ranges;
    const struct sim_bindings bound = accesses_of(command, pipeline);
    sim_cells_before(&device->cells, &occasion, &bound);
    if (pipeline) {
        run_pipeline(device, *command, pipeline, &occasion);
    } else if (command->recorded) {
        sim_replay(device, command, NULL);
    } else if (command->kind == SIM_COPY) {
        memmove(ranges[0].data, ranges[1].data, ranges[0].bytes);
    } else {
        fill(&ranges[0], command->word);
    }
    double measured = sim_now() - started;
    double spoiling = sim_thread_seconds();
    sim_spoil_texels(device, command, &occasion);
    sim_cells_after(&device->cells, &occasion, &bound);
    device->clock += device_seconds(device, command, &occasion, measured);
    trace(command, &occasion, sim_thread_seconds() - spoiling);
    return NULL;
}
