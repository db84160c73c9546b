target_sources(gpuvet_core PRIVATE
    vk/adapter.c
    vk/adapter_order.c
    vk/batch.c
    vk/buffer.c
    vk/descriptors.c
    vk/failure.c
    vk/features.c
    vk/gpu.c
    vk/heap.c
    vk/image.c
    vk/instance.c
    vk/matrix_shapes.c
    vk/memory_type.c
    vk/pipeline.c
    vk/raster.c
    vk/region.c
    vk/scene.c)
