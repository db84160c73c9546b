/* Matrix units: lavapipe's own, or those that the settings `matrix` and `shapes` describe. */
#ifndef SIM_MATRICES_H
#define SIM_MATRICES_H

#include "gpu.h"

/* Older headers lack the name. */
#define SIM_KHR_MATRIX_EXTENSION "VK_KHR_cooperative_matrix"

/* Whether the settings decide on its matrix units. Their shaders then run as plain code. */
static inline bool sim_emulates_matrices(const struct sim_gpu *gpu)
{
    return sim_has(gpu->item, "matrix");
}

/* Fills in `structure` if it holds a feature of emulated matrix units. */
void sim_add_matrix_features(const struct sim_gpu *gpu, void *structure);

#endif
