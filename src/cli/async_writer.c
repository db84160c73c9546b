#include "cli/async_writer.h"

#include "os/clock.h"
#include "os/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define STALL_SECONDS 0.1
#define IDLE_SECONDS 60.0
/* Past this, the caller waits after all: no line is dropped, and memory stays bounded. */
#define MAX_BACKLOG ((size_t)16 << 20)

struct chunk {
    struct chunk *next;
    enum gv_stream stream;
    size_t count;
    char bytes[];
};

struct gv_async_writer {
    struct gv_lock *lock;
    struct gv_thread *thread;
    struct chunk *first; /* the one being written */
    struct chunk *last;
    size_t backlog;
    int failures[2]; /* by stream */
    bool closing;
};

static void write_chunks(void *argument)
{
    struct gv_async_writer *writer = argument;
    gv_lock_acquire(writer->lock);
    while (writer->first || !writer->closing) {
        struct chunk *chunk = writer->first;
        if (!chunk) {
            gv_lock_wait(writer->lock, IDLE_SECONDS);
            continue;
        }
        gv_lock_release(writer->lock);
        int failure = gv_stream_write(chunk->stream, chunk->bytes, chunk->count);
        gv_lock_acquire(writer->lock);
        if (!writer->failures[chunk->stream]) {
            writer->failures[chunk->stream] = failure;
        }
        writer->first = chunk->next;
        writer->backlog -= chunk->count;
        free(chunk);
        gv_lock_wake_all(writer->lock);
    }
    gv_lock_release(writer->lock);
}

struct gv_async_writer *gv_async_writer_create(void)
{
    struct gv_async_writer *writer = calloc(1, sizeof *writer);
    if (!writer) {
        return NULL;
    }
    writer->lock = gv_lock_create();
    writer->thread = writer->lock ? gv_thread_start(write_chunks, writer) : NULL;
    if (!writer->thread) {
        gv_lock_destroy(writer->lock);
        free(writer);
        return NULL;
    }
    return writer;
}

int gv_async_writer_destroy(struct gv_async_writer *writer, enum gv_stream stream)
{
    gv_lock_acquire(writer->lock);
    writer->closing = true;
    gv_lock_wake_all(writer->lock);
    gv_lock_release(writer->lock);
    gv_thread_join(writer->thread);
    int failure = writer->failures[stream];
    gv_lock_destroy(writer->lock);
    free(writer);
    return failure;
}

int gv_async_writer_write(struct gv_async_writer *writer, enum gv_stream stream, const char *bytes,
                          size_t count)
{
    struct chunk *chunk = malloc(sizeof *chunk + count);
    if (!chunk) {
        return ENOMEM;
    }
    *chunk = (struct chunk){.stream = stream, .count = count};
    memcpy(chunk->bytes, bytes, count);

    gv_lock_acquire(writer->lock);
    double until = writer->first ? 0 : gv_now() + STALL_SECONDS;
    *(writer->first ? &writer->last->next : &writer->first) = chunk;
    writer->last = chunk;
    writer->backlog += count;
    gv_lock_wake_all(writer->lock);
    while (writer->first && (gv_now() < until || writer->backlog > MAX_BACKLOG)) {
        gv_lock_wait(writer->lock, STALL_SECONDS);
    }
    int failure = writer->failures[stream];
    gv_lock_release(writer->lock);
    return failure;
}

bool gv_async_writer_is_behind(struct gv_async_writer *writer)
{
    gv_lock_acquire(writer->lock);
    bool behind = writer->first != NULL;
    gv_lock_release(writer->lock);
    return behind;
}
