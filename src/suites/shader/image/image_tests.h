/* The table of image tests: what each does, and to which image. */
#ifndef GV_SUITES_SHADER_IMAGE_IMAGE_TESTS_H
#define GV_SUITES_SHADER_IMAGE_IMAGE_TESTS_H

#include "suites/shader/image/texel_formats.h"

/* As in shaders/shader/image/texels.glsl, like the planes. */
enum gv_image_op {
    GV_IMAGE_LOAD,
    GV_IMAGE_STORE,
    GV_IMAGE_STORAGE_SIZE,
    GV_IMAGE_ATOMIC_ADD,
    GV_IMAGE_ATOMIC_MIN,
    GV_IMAGE_ATOMIC_MAX,
    GV_IMAGE_ATOMIC_AND,
    GV_IMAGE_ATOMIC_OR,
    GV_IMAGE_ATOMIC_XOR,
    GV_IMAGE_ATOMIC_EXCHANGE,
    GV_IMAGE_ATOMIC_COMPARE_EXCHANGE,
    GV_IMAGE_CONTENDED_ADD, /* by a whole group, to one texel */
    GV_IMAGE_FETCH,         /* the first on a texture */
    GV_IMAGE_FETCH_OFFSET,
    GV_IMAGE_SAMPLE,
    GV_IMAGE_SAMPLE_OFFSET,
    GV_IMAGE_PROJECT,
    GV_IMAGE_GRADIENT,
    GV_IMAGE_GATHER,
    GV_IMAGE_GATHER_OFFSET,
    GV_IMAGE_GATHER_ANY_OFFSET, /* one that each case loads */
    GV_IMAGE_GATHER_FOUR_OFFSETS,
    GV_IMAGE_LEVEL_SIZE,
    GV_IMAGE_LEVELS,
    GV_IMAGE_SAMPLES,
};

/* Each is a float, or an integer where the operation takes one. */
enum gv_image_plane {
    GV_IN_POINT = 0, /* the coordinates, or the texel to store, or an atomic's three operands */
    GV_IN_LEVEL = 4,
    GV_IN_CHOICE = 5, /* the component to gather, or the depth to compare with */
    GV_IN_DX = 6,     /* a gradient, or a gather's offset */
    GV_IN_DY = 9,
    GV_IMAGE_INPUTS = 12,
};

enum gv_image_option {
    GV_WITH_LEVELS = 1 << 0,
    GV_SEPARATE_SAMPLER = 1 << 1,
    GV_UNFORMATTED = 1 << 2, /* the shader does not name the format */

    /* Cases that some drivers get wrong, and that the other tests leave out. */
    GV_OVERFLOWS = 1 << 3,      /* stored floats are too large for the format */
    GV_LEVEL_PER_LANE = 1 << 4, /* a query's level differs within a group */
    GV_ACROSS_FACES = 1 << 5,   /* a filter reads from two faces of a cube */
};

enum {
    GV_IMAGE_GROUP_SIZE = 64,
    GV_IMAGE_TEST_COUNT = 254,
};

struct gv_image_test {
    const char *name; /* what follows the format's */
    enum gv_image_op op;
    enum gv_image_format format;
    enum gv_image_shape shape;
    struct gv_sampler_spec sampler;
    unsigned options;
};

struct gv_image_test gv_image_test(uint32_t member);

/* With none of its counts at 0. */
struct gv_image_spec gv_image_spec_of(const struct gv_image_test *test);

static inline bool gv_is_image_atomic(enum gv_image_op op)
{
    return op >= GV_IMAGE_ATOMIC_ADD && op <= GV_IMAGE_CONTENDED_ADD;
}

/* Whether its coordinates are floats. */
static inline bool gv_uses_sampler(enum gv_image_op op)
{
    return op >= GV_IMAGE_SAMPLE && op <= GV_IMAGE_GATHER_FOUR_OFFSETS;
}

static inline bool gv_is_gather(enum gv_image_op op)
{
    return op >= GV_IMAGE_GATHER && op <= GV_IMAGE_GATHER_FOUR_OFFSETS;
}

static inline bool gv_is_image_query(enum gv_image_op op)
{
    return op == GV_IMAGE_STORAGE_SIZE || op >= GV_IMAGE_LEVEL_SIZE;
}

/* How many axes are filtered. An array's layer is the coordinate after them. */
uint32_t gv_axes_of(enum gv_image_shape shape);

static inline bool gv_is_array(enum gv_image_shape shape)
{
    return shape == GV_SHAPE_1D_ARRAY || shape == GV_SHAPE_2D_ARRAY;
}

#endif
