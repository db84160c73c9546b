/* The script that a registered test runs. */
#ifndef TESTS_ENGINE_COMPOSE_H
#define TESTS_ENGINE_COMPOSE_H

#include "harness/sweep/sweep_test.h"
#include "run/settings.h"
#include "support/unit.h"

#include <string.h>

/* The caller finishes the script. */
static inline struct gv_script compose_test(const char *name, gpuvet_options options, uint64_t pass,
                                            uint64_t region_bytes)
{
    struct gv_settings settings = gv_settings_from(&options, false);
    struct gv_script_input input = {&settings.parameters, pass, options.seed};
    struct gv_script script = {.region_bytes = region_bytes};
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(suites[i]->name, name) == 0) {
            ((const struct gv_sweep_test *)suites[i]->data)->compose(&script, &input);
        }
    }
    assert_true(script.count > 0);
    return script;
}

#endif
