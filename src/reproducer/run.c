#include "reproducer/run.h"

struct objects {
    struct gv_batch *batch;
    struct gv_buffer *on_host[GV_BUFFER_BINDINGS];
    struct gv_buffer *on_device[GV_BUFFER_BINDINGS];
    struct gv_buffer *texels;
    struct gv_image *image;
};

static enum gv_status create_buffer(struct gv_gpu *gpu, enum gv_memory memory, uint32_t count,
                                    struct gv_buffer **buffer)
{
    return count ? gv_buffer_create_general(gpu, memory, (uint64_t)count * sizeof(uint32_t), buffer)
                 : GV_OK;
}

static enum gv_status create_objects(struct gv_gpu *gpu, const struct gv_reproducer *reproducer,
                                     struct objects *objects)
{
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        const struct gv_saved_buffer *saved = &reproducer->buffers[i];
        GV_TRY(create_buffer(gpu, GV_MEMORY_HOST, saved->count, &objects->on_host[i]));
        GV_TRY(create_buffer(gpu, GV_MEMORY_DEVICE, saved->is_on_device ? saved->count : 0,
                             &objects->on_device[i]));
    }
    GV_TRY(create_buffer(gpu, GV_MEMORY_HOST, reproducer->texels.count, &objects->texels));
    if (reproducer->image.width) {
        GV_TRY(gv_image_create(gpu, reproducer->image, &objects->image));
    }
    return gv_batch_create(gpu, &objects->batch);
}

static void destroy_objects(const struct objects *objects)
{
    gv_batch_destroy(objects->batch);
    gv_image_destroy(objects->image);
    gv_buffer_destroy(objects->texels);
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        gv_buffer_destroy(objects->on_host[i]);
        gv_buffer_destroy(objects->on_device[i]);
    }
}

static void fill(struct gv_buffer *buffer, const struct gv_saved_buffer *saved)
{
    uint32_t *words = saved->count ? gv_buffer_data(buffer) : NULL;
    for (size_t i = 0; i < saved->count; i++) {
        words[i] = gv_saved_word(saved, i);
    }
}

static void bind_buffers(const struct gv_reproducer *reproducer, const struct objects *objects,
                         struct gv_dispatch *dispatch, uint32_t *push)
{
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        const struct gv_saved_buffer *saved = &reproducer->buffers[i];
        if (saved->count == 0) {
            continue;
        }
        fill(objects->on_host[i], saved);
        struct gv_buffer *bound = saved->is_on_device ? objects->on_device[i] : objects->on_host[i];
        dispatch->bindings[i] = gv_buffer_whole(bound);
        if (saved->is_on_device) {
            gv_batch_copy(objects->batch, gv_buffer_whole(objects->on_host[i]),
                          dispatch->bindings[i]);
        }
        if (saved->address_word) {
            uint64_t address = gv_buffer_address(bound);
            memcpy(&push[saved->address_word], &address, sizeof address);
        }
    }
}

static void bind_image(const struct gv_reproducer *reproducer, const struct objects *objects,
                       struct gv_dispatch *dispatch)
{
    if (objects->texels) {
        fill(objects->texels, &reproducer->texels);
        gv_batch_upload(objects->batch, gv_buffer_whole(objects->texels), objects->image);
    } else {
        gv_batch_discard(objects->batch, objects->image);
    }
    for (size_t i = GV_BUFFER_BINDINGS; i < GV_BINDINGS; i++) {
        dispatch->images[i] = reproducer->layout.bindings[i] ? objects->image : NULL;
    }
}

static enum gv_status run_once(const struct gv_pipeline *pipeline,
                               const struct gv_reproducer *reproducer,
                               const struct objects *objects)
{
    GV_TRY(gv_batch_begin(objects->batch));
    uint32_t push[GV_MAX_PUSH_WORDS];
    memcpy(push, reproducer->push, sizeof push);
    struct gv_dispatch dispatch = {.pipeline = pipeline, .push = push};
    memcpy(dispatch.groups, reproducer->groups, sizeof dispatch.groups);
    bind_buffers(reproducer, objects, &dispatch, push);
    if (objects->image) {
        bind_image(reproducer, objects, &dispatch);
    }
    gv_batch_barrier(objects->batch);
    gv_batch_dispatch(objects->batch, &dispatch);
    gv_batch_barrier(objects->batch);
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        if (objects->on_device[i]) {
            gv_batch_copy(objects->batch, dispatch.bindings[i],
                          gv_buffer_whole(objects->on_host[i]));
        }
    }
    return gv_batch_run(objects->batch, NULL);
}

static bool has_given_words(const struct gv_reproducer *reproducer, const struct objects *objects)
{
    for (uint32_t i = 0; i < reproducer->given_count; i++) {
        const struct gv_given_words *given = &reproducer->given[i];
        const uint32_t *words = gv_buffer_data(objects->on_host[given->binding]);
        if (memcmp(words + given->first, given->words.words, given->words.count * sizeof *words) !=
            0) {
            return false;
        }
    }
    return true;
}

static void judge(const struct gv_reproducer *reproducer, const struct objects *objects,
                  struct gv_reproduction *reproduction)
{
    const uint32_t *receipts = gv_buffer_data(objects->on_host[GV_RECEIPT_BINDING]);
    const struct gv_expectation *expectation = &reproducer->expectation;
    for (size_t i = 0; i < reproducer->buffers[GV_RECEIPT_BINDING].count; i++) {
        reproduction->missing_receipts +=
            expectation->exists ? receipts[i] != reproducer->receipt : receipts[i] == 0;
    }
    if (reproduction->missing_receipts || !has_given_words(reproducer, objects)) {
        return;
    }
    if (!expectation->exists) {
        reproduction->right++;
        return;
    }
    uint64_t bits =
        gv_checked_bits(expectation, gv_buffer_data(objects->on_host[expectation->binding]));
    if (gv_is_allowed(expectation->type, &expectation->allowed, bits)) {
        reproduction->right++;
    } else if (reproduction->wrong++ == 0) {
        reproduction->actual = bits;
    } else {
        reproduction->is_steady &= bits == reproduction->actual;
    }
}

enum gv_status gv_run_reproducer(struct gv_gpu *gpu, const struct gv_pipeline *pipeline,
                                 const struct gv_reproducer *reproducer,
                                 struct gv_reproduction *reproduction)
{
    *reproduction = (struct gv_reproduction){.is_steady = true};
    struct objects objects = {0};
    enum gv_status status = create_objects(gpu, reproducer, &objects);
    for (int run = 0;
         run < GV_REPRODUCER_RUNS && status == GV_OK && !reproduction->missing_receipts; run++) {
        status = run_once(pipeline, reproducer, &objects);
        if (status == GV_OK) {
            judge(reproducer, &objects, reproduction);
        }
    }
    reproduction->is_steady &= reproduction->wrong == GV_REPRODUCER_RUNS;
    destroy_objects(&objects);
    return status;
}
