target_sources(gpuvet_core PRIVATE
    suites/shader/image/image.c
    suites/shader/image/image_inputs.c
    suites/shader/image/image_pipelines.c
    suites/shader/image/image_reference.c
    suites/shader/image/image_tests.c
    suites/shader/image/texel_formats.c
    suites/shader/image/texture_reference.c)

function(gpuvet_add_storage_shader name image axes)
    gpuvet_add_shader(image_${name} shader/image/storage.comp IMAGE=${image} AXES=${axes} ${ARGN})
endfunction()

function(gpuvet_add_texture_shader name sampler axes)
    gpuvet_add_shader(sample_${name} shader/image/texture.comp
                      SAMPLER=${sampler} AXES=${axes} ${ARGN})
endfunction()

foreach(components r rg rgba)
    foreach(size 8 16 8_snorm 16_snorm 16f 32f)
        gpuvet_add_storage_shader(${components}${size} image2D 2 FORMAT=${components}${size})
    endforeach()
    foreach(bits 8 16 32)
        set(stem ${components}${bits})
        gpuvet_add_storage_shader(${stem}i iimage2D 2 FORMAT=${stem}i SIGNED)
        gpuvet_add_storage_shader(${stem}ui uimage2D 2 FORMAT=${stem}ui UNSIGNED)
    endforeach()
endforeach()
gpuvet_add_storage_shader(rgb10_a2 image2D 2 FORMAT=rgb10_a2)
gpuvet_add_storage_shader(rgb10_a2ui uimage2D 2 FORMAT=rgb10_a2ui UNSIGNED)
gpuvet_add_storage_shader(rg11_b10f image2D 2 FORMAT=r11f_g11f_b10f)
gpuvet_add_storage_shader(unformatted image2D 2)
gpuvet_add_storage_shader(atomic_signed iimage2D 2 FORMAT=r32i SIGNED ATOMICS)
gpuvet_add_storage_shader(atomic_unsigned uimage2D 2 FORMAT=r32ui UNSIGNED ATOMICS)
gpuvet_add_storage_shader(1d image1D 1 FORMAT=rgba8)
gpuvet_add_storage_shader(1d_array image1DArray 2 FORMAT=rgba8)
gpuvet_add_storage_shader(2d_array image2DArray 3 FORMAT=rgba8)
gpuvet_add_storage_shader(3d image3D 3 FORMAT=rgba8)
gpuvet_add_storage_shader(cube imageCube 3 FORMAT=rgba8)
gpuvet_add_storage_shader(buffer imageBuffer 1 FORMAT=rgba8)

gpuvet_add_texture_shader(2d sampler2D 2 GATHERS PLAIN)
gpuvet_add_texture_shader(signed isampler2D 2 GATHERS SIGNED)
gpuvet_add_texture_shader(unsigned usampler2D 2 GATHERS UNSIGNED)
gpuvet_add_texture_shader(separate sampler2D 2 SEPARATE)
gpuvet_add_texture_shader(unnormalized sampler2D 2) # which may hold no projection or offset
gpuvet_add_texture_shader(shadow sampler2DShadow 2 SHADOW)
gpuvet_add_texture_shader(extended_gather sampler2D 2 EXTENDED_GATHER)
gpuvet_add_texture_shader(multisampled sampler2DMS 2 MULTISAMPLED)
gpuvet_add_texture_shader(1d sampler1D 1)
gpuvet_add_texture_shader(1d_array sampler1DArray 2 SLOPE=float)
gpuvet_add_texture_shader(2d_array sampler2DArray 3 SLOPE=vec2 GATHERS)
gpuvet_add_texture_shader(3d sampler3D 3)
gpuvet_add_texture_shader(cube samplerCube 3 CUBE)
gpuvet_add_texture_shader(buffer samplerBuffer 1 BUFFER)
