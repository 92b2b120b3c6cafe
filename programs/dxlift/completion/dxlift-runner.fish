# Completion for dxlift-runner. Options come from its --help, so they cannot go stale.

complete -c dxlift-runner -n 'string match -q -- "-*" (commandline -ct)' \
    -a '(dxlift-runner --help 2>/dev/null | string match -ar -- "--[a-z][a-z0-9-]*")'
