target_sources(gpuvet_core PRIVATE
    harness/cases/case_image.c
    harness/cases/case_runner.c
    harness/cases/chunk.c
    harness/cases/forms.c
    harness/cases/instruction_shader.c
    harness/cases/moved_cases.c
    harness/cases/operation.c
    harness/cases/reproduce.c
    harness/checksum/checksum_runner.c
    harness/checksum/checksum_test.c
    harness/checksum/compare.c
    harness/checksum/reference.c
    harness/examine/channels.c
    harness/examine/contention.c
    harness/examine/coupling.c
    harness/journal.c
    harness/pace.c
    harness/parallel.c
    harness/pipelines.c
    harness/receipts.c
    harness/recurrence.c
    harness/reproducers.c
    harness/rerun.c
    harness/resources.c
    harness/result_sink.c
    harness/ring.c
    harness/suite.c
    harness/sweep/by_copies.c
    harness/sweep/collect.c
    harness/sweep/compression.c
    harness/sweep/contents.c
    harness/sweep/copies.c
    harness/sweep/follow.c
    harness/sweep/host_counts.c
    harness/sweep/host_sample.c
    harness/sweep/kernel.c
    harness/sweep/pattern.c
    harness/sweep/pause.c
    harness/sweep/placement.c
    harness/sweep/recheck.c
    harness/sweep/scheduler.c
    harness/sweep/script.c
    harness/sweep/self_check.c
    harness/sweep/sweep_test.c
    harness/sweep/sweeper.c
    harness/sweep/turns.c
    harness/test_context.c)

foreach(kernel write write_kept write_others copy flip verify verify_kept)
    gpuvet_add_shader(sweep_${kernel} sweep/${kernel}.comp)
endforeach()
gpuvet_add_shader(sweep_invert sweep/verify.comp INVERT)
gpuvet_add_shader(sweep_invert_subgroup sweep/verify.comp INVERT SUBGROUP_SUMS)
gpuvet_add_shader(sweep_verify_subgroup sweep/verify.comp SUBGROUP_SUMS)
gpuvet_add_shader(sweep_verify_kept_subgroup sweep/verify_kept.comp SUBGROUP_SUMS)
gpuvet_add_shader(sweep_verify_modulo sweep/verify.comp MODULO)
gpuvet_add_shader(sweep_verify_modulo_subgroup sweep/verify.comp MODULO SUBGROUP_SUMS)
gpuvet_add_core_shader(sweep_lcg sweep/lcg.comp)
gpuvet_add_shader(channel_probe examine/channel_probe.comp)
