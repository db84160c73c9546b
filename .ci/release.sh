# shellcheck shell=bash
# What the steps that test a release package share, beside common.sh.
source .ci/common.sh

# build_release PLATFORM, into build-release/PLATFORM/packages/
build_release() {
    ./dev install
    get_jansson_sources
    quietly packaging/release "$1" -DGPUVET_WERROR=ON \
        "-DFETCHCONTENT_SOURCE_DIR_GPUVET_JANSSON=$work/jansson"
    build-release/tools/bin/glslang --version | sed -n 1p
}
