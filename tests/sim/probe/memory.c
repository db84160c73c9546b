/* Takes the steps that its arguments name on 256 KiB of the first GPU's memory, which has the
 * address 0, and on two buffers of the host's. Each step that shows something prints a line. */
#include "shader_file.h"
#include "vk/batch.h"
#include "vk/instance.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BYTES = 256 * 1024,
    WORDS = BYTES / sizeof(uint32_t),
    MIRROR_LANES = 128,
    PROBE_GROUPS = 10,
    PROBE_REPEATS = 100,
};

enum {
    DEVICE,
    HOST,
    OTHER_HOST,
    BUFFERS,
};

struct probe {
    struct gv_gpu *gpu;
    struct gv_batch *batch;
    struct gv_buffer *buffers[BUFFERS];
    struct gv_pipeline *mirror;
    struct gv_pipeline *timer;
};

static const struct move {
    const char *name;
    bool by_shader;
    int from;
    int to;
} moves[] = {
    {"upload", false, HOST, DEVICE},   {"download", false, DEVICE, HOST},
    {"store", true, HOST, DEVICE},     {"load", true, DEVICE, HOST},
    {"relay", true, HOST, OTHER_HOST}, {"echo", false, HOST, OTHER_HOST},
};

static void print_words(const struct gv_buffer *buffer)
{
    const uint32_t *words = gv_buffer_data(buffer);
    for (uint32_t i = 0; i < WORDS; i++) {
        printf("%08" PRIx32, words[i]);
    }
    putchar('\n');
}

static enum gv_status move(struct probe *probe, const struct move *move)
{
    struct gv_range from = gv_buffer_whole(probe->buffers[move->from]);
    struct gv_range to = gv_buffer_whole(probe->buffers[move->to]);
    if (move->by_shader) {
        gv_batch_dispatch(probe->batch, &(struct gv_dispatch){probe->mirror, .bindings = {to, from},
                                                              .groups = {WORDS / MIRROR_LANES}});
    } else {
        gv_batch_copy(probe->batch, from, to);
    }
    GV_TRY(gv_batch_run(probe->batch, NULL));
    if (move->to != DEVICE) {
        print_words(to.buffer);
    }
    return GV_OK;
}

/* Prints the microseconds for the lines at these two offsets. */
static enum gv_status time_lines(struct probe *probe, const uint32_t *offsets)
{
    uint32_t push[4] = {[3] = PROBE_REPEATS};
    struct gv_dispatch dispatch = {probe->timer, .push = push, .groups = {PROBE_GROUPS}};
    for (size_t i = 0; i < 2; i++) {
        uint32_t inside = offsets[i] % GV_RANGE_ALIGNMENT;
        dispatch.bindings[i] =
            (struct gv_range){probe->buffers[DEVICE], offsets[i] - inside, GV_RANGE_ALIGNMENT};
        push[1 + i] = inside / sizeof(uint32_t);
    }
    gv_batch_dispatch(probe->batch, &dispatch);
    double seconds = 0;
    GV_TRY(gv_batch_run(probe->batch, &seconds));
    printf("%f\n", seconds * 1e6);
    return GV_OK;
}

/* NAME, or NAME=NUMBER, or NAME=NUMBER:NUMBER. */
static enum gv_status take_step(struct probe *probe, char *step)
{
    uint32_t numbers[2] = {0};
    char *equals = strchr(step, '=');
    if (equals) {
        *equals = 0;
        char *end = NULL;
        numbers[0] = (uint32_t)strtoul(equals + 1, &end, 0);
        numbers[1] = *end ? (uint32_t)strtoul(end + 1, NULL, 0) : 0;
    }
    GV_TRY(gv_batch_begin(probe->batch));
    for (size_t i = 0; i < GV_COUNT_OF(moves); i++) {
        if (strcmp(step, moves[i].name) == 0) {
            return move(probe, &moves[i]);
        }
    }
    if (strcmp(step, "time") == 0) {
        return time_lines(probe, numbers);
    }
    if (strcmp(step, "fill") == 0) {
        gv_batch_fill(probe->batch, gv_buffer_whole(probe->buffers[DEVICE]), numbers[0]);
        return gv_batch_run(probe->batch, NULL);
    }
    if (strcmp(step, "set") == 0) {
        uint32_t *words = gv_buffer_data(probe->buffers[HOST]);
        for (uint32_t i = 0; i < WORDS; i++) {
            words[i] = numbers[0];
        }
    } else if (strcmp(step, "show") == 0) {
        print_words(probe->buffers[HOST]);
    } else {
        fprintf(stderr, "unknown step \"%s\"\n", step);
        return GV_WORK_NOT_DONE;
    }
    return GV_OK;
}

static enum gv_status compile(struct probe *probe, const char *name, struct gv_pipeline **pipeline)
{
    static const struct gv_layout plain = {{GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER}, 0};
    static const struct gv_layout timing = {{GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER}, 16};
    struct gv_pipeline_spec spec = {load_shader(name),
                                    .layout = pipeline == &probe->timer ? &timing : &plain};
    *pipeline = gv_pipeline_create(probe->gpu, &spec);
    return *pipeline ? gv_pipeline_failure(*pipeline)->status : GV_OUT_OF_MEMORY;
}

static enum gv_status run(struct probe *probe, char **steps)
{
    GV_TRY(gv_batch_create(probe->gpu, &probe->batch));
    for (size_t i = 0; i < BUFFERS; i++) {
        GV_TRY(gv_buffer_create(probe->gpu, i == DEVICE ? GV_MEMORY_DEVICE : GV_MEMORY_HOST, BYTES,
                                &probe->buffers[i]));
    }
    GV_TRY(compile(probe, "mirror", &probe->mirror));
    GV_TRY(compile(probe, "channel_probe", &probe->timer));
    for (; *steps; steps++) {
        GV_TRY(take_step(probe, *steps));
    }
    return GV_OK;
}

int main(int argc, char **argv)
{
    (void)argc;
    static struct gv_watch watch = {.hang_timeout = 120, .slow_call_timeout = 120};
    struct gv_outcome failure = {0};
    struct gv_instance *instance = gv_instance_create(&failure);
    struct probe probe = {0};
    bool done = instance && gv_gpu_create(instance, 0, &watch, &probe.gpu) == GV_OK &&
                run(&probe, argv + 1) == GV_OK;
    gv_batch_destroy(probe.batch);
    gv_pipeline_destroy(probe.mirror);
    gv_pipeline_destroy(probe.timer);
    for (size_t i = 0; i < BUFFERS; i++) {
        gv_buffer_destroy(probe.buffers[i]);
    }
    gv_gpu_destroy(probe.gpu);
    gv_instance_release(instance);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
