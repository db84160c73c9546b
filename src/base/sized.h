/* Public structs, which begin with their own size. */
#ifndef GV_BASE_SIZED_H
#define GV_BASE_SIZED_H

#include "base/macros.h"

/* Copies a size-tagged public struct to or from a caller built against another version: fields
 * that one side lacks are left alone. False if `sized` is NULL or has no size. */
bool gv_import_sized(void *ours, size_t our_size, const void *sized);
bool gv_export_sized(void *sized, const void *ours, size_t our_size);

#endif
