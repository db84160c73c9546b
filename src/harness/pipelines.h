/* The pipelines of one pass of a suite, which its tests share. Each is compiled once, and one
 * that the driver refuses fails only the tests that ask for it. */
#ifndef GV_HARNESS_PIPELINES_H
#define GV_HARNESS_PIPELINES_H

#include "harness/test_context.h"
#include "vk/pipeline.h"

struct gv_pipeline_set *gv_pipeline_set_create(void); /* NULL when out of memory */
void gv_pipeline_set_destroy(struct gv_pipeline_set *set);

/* Compiles the pipeline if need be. It lasts until the suite's pass ends. */
enum gv_status gv_get_pipeline(struct gv_test_context *test, struct gv_pipeline_spec spec,
                               const struct gv_pipeline **pipeline);

/* For a family's `prepare`: compiles the pipeline unless another thread is at it, so that all
 * threads are busy with different ones. A refusal is left for gv_get_pipeline() to tell. With the
 * context's `only_lists_pipelines`, it queues the pipeline to be compiled ahead. */
enum gv_status gv_precompile(struct gv_test_context *test, struct gv_pipeline_spec spec);

/* Compiles the pipeline if need be, and tells whether the driver took it, without failing the test.
 */
enum gv_status gv_try_pipeline(struct gv_test_context *test, struct gv_pipeline_spec spec,
                               bool *is_accepted);

/* As gv_pipeline_create(), for a shader that does not last the pass. The caller destroys it. Like
 * the others, it fails the test if that pipeline has brought an earlier process down. */
enum gv_status gv_compile_pipeline(struct gv_test_context *test,
                                   const struct gv_pipeline_spec *spec,
                                   struct gv_pipeline **pipeline);

/* Fails the test, with the shader's name, if gv_pipeline_create() gave nothing that can run. */
enum gv_status gv_require_pipeline(struct gv_test_context *test,
                                   const struct gv_pipeline *pipeline);

#endif
