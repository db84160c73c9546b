/* A unit of the chip is tested by one or more parts, each a workload that some devices can run.
 * shaders/include/unit.glsl is the other side of this file. */
#ifndef GV_SUITES_UNIT_UNIT_H
#define GV_SUITES_UNIT_UNIT_H

#include "harness/checksum/workload.h"

enum {
    GV_UNIT_PHASES = 16,
    GV_UNIT_TILE_ROWS = 16,
    GV_MOST_LANE_REGISTERS = 224,
};

struct gv_unit_part {
    enum gv_feature needs[3];
    /* Left 0, its steps are from 2 to 1024, and its groups at most 4096. */
    struct gv_workload workload;
    /* Optional. Fits the workload's pipeline to the device, or says why none would fit. */
    bool (*fit)(const struct gv_capabilities *device, struct gv_workload *workload,
                char reason[GV_REASON_SIZE]);
    const struct gv_pipeline_spec *drawing; /* a graphics pipeline that the workload asks for */
};

struct gv_unit {
    const char *name; /* of its test */
    const struct gv_unit_part *parts;
    size_t part_count;
};

/* Defines gv_unit_ID. The arguments initialize its parts. */
#define GV_UNIT(id, test_name, ...)                                                                \
    static const struct gv_unit_part id##_parts[] = {__VA_ARGS__};                                 \
    const struct gv_unit gv_unit_##id = {(test_name), id##_parts, GV_COUNT_OF(id##_parts)}

#define GV_UNITS(X)                                                                                \
    X(int)                                                                                         \
    X(f16)                                                                                         \
    X(f32)                                                                                         \
    X(f64)                                                                                         \
    X(special)                                                                                     \
    X(convert)                                                                                     \
    X(dot)                                                                                         \
    X(subgroup)                                                                                    \
    X(atomic)                                                                                      \
    X(registers)                                                                                   \
    X(matrix_f16)                                                                                  \
    X(matrix_bf16)                                                                                 \
    X(matrix_i8)                                                                                   \
    X(matrix_u8)                                                                                   \
    X(matrix_e4m3)                                                                                 \
    X(matrix_e5m2)                                                                                 \
    X(matrix_f32)                                                                                  \
    X(texture)                                                                                     \
    X(raster)                                                                                      \
    X(ray)

#define GV_NUMBER_UNIT(id) GV_NUMBER_OF_##id,
enum {
    GV_UNITS(GV_NUMBER_UNIT) GV_UNIT_COUNT
};

/* In the order in which they run. */
extern const struct gv_unit *const gv_units[GV_UNIT_COUNT];

/* Writes the part's workload for the device, or the reason why the device cannot run it. */
bool gv_plan_part(const struct gv_capabilities *device, const struct gv_unit_part *part,
                  struct gv_workload *workload, char reason[GV_REASON_SIZE]);

/* How many words a lane can keep in registers, beside a shader's other values. */
uint32_t gv_lane_registers(const struct gv_capabilities *device);

/* As `first` in the shader. */
static inline uint32_t gv_first_seed(uint32_t variant, uint32_t phase)
{
    return ((variant + 1) << 24) + phase * GV_WORKLOAD_LANES;
}

/* As next() in the shader, where `*stream` starts as gv_keyed(round, first + lane). */
static inline uint32_t gv_next_operand(uint32_t *stream)
{
    *stream += UINT32_C(0x9e3779b9);
    return gv_mix32(*stream);
}

/* Folds what each lane checks in one step into its digest, which starts at 0. */
typedef void gv_step_reference(const struct gv_round *round, uint32_t first,
                               uint32_t digests[GV_WORKLOAD_LANES]);

/* The expect() of a PERIODIC shader. */
void gv_expect_steps(const struct gv_round *round, gv_step_reference *step, uint32_t *checksums);

#endif
