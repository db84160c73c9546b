target_sources(gpuvet_core PRIVATE
    suites/unit/atomic.c
    suites/unit/convert.c
    suites/unit/floats.c
    suites/unit/integers.c
    suites/unit/matrix.c
    suites/unit/numbers.c
    suites/unit/registers.c
    suites/unit/special.c
    suites/unit/subgroup.c
    suites/unit/suite.c
    suites/unit/unit.c)

gpuvet_add_core_shader(unit_int32 unit/int.comp)
gpuvet_add_core_shader(unit_int64 unit/int.comp WIDE)
foreach(bits 16 32 64)
    gpuvet_add_core_shader(unit_f${bits} unit/float.comp BITS=${bits} FORMAT=F${bits})
endforeach()
foreach(unit special dot subgroup atomic registers)
    gpuvet_add_core_shader(unit_${unit} unit/${unit}.comp)
endforeach()

set(bf16 WITH_BF16 NEEDS GL_EXT_bfloat16)
set(float8 WITH_FLOAT8 NEEDS GL_EXT_float_e4m3 GL_EXT_float_e5m2)
gpuvet_add_core_shader(unit_convert_32 unit/convert.comp)
foreach(format F16 F64 I8 I16 I64)
    string(TOLOWER ${format} name)
    gpuvet_add_core_shader(unit_convert_${name} unit/convert.comp WITH_${format})
endforeach()
gpuvet_add_core_shader(unit_convert_64 unit/convert.comp WITH_F64 WITH_I64)
gpuvet_add_core_shader(unit_convert_bf16 unit/convert.comp ${bf16})
gpuvet_add_core_shader(unit_convert_float8 unit/convert.comp ${float8})

function(gpuvet_add_matrix_shader name factor sum)
    gpuvet_add_core_shader(unit_matrix_${name} unit/matrix.comp FACTOR=${factor} SUM=${sum} ${ARGN}
                           NEEDS GL_KHR_cooperative_matrix)
endfunction()
gpuvet_add_matrix_shader(f16 F16 F32)
gpuvet_add_matrix_shader(f16_f16 F16 F16)
gpuvet_add_matrix_shader(bf16 BF16 F32 ${bf16})
gpuvet_add_matrix_shader(i8 I8 I32 EXACT)
gpuvet_add_matrix_shader(u8 U8 U32 EXACT)
gpuvet_add_matrix_shader(e4m3 E4M3 F32 ${float8})
gpuvet_add_matrix_shader(e5m2 E5M2 F32 ${float8})
gpuvet_add_matrix_shader(f32 F32 F32)
gpuvet_add_core_shader(unit_nv_matrix_f16 unit/matrix.comp FACTOR=F16 SUM=F32 FACTOR_BITS=16
                       NV_FORM=fcoopmatNV)
gpuvet_add_core_shader(unit_nv_matrix_i8 unit/matrix.comp FACTOR=I8 SUM=I32 FACTOR_BITS=8 EXACT
                       NV_FORM=icoopmatNV)
gpuvet_add_core_shader(unit_nv_matrix_u8 unit/matrix.comp FACTOR=U8 SUM=U32 FACTOR_BITS=8 EXACT
                       NV_FORM=ucoopmatNV)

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
