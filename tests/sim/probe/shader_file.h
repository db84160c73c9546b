#ifndef SIM_PROBE_SHADER_FILE_H
#define SIM_PROBE_SHADER_FILE_H

#include "vk/pipeline.h"

/* One of this folder's shaders, as built. Exits if it cannot be read. */
const struct gv_shader *load_shader(const char *name);

#endif
