target_sources(gpuvet_core PRIVATE
    suites/unit/integers.c
    suites/unit/suite.c
    suites/unit/unit.c)

gpuvet_add_core_shader(unit_int32 unit/int.comp)
gpuvet_add_core_shader(unit_int64 unit/int.comp WIDE)
gpuvet_add_core_shader(unit_dot unit/dot.comp)

target_sources(gpuvet_core PRIVATE
    suites/unit/blocks.c
    suites/unit/texels.c
    suites/unit/texture.c)

gpuvet_add_core_shader(unit_texture unit/texture.comp)
gpuvet_add_core_shader(unit_image unit/image.comp)
