# shellcheck shell=bash
# gpuvet.exe, from its zip, under Wine on lavapipe.
source .ci/release.sh

./dev install python3 unzip wine wine64 xauth xvfb
build_current gpuvet_core
build_release windows "-DGPUVET_SHADERS_FROM=$current"
rm -rf "$work/zip"
unzip -q build-release/windows/packages/gpuvet-*.zip -d "$work/zip"
unpacked=$(echo "$work"/zip/gpuvet-*)
[[ -e $unpacked/share/doc/gpuvet/MINGW-W64-NOTICES.txt ]] || fail "the zip lacks a licence notice"

for file in gpuvet.exe bin/libgpuvet.dll; do
    if x86_64-w64-mingw32-objdump -p "$unpacked/$file" | sed -n 's/.*DLL Name: //p' |
        grep -viE '^(advapi32|kernel32|msvcrt|setupapi|shell32)\.dll$'; then
        fail "$file needs a DLL that is no part of Windows"
    fi
done

mingw=(x86_64-w64-mingw32-gcc -std=c11 -Wall -Wextra -Werror -static "-I$unpacked/include")
"${mingw[@]}" -municode tests/os/windows/console_user.c -o "$unpacked/bin/console-user.exe"
"${mingw[@]}" examples/vet.c "$unpacked/lib/libgpuvet.dll.a" -o "$unpacked/bin/vet-shared.exe"
"${mingw[@]}" examples/vet.c "$unpacked/lib/libgpuvet.a" -lsetupapi \
    -o "$unpacked/bin/vet-static.exe"

# The simulated GPU, from the native build, works beneath Wine too.
build_natively gpuvet_sim

export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
export LC_ALL=C.UTF-8 GPUVET_EMULATOR=wine GPUVET_COMMAND=$unpacked/gpuvet.exe
# lavapipe finds the functions that its generated code calls for halves only if libm is loaded
# globally, which Wine does not do.
export LD_PRELOAD=libm.so.6
# Wine reaches Vulkan only through an X server.
xvfb-run --auto-servernum bash -ec '
    trap "wineserver --kill; wineserver --wait" EXIT
    wineboot --init &>/dev/null
    wineserver --wait
    wineserver --persistent
    wine cmd /c exit &>/dev/null
    python3 tests/os/test_ported.py -v
    python3 tests/os/test_windows.py -v'
