/* The geometric functions in double-double arithmetic, good to about 100 bits: `long double` is not
 * wider than `double` everywhere. */
#ifndef GV_SUITES_SHADER_GEOMETRY_REFERENCE_H
#define GV_SUITES_SHADER_GEOMETRY_REFERENCE_H

#include <stddef.h>
#include <stdint.h>

/* In the order of shaders/shader/geometry.glsl. */
enum gv_geometry_function {
    GV_GEOMETRY_CROSS,
    GV_GEOMETRY_DOT,
    GV_GEOMETRY_DISTANCE,
    GV_GEOMETRY_LENGTH,
    GV_GEOMETRY_NORMALIZE,
    GV_GEOMETRY_FUNCTION_COUNT,
};

enum {
    GV_GEOMETRY_WIDTH = 4,
    GV_GEOMETRY_BLOCK = 64,
};

struct gv_geometry_operands {
    double a[GV_GEOMETRY_WIDTH];
    double b[GV_GEOMETRY_WIDTH];
};

/* The operands of several cases, by component. */
struct gv_geometry_block {
    uint32_t count;
    double a[GV_GEOMETRY_WIDTH][GV_GEOMETRY_BLOCK];
    double b[GV_GEOMETRY_WIDTH][GV_GEOMETRY_BLOCK];
};

/* (high + low) x 2^exponent, which may lie outside a double's range. `high` may be NaN or
 * infinite. */
struct gv_exact {
    double high;
    double low;
    int exponent;
    /* What rounding errors grow with, also times 2^exponent: the value's own magnitude or, where
     * products are summed and may cancel, the sum of theirs. */
    double magnitude;
};

/* The same for each case of a block. */
struct gv_exact_column {
    double high[GV_GEOMETRY_BLOCK];
    double low[GV_GEOMETRY_BLOCK];
    int exponent[GV_GEOMETRY_BLOCK];
    double magnitude[GV_GEOMETRY_BLOCK];
};

static inline struct gv_exact gv_exact_at(const struct gv_exact_column *column, size_t i)
{
    return (struct gv_exact){column->high[i], column->low[i], column->exponent[i],
                             column->magnitude[i]};
}

uint32_t gv_geometry_operand_count(enum gv_geometry_function function);
uint32_t gv_geometry_result_count(enum gv_geometry_function function, uint32_t width);

/* Distance, length and normalize take any doubles, as in OpenCL: normalize(0) is 0, and where it
 * meets infinite components they count as 1 and the others as 0, with their signs. The products of
 * cross and dot must be in range. */
void gv_geometry_references(enum gv_geometry_function function, uint32_t width,
                            const struct gv_geometry_block *block,
                            struct gv_exact_column results[GV_GEOMETRY_WIDTH]);

/* The same for one case. */
void gv_geometry_reference(enum gv_geometry_function function, uint32_t width,
                           const struct gv_geometry_operands *operands,
                           struct gv_exact results[GV_GEOMETRY_WIDTH]);

#endif
