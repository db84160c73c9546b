#include "shader_file.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_SHADERS = 3,
    MAX_SHADER_WORDS = 16384,
};

const struct gv_shader *load_shader(const char *name)
{
    static uint32_t words[MAX_SHADERS][MAX_SHADER_WORDS];
    static struct gv_shader shaders[MAX_SHADERS];
    static size_t count;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.spv", PROBE_DIR, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    shaders[count] =
        (struct gv_shader){name, words[count], fread(words[count], 1, sizeof words[count], file)};
    fclose(file);
    return &shaders[count++];
}
