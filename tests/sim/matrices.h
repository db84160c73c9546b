/* Matrix units: lavapipe's own, or those that the settings `matrix` and `shapes` describe. */
#ifndef SIM_MATRICES_H
#define SIM_MATRICES_H

#include "gpu.h"

/* Whether the settings decide on its matrix units. Their shaders then run as plain code. */
static inline bool sim_emulates_matrices(const struct sim_gpu *gpu)
{
    return sim_has(gpu->item, "matrix");
}

/* The extensions that come with matrix units, by name since older headers lack them. */
#define SIM_MATRIX_EXTENSIONS                                                                      \
    "VK_NV_cooperative_matrix", "VK_KHR_cooperative_matrix", "VK_KHR_shader_bfloat16",             \
        "VK_EXT_shader_float8"

/* Whether `extension` is one of those, and the settings ask for it. */
bool sim_matrices_add(const struct sim_gpu *gpu, const char *extension);

/* Whether it is one of those, and lavapipe's own answer stands. */
bool sim_matrices_leave(const struct sim_gpu *gpu, const char *extension);

/* Fills in `structure` if it holds features of emulated matrix units. */
void sim_add_matrix_features(const struct sim_gpu *gpu, void *structure);

#endif
