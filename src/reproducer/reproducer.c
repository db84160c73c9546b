#include "reproducer/reproducer.h"

#include <inttypes.h>
#include <stdlib.h>

void gv_reproducer_finish(struct gv_reproducer *reproducer)
{
    free(reproducer->shader.words);
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        free(reproducer->buffers[i].words);
    }
    free(reproducer->texels.words);
    for (size_t i = 0; i < GV_MAX_GIVEN; i++) {
        free(reproducer->given[i].words.words);
    }
    *reproducer = (struct gv_reproducer){0};
}

bool gv_set_pipeline(struct gv_reproducer *reproducer, const struct gv_pipeline_spec *spec)
{
    uint32_t *words = malloc(spec->shader->bytes);
    if (!words) {
        return false;
    }
    memcpy(words, spec->shader->words, spec->shader->bytes);
    free(reproducer->shader.words);
    reproducer->shader = (struct gv_words){words, spec->shader->bytes / sizeof *words};
    reproducer->layout = *spec->layout;
    reproducer->constants = spec->constants;
    reproducer->full_subgroups = spec->full_subgroups;
    reproducer->subgroup_size = spec->subgroup_size;
    return true;
}

struct gv_pipeline_spec gv_pipeline_of(const struct gv_reproducer *reproducer,
                                       struct gv_shader *shader)
{
    *shader = (struct gv_shader){"reproducer", reproducer->shader.words,
                                 reproducer->shader.count * sizeof(uint32_t)};
    return (struct gv_pipeline_spec){.shader = shader,
                                     .layout = &reproducer->layout,
                                     .constants = reproducer->constants,
                                     .full_subgroups = reproducer->full_subgroups,
                                     .subgroup_size = reproducer->subgroup_size};
}

uint64_t gv_checked_bits(const struct gv_expectation *expectation, const void *buffer)
{
    const unsigned char *bytes = (const unsigned char *)buffer + expectation->offset;
    uint64_t bits = 0;
    for (uint32_t i = 0; i < gv_expected_bytes(expectation); i++) {
        bits |= (uint64_t)bytes[i] << 8 * i;
    }
    return bits & ~expectation->ignored_bits;
}

void gv_append_expected(char *text, size_t size, const struct gv_expectation *expectation)
{
    if (!gv_allows_some_value(expectation)) {
        gv_append(text, size, "outputs that agree with each other, which the saved ones do not");
    }
    gv_append_allowed(text, size, expectation->type, &expectation->allowed);
    if (expectation->ignored_bits) {
        gv_append(text, size, ", without the bits 0x%" PRIx64, expectation->ignored_bits);
    }
}
