/* unit.special: the ranges for shaders/unit/special.comp, from "Precision of Individual Operations"
 * in the Vulkan specification. */
#include "suites/unit/numbers.h"
#include "suites/unit/unit.h"

GV_CORE_SHADERS(unit_special);

enum function {
    RECIPROCAL,
    ROOT,
    INVERSE_ROOT,
    EXP2,
    LOG2,
    SINE,
    COSINE,
    FUNCTIONS
};

enum {
    TURNS = 8
};

static struct gv_interval near(double exact, double ulps)
{
    return gv_within_ulps((struct gv_interval){exact, exact}, ulps);
}

static struct gv_interval around(double exact, double distance)
{
    return gv_widened((struct gv_interval){exact, exact}, distance, distance);
}

static struct gv_interval allowed(uint32_t function, double x)
{
    switch (function) {
    case RECIPROCAL:
        return near(1 / x, 2.5);
    case ROOT: { /* as good as 1 / inversesqrt() */
        struct gv_interval inverse = near(1 / sqrt(x), 2);
        return gv_within_ulps((struct gv_interval){1 / inverse.most, 1 / inverse.least}, 2.5);
    }
    case INVERSE_ROOT:
        return near(1 / sqrt(x), 2);
    case EXP2:
        return near(exp2(x), 3 + 2 * fabs(x));
    case LOG2:
        return x >= 0.5 && x <= 2 ? around(log2(x), 0x1p-21) : near(log2(x), 3);
    case SINE:
        return around(sin(x), 0x1p-11);
    default:
        return around(cos(x), 0x1p-11);
    }
}

static bool judge(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong)
{
    static const char *const names[FUNCTIONS] = {"reciprocal", "sqrt", "inversesqrt", "exp2",
                                                 "log2",       "sin",  "cos"};
    (void)round;
    uint32_t function = sample->operation % FUNCTIONS;
    double x = gv_float_decode(&gv_float32, sample->operands[0]);
    if (gv_is_within(allowed(function, x), gv_float_decode(&gv_float32, sample->results[0]),
                     wrong)) {
        return true;
    }
    GV_APPEND(wrong->inputs, "%s(%a)", names[function], x);
    return false;
}

GV_UNIT(special, "unit.special",
        {.workload = {.shaders = unit_special_shaders,
                      .step_operations = FUNCTIONS * TURNS * GV_WORKLOAD_LANES,
                      .judge = judge,
                      .samples = FUNCTIONS * TURNS}});
