# From the root of the source tree:
#
#   docker build -f packaging/kubernetes/Dockerfile -t gpuvet .

FROM debian:13-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends \
        cmake gcc glslang-tools libc6-dev libjansson-dev libvulkan-dev libvulkan-volk-dev make \
        pkgconf spirv-tools
COPY . /source
RUN cmake -S /source -B /build -DCMAKE_INSTALL_PREFIX=/usr \
    && cmake --build /build --parallel "$(nproc)" \
    && DESTDIR=/staged cmake --install /build --strip

FROM debian:13-slim
# Mesa drives AMD and Intel GPUs. NVIDIA's container runtime mounts its own Vulkan driver, which
# needs libegl1 and libxext6, and only for a container that asks for the graphics capability.
# A GPU that is newer than Mesa counts as missing, so Mesa comes from backports.
RUN sed -i 's/ trixie-updates$/& trixie-backports/' /etc/apt/sources.list.d/debian.sources \
    && apt-get update && apt-get install -y --no-install-recommends -t trixie-backports \
        libegl1 libjansson4 libvulkan1 libxext6 mesa-vulkan-drivers \
    && rm -rf /var/lib/apt/lists/*
ENV NVIDIA_DRIVER_CAPABILITIES=graphics,utility
COPY --from=build /staged/usr/bin/gpuvet /usr/bin/gpuvet
COPY --from=build /staged/usr/share/gpuvet /usr/share/gpuvet
ENTRYPOINT ["gpuvet"]
