#include "suites/catalog.h"

/* In running order. Tests that leave the region alone are followed by a memory.* test, which checks
 * what it held meanwhile. memory.retention follows the load under which it waits. */
#define SUITES(X)                                                                                  \
    X(memory_address)                                                                              \
    X(logic_signature)                                                                             \
    X(unit)                                                                                        \
    X(memory_random_blocks)                                                                        \
    X(bandwidth_copy)                                                                              \
    X(memory_ones_zeros)                                                                           \
    X(memory_march)                                                                                \
    X(memory_block_move)                                                                           \
    X(memory_scatter)                                                                              \
    X(stress_memory)                                                                               \
    X(stress_compute)                                                                              \
    X(memory_retention)                                                                            \
    X(chip_shared_memory)                                                                          \
    X(chip_cache)                                                                                  \
    X(link_transfer)                                                                               \
    X(memory_random_inversions)                                                                    \
    X(logic_lcg_short)                                                                             \
    X(logic_lcg_long)                                                                              \
    X(logic_lcg_shared_short)                                                                      \
    X(logic_lcg_shared_long)                                                                       \
    X(memory_walk8_memtest86)                                                                      \
    X(memory_walk8_zeros)                                                                          \
    X(memory_walk8_ones)                                                                           \
    X(memory_walk32_zeros)                                                                         \
    X(memory_walk32_ones)                                                                          \
    X(memory_modulo)                                                                               \
    X(shader_int)                                                                                  \
    X(shader_geometry)                                                                             \
    X(shader_workgroup)                                                                            \
    X(shader_subgroup)                                                                             \
    X(shader_per_lane)                                                                             \
    X(shader_float)                                                                                \
    X(shader_float_controls)                                                                       \
    X(shader_matrix)                                                                               \
    X(shader_builtin)                                                                              \
    X(shader_constant)                                                                             \
    X(shader_composite)                                                                            \
    X(shader_convert)                                                                              \
    X(shader_pack)                                                                                 \
    X(shader_atomic)                                                                               \
    X(shader_storage)                                                                              \
    X(shader_cross_lane)                                                                           \
    X(shader_cooperative_matrix)                                                                   \
    X(shader_image)                                                                                \
    X(shader_program)                                                                              \
    X(exhaustive_int)                                                                              \
    X(exhaustive_float)                                                                            \
    X(memory_idle_burst)

#define DECLARE(name) extern const struct gv_suite gv_suite_##name;
SUITES(DECLARE)

const struct gv_suite *const *gv_suites(size_t *count)
{
#define ADDRESS_OF(name) &gv_suite_##name,
    static const struct gv_suite *const suites[] = {SUITES(ADDRESS_OF)};
    *count = GV_COUNT_OF(suites);
    return suites;
}
