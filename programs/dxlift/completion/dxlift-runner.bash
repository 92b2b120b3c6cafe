# shellcheck shell=bash
# Completion for dxlift-runner. Options come from its --help, so they cannot go stale.

_dxlift_runner() {
    local words

    [[ $2 == -* ]] || return 0
    words=$("$1" --help 2>/dev/null | grep -oE -- '--[a-z][a-z0-9-]*' | sort -u)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}

complete -o default -F _dxlift_runner dxlift-runner
