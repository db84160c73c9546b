#include "model/siblings.h"

#include <stdlib.h>
#include <string.h>

static bool tells_of(const struct gv_warnings *list, enum gv_aspect aspect)
{
    char opening[GV_NAME_SIZE];
    GV_FORMAT(opening, "%s: ", gv_outlier_title(aspect));
    bool tells = false;
    for (uint32_t i = 0; i < list->count; i++) {
        tells |= strncmp(list->text[i], opening, strlen(opening)) == 0;
    }
    return tells;
}

enum gv_deviation gv_sibling_deviation(const struct gv_device_result *device, enum gv_aspect aspect)
{
    if (tells_of(&device->warnings, aspect)) {
        return GV_DEVIATION_WARNING;
    }
    return tells_of(&device->notes, aspect) ? GV_DEVIATION_NOTE : GV_DEVIATION_NONE;
}

static void tell(struct gv_device_result *device, enum gv_aspect aspect,
                 const struct gv_sample *sample)
{
    if (sample->deviation && !gv_sibling_deviation(device, aspect)) {
        struct gv_outlier_text outlier = gv_describe_outlier(aspect, sample, " in this run");
        bool warns = gv_is_sure_outlier(sample);
        GV_APPEND(outlier.text, " %s",
                  gv_outlier_advice(aspect, warns ? GV_DEVIATION_WARNING : GV_DEVIATION_NOTE));
        gv_warnings_add(warns ? &device->warnings : &device->notes, outlier.text);
    }
}

bool gv_compare_siblings(struct gpuvet_report *report)
{
    size_t count = report->device_count;
    struct gv_sample *samples = calloc(count + 1, sizeof *samples);
    struct gv_peer *peers = calloc(count + 1, sizeof *peers);
    bool has_memory = samples && peers;
    for (enum gv_aspect aspect = 0; has_memory && aspect < GV_ASPECT_GPUS; aspect++) {
        for (size_t i = 0; i < count; i++) {
            samples[i] = gv_take_sample(report, &report->devices[i], aspect, true);
            peers[i] = (struct gv_peer){.sample = &samples[i], .owner = i};
        }
        gv_find_outliers(aspect, peers, count);
        for (size_t i = 0; i < count; i++) {
            tell(&report->devices[i], aspect, &samples[i]);
        }
    }
    free(samples);
    free(peers);
    return has_memory;
}
