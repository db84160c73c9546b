/* unit.matrix.*: the shapes, the reference and the ranges for shaders/unit/matrix.comp. */
#include "harness/suite.h"
#include "suites/unit/numbers.h"
#include "suites/unit/unit.h"

#include <inttypes.h>

GV_CORE_SHADERS(unit_matrix_f16);
GV_CORE_SHADERS(unit_matrix_f16_f16);
GV_CORE_SHADERS(unit_matrix_bf16);
GV_CORE_SHADERS(unit_matrix_i8);
GV_CORE_SHADERS(unit_matrix_u8);
GV_CORE_SHADERS(unit_matrix_e4m3);
GV_CORE_SHADERS(unit_matrix_e5m2);
GV_CORE_SHADERS(unit_matrix_f32);
GV_CORE_SHADERS(unit_nv_matrix_f16);
GV_CORE_SHADERS(unit_nv_matrix_i8);
GV_CORE_SHADERS(unit_nv_matrix_u8);

enum {
    CHAIN = 24,
    WINDOWS = 64,
    WINDOW_STRIDE = 16,
    MAX_HELD = 32,
    MAX_ELEMENTS = 1024, /* of a matrix of sums */
    MAX_FACTORS = 2048,  /* of a matrix of factors */
    MAX_POOL = WINDOWS * WINDOW_STRIDE + MAX_FACTORS,
    /* Larger matrices need more registers than a lane has to spare. */
    BEST_ELEMENTS = 256,
};

/* The shader's constants. */
enum {
    M,
    N,
    K,
    POOL,
    LEFTS,
};

struct product {
    enum gv_number_type factor;
    enum gv_number_type sum;
    const struct gv_shader *const *nv_shaders; /* for a device without the KHR form, or NULL */
};

static uint32_t pool_of(const struct gv_matrix_shape *shape)
{
    return WINDOWS * WINDOW_STRIDE + GV_MAX(shape->m, shape->n) * shape->k;
}

static uint32_t step_products(const uint32_t *size)
{
    return size[LEFTS] * CHAIN + 1;
}

static uint32_t bytes_of(enum gv_number_type type)
{
    return gv_number_formats[type].layout.bits / 8;
}

/* The higher the better; 0 if the shader cannot use it. */
static uint32_t merit_of(const struct gv_capabilities *device, const struct gv_matrix_shape *shape)
{
    uint32_t elements = shape->m * shape->n;
    uint32_t shared_bytes =
        pool_of(shape) * bytes_of(shape->types[GV_MATRIX_A]) +
        elements * (bytes_of(shape->types[GV_MATRIX_C]) + 2 * (uint32_t)sizeof(uint32_t));
    if (elements == 0 || elements > GV_MIN(MAX_ELEMENTS, MAX_HELD * device->subgroup_size) ||
        pool_of(shape) > MAX_POOL || shared_bytes > device->max_shared_bytes) {
        return 0;
    }
    return elements <= BEST_ELEMENTS ? MAX_ELEMENTS + elements * shape->k
                                     : MAX_ELEMENTS + 1 - elements;
}

static bool computes(const struct gv_matrix_shape *shape, const struct product *product)
{
    const enum gv_number_type *types = shape->types;
    return types[GV_MATRIX_A] == product->factor && types[GV_MATRIX_B] == product->factor &&
           types[GV_MATRIX_C] == product->sum && types[GV_MATRIX_RESULT] == product->sum &&
           !shape->saturates;
}

static const struct gv_matrix_shape *best_shape(const struct gv_capabilities *device,
                                                const struct product *product, enum gv_feature form)
{
    const struct gv_matrix_shape *best = NULL;
    for (size_t i = 0; i < device->matrix_shape_count; i++) {
        const struct gv_matrix_shape *shape = &device->matrix_shapes[i];
        if (shape->form == form && computes(shape, product) &&
            merit_of(device, shape) > (best ? merit_of(device, best) : 0)) {
            best = shape;
        }
    }
    return best;
}

static bool fit(const struct gv_capabilities *device, struct gv_workload *workload,
                char reason[GV_REASON_SIZE])
{
    const struct product *product = workload->data;
    const struct gv_matrix_shape *shape = best_shape(device, product, GV_FEATURE_KHR_MATRIX);
    const struct gv_matrix_shape *nv_shape =
        product->nv_shaders ? best_shape(device, product, GV_FEATURE_NV_MATRIX) : NULL;
    if (nv_shape && (!shape || workload->shaders[0]->bytes == 0)) {
        shape = nv_shape;
        workload->shaders = product->nv_shaders;
    }
    if (!shape) {
        if (gv_has_feature(device, GV_FEATURE_KHR_MATRIX, reason)) {
            gv_format(reason, GV_REASON_SIZE,
                      "the device lists no products of %s matrices that this test can use",
                      gv_number_formats[product->factor].name);
        }
        return false;
    }
    workload->full_subgroups =
        shape->form == GV_FEATURE_KHR_MATRIX && device->has[GV_FEATURE_FULL_SUBGROUPS];
    /* Several chains at once fill the units, but need many registers. Where a driver only emulates
     * the units, as Intel's does for older chips, they also take it a minute to compile. */
    bool is_wide = gv_lane_registers(device) == GV_MOST_LANE_REGISTERS;
    workload->constants = (struct gv_constants)GV_CONSTANTS(
        shape->m, shape->n, shape->k, pool_of(shape), is_wide ? 7 : 1, is_wide ? 2 : 1);
    /* A driver that runs smaller subgroups than it reports does more work than this. */
    uint32_t subgroups = GV_MAX(GV_WORKLOAD_LANES / device->subgroup_size, 1);
    workload->step_operations = 2.0 * shape->m * shape->n * shape->k *
                                step_products(workload->constants.values) * subgroups;
    return true;
}

