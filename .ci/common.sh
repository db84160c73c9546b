# shellcheck shell=bash
# What the steps share. They run from the top of the checkout.
set -euo pipefail

work=$PWD/build-ci
mkdir -p "$work"
export PYTHONPATH=$PWD/tests PYTHONDONTWRITEBYTECODE=1
export VK_ICD_FILENAMES=/usr/share/vulkan/icd.d/lvp_icd.x86_64.json
CMAKE_BUILD_PARALLEL_LEVEL=$(nproc)
export CMAKE_BUILD_PARALLEL_LEVEL

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

as_root() {
    if [[ $(id -u) == 0 ]]; then "$@"; else sudo "$@"; fi
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$* said:"$'\n'"$output"
}

# The project's files that match these git pathspecs, each ended by a NUL.
project_files() {
    git ls-files -z --cached --others --exclude-standard -- "$@"
}

# configure_natively FOLDER [CMAKE-OPTION...], with the test suite and with warnings as errors.
configure_natively() {
    local generator=(-G Ninja)
    [[ ! -e $1/CMakeCache.txt ]] || generator=()
    ./dev install --tests
    quietly cmake -S . -B "$@" "${generator[@]}" -DGPUVET_BUILD_TESTS=ON -DGPUVET_WERROR=ON
}

# build_natively TARGET..., in build/
build_natively() {
    configure_natively build
    quietly cmake --build build --target "$@"
}

# private_apt ARCHITECTURE ARGUMENT...: apt-get on the system's Debian archives, with lists and a
# cache of its own, and with nothing counted as installed. ARCHITECTURE-backports prefers the
# backports of the same archive.
private_apt() {
    local state=$work/apt-$1 kind=deb architecture=${1%-backports}
    shift
    if [[ $architecture == source ]]; then
        kind=deb-src architecture=$(dpkg --print-architecture)
    fi
    local apt=(apt-get -qq -o "APT::Architecture=$architecture"
        -o "APT::Architectures=$architecture" -o "APT::Sandbox::User=$(id -un)"
        -o "Dir::State=$state" -o "Dir::State::Status=$state/status" -o "Dir::Cache=$state"
        -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
        -o Acquire::Languages=none -o Acquire::Retries=3)
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    : >"$state/status"
    [[ $(apt-get indextargets) ]] || as_root apt-get -qq update
    apt-get indextargets --format "$kind \$(REPO_URI) \$(RELEASE) main" \
        'Created-By: Packages' 'Origin: Debian' | sort -u >"$state/sources.list"
    if [[ $state == *-backports ]]; then
        apt-get indextargets --format "deb \$(REPO_URI) bookworm-backports main" \
            'Created-By: Packages' 'Origin: Debian' 'Codename: bookworm' |
            sort -u >>"$state/sources.list"
        apt+=(--target-release bookworm-backports)
    fi
    "${apt[@]}" update
    "${apt[@]}" "$@"
}

# unpack_packages ARCHITECTURE FOLDER PACKAGE...: once, with all that they depend on.
unpack_packages() {
    local architecture=$1 folder=$2 package
    [[ ! -e $folder/complete ]] || return 0
    private_apt "$architecture" install --yes --download-only --no-install-recommends "${@:3}"
    for package in "$work/apt-$architecture"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder"
    done
    touch "$folder/complete"
}

# Cross builds have no installed Jansson. Debian's sources stand in for the pinned ones.
get_jansson_sources() {
    [[ ! -d $work/jansson ]] || return 0
    (cd "$work" && private_apt source source --download-only jansson)
    tar -xf "$work"/jansson_*.orig.tar.* -C "$work" --one-top-level=jansson --strip-components=1
}

# build_preset NAME [CMAKE-OPTION...], in build-NAME/, by default with the shaders of build/
build_preset() {
    build_natively gpuvet_core
    quietly cmake --preset "$1" --fresh -DGPUVET_WERROR=ON "-DGPUVET_SHADERS_FROM=$PWD/build" \
        "${@:2}"
    quietly cmake --build --preset "$1"
}

# cross_build NAME [CMAKE-OPTION...]
cross_build() {
    get_jansson_sources
    build_preset "$@" "-DFETCHCONTENT_SOURCE_DIR_GPUVET_JANSSON=$work/jansson"
}

# run_under_qemu PRESET TRIPLET QEMU: the cross-built command, on that processor's own lavapipe.
run_under_qemu() {
    local preset=$1 triplet=$2 qemu=$3 sysroot=$work/sysroot-$1
    ./dev install python3 qemu-user "gcc-$triplet" "libc6-dev-$preset-cross"
    unpack_packages "$preset" "$sysroot" mesa-vulkan-drivers libvulkan1
    cross_build "$preset"
    # The archive must link too: its symbols were rewritten for this processor.
    "$triplet-gcc" -Iinclude examples/vet.c "build-$preset/libgpuvet.a" -lm -o "$work/vet-$preset"
    local manifests=("$sysroot"/usr/share/vulkan/icd.d/lvp_icd.*.json)
    QEMU_LD_PREFIX=$sysroot GPUVET_DRIVER=${manifests[0]} GPUVET_EMULATOR=$qemu \
        GPUVET_COMMAND=$PWD/build-$preset/gpuvet python3 tests/os/test_ported.py -v
}
