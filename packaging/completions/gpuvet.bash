# shellcheck shell=bash
# Generated from `gpuvet --help` by packaging/completions/make_completions.py.

# Completes the last entry of a comma-separated list.
_gpuvet_list() {
    local earlier=
    [[ $1 == *,* ]] && earlier=${1%,*},
    mapfile -t COMPREPLY < <(compgen -P "$earlier" -W "$2" -- "${1##*,}")
}

_gpuvet_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -f -- "$1")
}

_gpuvet() {
    local word=$2 option=$3 joined=
    # Bash splits --name=value into three words.
    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then
        word='' option=${COMP_WORDS[COMP_CWORD - 1]} joined=yes
    elif [[ $option == = ]]; then
        option=${COMP_WORDS[COMP_CWORD - 2]} joined=yes
    fi
    COMPREPLY=()

    case $option${joined:+=} in
    --shader-test=)
        _gpuvet_list "$word" "$("$1" --list-tests -q --shader-test |
            sed 's/^shader\.//')"
        return
        ;;
    esac
    case $option in
    --baseline | --json | --junit | --prometheus | --html | --errors | \
        --save-baseline | --reproducers | --reproduce) _gpuvet_files "$word" ;;
    -t | --test | --skip) _gpuvet_list "$word" "$("$1" --list-tests -q)" ;;
    -d | --device | -g | --gpu) _gpuvet_list "$word" 'all visible' ;;
    --profile) _gpuvet_list "$word" 'quick standard classic stress soak' ;;
    -s | --size) _gpuvet_list "$word" max ;;
    --expect-devices | --passes | --duration | --deadline | --hang-timeout | \
        --min-bandwidth | --max-temp | --seed | --first-pass | --shifts | --first-shift \
        | --lcg-period | --lcg-repeats | --modulus | --overwrites | --pattern | \
        --retention | --inject | --shard | --label) ;;
    *)
        if [[ $COMP_CWORD -eq 1 && $word == [a-z]* ]]; then
            _gpuvet_list "$word" 'report compare'
        elif [[ ${COMP_WORDS[1]} == report && $word != -* ]]; then
            _gpuvet_files "$word"
        elif [[ ${COMP_WORDS[1]} == report ]]; then
            _gpuvet_list "$word" '
                --device --gpu --strict --json --junit --prometheus --html --errors
                --save-baseline --quiet --verbose --help --version --license'
        elif [[ ${COMP_WORDS[1]} == compare && $word != -* ]]; then
            _gpuvet_files "$word"
        elif [[ ${COMP_WORDS[1]} == compare ]]; then
            _gpuvet_list "$word" '
                --device --gpu --strict --json --html --quiet --verbose --help --version
                --license'
        else
            _gpuvet_list "$word" '
                --list-devices --device --gpu --allow-software --expect-devices --list-tests
                --profile --test --skip --shader-test --follow-errors --size --passes --duration
                --deadline --stop-on-error --hang-timeout --strict --min-bandwidth --max-temp
                --seed --first-pass --shifts --first-shift --lcg-period --lcg-repeats --modulus
                --overwrites --pattern --retention --inject --reproducers --reproduce --baseline
                --shard --json --junit --prometheus --html --errors --save-baseline --label
                --quiet --verbose --help --version --license'
        fi
        ;;
    esac
}

complete -F _gpuvet gpuvet
