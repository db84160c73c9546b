#include "run/profiles.h"

#include <string.h>

static const struct gv_profile profiles[] = {
    {.name = "quick",
     .tests = "memory.address,logic.*,unit.*",
     .skip = "unit.texture,unit.raster,unit.ray",
     .is_brief = true},
    {.name = "standard",
     .tests = "*",
     .skip = "exhaustive.*",
     .has_budget = true,
     .is_overlapped = true,
     .counts_channels = true},
    {.name = "classic",
     .tests = "bandwidth.copy,memory.ones-zeros,memory.walk8-memtest86,memory.walk8-zeros,"
              "memory.walk8-ones,memory.random-inversions,memory.walk32-zeros,memory.walk32-ones,"
              "memory.random-blocks,memory.modulo,logic.lcg-short,logic.lcg-long,"
              "logic.lcg-shared-short,logic.lcg-shared-long"},
    {.name = "stress", .tests = "stress.*", .open_ended = true, .tracks_clocks = true},
    {.name = "soak",
     .tests = "*",
     .open_ended = true,
     .is_overlapped = true,
     .counts_channels = true},
};

const struct gv_profile *gv_find_profile(const char *name)
{
    for (size_t i = 0; i < GV_COUNT_OF(profiles); i++) {
        if (strcmp(profiles[i].name, name) == 0) {
            return &profiles[i];
        }
    }
    return NULL;
}

void gv_list_profiles(char *text, size_t size)
{
    text[0] = '\0';
    for (size_t i = 0; i < GV_COUNT_OF(profiles); i++) {
        gv_append(text, size, "%s%s", i ? ", " : "", profiles[i].name);
    }
}
