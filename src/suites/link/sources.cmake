target_sources(gpuvet_core PRIVATE suites/link/link_kernel.c suites/link/routes.c
                                   suites/link/transfer.c)
gpuvet_add_shader(link_relay link/relay.comp)
gpuvet_add_shader(link_transfer link/transfer.comp)
