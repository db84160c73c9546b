# shellcheck shell=bash
# The .deb and the tarball, used outside the checkout.
source .ci/release.sh

./dev install g++ man-db patchelf pkg-config python3
build_current gpuvet_core
build_release linux "-DGPUVET_SHADERS_FROM=$current"
packages=build-release/linux/packages

outside=$(mktemp -d)
clean_up() {
    rm -rf "$outside"
    if [[ ${installed:-} ]]; then as_root dpkg --purge gpuvet; fi
}
trap clean_up EXIT

needed_libraries() {
    readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'
}

# check_installation PREFIX
check_installation() {
    local prefix=$1 example=$outside/example file program
    for file in gpuvet/report.schema.json gpuvet/slurm gpuvet/kubernetes doc/gpuvet/README.md \
        doc/gpuvet/docs/library.md doc/gpuvet/THIRD-PARTY-NOTICES.txt \
        bash-completion/completions/gpuvet; do
        [[ -e $prefix/share/$file ]] || fail "$prefix lacks share/$file"
    done
    man --manpath="$prefix/share/man" --where gpuvet

    rm -rf "$example"
    cp -r "$prefix/share/doc/gpuvet/examples" "$example"
    quietly cmake -S "$example" -B "$example/build" "-DCMAKE_PREFIX_PATH=$prefix"
    quietly cmake --build "$example/build"
    needed_libraries "$example/build/vet" | grep -x 'libgpuvet\.so\.[0-9]*'

    local folders=("$prefix"/lib/pkgconfig "$prefix"/lib/*/pkgconfig) shared static
    PKG_CONFIG_LIBDIR=$(IFS=: && echo "${folders[*]}")
    export PKG_CONFIG_LIBDIR
    read -ra shared < <(pkg-config --cflags --libs gpuvet)
    read -ra static < <(pkg-config --cflags --libs --static gpuvet)
    gcc "$example/vet.c" -o "$example/shared" "${shared[@]}" \
        "-Wl,-rpath,$(pkg-config --variable=libdir gpuvet)"
    gcc "$example/vet.c" -o "$example/static" "${static[@]/#-lgpuvet/-l:libgpuvet.a}"
    unset PKG_CONFIG_LIBDIR
    for program in build/vet build/vet-static shared static; do
        # The tests pass, but the example does not trust a software device.
        { "$example/$program" name:llvmpipe 4 || (($? == 1)); } | grep ': pass$'
    done
}

echo "The tarball"
tar -xf "$packages"/gpuvet-*.tar.gz -C "$outside" --one-top-level=unpacked \
    --strip-components=1
for file in bin/gpuvet lib/libgpuvet.so; do
    if needed_libraries "$outside/unpacked/$file" | grep -vE '^(lib(c|m|dl|pthread)\.so|ld-linux)'; then
        fail "$file needs more than the C library"
    fi
    newest=$(readelf --version-info "$outside/unpacked/$file" | grep -oE 'GLIBC_\w[.0-9A-Z_]*' |
        sort --version-sort | tail -n 1)
    printf '%s\n' "$newest" GLIBC_2.17 | sort --version-sort --check=quiet ||
        fail "$file needs $newest"
done
check_installation "$outside/unpacked"

echo "The tarball on glibc 2.17"
old=$work/glibc-2.17
if [[ ! -e $old/lib/libvulkan_lvp.so ]]; then
    quietly micromamba create --yes --prefix "$old" --override-channels --channel conda-forge \
        sysroot_linux-64=2.17 libvulkan-loader mesa-lavapipe
fi
libc=$old/x86_64-conda-linux-gnu/sysroot/lib64
for file in "$outside/unpacked/bin/gpuvet" "$old"/lib/libvulkan{.so.1,_lvp.so}; do
    loaded=$("$libc/ld-2.17.so" --library-path "$libc:$old/lib" --list "$file")
    if grep -F '=> /' <<<"$loaded" | grep -vF "=> $old/"; then
        fail "$file would use this machine's own libraries"
    fi
done
# The kernel must start that loader: as a command, it skips a PIE's copy relocations.
patchelf --set-interpreter "$libc/ld-2.17.so" --output "$outside/gpuvet" \
    "$outside/unpacked/bin/gpuvet"
GPUVET_COMMAND=$outside/gpuvet GPUVET_EMULATOR="env LD_LIBRARY_PATH=$libc:$old/lib" \
    GPUVET_DRIVER=$(echo "$old"/share/vulkan/icd.d/lvp_icd*.json) python3 tests/os/test_ported.py -v

echo "The .deb"
cp "$packages"/gpuvet_*.deb "$outside/gpuvet.deb"
installed=yes
# Container images tell dpkg to leave out manuals and documents.
quietly as_root apt-get install --yes --reinstall --no-install-recommends \
    -o 'DPkg::Options::=--path-include=/usr/share/*' "$outside/gpuvet.deb"
[[ -e /usr/share/zsh/vendor-completions/_gpuvet ]] || fail "zsh would not find the completions"
check_installation /usr
GPUVET_COMMAND=/usr/bin/gpuvet python3 tests/os/test_ported.py