/* The bits that start() draws for a variant. */
struct operands {
    uint64_t pool[MAX_POOL];
    uint64_t addend[MAX_ELEMENTS];
};

static uint64_t next_number(enum gv_number_type type, uint32_t *stream)
{
    if (gv_number_formats[type].kind != GV_NUMBER_FLOAT) {
        return gv_widen(type, gv_next_operand(stream));
    }
    uint64_t bits = gv_next_float(type, stream, -1, 2);
    return type == GV_BF16 ? bits & UINT64_MAX << (129 - (bits >> 7 & 255)) : bits;
}

static void draw_operands(const struct gv_round *round, uint32_t variant, struct operands *operands)
{
    const struct product *product = round->workload->data;
    const uint32_t *size = round->workload->constants.values;
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        uint32_t stream = gv_keyed(round, gv_first_seed(variant, 0) - GV_WORKLOAD_LANES + lane);
        for (uint32_t i = lane; i < size[POOL]; i += GV_WORKLOAD_LANES) {
            operands->pool[i] = next_number(product->factor, &stream);
        }
        for (uint32_t i = lane; i < size[M] * size[N]; i += GV_WORKLOAD_LANES) {
            operands->addend[i] = next_number(product->sum, &stream);
        }
    }
}

static size_t window(uint32_t number)
{
    return (size_t)(number % WINDOWS) * WINDOW_STRIDE;
}

/* What a step adds to the checksum of an element, and what it then folds in. */
struct step_sums {
    uint32_t chains;
    uint32_t single;
};

/* The sum of all chains of a step is the product of the sums of their factors. */
static void add_up_step(const uint32_t *size, const struct operands *operands, uint32_t phase,
                        struct step_sums *sums)
{
    uint32_t lefts[MAX_FACTORS] = {0};
    uint32_t rights[MAX_FACTORS] = {0};
    for (uint32_t i = 0; i < GV_MAX(size[M], size[N]) * size[K]; i++) {
        for (uint32_t factor = 0; factor < size[LEFTS]; factor++) {
            lefts[i] += (uint32_t)operands->pool[window(phase + 9 * factor) + i];
        }
        for (uint32_t link = 0; link < CHAIN; link++) {
            rights[i] += (uint32_t)operands->pool[window(3 * phase + 2 * link) + i];
        }
    }
    const uint64_t *first_left = &operands->pool[window(phase)];
    const uint64_t *last_right = &operands->pool[window(3 * phase + 2 * (CHAIN - 1))];
    for (uint32_t element = 0; element < size[M] * size[N]; element++) {
        uint32_t addend = (uint32_t)operands->addend[element] >> 2;
        sums[element] = (struct step_sums){addend * size[LEFTS], addend};
        for (uint32_t k = 0; k < size[K]; k++) {
            uint32_t left = element / size[N] * size[K] + k;
            uint32_t right = element % size[N] * size[K] + k;
            sums[element].chains += lefts[left] * rights[right];
            sums[element].single += (uint32_t)(first_left[left] * last_right[right]);
        }
    }
}

static void expect_variant(const struct gv_round *round, uint32_t variant, uint32_t *lanes)
{
    const uint32_t *size = round->workload->constants.values;
    struct operands operands = {0};
    draw_operands(round, variant, &operands);
    struct step_sums sums[GV_UNIT_PHASES][MAX_ELEMENTS] = {0};
    uint32_t checksums[MAX_ELEMENTS] = {0};
    for (uint32_t step = 0; step < round->steps; step++) {
        struct step_sums *of_phase = sums[step % GV_UNIT_PHASES];
        if (step < GV_UNIT_PHASES) {
            add_up_step(size, &operands, step, of_phase);
        }
        for (uint32_t i = 0; i < size[M] * size[N]; i++) {
            checksums[i] = gv_fold(checksums[i] + of_phase[i].chains, of_phase[i].single);
        }
    }
    for (uint32_t lane = 0; lane < GV_WORKLOAD_LANES; lane++) {
        lanes[lane] = 0;
        for (uint32_t i = lane; i < size[M] * size[N]; i += GV_WORKLOAD_LANES) {
            lanes[lane] = gv_fold(gv_fold(lanes[lane], checksums[i]), checksums[i]);
        }
    }
}

