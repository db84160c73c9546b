# shellcheck shell=bash
# clang-tidy on all the C, the Windows files included.
# The half `prepare` installs and builds. The half `check` only reads, and runs beside other steps.
source .ci/common.sh

if [[ ${1:-} != check ]]; then
    ./dev install clang-tidy gcc-mingw-w64-x86-64-win32 libdrm-dev
    build_natively all
    # Those steps write the original again.
    install -D --mode=644 build/compile_commands.json "$work/tidy/compile_commands.json"
fi
[[ ${1:-} != prepare ]] || exit 0

tidy() {
    xargs -0 --max-procs="$(nproc)" -I{} clang-tidy --quiet "$@" 2>&1 |
        sed -E '/^[0-9]+ warnings? generated/d'
}

status=0
project_files '*.c' ':!*/windows/*' | tidy -p "$work/tidy" {} || status=1
project_files '*/windows/*.c' | tidy {} -- --target=x86_64-w64-mingw32 -std=c11 -Iinclude -Isrc \
    -D_CRT_RAND_S -D__USE_MINGW_ANSI_STDIO=1 || status=1
exit "$status"
