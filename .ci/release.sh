# shellcheck shell=bash
# What the steps that use the releases' glslang and headers share, beside common.sh.
source .ci/common.sh

tools=$PWD/build-release/tools
release_tools=("-DGPUVET_GLSLANG=$tools/bin/glslang" "-DGPUVET_SPIRV_VAL=$tools/bin/spirv-val"
    "-DGPUVET_VULKAN_INCLUDE_DIR=$tools/include")
current=$work/current

# build_current TARGET...: as build_natively, with those tools, in $current
build_current() {
    quietly packaging/release tools
    configure_natively "$current" "${release_tools[@]}"
    quietly cmake --build "$current" --target "$@"
}

# build_release PLATFORM [CMAKE-OPTION...], into build-release/PLATFORM/packages/
build_release() {
    ./dev install
    get_jansson_sources
    quietly packaging/release "$@" -DGPUVET_WERROR=ON \
        "-DFETCHCONTENT_SOURCE_DIR_GPUVET_JANSSON=$work/jansson"
    "$tools/bin/glslang" --version | sed -n 1p
}
