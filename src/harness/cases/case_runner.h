/* The runner for tests whose every result the host judges. It takes cases chunk by chunk: computes
 * them, has them judged, and runs the suspect ones again. */
#ifndef GV_HARNESS_CASES_CASE_RUNNER_H
#define GV_HARNESS_CASES_CASE_RUNNER_H

#include "harness/cases/cases.h"
#include "harness/pipelines.h"
#include "harness/suite.h"

/* For a suite's initializer. Its `run` calls gv_check_cases() or gv_check_chunk(). */
#define GV_CASE_TEST .kind = GV_KIND_SHADER, .free_thread_state = gv_free_chunk_buffers

/* What gpuvet_add_vector_shaders() builds, as name_shaders[lanes - 1]. */
#define GV_VECTOR_SHADERS(name)                                                                    \
    extern const struct gv_shader gv_shader_##name##_1, gv_shader_##name##_2,                      \
        gv_shader_##name##_3, gv_shader_##name##_4;                                                \
    static const struct gv_shader *const name##_shaders[] = {                                      \
        &gv_shader_##name##_1, &gv_shader_##name##_2, &gv_shader_##name##_3,                       \
        &gv_shader_##name##_4}

/* Checks one chunk, whose inputs are filled, and may overwrite its arrays. `seconds`, the device's
 * time, may be NULL. */
enum gv_status gv_check_chunk(struct gv_test_context *test, const struct gv_cases *cases,
                              const struct gv_chunk *chunk, double *seconds);

/* Generates and checks cases 0 to count - 1, a whole number of groups, in chunks that are sized
 * from measured time. The slowest device must do `first_groups` in a few milliseconds. */
enum gv_status gv_check_cases(struct gv_test_context *test, const struct gv_cases *cases,
                              uint32_t count, uint32_t first_groups);

/* For estimates: seconds for work that takes one host processor `host_seconds`, and a software
 * device on one processor `software_seconds`. */
double gv_estimate_cases(const struct gv_suite_run *run, double host_seconds,
                         double software_seconds);

#endif
