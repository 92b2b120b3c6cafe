# shellcheck shell=bash
# Completion for dxlift. Options and features come from its --help, so they cannot go stale.

_dxlift() {
    local program=$1 current=$2 previous=$3 words
    local command=${COMP_WORDS[1]}

    # Readline makes three words of --option=value.
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    if ((COMP_CWORD == 1)); then
        words='compile link info disasm asm --help --version'
    else
        case $previous in
        --target) words='vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4' ;;
        --root-layout) words='heaps addresses heaps,addresses' ;;
        --input-primitive | --pass-through) words='point line triangle line-adjacency triangle-adjacency' ;;
        --with | --without)
            words="all $("$program" --help 2>/dev/null | sed '1,/^Features/d; /^Features/d')"
            ;;
        *)
            # No reply leaves it to the shell to complete a file name.
            [[ $current == -* ]] || return 0
            words=$("$program" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z0-9-]*' | sort -u)
            ;;
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _dxlift dxlift
