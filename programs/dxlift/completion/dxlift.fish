# Completion for dxlift. Options and features come from its --help, so they cannot go stale.

function __dxlift_features
    echo all
    dxlift --help 2>/dev/null | sed '1,/^Features/d; /^Features/d' | string split --no-empty ' '
end

function __dxlift_options
    set -l words (commandline -opc)
    dxlift $words[2] --help 2>/dev/null | string match -ar -- '--[a-z][a-z0-9-]*'
end

complete -c dxlift -n __fish_use_subcommand -f -a 'compile link info disasm asm'
complete -c dxlift -n 'test (count (commandline -opc)) = 1' -l version
complete -c dxlift -l help
complete -c dxlift -n 'not __fish_use_subcommand; and string match -q -- "-*" (commandline -ct)' \
    -a '(__dxlift_options)'

set -l compile '__fish_seen_subcommand_from compile'
set -l translates '__fish_seen_subcommand_from compile link'
complete -c dxlift -n $translates -l target -x -a 'vulkan1.0 vulkan1.1 vulkan1.2 vulkan1.3 vulkan1.4'
complete -c dxlift -n $compile -l root-layout -x -a 'heaps addresses heaps,addresses'
complete -c dxlift -n $compile -l input-primitive -l pass-through -x \
    -a 'point line triangle line-adjacency triangle-adjacency'
complete -c dxlift -n $translates -l with -l without -x -a '(__dxlift_features)'
complete -c dxlift -n $compile -l out-dir -x -a '(__fish_complete_directories)'
