target_sources(gpuvet_core PRIVATE
    suites/unit/integers.c
    suites/unit/suite.c
    suites/unit/unit.c)

gpuvet_add_core_shader(unit_int32 unit/int.comp)
gpuvet_add_core_shader(unit_int64 unit/int.comp WIDE)
gpuvet_add_core_shader(unit_dot unit/dot.comp)

target_sources(gpuvet_core PRIVATE
    suites/unit/blocks.c
    suites/unit/hits.c
    suites/unit/raster.c
    suites/unit/ray.c
    suites/unit/texels.c
    suites/unit/texture.c
    suites/unit/tile.c)

gpuvet_add_core_shader(unit_texture unit/texture.comp)
gpuvet_add_core_shader(unit_image unit/image.comp)
gpuvet_add_shader(unit_raster unit/raster.comp)
gpuvet_add_shader(unit_raster_vertex unit/raster.vert)
gpuvet_add_shader(unit_raster_fragment unit/raster.frag)
gpuvet_add_core_shader(unit_ray unit/ray.comp VULKAN 1.2)
