#include "base/sized.h"

#include <string.h>

/* Copies what follows the size tag, as far as both structs reach. */
static bool copy_common_fields(void *to, const void *from, const void *sized, size_t our_size)
{
    size_t their_size = 0;
    if (sized) {
        memcpy(&their_size, sized, sizeof their_size);
    }
    if (their_size < sizeof their_size) {
        return false;
    }
    memcpy((char *)to + sizeof their_size, (const char *)from + sizeof their_size,
           GV_MIN(their_size, our_size) - sizeof their_size);
    return true;
}

bool gv_import_sized(void *ours, size_t our_size, const void *sized)
{
    return copy_common_fields(ours, sized, sized, our_size);
}

bool gv_export_sized(void *sized, const void *ours, size_t our_size)
{
    return copy_common_fields(sized, ours, sized, our_size);
}
