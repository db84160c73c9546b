# shellcheck shell=bash
# The Android package. CI has no NDK, so a current clang and lld build it over glibc for arm64.
source .ci/release.sh

./dev install libc6-dev-arm64-cross libgcc-12-dev-arm64-cross python3 qemu-user

# glibc has these, and bionic at API 28 does not.
lacking='pthread_(cancel|setcancelstate|timedjoin_np|setaffinity_np|cond_clockwait|mutex_clocklock)'
lacking+='|backtrace|qsort_r|secure_getenv|reallocarray|getloadavg|timespec_get|memfd_create|statx'
lacking+='|renameat2|strverscmp|explicit_bzero|(thrd|mtx|cnd|tss)_[a-z]+|call_once|shm_open|wordexp'
lacking+='|close_range|copy_file_range|dlinfo|dlmopen|e(uid)?access|get_current_dir_name'
# Nor is there a temporary folder.
lacking+='|tmpfile|tmpnam'
if git grep -nE "\\<($lacking)\\(|\"/tmp" -- src include examples; then
    fail "the lines above would not work on Android"
fi

llvm=$work/llvm
if [[ ! -x $llvm/bin/llvm-objcopy ]]; then
    quietly micromamba create --yes --prefix "$llvm" --override-channels --channel conda-forge \
        'clang>=20' lld llvm-tools
fi
"$llvm/bin/clang" --version | sed -n 1p

# A link that forgets -fuse-ld=lld gets this linker, whichever others are installed.
mkdir -p "$work/no-ld"
ln -sf /bin/false "$work/no-ld/aarch64-linux-gnu-ld"

build_current gpuvet_core
PATH=$llvm/bin:$PATH COMPILER_PATH=$work/no-ld ANDROID_NDK_HOME=$PWD/tests/android/ndk \
    build_release android "-DGPUVET_SHADERS_FROM=$current"

unpacked=$work/android
rm -rf "$unpacked"
tar -xf build-release/android/packages/gpuvet-*.tar.gz --one-top-level="$unpacked" \
    --strip-components=1
"$llvm/bin/clang" --target=aarch64-linux-gnu --gcc-toolchain=/usr -fuse-ld=lld \
    "-I$unpacked/include" examples/vet.c "$unpacked/lib/libgpuvet.a" -lm -o "$work/vet-android"

QEMU_LD_PREFIX=/usr/aarch64-linux-gnu GPUVET_EMULATOR=qemu-aarch64 \
    GPUVET_COMMAND=$unpacked/bin/gpuvet PYTHONPATH=$PYTHONPATH:$PWD/tests/os \
    python3 tests/android/test_package.py -v