static void expect(const struct gv_round *round, uint32_t *checksums)
{
    for (uint32_t variant = 0; variant < round->variants; variant++) {
        expect_variant(round, variant, &checksums[(size_t)variant * GV_WORKLOAD_LANES]);
    }
}

/* Vulkan leaves the precision of a product to the device, and matrix units do cut factors and
 * partial sums short. So this finds a unit that is grossly wrong everywhere; the vote finds the
 * rest. */
static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    const struct product *product = round->workload->data;
    const uint32_t *size = round->workload->constants.values;
    struct operands operands = {0};
    draw_operands(round, gv_variant_of(round, round->sampler), &operands);
    uint32_t row = sample->operation / size[N] % size[M];
    uint32_t column = sample->operation % size[N];
    double sum = gv_number_value(product->sum, operands.addend[row * size[N] + column]).high;
    double magnitude = fabs(sum);
    for (size_t k = 0; k < size[K]; k++) {
        uint64_t a = operands.pool[window(0) + (size_t)row * size[K] + k];
        uint64_t b = operands.pool[window(WINDOWS - 1) + (size_t)column * size[K] + k];
        double term =
            gv_number_value(product->factor, a).high * gv_number_value(product->factor, b).high;
        sum += term;
        magnitude += fabs(term);
    }
    int fraction_bits = gv_number_formats[product->sum].layout.fraction_bits;
    double error = magnitude * (0x1p-7 + gv_scaled(size[K] + 1, -fraction_bits));
    if (gv_is_within((struct gv_interval){sum - error, sum + error},
                     gv_number_value(product->sum, gv_join_words(sample->results)).high, wrong)) {
        return true;
    }
    GV_APPEND(wrong->inputs, "row %" PRIu32 ", column %" PRIu32 " of a product", row, column);
    return false;
}

static void describe(const struct gv_round *round, char *text, size_t size)
{
    const struct product *product = round->workload->data;
    const uint32_t *sizes = round->workload->constants.values;
    gv_append(text, size,
              "checksum of %s of %" PRIu32 " x %" PRIu32 " by %" PRIu32 " x %" PRIu32
              " %s, added to %s",
              gv_count_of((uint64_t)round->steps * step_products(sizes), "product").text, sizes[M],
              sizes[K], sizes[K], sizes[N], gv_number_formats[product->factor].name,
              gv_number_formats[product->sum].name);
}

#define BY_HOST .expect = expect
#define BY_VOTE .judge = judge, .samples = 1
#define PART(name, factor, sum, nv_shaders, judged, ...)                                           \
    {                                                                                              \
        .needs = {__VA_ARGS__}, .fit = fit, .workload = {                                          \
            .shaders = unit_matrix_##name##_shaders,                                               \
            .min_steps = 1,                                                                        \
            .describe = describe,                                                                  \
            .data = &(const struct product){factor, sum, nv_shaders},                              \
            judged,                                                                                \
        }                                                                                          \
    }

GV_UNIT(matrix_f16, "unit.matrix.f16",
        PART(f16, GV_F16, GV_F32, unit_nv_matrix_f16_shaders, BY_VOTE, GV_FEATURE_FLOAT16),
        PART(f16_f16, GV_F16, GV_F16, NULL, BY_VOTE, GV_FEATURE_FLOAT16));
GV_UNIT(matrix_bf16, "unit.matrix.bf16",
        PART(bf16, GV_BF16, GV_F32, NULL, BY_VOTE, GV_FEATURE_BFLOAT16_MATRIX, GV_FEATURE_INT16,
             GV_FEATURE_FLOAT16));
GV_UNIT(matrix_i8, "unit.matrix.i8",
        PART(i8, GV_I8, GV_I32, unit_nv_matrix_i8_shaders, BY_HOST, GV_FEATURE_INT8));
GV_UNIT(matrix_u8, "unit.matrix.u8",
        PART(u8, GV_U8, GV_U32, unit_nv_matrix_u8_shaders, BY_HOST, GV_FEATURE_INT8));
GV_UNIT(matrix_e4m3, "unit.matrix.e4m3",
        PART(e4m3, GV_E4M3, GV_F32, NULL, BY_VOTE, GV_FEATURE_FLOAT8_MATRIX, GV_FEATURE_INT8));
GV_UNIT(matrix_e5m2, "unit.matrix.e5m2",
        PART(e5m2, GV_E5M2, GV_F32, NULL, BY_VOTE, GV_FEATURE_FLOAT8_MATRIX, GV_FEATURE_INT8));
GV_UNIT(matrix_f32, "unit.matrix.f32", PART(f32, GV_F32, GV_F32, NULL, BY_VOTE, GV_FEATURE_NONE));
