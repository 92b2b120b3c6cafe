#compdef dxlift
# Options and features come from dxlift's --help, so they cannot go stale.

local program=$words[1] command=$words[2] option=$words[CURRENT-1]

compset -P '--*=' && option=${IPREFIX%=}

if ((CURRENT == 2)); then
    compadd -- compile link info disasm asm --help --version
    return
fi
case $option in
--target) compadd vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4 ;;
--root-layout) compadd heaps addresses heaps,addresses ;;
--input-primitive | --pass-through) compadd point line triangle line-adjacency triangle-adjacency ;;
--with | --without) compadd all $($program --help 2>/dev/null | sed '1,/^Features/d; /^Features/d') ;;
--out-dir) _files -/ ;;
*)
    if [[ $PREFIX == -* ]]; then
        compadd -- $($program $command --help 2>/dev/null | grep -oE -- '--[a-z][a-z0-9-]*')
    else
        _files
    fi
    ;;
esac
