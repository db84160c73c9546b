#include "os/descriptor.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SPARE_BYTES = 8192,
    MAX_READ_BYTES = 1 << 30,
};

struct contents {
    char *bytes;
    size_t count;
    size_t capacity; /* without the final NUL */
};

static int read_to_end(int file, size_t size, size_t limit, struct contents *contents)
{
    while (contents->count <= limit) {
        if (contents->count == contents->capacity) {
            size_t wanted = contents->capacity ? contents->capacity * 2 : size + SPARE_BYTES;
            contents->capacity = wanted > limit ? limit + 1 : wanted;
            char *larger = realloc(contents->bytes, contents->capacity + 1);
            if (!larger) {
                return ENOMEM;
            }
            contents->bytes = larger;
        }
        size_t room = contents->capacity - contents->count;
        ssize_t got = read(file, contents->bytes + contents->count,
                           room < MAX_READ_BYTES ? (unsigned)room : MAX_READ_BYTES);
        if (got == 0) {
            contents->bytes[contents->count] = '\0';
            return 0;
        }
        if (got > 0) {
            contents->count += (size_t)got;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return EFBIG;
}

int gv_read_and_close(int file, uint64_t size, size_t limit, char **bytes, size_t *count)
{
    struct contents contents = {0};
    limit = limit < SIZE_MAX / 4 ? limit : SIZE_MAX / 4;
    int error = size > limit ? EFBIG : read_to_end(file, (size_t)size, limit, &contents);
    close(file);
    if (error) {
        free(contents.bytes);
        return error;
    }
    *bytes = contents.bytes;
    *count = contents.count;
    return 0;
}
