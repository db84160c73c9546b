# shellcheck shell=bash
# The tests labelled ci-only, which need root or heavy packages.
source .ci/common.sh

./dev install chromium clang iproute2 libclang-rt-dev locales munge prometheus \
    prometheus-node-exporter slurm-client slurmctld slurmd
build_natively all
as_root ctest --test-dir build --label-regex ci-only --no-tests=error --output-on-failure \
    --parallel "$(nproc)"
