# shellcheck shell=bash
# Formatting, and the linters that need no build.
source .ci/common.sh

./dev install black clang-format eslint flake8 mypy shellcheck

status=0
check() {
    echo "$*"
    xargs -0 --no-run-if-empty "$@" || status=1
}

shell_scripts() {
    project_files '*.sh' '*.bash' '*.sbatch'
    git grep -zlE --untracked '^#!.*\<(ba)?sh$' -- ':!*.md' ':!*.py'
}

check clang-format --dry-run --Werror < <(project_files '*.[ch]' '*.cpp' '*.comp' '*.glsl' \
    '*.vert' '*.frag')
check shellcheck --external-sources < <(shell_scripts | sort -zu)
check black --check --diff --quiet < <(project_files '*.py')
check flake8 < <(project_files '*.py')
check mypy < <(project_files '*.py' ':!tests/')
# Only Debian's own build of Node.js looks in that folder unasked.
check env NODE_PATH=/usr/share/nodejs eslint --format unix --no-eslintrc \
    --config .ci/eslintrc.json < <(project_files '*.js')
exit "$status"
