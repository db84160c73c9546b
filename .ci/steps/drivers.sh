# shellcheck shell=bash
# Set-up and every pipeline under Mesa's drivers for AMD, Intel, Adreno and Mali, with no GPU; and
# the units that need a current lavapipe. The pipelines are built with the releases' tools.
source .ci/release.sh

./dev install libdrm-dev qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
command -v micromamba >/dev/null || fail "this step needs micromamba on the PATH"

# Unpacked, never installed: the other steps test on the system's Mesa.
for architecture in amd64 arm64; do
    unpack_packages "$architecture-backports" "$work/mesa-$architecture" \
        mesa-vulkan-drivers mesa-drm-shim libvulkan1
done
if [[ ! -d $work/lavapipe/share/vulkan ]]; then
    quietly micromamba create --yes --prefix "$work/lavapipe" --override-channels \
        --channel conda-forge mesa-lavapipe=26.2.3
fi

export GPUVET_BUILD_DIR=$current
build_natively gpuvet_command gpuvet_sim
build_current gpuvet_command pipelines pretend_i915 roomy_amdgpu gpuvet_sim
cross_build arm64 "-DCMAKE_PROJECT_gpuvet_INCLUDE=$PWD/tests/drivers/pipelines.cmake" \
    "${release_tools[@]}" "-DGPUVET_SHADERS_FROM=$current"

(
    export GPUVET_LAVAPIPE=$work/lavapipe/share/vulkan/icd.d/lvp_icd.x86_64.json
    python3 tests/unit/test_matrix.py -v
    python3 tests/shader/cross_lane/test_matrices.py -v
    python3 tests/shader/cross_lane/test_lanes.py -v -k every_operation
    # Debian's validation layer knows only what Debian's headers have.
    GPUVET_BUILD_DIR=build python3 tests/unit/test_ray.py -v
    python3 tests/unit/unit_table.py --check
)

# The known crashes are provoked.
ulimit -c 0
python3 tests/drivers/test_drivers.py -v
