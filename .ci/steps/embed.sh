# shellcheck shell=bash
# A C++ project with Vulkan calls of its own takes the last commit through FetchContent.
source .ci/common.sh

./dev install g++
rm -rf "$work/embedder"
quietly cmake -S tests/library/embedder -B "$work/embedder" \
    "-DGPUVET_URL=file://$PWD" "-DGPUVET_COMMIT=$(git rev-parse HEAD)"
quietly cmake --build "$work/embedder"
# The tests pass, but the example does not trust a software device.
{ "$work/embedder/vet" name:llvmpipe 4 || (($? == 1)); } | grep ': pass$'
"$work/embedder/application"
