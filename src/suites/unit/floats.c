/* unit.f16, unit.f32 and unit.f64: the ranges for shaders/unit/float.comp. */
#include "suites/unit/numbers.h"
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_f16);
GV_CORE_SHADERS(unit_f32);
GV_CORE_SHADERS(unit_f64);

enum operation {
    ADD,
    MULTIPLY,
    FUSED,
    LESS,
    LEAST,
    OPERATIONS
};

/* In vectors of four: the shader's products, alone and in chains, and the sampled operations. */
#define STEP_OPERATIONS(chain_turns)                                                               \
    (4 * GV_WORKLOAD_LANES * (2 * 9 * (15 + 16 * (chain_turns)) + 6))

/* Vulkan lets fma() round its product. It promises doubles only the precision of floats, but a
 * device that has them has them whole, and a pass should say so. */
static struct gv_interval allowed(enum gv_number_type type, uint32_t operation, double a, double b,
                                  double c)
{
    struct gv_interval product = gv_rounded(type, gv_exact_product(a, b));
    switch (operation) {
    case ADD:
        return gv_rounded(type, gv_exact_sum(a, b));
    case MULTIPLY:
        return product;
    case FUSED:
        return (struct gv_interval){gv_rounded(type, gv_exact_sum(product.least, c)).least,
                                    gv_rounded(type, gv_exact_sum(product.most, c)).most};
    case LESS:
        return (struct gv_interval){a < b, a < b};
    default:
        return (struct gv_interval){GV_MIN(a, b), GV_MIN(a, b)};
    }
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    static const char *const names[OPERATIONS] = {"add", "multiply", "fma", "less", "min"};
    enum gv_number_type type = *(const enum gv_number_type *)round->workload->data;
    uint32_t operation = sample->operation % OPERATIONS;
    double x[3];
    for (size_t i = 0; i < GV_COUNT_OF(x); i++) {
        x[i] = gv_number_value(type, gv_join_words(&sample->operands[2 * i])).high;
    }
    if (gv_is_within(allowed(type, operation, x[0], x[1], x[2]),
                     gv_number_value(type, gv_join_words(sample->results)).high, wrong)) {
        return true;
    }
    GV_APPEND(wrong->inputs, "%s(%a, %a", names[operation], x[0], x[1]);
    if (operation == FUSED) {
        GV_APPEND(wrong->inputs, ", %a", x[2]);
    }
    GV_APPEND(wrong->inputs, ")");
    return false;
}

#define PART(feature, name, type, chain_turns)                                                     \
    {                                                                                              \
        .needs = {feature}, .workload = {                                                          \
            .shaders = name##_shaders,                                                             \
            .min_steps = 1,                                                                        \
            .max_steps = 128,                                                                      \
            .step_operations = STEP_OPERATIONS(chain_turns),                                       \
            .judge = judge,                                                                        \
            .samples = OPERATIONS,                                                                 \
            .data = &(const enum gv_number_type){type},                                            \
        }                                                                                          \
    }

GV_UNIT(f16, "unit.f16", PART(GV_FEATURE_FLOAT16, unit_f16, GV_F16, 0));
GV_UNIT(f32, "unit.f32", PART(GV_FEATURE_NONE, unit_f32, GV_F32, 15));
GV_UNIT(f64, "unit.f64", PART(GV_FEATURE_FLOAT64, unit_f64, GV_F64, 15));
