# shellcheck shell=bash
# The test suite under AddressSanitizer, with leak detection, and UndefinedBehaviorSanitizer.
source .ci/common.sh

build_preset sanitize

# A clean run proves nothing unless a leak in the command would have been seen.
gcc -shared -fPIC tests/os/leak.c -o "$work/leak.so"
status=0
LD_PRELOAD="$(gcc -print-file-name=libasan.so) $work/leak.so" \
    build-sanitize/gpuvet --allow-software --test memory.address --size 1M \
    &>"$work/leak.log" || status=$?
if ((status != 86)) || ! grep -q 'leak\.so' "$work/leak.log"; then
    fail "a planted leak went unreported (status $status): $(<"$work/leak.log")"
fi

ctest --test-dir build-sanitize --label-exclude ci-only --no-tests=error --output-on-failure \
    --parallel "$(nproc)"
